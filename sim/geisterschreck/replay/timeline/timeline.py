"""A replay as data: who is where, what the camera does, and what is written, at every moment."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from geisterschreck.hall import Board, Pose
from geisterschreck.hall.pose import as_point
from geisterschreck.replay.timeline.overlay import Overlay
from geisterschreck.scene.camera import Shot
from geisterschreck.scene.mesh import Mesh
from geisterschreck.scene.scene import SceneObject, Transform

Key = TypeVar("Key")


@dataclass
class Track(Generic[Key]):
    """A value over time, as keyframes. The first and the last hold before and after them."""

    times: list[float] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)

    def add(self, time: float, key: Key) -> None:
        """Add a keyframe in place of whatever was planned from then on."""
        kept = bisect_right(self.times, time - 1e-3)
        self.times[kept:], self.keys[kept:] = [time], [key]

    def hold(self, time: float) -> None:
        """Stay as in the last keyframe until then."""
        if time > self.times[-1]:
            self.add(time, self.keys[-1])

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

    def at(self, time: float) -> Transform:
        before, after, done = self.track.around(time)
        if before == after or not done:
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


@dataclass
class Timeline:
    title: str
    board: Board
    scenery: Mesh
    pieces: dict[str, Actor] = field(default_factory=dict)
    props: list[Actor] = field(default_factory=list)
    shots: Track[Shot] = field(default_factory=Track)
    """The camera moves smoothly from each to the next."""
    overlays: Track[Overlay] = field(default_factory=Track)
    """Each holds until the next."""
    looks: list[TimedLook] = field(default_factory=list)
    start: float = 0
    result_time: float = 0
    """The last moment before the result is held up."""
    end: float = 0

    def actors(self) -> list[Actor]:
        """Give the actors that show at some time between the start and the end."""
        everyone = (*self.pieces.values(), *self.props)
        return [actor for actor in everyone if any(transform.scale for _, transform in self.keyframes(actor))]

    def transforms_at(self, time: float) -> dict[Actor, Transform]:
        transforms = ((actor, actor.at(time)) for actor in (*self.pieces.values(), *self.props))
        return {actor: transform for actor, transform in transforms if transform.scale > 1e-3}

    def shot_at(self, time: float) -> Shot:
        before, after, done = self.shots.around(time)
        return Shot(*(start + eased(done) * (end - start) for start, end in zip(before, after, strict=True)))

    def overlay_at(self, time: float) -> Overlay:
        return self.overlays.around(time)[0]

    def keyframes(self, actor: Actor) -> list[tuple[float, Transform]]:
        """Give the actor's keyframes from the start to the end, in seconds since the start."""
        within = (time for time in actor.track.times if self.start + 1e-3 < time < self.end - 1e-3)
        return [(time - self.start, actor.at(time)) for time in (self.start, *within, self.end)]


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
