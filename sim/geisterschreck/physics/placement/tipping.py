"""Tipping a piece: about its centre or over its edge, until it touches something or until it would fall."""

from collections.abc import Callable

import numpy as np

from geisterschreck.hall import Array, Piece
from geisterschreck.physics.contact import at_height, centre_of_mass, foot, gap
from geisterschreck.physics.statics import past_its_edge

Tipping = Callable[[float], Piece]
"""The piece, tipped by so many degrees."""

NEARLY_DOWN_DEGREES = 88.5

_STEP_DEGREES = 0.5
_SURELY_FALLS_MM = 2


def edge_directions(piece: Piece) -> list[Array]:
    """The level directions in which a piece that lies square can be tipped: to its back first."""
    right, back, up = piece.pose.rotation.T
    return [sign * axis for axis in (back, up, right) if abs(axis[2]) < 1e-6 for sign in (1, -1)]


def edge_facing(piece: Piece, direction: Array) -> Array:
    """Furniture goes over the edge that faces that way best. A ghost is round."""
    level = [axis * (1, 1, 0) for axis in piece.pose.rotation.T if abs(axis[2]) < 0.7 and not piece.is_ghost]
    edges = [sign * axis / np.linalg.norm(axis) for axis in level for sign in (1, -1)]
    return np.asarray(max(edges, key=lambda edge: edge @ direction, default=direction))


def tipped(piece: Piece, toward: Array, degrees: float) -> Piece:
    """The piece with its top tipped that way, about its centre."""
    return piece.at(piece.pose.rotated((-float(toward[1]), float(toward[0]), 0.0), degrees))


def over_its_edge(piece: Piece, toward: Array, pivot: float | None = None) -> Tipping:
    """Tip it so that the edge of its foot stays where it is, or at `pivot` along that direction."""
    level, edge = piece.bounds[0, 2], float((foot(piece) @ toward).max()) if pivot is None else pivot

    def by(degrees: float) -> Piece:
        turned = at_height(tipped(piece, toward, degrees), level)
        return turned.shifted(*(toward * (edge - (foot(turned) @ toward).max())).tolist())

    return by


def first_touch(tipping: Tipping, support: Piece) -> float | None:
    """The angle at which the piece meets the support; None if it passes it by."""
    for beyond in np.arange(0, 90, _STEP_DEGREES).tolist():
        if gap(tipping(beyond), support) < 0:
            break
    else:
        return None
    clear = max(beyond - _STEP_DEGREES, 0)
    for _ in range(14):
        middle = (clear + beyond) / 2
        clear, beyond = (clear, middle) if gap(tipping(middle), support) < 0 else (middle, beyond)
    return float(beyond)


def falling_angle(tipping: Tipping, toward: Array) -> float:
    """The least angle from which the piece surely falls on. A wheel or a hem can catch it before, at 45° no more."""
    angles = np.arange(1, 90).tolist()
    leads = np.array([past_its_edge(tipping(angle), toward) for angle in angles])
    caught = np.flatnonzero(leads[:45] < _SURELY_FALLS_MM)
    first = caught[-1] + 1 if len(caught) else 0
    return float(angles[first + int(np.argmax(leads[first:] >= _SURELY_FALLS_MM))])


def landing_angle(tipping: Tipping, falling: float) -> float:
    """The least angle from which the piece falls with too little energy to roll on over its next edge."""
    barrier = max(centre_of_mass(tipping(angle))[2] for angle in range(90, 180, 3))
    angles = np.arange(falling, NEARLY_DOWN_DEGREES).tolist()
    return next((float(angle) for angle in angles if centre_of_mass(tipping(angle))[2] < barrier), NEARLY_DOWN_DEGREES)
