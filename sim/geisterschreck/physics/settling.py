"""Letting go: simulate only what is disturbed, until it rests."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from geisterschreck.hall import Hall, Piece, Point, Pose
from geisterschreck.physics.bullet.world import GRAVITY, STEP_S, World, new_world
from geisterschreck.physics.contact import displacement, gap, stands_firmly, touching
from geisterschreck.physics.outcome import Motion, Outcome
from geisterschreck.physics.stacks import check_stacks
from geisterschreck.physics.straying import strayed

TIME_LIMIT_S = 4.0

_STEPS_PER_FRAME = 10
_FRAME_S = _STEPS_PER_FRAME * STEP_S
# At rest: over so many frames, no point has moved by more than so many millimetres. What merely
# creeps is watched for longer, because a slip begins as a creep.
_REST = ((3, 0.00005), (20, 0.001), (100, 0.1))
# A fall is over by then, and what still moves is mostly the solver's own unrest.
_SOFTEN_FRAME, _EXACT_FRAME, _DAMPING_FRAME = 70, 200, 250
_SPEED_KEPT = 0.3  # from one damped frame to the next
# A new world stirs even a piece that was at rest.
_UNMOVED_MM = 0.03
_UNSTOPPABLE_DENSITY = 1e7


@dataclass(frozen=True)
class Stroke:
    """A tool that moves at a steady velocity for a while, touching only its target."""

    tool: Piece
    target: str
    velocity: Point
    steps: int


@dataclass(frozen=True)
class Swing:
    """A hand that takes a piece through these poses, one for each step, whatever is in its way."""

    target: str
    poses: tuple[Pose, ...]


def settle(
    hall: Hall,
    loose: Iterable[str] | None = None,
    *,
    stroke: Stroke | Swing | None = None,
    time_limit: float = TIME_LIMIT_S,
    others_held: bool = False,
) -> Outcome:
    """Let go of the `loose` pieces.

    The others join in only when something comes near. Without `loose`, every piece is simulated.
    With `others_held`, they stay as they are whatever hits them; so do measured pieces that are not `loose`.
    """
    pieces = list(hall.pieces) if loose is None else [hall[name] for name in sorted(set(loose))]
    fixed = {piece.name for piece in hall.pieces if others_held or piece.as_measured}
    if loose is not None and stroke is None:
        # Most pieces are simply stood on open floor, where statics already knows the answer.
        pieces = [piece for piece in pieces if not stands_firmly(piece) or touching(piece, hall.pieces)]
    if not pieces:
        return Outcome(hall)
    check_stacks(hall.pieces)
    with new_world(hall.edition.friction) as world:
        run = _Run(world, hall, pieces, fixed)
        if isinstance(stroke, Stroke):
            run.follow(stroke)
        elif stroke is not None:
            run.swing(stroke)
        return run.until_rest(time_limit)


class _Run:
    """One simulation: which pieces are live, and where each was in each frame."""

    def __init__(self, world: World, hall: Hall, loose: Iterable[Piece], fixed: Collection[str]) -> None:
        self._world, self._hall, self._fixed = world, hall, fixed
        self._frames = 1
        self._idle = list(hall.pieces)
        self._live: list[Piece] = []
        self._tracks: dict[str, list[Pose]] = {}
        for piece in loose:
            self._wake(piece)

    def follow(self, stroke: Stroke) -> None:
        tool = stroke.tool
        self._world.add(tool, _UNSTOPPABLE_DENSITY, touches_only=stroke.target)
        for step in range(stroke.steps):
            if step % _STEPS_PER_FRAME == 0:
                self._wake_neighbours(least_speed=math.hypot(*stroke.velocity))
            course = tool.pose.shifted(np.multiply(stroke.velocity, step * STEP_S))
            self._world.drive(tool.name, course, stroke.velocity)
            self._world.step()
            if (step + 1) % _STEPS_PER_FRAME == 0:
                self._record()
        self._world.remove(tool.name)

    def swing(self, swing: Swing) -> None:
        piece = self._hall[swing.target]
        for step, (pose, following) in enumerate(pairwise(swing.poses)):
            if step % _STEPS_PER_FRAME == 0:
                self._wake_neighbours(least_speed=2 * displacement(piece, pose, following) / STEP_S)
            self._world.steer(piece.name, pose, following)
            self._world.step()
            if (step + 1) % _STEPS_PER_FRAME == 0:
                self._record()
        self._world.steer(piece.name, swing.poses[-1], swing.poses[-1])

    def until_rest(self, time_limit: float) -> Outcome:
        frames, restless = 0, self._live[0]
        for frames in range(1, round(time_limit / _FRAME_S) + 1):
            if frames == _SOFTEN_FRAME:
                self._world.soften()
            elif frames == _EXACT_FRAME:
                self._world.solve_more_exactly()
            for piece in self._live if frames >= _DAMPING_FRAME else ():
                self._world.slow_down(piece.name, _SPEED_KEPT)
            self._wake_neighbours()
            for _ in range(_STEPS_PER_FRAME):
                self._world.step()
            self._record()
            # One that moves is enough to go on, and that is mostly the same one as before.
            moving = (piece for piece in (restless, *self._live) if not self._rests(piece, frames))
            if (found := next(moving, None)) is None:
                return self._outcome((), time_limit)
            restless = found
        return self._outcome(tuple(sorted(p.name for p in self._live if not self._rests(p, frames))), time_limit)

    def _wake(self, piece: Piece, *, held: bool = False) -> None:
        self._idle = [other for other in self._idle if other is not piece]
        self._world.add(piece, density=0 if held else 1)
        self._has_newcomers = True
        if not held:
            self._live.append(piece)
            self._tracks[piece.name] = [piece.pose] * self._frames

    def _wake_neighbours(self, least_speed: float = 0) -> None:
        """Wake whatever a live piece could reach within the next frame."""
        speed = max(least_speed, *(self._world.speed(piece.name, 2 * piece.shape.radius) for piece in self._live))
        # A blow can give a light piece twice the speed of what hit it.
        reach = 2 * speed * _FRAME_S + 0.6 * GRAVITY * _FRAME_S**2
        for piece in self._live if self._idle else ():  # grows as it goes
            now = piece.at(self._tracks[piece.name][-1])
            for other in self._idle:
                if gap(now, other, reach) <= reach:
                    self._wake(other, held=other.name in self._fixed)
        if self._has_newcomers:
            self._world.find_contacts()
            self._has_newcomers = False

    def _record(self) -> None:
        self._frames += 1
        for name, track in self._tracks.items():
            track.append(self._world.pose(name))

    def _rests(self, piece: Piece, frames_free: int) -> bool:
        track = self._tracks[piece.name]
        return any(
            all(displacement(piece, pose, track[-1]) <= most for pose in track[-frames - 1 : -1])
            for frames, most in _REST
            if frames <= frames_free
        )

    def _outcome(self, still_moving: tuple[str, ...], time_limit: float) -> Outcome:
        moved: dict[str, tuple[Pose, ...]] = {}
        for piece in sorted(self._live, key=lambda piece: piece.name):
            track = self._tracks[piece.name]
            if displacement(piece, piece.pose, track[-1]) <= _UNMOVED_MM:
                track[-1] = piece.pose
            if any(displacement(piece, piece.pose, pose) > _UNMOVED_MM for pose in track):
                moved[piece.name] = tuple(track)
        hall = self._hall.with_pieces(*(self._hall[name].at(track[-1]) for name, track in moved.items()))
        times = tuple(round(frame * _FRAME_S, 6) for frame in range(self._frames if moved else 1))
        warnings = (strayed("frozen-while-moving", self._hall[n], hall[n], seconds=time_limit) for n in still_moving)
        return Outcome(hall, Motion(times, moved), still_moving, tuple(warnings))
