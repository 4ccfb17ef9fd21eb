"""The points of a ghost that are worth looking for, from any direction.

A ghost that barely shows does so at its outline, and mostly at a corner of it. So about a hundred points,
the likeliest first, stand in for the thousands of pixels in its mask.
"""

import math
from functools import lru_cache

import numpy as np
import trimesh
from numpy.typing import NDArray

from geisterschreck.hall import Array, Shape

_CORNERS, _RIM, _FILLING = 16, 80, 512
EDGE = 1 + _CORNERS + _RIM
"""So many points come first: the centre, the corners and the rim. The others fill the outline evenly."""
POINTS = EDGE + _FILLING

_CELLS = 10  # along the edge of a cube of directions; even, so that above and below are never mixed
_INSET_MM = 0.07  # a tip that shows by less mostly falls between the mask's pixels
_ALONG_AN_EDGE = np.linspace(0, 1, 24)[:, None, None]


def _spread(count: int) -> NDArray[np.intp]:
    """0 to count - 1, in an order in which every beginning is spread evenly."""
    return np.argsort([int(f"{number:016b}"[::-1], 2) for number in range(count)])


_CORNER_ANGLES = 2 * np.pi * (_spread(_CORNERS) / _CORNERS + 1 / 8)
_CORNER_WAYS = np.array([np.cos(_CORNER_ANGLES), np.sin(_CORNER_ANGLES)])
_RIM_ORDER, _NEXT = _spread(_RIM), np.roll(np.arange(_RIM), -1)
_AROUND, _OUTWARD = (0.5 + np.outer((0.7548776662, 0.5698402910), np.arange(_FILLING))) % 1  # the R2 sequence


class Outlines:
    """The outlines of one shape are in its own frame. Each direction is worked out when it is first asked for."""

    def __init__(self, shape: Shape) -> None:
        mesh = trimesh.Trimesh(shape.vertices, shape.faces)
        self._hull = shape.hull
        self._edges = np.asarray(mesh.vertices[mesh.face_adjacency_edges])
        self._normals_beside = np.asarray(mesh.face_normals[mesh.face_adjacency])
        self.points = np.ones((6 * _CELLS**2, POINTS, 4), dtype=np.float32)
        """Each has a 1 after x, y and z, so that one product both turns and shifts them."""
        self.areas = np.zeros(len(self.points))
        """They are in mm², and 0 for a cell that is not worked out yet."""

    def cells(self, directions: NDArray[np.floating]) -> NDArray[np.intp]:
        """Give each line of sight's index into `points` and `areas`."""
        rows, axes = np.arange(len(directions)), np.abs(directions).argmax(axis=1)
        main = directions[rows, axes]
        cells = 2 * axes + (main < 0)
        for offset in (1, 2):
            slope = directions[rows, (axes + offset) % 3] / np.maximum(np.abs(main), 1e-9)
            cells = cells * _CELLS + np.minimum(((slope + 1) * (_CELLS / 2)).astype(np.intp), _CELLS - 1)
        for cell in np.unique(cells[self.areas[cells] == 0]).tolist():
            self.points[cell, :, :3], self.areas[cell] = self._outline(_direction_of(cell))
        return np.asarray(cells)

    def _outline(self, direction: Array) -> tuple[Array, float]:
        east, north, up = direction.tolist()
        image = np.array([(north, -east * up), (-east, -north * up), (0, 1 - up * up)]) / math.hypot(east, north)
        corners = self._hull[(self._hull @ image @ _CORNER_WAYS).argmax(axis=0)]

        facing = self._normals_beside @ direction > 0
        starts, ends = self._edges[facing[:, 0] != facing[:, 1]].transpose(1, 0, 2)
        contour = (starts + _ALONG_AN_EDGE * (ends - starts)).reshape(-1, 3)
        flat = contour @ image
        x, y = (flat / np.abs(flat).max(axis=0)).T
        sectors = ((np.arctan2(y, x) / (2 * np.pi) + 0.5) * _RIM).astype(np.intp) % _RIM
        by_sector = np.argsort(sectors + np.hypot(x, y) / 2)
        rim = contour[by_sector[np.searchsorted(sectors[by_sector], np.arange(_RIM), side="right") - 1]]

        (x, y), following = (rim @ image).T, rim[_NEXT]
        swept = np.cumsum(np.abs(x * y[_NEXT] - y * x[_NEXT]) / 2)
        places = np.interp(_AROUND * swept[-1], [0, *swept], np.arange(_RIM + 1))
        before = places.astype(np.intp)
        filling = (rim[before] + (places % 1)[:, None] * (following - rim)[before]) * np.sqrt(_OUTWARD)[:, None]

        edge = np.vstack([corners, rim[_RIM_ORDER]])
        edge *= 1 - _INSET_MM / np.linalg.norm(edge, axis=1, keepdims=True)
        return np.vstack([np.zeros(3), edge, filling]), float(swept[-1])


def _direction_of(cell: int) -> Array:
    face, first, second = np.unravel_index(cell, (6, _CELLS, _CELLS))
    direction = np.array([1 - 2 * (face % 2), (2 * first + 1) / _CELLS - 1, (2 * second + 1) / _CELLS - 1])
    return np.asarray(np.roll(direction, face // 2) / np.linalg.norm(direction))


outlines_of = lru_cache(maxsize=12)(Outlines)
