"""The ways in which an actor moves. Each adds keyframes from a start time, and gives the time of its last."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from geisterschreck.hall import Array, Point, Pose
from geisterschreck.hall.pose import UP, as_point
from geisterschreck.replay.timeline.timeline import KEYS_PER_SECOND, Actor, between, eased
from geisterschreck.scene.scene import Transform

_STEP_SECONDS, _POP_SECONDS = 0.17, 0.25


def sweep(actor: Actor, start: float, seconds: float, at: Callable[[float], Transform], last: Transform) -> float:
    """Sample `at` into keyframes. It takes the share of the time that has passed."""
    count = math.ceil(seconds * KEYS_PER_SECOND)
    for index in range(count):
        actor.track.add(start + seconds * index / count, at(index / count))
    actor.track.add(start + seconds, last)
    return start + seconds


def appear(actor: Actor, start: float, pose: Pose, seconds: float = _POP_SECONDS) -> float:
    actor.track.add(start, Transform(pose, 0))
    actor.track.add(start + seconds, Transform(pose))
    return start + seconds


def vanish(actor: Actor, start: float, seconds: float = _POP_SECONDS) -> float:
    now = actor.at(start)
    actor.track.add(start, now)
    actor.track.add(start + seconds, now._replace(scale=0))
    return start + seconds


def slide(actor: Actor, start: float, seconds: float, pose: Pose, scale: float = 1) -> float:
    origin = actor.at(start)

    def at(done: float) -> Transform:
        return Transform(between(origin.pose, pose, eased(done)), origin.scale + eased(done) * (scale - origin.scale))

    return sweep(actor, start, seconds, at, Transform(pose, scale))


def carry(actor: Actor, start: float, seconds: float, pose: Pose, height: float) -> float:
    """Lift it until its centre is at this height, take it across, and lower it."""
    origin = actor.at(start).pose
    low, end = origin.centre[2], pose.centre[2]
    top = max(height, low, end)

    def at(done: float) -> Transform:
        across = between(origin, pose, eased((done - 0.2) / 0.6))
        z = low + (top - low) * eased(done / 0.3) - (top - end) * eased((done - 0.7) / 0.3)
        return Transform(Pose((*across.centre[:2], z), across.quaternion))

    return sweep(actor, start, seconds, at, Transform(pose))


def lower(actor: Actor, start: float, seconds: float, pose: Pose, drop: float) -> float:
    """Lower it into the hall from above."""

    def at(done: float) -> Transform:
        return Transform(pose.shifted((0, 0, drop * (1 - eased(done)))), eased(4 * done))

    return sweep(actor, start, seconds, at, Transform(pose))


def follow(actor: Actor, start: float, times: Sequence[float], poses: Sequence[Pose]) -> float:
    """Go through the poses. The first is skipped: the actor is there already, without the rounding of a record."""
    actor.track.hold(start)
    for time, pose in zip(times[1:], poses[1:], strict=True):
        actor.track.add(start + time, Transform(pose))
    return start + times[-1]


def glide(actor: Actor, start: float, origin: Transform, stops: Sequence[Point], last: Transform, hop: float) -> float:
    """Take a step to each stop and one to `last`, with a little hop in each."""
    points: Array = np.array([origin.pose.centre, *stops, last.pose.centre])
    steps = len(points) - 1

    def at(done: float) -> Transform:
        walked = steps * (done + eased(done)) / 2
        step, part = int(walked), walked % 1
        centre = points[step] + part * (points[step + 1] - points[step]) + (0, 0, hop * math.sin(math.pi * part))
        scale = min(origin.scale + 2.5 * walked, 1, last.scale + 2.5 * (steps - walked))
        return Transform(Pose(as_point(centre), between(origin.pose, last.pose, done).quaternion), scale)

    return sweep(actor, start, 0.3 + steps * _STEP_SECONDS, at, last)


def flee(actor: Actor, start: float, seconds: float, goal: Point) -> float:
    """It starts in fright, then whirls up and away."""
    origin = actor.at(start).pose
    way = np.subtract(goal, origin.centre)

    def at(done: float) -> Transform:
        away = max(done - 0.2, 0) / 0.8
        offset = way * (away**2, away**2, math.sqrt(eased(done)))
        return Transform(origin.rotated(UP, 720 * away**2).shifted(offset), eased(4 * (1 - done)))

    return sweep(actor, start, seconds, at, Transform(origin.shifted(way), 0))


def revolve(actor: Actor, start: float, seconds: float, degrees: float) -> float:
    origin = actor.at(start).pose

    def at(done: float) -> Transform:
        return Transform(origin.rotated(UP, degrees * eased(done)))

    return sweep(actor, start, seconds, at, at(1))
