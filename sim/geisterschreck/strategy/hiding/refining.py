"""From an estimate to a verdict: the best place near a spot, set down by physics and judged by the mask."""

import numpy as np

from geisterschreck import physics
from geisterschreck.hall import Array, Hall, Piece
from geisterschreck.physics.contact import TOLERANCE_MM
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.legal_spots import legal_spots
from geisterschreck.physics.placement.spots import Spots

_LEVEL_MM = 2  # spots nearer in height than this are on the same thing


def spots_around(
    hall: Hall, resting: Piece, spot: Piece, reach: float, steps: int, *, only_sure: bool = False
) -> Spots:
    """On a finer grid, on the same field and level. `resting` comes from `on_the_floor`."""
    board, (x, y, z) = hall.board, spot.pose.centre
    corner = np.floor_divide((x, y), board.field) * board.field
    low, high = np.array([corner, corner + board.field]) - (resting.bounds[:, :2] - resting.pose.centre[:2])
    offsets = np.linspace(-reach, reach, 2 * steps + 1)
    xs, ys = (np.unique(np.clip(middle + offsets, low[axis], high[axis])) for axis, middle in enumerate((x, y)))
    places = np.column_stack([np.repeat(xs, len(ys)), np.tile(ys, len(xs))])
    found = legal_spots(hall, resting, places, only_sure=only_sure)
    return found[np.abs(found.centres[:, 2] - z) < _LEVEL_MM]


def safest_first(spots: Spots, merits: Array) -> list[int]:
    """By merit; of equal spots, those farthest from any worse one, where a slip of the hand costs least."""
    distances = np.linalg.norm(spots.centres[:, None] - spots.centres, axis=2)
    leeway = distances.min(axis=1, where=merits < merits[:, None] - 1e-9, initial=1e3)
    return [int(row) for row in np.lexsort((distances.sum(axis=1).round(3), -leeway.round(3), -merits.round(9)))]


def set_down(hall: Hall, ghost: Piece) -> Piece | None:
    """The ghost at rest, if it stays on its spot, legally, and moves nothing else."""
    outcome = physics.settle(hall.with_pieces(ghost), [ghost.name])
    rested = outcome.hall[ghost.name]
    has_stayed = np.abs(np.subtract(rested.pose.centre, ghost.pose.centre)).max() < 10 * TOLERANCE_MM
    is_alone = outcome.hall.without(ghost.name) == hall
    return rested if has_stayed and is_alone and not outcome.still_moving and not any(faults(hall, rested)) else None
