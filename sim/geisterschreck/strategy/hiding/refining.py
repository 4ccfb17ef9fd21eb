"""From a spot of a grid to the best place near it, set down by physics."""

import numpy as np

from geisterschreck.hall import Array, Hall, Piece
from geisterschreck.physics import Placement
from geisterschreck.physics.contact import TOLERANCE_MM
from geisterschreck.physics.placement.legal_spots import legal_spots
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.physics.placement.trying import set_down_cleanly

_LEVEL_MM = 2  # spots nearer in height than this are on the same thing


def spots_around(
    hall: Hall, resting: Piece, spot: Piece, reach: float, steps: int, *, only_sure: bool = False
) -> Spots:
    """Give the spots of a finer grid, on the same field and level. `resting` comes from `on_the_floor`."""
    board, (x, y, z) = hall.board, spot.pose.centre
    corner = np.floor_divide((x, y), board.field) * board.field
    low, high = np.array([corner, corner + board.field]) - (resting.bounds[:, :2] - resting.pose.centre[:2])
    offsets = np.linspace(-reach, reach, 2 * steps + 1)
    xs, ys = (np.unique(np.clip(middle + offsets, low[axis], high[axis])) for axis, middle in enumerate((x, y)))
    places = np.column_stack([np.repeat(xs, len(ys)), np.tile(ys, len(xs))])
    found = legal_spots(hall, resting, places, only_sure=only_sure)
    return found[np.abs(found.centres[:, 2] - z) < _LEVEL_MM]


def safest_first(spots: Spots, merits: Array) -> list[int]:
    """Rank the spots by merit; of equal ones, those farthest from a worse one come first, where a slip costs least."""
    distances = np.linalg.norm(spots.centres[:, None] - spots.centres, axis=2)
    leeway = distances.min(axis=1, where=merits < merits[:, None] - 1e-9, initial=1e3)
    return [int(row) for row in np.lexsort((distances.sum(axis=1).round(3), -leeway.round(3), -merits.round(9)))]


def stood_on(hall: Hall, spot: Piece) -> Piece | None:
    """The ghost at rest, if it stays on its spot and moves nothing else at all."""
    after = set_down_cleanly(hall, Placement(spot, pose=spot.pose))
    if after is None or after.without(spot.name) != hall:
        return None
    has_stayed = np.abs(np.subtract(after[spot.name].pose.centre, spot.pose.centre)).max() < 10 * TOLERANCE_MM
    return after[spot.name] if has_stayed else None
