"""Bringing a piece to the height at which it rests: on, across, in or under other pieces."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from geisterschreck.hall import Hall, Piece
from geisterschreck.hall.pose import DOWN, UP
from geisterschreck.physics.contact import TOLERANCE_MM, advance, at_height, carriers, gap, overlapping, within_hull
from geisterschreck.physics.placement.tipping import tipped

_LIFTING_STEP_MM = 0.1
_STEEPEST_BRIDGE_DEGREES, _BRIDGE_STEP_DEGREES = 30, 2


def onto(piece: Piece, base: Piece) -> Piece | None:
    """The piece lowered from above, turned as it is; None if it comes down beside the base."""
    landed = advance(at_height(piece, base.bounds[1, 2] + 1), DOWN, base)
    return landed if landed is not None and landed.bounds[0, 2] > -TOLERANCE_MM else None


def onto_whatever_is_below(piece: Piece, others: Sequence[Piece]) -> Piece:
    """The piece lowered from where it is, until it meets one of the others or the floor."""
    stops = [at_height(piece, 0), *filter(None, (advance(piece, DOWN, other) for other in others))]
    return max(stops, key=lambda stop: stop.pose.centre[2])


def across(piece: Piece, bases: Sequence[Piece]) -> Piece | None:
    """The piece lowered onto the highest base and tipped toward the lowest, until it rests on both."""

    def landings(turned: Piece) -> list[float]:
        return [landed.pose.centre[2] if (landed := onto(turned, base)) else -math.inf for base in bases]

    heights = landings(piece)
    if -math.inf in heights:
        return None
    high, low = int(np.argmax(heights)), int(np.argmin(heights))
    way = np.subtract(bases[low].pose.centre, bases[high].pose.centre) * (1, 1, 0)
    degrees = 0.0
    if heights[high] - heights[low] > TOLERANCE_MM / 2 and way.any():
        way /= np.linalg.norm(way)

        def falls_short(angle: float) -> bool:
            return int(np.argmax(landings(tipped(piece, way, angle)))) == high

        steps = range(_BRIDGE_STEP_DEGREES, _STEEPEST_BRIDGE_DEGREES + 1, _BRIDGE_STEP_DEGREES)
        if (beyond := next((float(angle) for angle in steps if not falls_short(angle)), None)) is None:
            return None
        degrees = beyond - _BRIDGE_STEP_DEGREES
        for _ in range(10):
            middle = (degrees + beyond) / 2
            degrees, beyond = (middle, beyond) if falls_short(middle) else (degrees, middle)
        piece = tipped(piece, way, degrees)
    return piece.shifted(0, 0, max(landings(piece)) - piece.pose.centre[2])


def onto_or_across(piece: Piece, base: Piece, furniture: Sequence[Piece]) -> Piece | None:
    """Like `onto`; but if the piece meets a higher one on its way down, it bridges the two."""
    if (landed := onto(piece, base)) is None or piece.is_ghost or not (higher := overlapping(landed, furniture)):
        return landed
    bridge = across(piece, [base, *higher])
    return bridge if bridge is not None and carriers(bridge, [base]) else landed


def into(piece: Piece, base: Piece) -> Piece | None:
    """The piece in the base's lowest hollow that has room. A tall piece may stick out of it."""
    piece = standing = at_height(piece, level_of(base))
    while (clearance := gap(piece, base)) < -1e-3:
        piece = piece.shifted(0, 0, max(-clearance, _LIFTING_STEP_MM))
    if piece is not standing:
        piece = advance(piece, DOWN, base) or piece
    (x, y, z), bottom = piece.pose.centre, piece.bounds[0, 2]
    return piece if within_hull(base, [(x, y, z), (x, y, bottom + (z - bottom) / 3)]).any() else None


def beneath(piece: Piece, base: Piece, hall: Hall | None = None) -> Piece | None:
    """The piece below the base, on what that stands on. With the `hall`, also lower down, as under a bridge."""
    for level in [level_of(base)] if hall is None else _levels_below(base, hall):
        standing = at_height(piece, level)
        is_carried = hall is None or not level or carriers(standing, hall.furniture)
        if is_carried and gap(standing, base) > -TOLERANCE_MM and advance(standing, UP, base):
            return standing
    return None


def level_of(piece: Piece) -> float:
    """The height of what a piece stands on."""
    bottom = float(piece.bounds[0, 2])
    return bottom if bottom > TOLERANCE_MM else 0


def _levels_below(piece: Piece, hall: Hall) -> Iterator[float]:
    """Its own, then that of each piece that stands lower, and last the floor."""
    levels = {0.0, *(level_of(other) for other in (piece, *hall.furniture))}
    return iter(sorted((level for level in levels if level <= level_of(piece)), reverse=True))
