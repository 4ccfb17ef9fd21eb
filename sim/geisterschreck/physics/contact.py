"""Questions about touching: how far apart two pieces are, and how far one can travel."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from geisterschreck.hall import Array, Flags, Piece, Point, Pose
from geisterschreck.hall.outline import convex_outline, edges_of
from geisterschreck.physics.bullet.distance import separations
from geisterschreck.physics.bullet.rigid_body import body_of

TOLERANCE_MM = 0.05
"""Pieces at rest gape or overlap by no more than this."""

_FIRM_MM = 0.2
_KNOCKED_OVER_DEGREES = 15


def gap(first: Piece, second: Piece, within: float = TOLERANCE_MM) -> float:
    """The distance between two pieces: negative where they overlap, infinite if more than `within`."""
    if math.dist(first.pose.centre, second.pose.centre) > first.shape.radius + second.shape.radius + within:
        return math.inf
    return min((nearness.gap for nearness in separations(first, second, within)), default=math.inf)


def touching(piece: Piece, others: Iterable[Piece], within: float = TOLERANCE_MM) -> list[Piece]:
    return [other for other in others if other.name != piece.name and gap(piece, other, within) <= within]


def overlapping(piece: Piece, others: Iterable[Piece]) -> list[Piece]:
    return [other for other in others if other.name != piece.name and gap(piece, other) < -TOLERANCE_MM]


def carriers(piece: Piece, others: Iterable[Piece]) -> list[Piece]:
    """Those of the others that touch the piece from below."""
    return [
        other
        for other in others
        if other.name != piece.name and any(pair.normal[2] > 0.5 for pair in separations(piece, other, TOLERANCE_MM))
    ]


def advance(piece: Piece, direction: Point, obstacle: Piece, stride: float = math.inf) -> Piece | None:
    """The piece moved along a unit direction until it touches the obstacle, or None if it never does.

    It looks only a `stride` ahead. A short one is quicker for pieces of many parts, and goes 100 strides at most.
    """
    reach = float((obstacle.hull @ direction).max() - (piece.hull @ direction).min())
    travelled = 0.0
    for _ in range(100):
        moved = piece.at(piece.pose.shifted(np.multiply(direction, travelled)))
        # A plane separates two convex parts, so they cannot meet before the moving one has crossed it.
        pairs = separations(moved, obstacle, min(max(reach - travelled, 0), stride))
        closing = ((pair.gap, -float(np.dot(pair.normal, direction))) for pair in pairs)
        step = min((distance / rate for distance, rate in closing if rate > 1e-3), default=math.inf)
        if step < 1e-4:
            break
        travelled = round(travelled + min(step, stride), 4)
        if travelled > reach:
            return None
    return moved


def foot(piece: Piece, within: float = TOLERANCE_MM) -> Array:
    """The corners of its hull that are lowest."""
    return np.asarray(piece.hull[piece.hull[:, 2] < piece.bounds[0, 2] + within])


def centre_of_mass(piece: Piece) -> Array:
    return piece.pose.apply(body_of(piece.shape).frame.centre)


def stands_firmly(piece: Piece, within: float = 1e-6) -> bool:
    """Whether it is flat on the floor, with its centre of mass well within what touches it."""
    feet = piece.hull[np.abs(piece.hull[:, 2]) < within, :2]
    if piece.bounds[0, 2] < -1e-6 or len(outline := convex_outline(feet)) < 3:
        return False
    x, y, _ = centre_of_mass(piece)
    return bool((edges_of(outline) @ (x, y, 1)).max() < -_FIRM_MM)


def was_knocked_over(before: Piece, after: Piece) -> bool:
    return float(before.pose.rotation[2] @ after.pose.rotation[2]) < math.cos(math.radians(_KNOCKED_OVER_DEGREES))


def within_hull(piece: Piece, points: ArrayLike) -> Flags:
    """Whether a point, or each of many, is within the piece's convex hull."""
    planes, own = piece.shape.hull_planes, np.subtract(points, piece.pose.centre) @ piece.pose.rotation
    return np.asarray((own @ planes[:, :3].T + planes[:, 3] <= 0).all(axis=-1))


def at_height(piece: Piece, bottom: float) -> Piece:
    """The piece raised or lowered until its lowest point is at this height."""
    x, y, _ = piece.pose.centre
    below_centre = float((piece.shape.hull @ piece.pose.rotation[2]).min())
    return piece.at(Pose((x, y, bottom - below_centre), piece.pose.quaternion))


def displacement(piece: Piece, start: Pose, end: Pose) -> float:
    """The most that any point of the piece can have moved between two poses."""
    opposite = [-component for component in end.quaternion]  # the same rotation
    chord = min(math.dist(start.quaternion, end.quaternion), math.dist(start.quaternion, opposite))
    return math.dist(start.centre, end.centre) + 2 * chord * piece.shape.radius
