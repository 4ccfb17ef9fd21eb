"""Turns wishes for the camera into its keyframes. Where a flight would pass through a piece, there is a cut."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from geisterschreck.hall import Array, Door, Piece, Shape
from geisterschreck.physics.segments import are_blocked
from geisterschreck.replay.timeline import shots
from geisterschreck.replay.timeline.timeline import KEYS_PER_SECOND, Timeline, Track, eased
from geisterschreck.scene import camera, props
from geisterschreck.scene.camera import Shot
from geisterschreck.scene.scenery import unit_of

CameraName = Literal["director", "overview", "top", "keyhole"]

FLIGHT_SECONDS = 0.7

_CLEARANCE_MM = 8


class _Cue(NamedTuple):
    start: float
    seconds: float
    shot: Shot
    is_steady: bool = False
    """Whether it keeps its speed, as one leg of a longer move."""


class Director:
    """Whatever the camera, a replay has the same timing. A camera that stays put ignores the wishes."""

    def __init__(self, timeline: Timeline, choice: CameraName | Shot, aspect: float) -> None:
        self._timeline, self._board, self._choice, self.aspect = timeline, timeline.board, choice, aspect
        self.door: Door | None = None
        self.heading = 90.0
        self._cues = [_Cue(0, 0, self.resting_shot)]
        self._leaving: _Cue | None = None

    @property
    def follows_looks(self) -> bool:
        return self._choice in ("director", "keyhole")

    @property
    def resting_shot(self) -> Shot:
        match self._choice:
            case Shot():
                return self._choice
            case "top":
                return camera.from_above(self._board)
            case "keyhole" if self.door is not None:
                return camera.at_the_keyhole(self.door)
            case "director":
                return shots.whole_hall(self._board, self.heading, self.aspect, self.door)
        return shots.whole_hall(self._board, 90, self.aspect, None)

    def fly(self, start: float, seconds: float, shot: Shot, *, is_steady: bool = False) -> None:
        """In no time, this is a cut."""
        if self._choice == "director" and self.door and seconds and shot.distance and not self._cues[-1].shot.distance:
            self._cues.append(_Cue(start, 0, shots.behind_the_keyhole(self._board, self.door)))  # not through its rim
        if self._choice == "director" or (self._choice == "keyhole" and not shot.distance):
            self._cues.append(_Cue(start, seconds, shot, is_steady))

    def rest(self, start: float, seconds: float) -> None:
        changes_door = self._choice == "keyhole" and math.dist(self._cues[-1].shot.eye, self.resting_shot.eye) > 1e-6
        self.fly(start, 0 if changes_door else seconds, self.resting_shot)

    def close_shot(
        self,
        start: float,
        end: float,
        subject: Sequence[Piece],
        frame: Array,
        axis: float | None,
        arms: Sequence[Piece],
    ) -> Shot:
        """Look at the subject's poses along the heading `axis`, either way, or else from any side."""
        turns = (0, 90, 180, 270) if axis is None else (0, 180)
        headings = [(self.heading + 25 if axis is None else axis) + turn for turn in turns]
        before = self._cues[-2].shot.heading if self._has_just_left(start) else self.heading
        headings.sort(key=lambda heading: -math.cos(math.radians(heading - before)))
        names, points = {piece.name for piece in subject}, np.vstack([piece.hull for piece in subject])
        others = [piece for piece in self._timeline.pieces_at(end) if piece.name not in names]
        others += [*arms, *self._keyhole_stand()]
        halls = [self._timeline.pieces_at(time) for time in np.arange(start, end + 0.1, 0.1).tolist()]
        candidates = shots.from_the_side(self._board, points, frame, headings, others, self.aspect)
        clear = (shot for shot in candidates if not any(self._meets(hall, shot.eye, shot.eye) for hall in halls))
        return next(clear, shots.whole_hall(self._board, self.heading, self.aspect, self.door))

    def watch(self, start: float, end: float, shot: Shot) -> None:
        """Be there from the start to the end, and then go back, unless the next thing to watch comes too soon."""
        if self._choice == "director":
            if self._has_just_left(start):
                self._cues.pop()
            self.fly(max(start - FLIGHT_SECONDS, self._cues[-1].start), FLIGHT_SECONDS, shot)
            self.rest(end, FLIGHT_SECONDS)
            self._leaving = self._cues[-1]

    def film(self) -> None:
        """Write the timeline's shots. All pieces must have their keyframes by now."""
        track = self._timeline.shots = Track([0.0], [self._cues[0].shot])
        for cue in self._cues[1:]:
            origin = self._timeline.shot_at(cue.start)
            track.add(cue.start, origin)
            flight = _flight(origin, cue)
            if not cue.seconds or self._is_blocked(flight):
                track.jump(cue.start, flight[-1][1])
            elif flight[-1][1] != origin:
                for time, shot in flight[1:]:
                    track.add(time, shot)

    def _has_just_left(self, time: float) -> bool:
        return self._cues[-1] is self._leaving and time < self._cues[-1].start + 3 * FLIGHT_SECONDS

    def _is_blocked(self, flight: list[tuple[float, Shot]]) -> bool:
        legs = pairwise((time, shot.eye) for time, shot in flight)
        return any(
            math.dist(start, end) > 1e-6 and self._meets(self._timeline.pieces_at(time), start, end)
            for (time, start), (_, end) in legs
        )

    def _meets(self, pieces: Sequence[Piece], start: Array, end: Array) -> bool:
        """Say whether the camera would touch a piece on this way, or nearly so."""
        margin, way = _CLEARANCE_MM * unit_of(self._board), end - start
        reach = math.hypot(*way) + margin
        if not (near := [each for each in pieces if math.dist(each.pose.centre, start) < each.shape.radius + reach]):
            return False
        starts, ways = np.vstack([start, end - margin * np.eye(3) / 2]), np.vstack([way, margin * np.eye(3)])
        return bool(are_blocked(near, starts, ways + 1e-9).any())

    def _keyhole_stand(self) -> list[Piece]:
        if self.door is None:
            return []
        unit = unit_of(self._board)
        box = Shape.box(32 * unit, 6 * unit, 2 * (self._board.eye_height + 15 * unit))
        return [Piece(" keyhole ", box, props.at_door(self.door))]


def _flight(origin: Shot, cue: _Cue) -> list[tuple[float, Shot]]:
    """A zoom goes by equal factors, or it would seem to rush at its end."""
    goal, count = cue.shot.nearest_to(origin), max(math.ceil(cue.seconds * KEYS_PER_SECOND), 1)

    def at(done: float) -> Shot:
        way = done if cue.is_steady else eased(done)
        return origin.toward(goal, way)._replace(spread=origin.spread * (goal.spread / origin.spread) ** way)

    keys = [(cue.start + cue.seconds * index / count, at(index / count)) for index in range(count)]
    return [*keys, (cue.start + cue.seconds, goal)]
