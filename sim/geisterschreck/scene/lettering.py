"""Text as flat triangles, so that it stays sharp from any distance and needs no texture in any output."""

from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.pens.basePen import decomposeQuadraticSegment
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont

from geisterschreck.hall import Array
from geisterschreck.scene.colours import Colour
from geisterschreck.scene.mesh import Mesh, painted

# matplotlib brings the fonts, and is slow to import.
_FONTS = Path(getattr(find_spec("matplotlib"), "origin", "")).parent / "mpl-data" / "fonts" / "ttf"
REGULAR, BOLD = _FONTS / "DejaVuSans.ttf", _FONTS / "DejaVuSans-Bold.ttf"

_CAPITALS, _GRID = 1493, 25.6  # in the font's units; corners snap to the grid, which makes fewer slices


def lettering(text: str, centre: tuple[float, float, float], height: float, colour: Colour) -> Mesh:
    """It is level, faces up, and is read from the south. `height` is that of a capital."""
    glyphs, advances = zip(*map(_glyph, text), strict=True)
    corners = np.vstack([glyph + np.array([x, 0]) for glyph, x in zip(glyphs, np.cumsum([0, *advances]), strict=False)])
    middle = (corners[:, 0].min() + corners[:, 0].max()) / 2, _CAPITALS / 2
    return painted(np.column_stack([(corners - middle) * height / _CAPITALS, np.zeros(len(corners))]) + centre, colour)


@cache
def _font() -> tuple[Any, dict[int, str]]:
    font = TTFont(BOLD, lazy=True)
    font.setGlyphOrder(list(map(str, range(font["maxp"].numGlyphs))))  # reading their real names is slow
    return font.getGlyphSet(), font.getBestCmap()


@cache
def _glyph(letter: str) -> tuple[Array, float]:
    """Give the corners of a letter's triangles, and its width."""
    glyphs, names = _font()
    glyph, pen = glyphs[names[ord(letter)]], DecomposingRecordingPen(glyphs)
    glyph.draw(pen)
    outlines: list[list[Any]] = []
    for command, points in pen.value:
        outlines += [[]] * (command == "moveTo")
        if command == "qCurveTo":
            for control, end in decomposeQuadraticSegment(points):
                outlines[-1] += [np.average([outlines[-1][-1], control, end], axis=0, weights=(1, 2, 1)), end]
        else:
            outlines[-1] += points
    edges = np.array([edge for outline in outlines for edge in pairwise([*outline, outline[0]])])
    return _filled(np.round(edges.reshape(-1, 2, 2) / _GRID) * _GRID), glyph.width


def _filled(edges: Array) -> Array:
    """Cut a level slice between each two heights of the outline's corners. Each is a row of trapezoids."""
    corners = []
    for low, high in pairwise(np.unique(edges[..., 1]).tolist()):
        crossing = edges[(edges[..., 1].min(axis=1) <= low) & (edges[..., 1].max(axis=1) >= high)]
        (x, y), (run, rise) = crossing[:, 0].T, (crossing[:, 1] - crossing[:, 0]).T
        sides = sorted(zip(x + (low - y) * run / rise, x + (high - y) * run / rise, strict=True), key=sum)
        for (left_low, left_high), (right_low, right_high) in zip(sides[::2], sides[1::2], strict=True):
            corners += [(left_low, low), (right_low, low), (right_high, high)] * int(right_low > left_low + 1e-6)
            corners += [(left_low, low), (right_high, high), (left_high, high)] * int(right_high > left_high + 1e-6)
    return np.reshape(corners, (-1, 2))
