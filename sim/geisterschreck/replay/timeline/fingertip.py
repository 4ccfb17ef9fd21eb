"""The fingertip that pushes a piece or lets it go. Only the piece's poses are stored, so its place is inferred."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from geisterschreck.hall import Array, Piece, Pose, Shape
from geisterschreck.hall.pose import DOWN, UP, as_point
from geisterschreck.physics.contact import advance
from geisterschreck.replay.timeline import keyframes
from geisterschreck.replay.timeline.builder import TimelineBuilder
from geisterschreck.replay.timeline.shots import heading_of
from geisterschreck.replay.timeline.timeline import eased
from geisterschreck.scene import props
from geisterschreck.scene.scene import Transform

REACH_SECONDS = 0.5

_TOPPLES_AT_DEGREES = 32
_PROBE = Piece(" probe ", Shape.box(3, 3, 3))


def way_of(piece: Piece, poses: Sequence[Pose]) -> Array:
    """Give the level direction in which the piece's top sets off."""
    first = piece.at(poses[0])
    top = first.pose.inverse().apply((*first.pose.centre[:2], first.bounds[1, 2]))
    ways = np.array([pose.apply(top) - first.pose.apply(top) for pose in poses]) * (1, 1, 0)
    lengths = np.linalg.norm(ways, axis=1)
    way = ways[np.argmax(lengths >= lengths.max() / 3)]
    return np.asarray(way / math.hypot(*way)) if way.any() else np.array([1.0, 0, 0])


def push(builder: TimelineBuilder, name: str, times: Sequence[float], poses: Sequence[Pose]) -> Array:
    """Follow the piece until it topples or stops, and give the point where the finger first touches it."""
    piece = builder.piece(name).at(poses[0])
    upright = [
        (pose.rotation @ piece.pose.rotation[2])[2] > math.cos(math.radians(_TOPPLES_AT_DEGREES)) for pose in poses
    ]
    arrived = [math.dist(pose.centre, poses[-1].centre) < 0.3 for pose in poses]
    last = arrived.index(True) if all(upright) else upright.index(False)
    (low, high), way = piece.bounds[:, 2], way_of(piece, poses)
    aim = (*piece.pose.centre[:2], low + (0.4 if all(upright) else 0.9) * (high - low))
    point = _touched(piece, aim, way)
    _press(builder, piece, point, heading_of(way), 22, times[0], times[last])
    return point


def let_go(builder: TimelineBuilder, piece: Piece, heading: float, start: float, end: float) -> None:
    """Hold the piece by its top, from the side as seen along `heading`. `piece` is posed as at the end."""
    top = piece.hull[piece.hull[:, 2] > piece.bounds[1, 2] - 1].mean(axis=0)
    side = heading + 90 if math.sin(math.radians(heading_of(top - piece.pose.centre) - heading)) > 0 else heading - 90
    _press(builder, piece, _touched(piece, top, DOWN), side, 48, start, end)


def _touched(piece: Piece, aim: ArrayLike, way: ArrayLike) -> Array:
    """Give the first point of the piece on a line through `aim`, or else its corner that is nearest."""
    start = np.asarray(aim) - np.multiply(way, 2 * piece.shape.radius + 5)
    if (probe := advance(_PROBE.at(Pose(as_point(start))), as_point(way), piece)) is not None:
        return np.asarray(np.add(probe.pose.centre, np.multiply(way, 1.5)))
    return np.asarray(piece.hull[np.linalg.norm(piece.hull - start, axis=1).argmin()])


def _press(
    builder: TimelineBuilder, piece: Piece, point: Array, heading: float, dip: float, start: float, end: float
) -> None:
    actor, spot = builder.actor(piece.name), piece.pose.inverse().apply(point)
    finger = builder.prop("fingertip", props.finger(builder.board), glows=False, obstructs=True)
    pointing = Pose().rotated((0, 1, 0), dip).rotated(UP, heading)
    first, seconds = max(start - REACH_SECONDS, 0), end - start + 2 * REACH_SECONDS

    def at(done: float) -> Transform:
        time = first + done * seconds
        away = max(start - time, time - end, 0) / REACH_SECONDS
        tip = actor.at(min(max(time, start), end)).pose.apply(spot)
        return Transform(
            pointing.shifted(tip - 45 * builder.unit * eased(away) * pointing.rotation[:, 0]), eased(3 - 3 * away)
        )

    keyframes.sweep(finger, first, seconds, at, at(1)._replace(scale=0))
