"""Text as flat triangles, so that it stays sharp from any distance and needs no texture in any output."""

from functools import cache
from itertools import pairwise
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

from geisterschreck.hall import Array
from geisterschreck.scene.colours import Colour
from geisterschreck.scene.mesh import Mesh, painted

FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
REGULAR, BOLD = FONTS / "DejaVuSans.ttf", FONTS / "DejaVuSans-Bold.ttf"

_OUTLINE_SIZE = 40  # the larger, the more finely matplotlib cuts the curves
_CAPITALS = 0.729 * _OUTLINE_SIZE


def lettering(text: str, centre: tuple[float, float, float], height: float, colour: Colour) -> Mesh:
    """Level, facing up, and read from the south. `height` is that of a capital."""
    return painted(_triangles(text) * height + centre, colour)


@cache
def _triangles(text: str) -> Array:
    """Cut into a level slice between each two heights of the outline's corners, each a row of trapezoids."""
    outlines = TextPath((0, 0), text, size=_OUTLINE_SIZE, prop=FontProperties(fname=BOLD)).to_polygons()
    edges = np.array([edge for outline in outlines for edge in pairwise(np.round(np.asarray(outline) * 2) / 2)])
    corners = []
    for low, high in pairwise(np.unique(edges[..., 1])):
        crossing = edges[(edges[..., 1].min(axis=1) <= low) & (edges[..., 1].max(axis=1) >= high)]
        (x, y), (run, rise) = crossing[:, 0].T, (crossing[:, 1] - crossing[:, 0]).T
        sides = sorted(zip(x + (low - y) * run / rise, x + (high - y) * run / rise, strict=True), key=sum)
        for (left_low, left_high), (right_low, right_high) in zip(sides[::2], sides[1::2], strict=True):
            trapezoid = np.array([(left_low, low), (right_low, low), (right_high, high), (left_high, high)])
            corners += [trapezoid[[0, 1, 2]]] * int(right_low > left_low + 1e-6)
            corners += [trapezoid[[0, 2, 3]]] * int(right_high > left_high + 1e-6)
    middle = (edges[..., 0].min() + edges[..., 0].max()) / 2, _CAPITALS / 2
    return np.pad((np.array(corners) - middle) / _CAPITALS, ((0, 0), (0, 0), (0, 1)))
