"""Builds a timeline step by step. It keeps the clock, the actors, the director and the overlay."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from geisterschreck.hall import Door, Hall, Piece, Pose
from geisterschreck.replay.timeline import keyframes
from geisterschreck.replay.timeline.director import CameraName, Director
from geisterschreck.replay.timeline.overlay import Overlay
from geisterschreck.replay.timeline.timeline import Actor, Timeline
from geisterschreck.scene import props
from geisterschreck.scene.camera import Shot
from geisterschreck.scene.mesh import Mesh
from geisterschreck.scene.scene import Transform, object_of, overhang_of
from geisterschreck.scene.scenery import unit_of
from geisterschreck.sight import HouseRules
from geisterschreck.text.language import ENGLISH, Language
from geisterschreck.text.spoken import SpokenLanguage

IncidentKind = Literal["fall", "lean", "stack", "slide"]

_ABSENT = Transform(Pose(), 0)


class Style(NamedTuple):
    """How something is to be shown. None of it changes the timing."""

    say: Language = ENGLISH
    camera: CameraName | Shot = "director"
    aspect: float = 1.5
    """The footage's width over its height."""
    title: str = ""


class Incident(NamedTuple):
    """Something that the director shows from close by."""

    kind: IncidentKind
    piece: str
    start: float
    end: float
    millimetres: float
    """How far it moved, once it was let go."""


class TimelineBuilder:
    def __init__(self, title: str, hall: Hall, rules: HouseRules, style: Style) -> None:
        """`hall` gives the board and any pieces of the user's own. No piece is in the timeline yet."""
        self.hall, self.rules = hall, rules
        self.say: Language = SpokenLanguage(style.say.code)
        self.board, self.unit = hall.board, unit_of(hall.board)
        self.timeline = Timeline(style.title or title, self.board, overhang_of(hall))
        self.director = Director(self.timeline, style.camera, style.aspect)
        self.incidents: list[Incident] = []
        self.now = 0.0
        self._keyhole = self.prop("keyhole", props.keyhole_stand(self.board), glows=False, obstructs=True)
        self.timeline.overlays.add(0, Overlay(self.timeline.title))

    def piece(self, name: str) -> Piece:
        return self.hall[name] if name in self.hall else self.hall.edition.piece(name)

    def actor(self, name: str) -> Actor:
        if name not in self.timeline.pieces:
            actor = Actor(**vars(object_of(self.piece(name).at(Pose()), self.rules)), piece=self.piece(name))
            actor.track.add(0, _ABSENT)
            self.timeline.pieces[name] = actor
        return self.timeline.pieces[name]

    def prop(self, name: str, mesh: Mesh, *, glows: bool = True, obstructs: bool = False) -> Actor:
        actor = Actor(name, mesh, glows=glows, obstructs=obstructs)
        actor.track.add(0, _ABSENT)
        self.timeline.props.append(actor)
        return actor

    def show(self, seconds: float = 0, **changes: Any) -> None:
        """Change these fields of the overlay, and wait."""
        self.timeline.overlays.add(self.now, replace(self.timeline.overlays.keys[-1], **changes))
        self.now += seconds

    def fly(self, shot: Shot, seconds: float, *, is_steady: bool = False) -> None:
        self.director.fly(self.now, seconds, shot, is_steady=is_steady)
        self.now += seconds

    def fly_back(self, seconds: float) -> None:
        self.director.rest(self.now, seconds)
        self.now += seconds

    def move_the_keyhole(self, door: Door) -> None:
        pose, before, start = props.at_door(door), self.director.door, self.now
        if before is None:
            self.now = keyframes.lower(self._keyhole, start, 0.6, pose, 40 * self.unit)
        elif door != before:
            height = (15 if door.side == before.side else 70) * self.unit
            self.now = keyframes.carry(self._keyhole, start, 1.1, pose, height)
        self.director.door = door
        if door != before:
            self.director.rest(start, self.now - start)

    def stage(self, hall: Hall, door: Door | None) -> None:
        """Cut to this hall, with the keyhole at this door."""
        for actor in map(self.actor, dict.fromkeys([*self.timeline.pieces, *hall.names])):
            actor.track.jump(self.now, Transform(hall[actor.name].pose) if actor.name in hall else _ABSENT)
        self.director.door = door
        self._keyhole.track.jump(self.now, _ABSENT if door is None else Transform(props.at_door(door)))
        self.fly_back(0)

    def finished(self) -> Timeline:
        self.timeline.end = self.now
        self.director.film()
        return self.timeline
