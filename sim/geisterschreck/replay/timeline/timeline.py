"""A replay as data: who is where, what the camera does, and what is written, at every moment."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from geisterschreck.hall import Board, Piece, Pose
from geisterschreck.hall.pose import as_point
from geisterschreck.replay.timeline.overlay import Overlay
from geisterschreck.scene.camera import Shot
from geisterschreck.scene.scene import SceneObject, Transform

Key = TypeVar("Key")

KEYS_PER_SECOND = 30


@dataclass
class Track(Generic[Key]):
    """A value over time, as keyframes. The first and the last hold beyond them, and two at one time are a jump."""

    times: list[float] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)

    def add(self, time: float, key: Key) -> None:
        """Add a keyframe in place of whatever was planned from then on. A jump at that time stays a jump."""
        kept = bisect_right(self.times, time - 1e-3)
        if self.times[kept + 1 : kept + 2] == self.times[kept : kept + 1] != [] and self.times[kept] < time + 1e-3:
            time, kept = self.times[kept], kept + 1
        self.times[kept:], self.keys[kept:] = [time], [key]

    def hold(self, time: float) -> None:
        """Stay as in the last keyframe until then."""
        if time > self.times[-1]:
            self.add(time, self.keys[-1])

    def jump(self, time: float, key: Key) -> None:
        """Stay as in the last keyframe until then, and change at once."""
        self.hold(time)
        self.times.append(self.times[-1])
        self.keys.append(key)

    def around(self, time: float) -> tuple[Key, Key, float]:
        """Give the keyframes before and after, and how much of the way is done."""
        after = bisect_right(self.times, time)
        if after in (0, len(self.times)):
            return self.keys[max(after - 1, 0)], self.keys[max(after - 1, 0)], 0
        start, end = self.times[after - 1 : after + 1]
        return self.keys[after - 1], self.keys[after], (time - start) / (end - start)


@dataclass(eq=False)
class Actor(SceneObject):
    """A piece or a prop with its keyframes, which are joined by straight lines."""

    track: Track[Transform] = field(default_factory=Track)
    piece: Piece | None = None

    def may_show(self, time: float) -> bool:
        """Most props come once and go again, which is quick to tell."""
        times, keys = self.track.times, self.track.keys
        if time >= times[-1]:
            return bool(keys[-1].scale)
        return len(times) < 2 or time >= times[1] or bool(keys[0].scale or keys[1].scale)

    def at(self, time: float) -> Transform:
        before, after, done = self.track.around(time)
        if not done or before == after or not (before.scale or after.scale):
            return before
        return Transform(between(before.pose, after.pose, done), before.scale + done * (after.scale - before.scale))


class Closeup(NamedTuple):
    """The camera's look at one seen ghost."""

    ghost: str
    label: str
    time: float
    shot: Shot


class TimedLook(NamedTuple):
    time: float
    """When all that is seen is marked, and nobody has fled."""
    closeups: tuple[Closeup, ...]
    scored: float
    """When the scoreboard shows all that came of it."""


class Instant(NamedTuple):
    transforms: dict[Actor, Transform]
    shot: Shot
    overlay: Overlay


@dataclass
class Timeline:
    title: str
    board: Board
    overhang: float
    """How far a piece sticks out over the hall's edge, for which the walls must leave room."""
    pieces: dict[str, Actor] = field(default_factory=dict)
    props: list[Actor] = field(default_factory=list)
    shots: Track[Shot] = field(default_factory=Track)
    overlays: Track[Overlay] = field(default_factory=Track)
    """Each holds until the next."""
    looks: list[TimedLook] = field(default_factory=list)
    result_time: float = 0
    """The last moment before the result is held up."""
    end: float = 0

    def actors(self) -> list[Actor]:
        """Give the actors that show at some time."""
        everyone = (*self.pieces.values(), *self.props)
        return [actor for actor in everyone if any(transform.scale for transform in actor.track.keys)]

    def at(self, time: float) -> Instant:
        return Instant(self.transforms_at(time), self.shot_at(time), self.overlay_at(time))

    def transforms_at(self, time: float) -> dict[Actor, Transform]:
        transforms = ((actor, actor.at(time)) for actor in (*self.pieces.values(), *self.props) if actor.may_show(time))
        return {actor: transform for actor, transform in transforms if transform.scale > 1e-3}

    def pieces_at(self, time: float) -> list[Piece]:
        transforms = ((actor.piece, actor.at(time)) for actor in self.pieces.values())
        return [piece.at(transform.pose) for piece, transform in transforms if piece and transform.scale > 1e-3]

    def shot_at(self, time: float) -> Shot:
        before, after, done = self.shots.around(time)
        return before.toward(after, done)

    def overlay_at(self, time: float) -> Overlay:
        return self.overlays.around(time)[0]


def eased(done: float) -> float:
    """Map a share of the time to a share of the way, so that a move starts and stops gently."""
    done = min(max(done, 0), 1)
    return done * done * (3 - 2 * done)


def between(start: Pose, end: Pose, done: float) -> Pose:
    if not done:
        return start
    first, last = np.array(start.quaternion), np.array(end.quaternion)
    mixed = first + done * ((last if first @ last >= 0 else -last) - first)
    x, y, z, w = (mixed / np.linalg.norm(mixed)).tolist()
    return Pose(as_point(np.add(start.centre, done * np.subtract(end.centre, start.centre))), (x, y, z, w))
