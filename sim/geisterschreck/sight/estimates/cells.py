"""The directions from which a ghost can be looked at, as the cells on the six faces of a cube."""

import numpy as np

from geisterschreck.compiling import inlined
from geisterschreck.hall import Array, Point

_SIDE = 10  # even, so that above and below are never mixed
CELLS = 6 * _SIDE**2


@inlined
def cell_of(direction: Point) -> int:
    x, y, z = abs(direction[0]), abs(direction[1]), abs(direction[2])
    axis = 0 if x >= max(y, z) else 1 if y >= z else 2
    cell = 2 * axis + int(direction[axis] < 0)
    for offset in range(1, 3):
        slope = direction[(axis + offset) % 3] / max(x, y, z, 1e-9)
        cell = cell * _SIDE + min(int((slope + 1) * (_SIDE / 2)), _SIDE - 1)
    return cell


def direction_of(cell: int) -> Array:
    (face, first), second = divmod(cell // _SIDE, _SIDE), cell % _SIDE
    direction = np.array([1 - 2 * (face % 2), (2 * first + 1) / _SIDE - 1, (2 * second + 1) / _SIDE - 1])
    return np.asarray(np.roll(direction, face // 2) / np.linalg.norm(direction))
