"""Placing by what a ruler can measure: a corner or an edge of the foot, a gap, or a slide until the piece touches."""

import math

import numpy as np

from geisterschreck.hall import Array, Hall, Piece
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.pose import as_point
from geisterschreck.physics.contact import advance, foot
from geisterschreck.physics.placement.request import Gap, Placement

_FOOT_MM = 0.5  # what is so near to its lowest point counts as a piece's foot
_A_TIE_MM = 0.01


def measured(piece: Piece, placement: Placement, hall: Hall) -> Piece:
    """The piece shifted, at the same height, to where the placement's anchor and gaps put it.

    A gap is taken from the piece's outline as seen from above, but from the foot of one that leans.
    """
    if placement.anchor is not None and placement.at is not None:
        east, north = np.subtract(placement.coordinates(placement.at, hall.board), _anchor(piece, placement.anchor))
        piece = piece.shifted(east, north, 0)
    # The gaps to the hall's edge come first, since they decide which part of another piece is opposite.
    for gap in sorted(placement.gaps, key=lambda gap: gap.to is not None):
        outline = foot(piece, _FOOT_MM) if placement.lean else piece.hull
        toward = toward_the_side(gap.side)
        piece = piece.shifted(*(toward * (_room(outline, toward, gap, hall) - gap.mm)).tolist())
    return piece


def slid(piece: Piece, side: str, hall: Hall) -> Piece:
    """The piece slid toward a side until it meets another piece or the hall's edge."""
    toward = toward_the_side(side)
    distance = _room(piece.hull, toward, Gap(side, 0), hall)
    stops = filter(None, (advance(piece, as_point(toward), other) for other in hall.pieces))
    distance = min([max(distance, 0), *(math.dist(stop.pose.centre, piece.pose.centre) for stop in stops)])
    return piece.shifted(*(toward * distance).tolist())


def toward_the_side(side: str) -> Array:
    return -np.array([*INWARD[side], 0.0])


def _anchor(piece: Piece, anchor: str) -> Array:
    """The point of its foot that is farthest that way; of an edge, its middle."""
    points = foot(piece, _FOOT_MM)
    reaches = points @ sum(map(toward_the_side, anchor.split("-")))
    farthest = points[reaches > reaches.max() - _A_TIE_MM, :2]
    return np.asarray((farthest.min(axis=0) + farthest.max(axis=0)) / 2)


def _room(outline: Array, toward: Array, gap: Gap, hall: Hall) -> float:
    """How far the outline must go to touch what the gap names from this side. It is negative if it is past that."""
    front = float((outline @ toward).max())
    if gap.to is None:
        return max(float(toward.sum()), 0) * hall.board.width - front
    from scipy.spatial import ConvexHull  # slow to import, and seldom needed

    other = hall[gap.to].hull
    # All shifts at which the two outlines overlap form a convex polygon. The line of shifts enters it where they touch.
    planes = ConvexHull((other[:, None, :2] - outline[:, :2]).reshape(-1, 2)).equations
    rates, offsets = planes[:, :2] @ toward[:2], planes[:, 2]
    ahead, behind, beside = rates < -1e-9, rates > 1e-9, np.abs(rates) <= 1e-9
    enters, leaves = (-offsets[ahead] / rates[ahead]).max(), (-offsets[behind] / rates[behind]).min()
    are_opposite = enters <= leaves and (offsets[beside] <= 0).all()
    return float(enters) if are_opposite else float((other @ toward).min()) - front
