"""Builds a timeline step by step. It keeps the clock, the actors, the camera and the overlay."""

from dataclasses import replace
from typing import Any, Literal, get_args

from geisterschreck.errors import check_choice
from geisterschreck.hall import Door, Hall, Pose
from geisterschreck.replay.timeline import keyframes
from geisterschreck.replay.timeline.overlay import Overlay
from geisterschreck.replay.timeline.timeline import Actor, Timeline
from geisterschreck.scene import camera, props
from geisterschreck.scene.camera import Shot
from geisterschreck.scene.mesh import Mesh
from geisterschreck.scene.scene import Transform, object_of, overhang_of
from geisterschreck.scene.scenery import scenery, unit_of
from geisterschreck.sight import HouseRules
from geisterschreck.text.language import Language

CameraName = Literal["director", "overview", "top", "keyhole"]

_ABSENT = Transform(Pose(), 0)


class TimelineBuilder:
    def __init__(self, title: str, hall: Hall, rules: HouseRules, camera_name: str, say: Language) -> None:
        """`hall` gives the board and any pieces of the user's own. No piece is in the timeline yet."""
        check_choice("camera", camera_name, get_args(CameraName))
        self.hall, self.rules, self.camera, self.say = hall, rules, camera_name, say
        self.board, self.unit = hall.board, unit_of(hall.board)
        self.timeline = Timeline(title, self.board, scenery(self.board, say, overhang_of(hall)))
        self.now = 0.0
        self.door: Door | None = None
        self._heading = 90.0
        self._keyhole = self.prop("keyhole", props.keyhole_stand(self.board), glows=False, obstructs=True)
        self.timeline.shots.add(0, self.resting_shot)
        self.timeline.overlays.add(0, Overlay(title))

    def actor(self, name: str) -> Actor:
        if name not in self.timeline.pieces:
            piece = self.hall[name] if name in self.hall else self.hall.edition.piece(name)
            actor = Actor(**vars(object_of(piece.at(Pose()), self.rules)))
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

    @property
    def follows_looks(self) -> bool:
        return self.camera in ("director", "keyhole")

    @property
    def resting_shot(self) -> Shot:
        if self.camera == "keyhole" and self.door is not None:
            return camera.at_the_keyhole(self.door)
        return camera.from_above(self.board) if self.camera == "top" else camera.overview(self.board, self._heading)

    def fly(self, shot: Shot, seconds: float) -> None:
        shots = self.timeline.shots
        shots.hold(self.now)
        self.now += seconds
        shots.add(self.now, shot.nearest_to(shots.keys[-1]))

    def turn_the_board(self, seconds: float) -> None:
        """The "director" camera stays at the table's edge, so that the board turns clockwise before the viewer."""
        if self.camera == "director":
            self._heading += 90
            self.fly(self.resting_shot, seconds)
        else:
            self.now += seconds

    def move_the_keyhole(self, door: Door) -> None:
        pose = props.at_door(door)
        if self.door is None:
            self.now = keyframes.lower(self._keyhole, self.now, 0.6, pose, 40 * self.unit)
        elif door != self.door:
            height = (15 if door.side == self.door.side else 70) * self.unit
            self.now = keyframes.carry(self._keyhole, self.now, 1.1, pose, height)
        self.door = door
        if self.camera == "keyhole":
            self.fly(self.resting_shot, 0.002)  # a cut

    def finished(self) -> Timeline:
        self.timeline.end = self.now
        return self.timeline
