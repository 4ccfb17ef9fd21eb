"""The edges that a plate shows, to a fraction of a pixel."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from geisterschreck.compiling import compiled, inlined
from geisterschreck.photo.camera.plate import Plate

Floats = NDArray[np.float32]

STRENGTH = 3
"""Each pixel has its edge's normal, the way along that to the edge, and last its strength, from 0 for none to 1."""

_BLURS_PX, _CLEAR_PLATE = (1.1, 1.9), 8
_FAINTEST, _CLEAR = 1.8, 4.5  # in units of the median slope, which is noise
_LEAST_NOISE = 0.12
_MOST_CHROMA = 2.5  # chroma has less noise than brightness, so a smaller step in it counts


def edges_of(plate: Plate) -> Floats:
    """A noisy or blurred plate is smoothed more."""
    colours = cv2.cvtColor(plate.pixels.astype(np.float32), cv2.COLOR_RGB2YCrCb)
    edges, slopes = np.zeros((*colours.shape[:2], 4), np.float32), np.zeros(colours.shape[:2], np.float32)
    for blur in _BLURS_PX:
        smooth = cv2.GaussianBlur(colours, (0, 0), blur)
        noises = np.median(abs(smooth[::4, 2:] - smooth[::4, :-2])[~plate.is_blank[::4, 2:]], axis=0) + _LEAST_NOISE
        weighted = cv2.transform(smooth, np.diag(np.minimum(noises[0] / noises, _MOST_CHROMA)))
        _slopes(np.asarray(weighted, np.float32), slopes, edges)
        noise, steep = np.quantile(slopes[::3, ::3][~plate.is_blank[::3, ::3]], (0.45, 0.98)).tolist()
        if steep > _CLEAR_PLATE * noise:
            break
    _ridges(slopes, max(noise, _LEAST_NOISE), edges)
    edges[plate.is_blank, STRENGTH] = 0
    return edges


@compiled
def _slopes(picture: Floats, slopes: Floats, edges: Floats) -> None:
    """Find the direction in which the colour changes most, after Di Zenzo."""
    for y in range(1, len(picture) - 1):
        for x in range(1, picture.shape[1] - 1):
            xx = xy = yy = 0.0
            for channel in range(3):
                across = (picture[y, x + 1, channel] - picture[y, x - 1, channel]) / 2
                down = (picture[y + 1, x, channel] - picture[y - 1, x, channel]) / 2
                xx, xy, yy = xx + across * across, xy + across * down, yy + down * down
            spread = math.sqrt((xx - yy) ** 2 + 4 * xy * xy) + 1e-9
            slopes[y, x] = math.sqrt(spread)
            edges[y, x, 0] = math.sqrt(max(1 + (xx - yy) / spread, 0) / 2)
            edges[y, x, 1] = math.copysign(math.sqrt(max(1 - (xx - yy) / spread, 0) / 2), xy)


@compiled
def _ridges(slopes: Floats, noise: float, edges: Floats) -> None:
    """Keep the pixels beside a ridge of the slopes. That is more than one across, so no straight walk slips through."""
    for y in range(2, len(slopes) - 2):
        for x in range(2, slopes.shape[1] - 2):
            here = slopes[y, x]
            if here > _FAINTEST * noise:
                before = _between(slopes, x - edges[y, x, 0], y - edges[y, x, 1])
                after = _between(slopes, x + edges[y, x, 0], y + edges[y, x, 1])
                if abs(before - after) < 1.6 * (2 * here - before - after):
                    edges[y, x, 2] = (after - before) / (2 * here - before - after) / 2
                    edges[y, x, STRENGTH] = min((here / noise - _FAINTEST) / (_CLEAR - _FAINTEST), 1)


@inlined
def _between(values: Floats, x: float, y: float) -> float:
    column, row = int(x), int(y)
    upper = values[row, column] + (x - column) * (values[row, column + 1] - values[row, column])
    lower = values[row + 1, column] + (x - column) * (values[row + 1, column + 1] - values[row + 1, column])
    value: float = upper + (y - row) * (lower - upper)
    return value
