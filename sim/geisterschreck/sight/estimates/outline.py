"""The points of a ghost that are worth looking for, from any direction.

A ghost that barely shows does so at its outline, and mostly at a corner of it. So about a hundred points,
the likeliest first, stand in for the thousands of pixels in its mask.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array, Flags, Shape
from geisterschreck.sight.estimates import CORNERS, FILLING, POINTS, RIM
from geisterschreck.sight.estimates.cells import CELLS, direction_of

_INSET_MM = 0.07  # a tip that shows by less mostly falls between the mask's pixels
_ALONG_AN_EDGE = np.linspace(0, 1, 24)[:, None, None]


def _spread(count: int) -> NDArray[np.intp]:
    """0 to count - 1, in an order in which every beginning is spread evenly."""
    return np.argsort([int(f"{number:016b}"[::-1], 2) for number in range(count)])


_CORNER_ANGLES = 2 * np.pi * (_spread(CORNERS) / CORNERS + 1 / 8)
_CORNER_WAYS = np.array([np.cos(_CORNER_ANGLES), np.sin(_CORNER_ANGLES)])
_RIM_ORDER, _NEXT = _spread(RIM), np.roll(np.arange(RIM), -1)
_AROUND, _OUTWARD = (0.5 + np.outer((0.7548776662, 0.5698402910), np.arange(FILLING))) % 1  # the R2 sequence


class Outlines:
    """The outlines of one shape are in its own frame. Each direction is worked out when it is first asked for."""

    def __init__(self, shape: Shape) -> None:
        self._hull = shape.hull
        self._edges, self._normals_beside = _edges_of(shape)
        self.points = np.zeros((CELLS, 3, POINTS), dtype=np.float32)
        self.areas = np.zeros(CELLS)
        """They are in mm², and 0 for a cell that is not worked out yet."""

    def work_out(self, cells: Flags) -> None:
        for cell in np.flatnonzero(cells & (self.areas == 0)).tolist():
            self.points[cell], self.areas[cell] = self._outline(direction_of(cell))

    def _outline(self, direction: Array) -> tuple[Array, float]:
        east, north, up = direction.tolist()
        image = np.array([(north, -east * up), (-east, -north * up), (0, 1 - up * up)]) / math.hypot(east, north)
        corners = self._hull[(self._hull @ image @ _CORNER_WAYS).argmax(axis=0)]

        facing = self._normals_beside @ direction > 0
        starts, ends = self._edges[facing[:, 0] != facing[:, 1]].transpose(1, 0, 2)
        contour = (starts + _ALONG_AN_EDGE * (ends - starts)).reshape(-1, 3)
        flat = contour @ image
        x, y = (flat / np.abs(flat).max(axis=0)).T
        sectors = ((np.arctan2(y, x) / (2 * np.pi) + 0.5) * RIM).astype(np.intp) % RIM
        by_sector = np.argsort(sectors + np.hypot(x, y) / 2)
        rim = contour[by_sector[np.searchsorted(sectors[by_sector], np.arange(RIM), side="right") - 1]]

        (x, y), following = (rim @ image).T, rim[_NEXT]
        swept = np.cumsum(np.abs(x * y[_NEXT] - y * x[_NEXT]) / 2)
        places = np.interp(_AROUND * swept[-1], [0, *swept], np.arange(RIM + 1))
        before = places.astype(np.intp)
        filling = (rim[before] + (places % 1)[:, None] * (following - rim)[before]) * np.sqrt(_OUTWARD)[:, None]

        edge = np.vstack([corners, rim[_RIM_ORDER]])
        edge *= 1 - _INSET_MM / np.linalg.norm(edge, axis=1, keepdims=True)
        return np.vstack([np.zeros(3), edge, filling]).T, float(swept[-1])


def _edges_of(shape: Shape) -> tuple[Array, Array]:
    """Give both ends of each edge at which two faces meet, and the normals of those two."""
    vertices, merged = np.unique(shape.vertices.round(8), axis=0, return_inverse=True)
    faces = merged.ravel()[shape.faces]
    normals = np.cross(vertices[faces[:, 1]] - vertices[faces[:, 0]], vertices[faces[:, 2]] - vertices[faces[:, 0]])
    edges = np.sort(np.stack([faces, np.roll(faces, -1, axis=1)], axis=2).reshape(-1, 2), axis=1)
    order = np.lexsort(edges.T)
    firsts = np.flatnonzero((edges[order[:-1]] == edges[order[1:]]).all(axis=1))
    return vertices[edges[order[firsts]]], normals[np.column_stack([order[firsts], order[firsts + 1]]) // 3]


outlines_of = lru_cache(maxsize=12)(Outlines)
