"""Whether a ghost is on, in or under a furniture piece: one ghost by what it touches, or many spots at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Flags, Hall, Piece
from geisterschreck.physics.contact import TOLERANCE_MM, at_height, carriers, stands_firmly, touching, within_hull
from geisterschreck.physics.placement.faults import LYING_DEGREES
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.physics.segments import are_blocked

_BELOW_THE_FOOT_MM = 2


class Whereabouts(NamedTuple):
    """A scenario's keys for a spot. At most one of them is a name."""

    on: str | None = None
    inside: str | None = None
    under: str | None = None


def is_on_or_in(ghost: Piece, furniture: Piece) -> bool:
    is_carried = ghost.bounds[0, 2] > TOLERANCE_MM and carriers(ghost, [furniture])
    return bool(is_carried or within_hull(furniture, ghost.pose.centre))


def riders(hall: Hall, furniture: Sequence[Piece]) -> list[Piece]:
    """The ghosts that are on or in any of these pieces."""
    return [ghost for ghost in hall.ghosts if any(is_on_or_in(ghost, piece) for piece in furniture)]


def load_of(hall: Hall, name: str) -> list[Piece]:
    """All that a piece carries, directly or by way of others; the lowest first."""
    load = [hall[name]] if name in hall else []
    for below in load:  # grows as it goes
        raised = (piece for piece in hall.pieces if piece.bounds[0, 2] > below.bounds[0, 2] + TOLERANCE_MM)
        load += [piece for piece in raised if piece not in load and carriers(piece, [below])]
    return sorted(load[1:], key=lambda piece: (piece.bounds[0, 2], piece.name))


def needs_no_support(piece: Piece) -> bool:
    """Whether it would keep its slant alone on a level surface."""
    return stands_firmly(at_height(piece, 0), TOLERANCE_MM)


def leaned_on(hall: Hall, name: str) -> list[Piece]:
    """What a piece touches, if it is slanted so that it could not rest on a level surface."""
    piece = hall[name]
    lies = piece.is_ghost and abs(piece.pose.slant - 90) < LYING_DEGREES
    return [] if lies or needs_no_support(piece) else touching(piece, hall.pieces)


def are_on_or_in(spots: Spots, furniture: Sequence[Piece]) -> Flags:
    """`is_on_or_in` any of the pieces, for legal spots: those that are raised are known to be carried."""
    return np.asarray(np.any([spots.heights > TOLERANCE_MM, *(within_hull(p, spots.centres) for p in furniture)], 0))


def whereabouts(hall: Hall, spots: Spots) -> list[Whereabouts]:
    found, is_raised, centres = [Whereabouts()] * len(spots), spots.heights > TOLERANCE_MM, spots.centres
    up = np.tile([0, 0, hall.board.width], (len(spots), 1))
    down = np.outer(spots.heights - centres[:, 2] - _BELOW_THE_FOOT_MM, (0, 0, 1))
    for piece in hall.furniture:
        is_roofed, is_carried = are_blocked([piece], centres, up), are_blocked([piece], centres, down) & is_raised
        is_within = within_hull(piece, centres)
        for rows, where in (
            (~is_raised & ~is_roofed & is_within, Whereabouts(inside=piece.name)),
            (~is_raised & is_roofed & (piece.bounds[0, 2] <= TOLERANCE_MM), Whereabouts(under=piece.name)),
            (is_carried & is_roofed & is_within, Whereabouts(inside=piece.name)),
            (is_carried & ~(is_roofed & is_within), Whereabouts(on=piece.name)),
        ):
            for row in np.flatnonzero(rows).tolist():
                found[row] = where
    return found


def furniture_below(hall: Hall, at: tuple[float, float]) -> list[Piece]:
    """The furniture that is at this place of the floor plan, the highest first."""
    shares = np.array([0.1, 0.5, 0.9])
    columns = {piece: [(*at, z) for z in np.interp(shares, (0, 1), piece.bounds[:, 2])] for piece in hall.furniture}
    below = (piece for piece, points in columns.items() if within_hull(piece, points).any())
    return sorted(below, key=lambda piece: -piece.bounds[1, 2])
