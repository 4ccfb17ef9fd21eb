"""Whether two shapes overlap, for many places of one of them. It is Gilbert's algorithm, on each pair of parts."""

import math

import numpy as np
from numpy.typing import NDArray

from geisterschreck.compiling import compiled, inlined
from geisterschreck.hall import Array, Point

CLEAR, UNSURE, OVERLAPPING = range(3)

_MOST_STEPS = 200
_SURELY_MM = 1e-3


@compiled
def judge_places(
    fixed: Array, moving: Array, places: Array, suspects: NDArray[np.bool_], found: NDArray[np.int64]
) -> None:
    """Raise each place's entry in `found` to the worst of its pairs of parts.

    `fixed` and `moving` have the corners of each convex part, the latter about the place. `suspects` says for each
    fixed part and place whether they are worth a look.
    """
    for row in range(len(places)):
        place = places[row, 0], places[row, 1], places[row, 2]
        for part in range(len(fixed)):
            for other in range(len(moving) if suspects[part, row] else 0):
                if found[row] != OVERLAPPING:
                    found[row] = max(found[row], _judge_pair(fixed[part], moving[other], place))


@inlined
def _judge_pair(fixed: Array, moving: Array, place: Point) -> int:
    """Shorten a vector from the one part to the other, until it vanishes or a plane across it separates them."""
    x, y, z = _difference(fixed, moving, place, (0.0, 0.0, 1.0))
    for _ in range(_MOST_STEPS):
        squared = x * x + y * y + z * z
        if math.sqrt(squared) < _SURELY_MM:
            return OVERLAPPING
        to_x, to_y, to_z = _difference(fixed, moving, place, (x, y, z))
        along = x * to_x + y * to_y + z * to_z
        if along > 0:
            return CLEAR
        share = (squared - along) / ((to_x - x) ** 2 + (to_y - y) ** 2 + (to_z - z) ** 2)
        x, y, z = x + share * (to_x - x), y + share * (to_y - y), z + share * (to_z - z)
    return UNSURE


@inlined
def _difference(fixed: Array, moving: Array, place: Point, way: Point) -> Point:
    """Give the vector from a corner of the fixed part to one of the moving part that reaches least along a way."""
    start, end = _farthest(fixed, way), _farthest(moving, (-way[0], -way[1], -way[2]))
    return (
        place[0] + moving[end, 0] - fixed[start, 0],
        place[1] + moving[end, 1] - fixed[start, 1],
        place[2] + moving[end, 2] - fixed[start, 2],
    )


@inlined
def _farthest(corners: Array, way: Point) -> int:
    best, most = 0, -1e30
    for row in range(len(corners)):
        reach = corners[row, 0] * way[0] + corners[row, 1] * way[1] + corners[row, 2] * way[2]
        if reach > most:
            best, most = row, reach
    return best
