"""The pixels that pybullet's renderer leaves out, because their triangles are too small for it.

A scan or a finely divided mesh has many of these, and a ghost would show through them.
"""

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array
from geisterschreck.hall.pixel_grid import PixelGrid

_SKIPPED = 0.012  # twice a triangle's area in square pixels: the renderer's 0.01, and room for its rounding
_MOST_PIXELS = 64  # in the bounding box of a sliver; a longer one is thinner than 0.002 pixels

_PixelIndices = NDArray[np.intp]


def skipped_pixels(
    grid: PixelGrid, vertices: Array, faces: NDArray[np.int32]
) -> tuple[_PixelIndices, _PixelIndices, Array]:
    """The row, column and depth wherever a pixel's ray meets such a triangle."""
    right, up, depth = grid.axes @ (vertices - grid.eye).T
    depth = np.where(depth > grid.near, depth, np.nan)  # no comparison holds for these
    x, y = ((right / depth - grid.left) / grid.pitch)[faces.T], ((up / depth - grid.bottom) / grid.pitch)[faces.T]
    areas = np.abs((x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]))
    small = np.flatnonzero((areas > 0) & (areas < _SKIPPED))
    (left, width), (bottom, height) = _span(x[:, small], grid.columns), _span(y[:, small], grid.rows)
    counts = np.where(width * height <= _MOST_PIXELS, width * height, 0)
    each = np.repeat(np.arange(len(small)), counts)
    row, column = np.divmod(np.arange(len(each)) - (counts.cumsum() - counts)[each], width[each])
    rows, columns, triangles = bottom[each] + row, left[each] + column, small[each]

    x, y = x[:, triangles] - columns, y[:, triangles] - rows
    weights = x[[1, 2, 0]] * y[[2, 0, 1]] - x[[2, 0, 1]] * y[[1, 2, 0]]
    met = ((weights >= 0).all(axis=0) | (weights <= 0).all(axis=0)) & weights.any(axis=0)
    weights = weights[:, met]
    return rows[met], columns[met], weights.sum(axis=0) / (weights / depth[faces[triangles[met]].T]).sum(axis=0)


def _span(coordinates: Array, pixels: int) -> tuple[_PixelIndices, _PixelIndices]:
    """Give each triangle's first pixel within its reach, and how many there are."""
    first, last = (
        np.ceil(coordinates.min(axis=0)).clip(0, pixels),
        np.floor(coordinates.max(axis=0)).clip(-1, pixels - 1),
    )
    return first.astype(np.intp), np.maximum(last - first + 1, 0).astype(np.intp)
