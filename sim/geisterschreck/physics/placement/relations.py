"""Whether a spot is on, in or under a piece, in the sense of a scenario's keys."""

from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Hall
from geisterschreck.physics.contact import TOLERANCE_MM
from geisterschreck.physics.placement.legal_spots import within_hull
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.sight.estimates.obstacles import movable_obstacle

_BELOW_THE_FOOT_MM = 2


class Whereabouts(NamedTuple):
    """At most one of them is a name."""

    on: str | None = None
    inside: str | None = None
    under: str | None = None


def whereabouts(hall: Hall, spots: Spots) -> list[Whereabouts]:
    found, is_raised = [Whereabouts()] * len(spots), spots.heights > TOLERANCE_MM
    starts = spots.centres.astype(np.float32)
    up = np.tile(np.array([0, 0, hall.board.width], dtype=np.float32), (len(spots), 1))
    down = np.outer(spots.heights - spots.centres[:, 2] - _BELOW_THE_FOOT_MM, (0, 0, 1)).astype(np.float32)
    for piece in hall.furniture:
        obstacle = movable_obstacle(piece)
        is_roofed, is_carried = obstacle(starts, up), obstacle(starts, down) & is_raised
        for rows, where in (
            (~is_raised & ~is_roofed & within_hull(piece, spots.centres), Whereabouts(inside=piece.name)),
            (~is_raised & is_roofed & (piece.bounds[0, 2] <= TOLERANCE_MM), Whereabouts(under=piece.name)),
            (is_carried & is_roofed & within_hull(piece, spots.centres), Whereabouts(inside=piece.name)),
            (is_carried & ~(is_roofed & within_hull(piece, spots.centres)), Whereabouts(on=piece.name)),
        ):
            for row in np.flatnonzero(rows).tolist():
                found[row] = where
    return found
