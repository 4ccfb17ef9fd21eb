"""The fingertip that pushes a piece or lets it go. A record does not say where it touched, so that is inferred."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from geisterschreck.hall import Array, Piece, Pose, Shape
from geisterschreck.hall.pose import DOWN, UP, as_point
from geisterschreck.physics.contact import advance
from geisterschreck.physics.outcome import FingertipPath
from geisterschreck.physics.segments import are_blocked
from geisterschreck.replay.timeline import keyframes
from geisterschreck.replay.timeline.builder import TimelineBuilder
from geisterschreck.replay.timeline.shots import heading_of
from geisterschreck.replay.timeline.timeline import eased
from geisterschreck.scene import props
from geisterschreck.scene.scene import Transform

REACH_SECONDS = 0.5

_TIPS_DEGREES, _TOPPLES_AT_DEGREES = 5, 32
_PUSHING_DIP, _HOLDING_DIP = 22, 40  # degrees below the level
_ASIDE = (0, 40, -40, 75, -75)
_NAME = "fingertip"
_PROBE = Piece(" probe ", Shape.box(3, 3, 3))


def way_of(piece: Piece, poses: Sequence[Pose]) -> Array:
    """Give the level direction in which the piece's top sets off."""
    first = piece.at(poses[0])
    top = first.pose.inverse().apply((*first.pose.centre[:2], first.bounds[1, 2]))
    ways = np.array([pose.apply(top) - first.pose.apply(top) for pose in poses]) * (1, 1, 0)
    lengths = np.linalg.norm(ways, axis=1)
    way = ways[np.argmax(lengths >= lengths.max() / 3)]
    return np.asarray(way / math.hypot(*way)) if way.any() else np.array([1.0, 0, 0])


def follow(builder: TimelineBuilder, path: FingertipPath, start: float, pace: float) -> Array:
    """Take the simulated fingertip's way, slowed by `pace`, and give the point where it first touches."""
    first, way, seconds = np.array(path.start), np.subtract(path.end, path.start), pace * path.seconds
    _press(
        builder,
        lambda time: first + way * max(time - start, 0) / seconds,
        heading_of(way),
        _PUSHING_DIP,
        start,
        start + seconds,
    )
    return first


def push(builder: TimelineBuilder, name: str, times: Sequence[float], poses: Sequence[Pose]) -> Array:
    """Follow the piece until it topples or stops, and give the point where the finger first touches it."""
    piece = builder.piece(name).at(poses[0])
    tilts = np.degrees(np.arccos(np.clip([pose.rotation[2] @ piece.pose.rotation[2] for pose in poses], -1, 1)))
    has_arrived = np.array([math.dist(pose.centre, poses[-1].centre) < 0.3 for pose in poses])
    last = int(np.argmax((tilts > _TOPPLES_AT_DEGREES) | has_arrived))
    (low, high), way = piece.bounds[:, 2], way_of(piece, poses)
    aim = (*piece.pose.centre[:2], low + (0.9 if tilts.max() > _TIPS_DEGREES else 0.4) * (high - low))
    point = _touched(piece, aim, way)
    _press(builder, _carried(builder, piece, point), heading_of(way), _PUSHING_DIP, times[0], times[last])
    return point


def let_go(builder: TimelineBuilder, piece: Piece, heading: float, start: float, end: float) -> None:
    """Hold the piece by its top, from the side as seen along `heading`. `piece` is posed as at the end."""
    top = piece.hull[piece.hull[:, 2] > piece.bounds[1, 2] - 1].mean(axis=0)
    side = heading + 90 if math.sin(math.radians(heading_of(top - piece.pose.centre) - heading)) > 0 else heading - 90
    _press(builder, _carried(builder, piece, _touched(piece, top, DOWN)), side, _HOLDING_DIP, start, end)


def arms_at(builder: TimelineBuilder, time: float) -> list[Piece]:
    """Give a box around each hand and its sleeve, which a camera should not look through."""
    box, middle = (
        Shape.box(*np.multiply((260, 56, 42), builder.unit)),
        Pose((-170 * builder.unit, -14 * builder.unit, 0)),
    )
    hands = (hand.at(time) for hand in builder.timeline.props if hand.name == _NAME)
    return [Piece(" arm ", box, hand.pose @ middle) for hand in hands if hand.scale]


def _touched(piece: Piece, aim: ArrayLike, way: ArrayLike) -> Array:
    """Give the first point of the piece on a line through `aim`, or else its corner that is nearest."""
    start = np.asarray(aim) - np.multiply(way, 2 * piece.shape.radius + 5)
    if (probe := advance(_PROBE.at(Pose(as_point(start))), as_point(way), piece)) is not None:
        return np.asarray(np.add(probe.pose.centre, np.multiply(way, 1.5)))
    return np.asarray(piece.hull[np.linalg.norm(piece.hull - start, axis=1).argmin()])


def _carried(builder: TimelineBuilder, piece: Piece, point: Array) -> Callable[[float], Array]:
    actor, spot = builder.actor(piece.name), piece.pose.inverse().apply(point)
    return lambda time: actor.at(time).pose.apply(spot)


def _press(
    builder: TimelineBuilder, tip: Callable[[float], Array], heading: float, dip: float, start: float, end: float
) -> None:
    """The finger reaches in before the start, and draws back after the end."""
    ways = [Pose().rotated((0, 1, 0), dip).rotated(UP, heading + aside) for aside in _ASIDE]
    pointing = min(
        ways,
        key=lambda way: sum(_in_its_way(builder, time, way.shifted(tip(time))) for time in (start, (start + end) / 2)),
    )
    first, seconds = max(start - REACH_SECONDS, 0), end - start + 2 * REACH_SECONDS

    def at(done: float) -> Transform:
        time = first + done * seconds
        away = max(start - time, time - end, 0) / REACH_SECONDS
        place = tip(min(time, end)) - 45 * builder.unit * eased(away) * pointing.rotation[:, 0]
        return Transform(pointing.shifted(place), eased(3 - 3 * away))

    idle = (hand for hand in builder.timeline.props if hand.name == _NAME and hand.track.times[-1] < first)
    hand = next(idle, None) or builder.prop(_NAME, props.hand(builder.board), glows=False, obstructs=True)
    keyframes.sweep(hand, first, seconds, at, at(1)._replace(scale=0))


def _in_its_way(builder: TimelineBuilder, time: float, finger: Pose) -> int:
    """Count the lines along a finger that meet a piece. They leave out its tip, which is meant to touch one."""
    starts = finger.apply(builder.unit * np.array([(-10, 0, 0), (-10, 4, 0), (-10, -4, 0), (-10, 0, 4), (-10, 0, -4)]))
    ways = np.tile(-100 * builder.unit * finger.rotation[:, 0], (len(starts), 1))
    return int(are_blocked(builder.timeline.pieces_at(time), starts, ways).sum())
