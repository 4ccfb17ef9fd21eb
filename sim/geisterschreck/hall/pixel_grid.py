"""A grid of pixel rays from one point: what a mask engine is asked to render."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Piece
from geisterschreck.hall.pose import Array

Mask = NDArray[np.int32]
"""Each row and column of a PixelGrid holds the index of the first body that its ray meets, or -1."""


class Surface(NamedTuple):
    """Triangles in the hall. They block sight from both sides."""

    vertices: Array
    faces: NDArray[np.int32]
    is_own: bool = False
    """A user's mesh, which may be open and finely divided."""


class PixelGrid(NamedTuple):
    """The ray of a pixel is forward + across[column] * right + up[row] * up. Row 0 is at the bottom."""

    eye: Array
    axes: Array
    """Right, up and forward, as rows. They may be left-handed."""
    left: float
    bottom: float
    pitch: float
    columns: int
    rows: int
    near: float
    """Whatever is closer than this along forward is ignored."""

    @property
    def across(self) -> Array:
        return self.left + self.pitch * np.arange(self.columns)

    @property
    def up(self) -> Array:
        return self.bottom + self.pitch * np.arange(self.rows)

    def rays(self, where: NDArray[np.bool_]) -> Array:
        """The directions of the chosen pixels, each one unit long along forward."""
        rows, columns = np.nonzero(where)
        return np.asarray(np.column_stack([self.across[columns], self.up[rows], np.ones(len(rows))]) @ self.axes)

    def may_meet(self, bounds: Array, far: float = math.inf) -> NDArray[np.bool_]:
        """Give False for each box that no ray meets. A box is its lowest and its highest corner."""
        left, right = self.left - self.pitch, self.left + self.pitch * self.columns
        bottom, top = self.bottom - self.pitch, self.bottom + self.pitch * self.rows
        sides = [(1, 0, -left), (-1, 0, right), (0, 1, -bottom), (0, -1, top), (0, 0, 1), (0, 0, -1)]
        inward = (np.array(sides) @ self.axes).T
        lows, highs = bounds[:, 0] - self.eye, bounds[:, 1] - self.eye
        reach = highs @ np.maximum(inward, 0) + lows @ np.minimum(inward, 0)
        return np.asarray((reach >= (0, 0, 0, 0, self.near, -far)).all(axis=1))

    def tiles(self, size: int) -> list["PixelGrid"]:
        """Give the same rays as grids of at most so many columns and rows."""
        return [
            self._replace(
                left=self.left + column * self.pitch,
                bottom=self.bottom + row * self.pitch,
                columns=min(size, self.columns - column),
                rows=min(size, self.rows - row),
            )
            for row in range(0, self.rows, size)
            for column in range(0, self.columns, size)
        ]

    def thinned(self, stride: int) -> "PixelGrid":
        """Every `stride`-th of the same rays, each way."""
        left = self.left + (self.columns - 1) % stride // 2 * self.pitch
        bottom = self.bottom + (self.rows - 1) % stride // 2 * self.pitch
        columns, rows = (self.columns - 1) // stride + 1, (self.rows - 1) // stride + 1
        return PixelGrid(self.eye, self.axes, left, bottom, self.pitch * stride, columns, rows, self.near)


def surface_of(piece: Piece) -> Surface:
    return Surface(piece.pose.apply(piece.shape.vertices), piece.shape.faces, is_own=not piece.shape.fills_its_parts)
