"""Where a plate has about a ghost's colour. Only the hue is known beforehand: a red ghost is some red."""

import colorsys

import cv2
import numpy as np

from geisterschreck.hall import Piece
from geisterschreck.photo.edges import Floats
from geisterschreck.photo.plate import Plate
from geisterschreck.scene.colours import ghost_colour

_SAME_HUE, _OTHER_HUE = 16, 30  # degrees
_GREY, _COLOURFUL = 0.25, 0.5


def has_a_hue(ghost: Piece) -> bool:
    return colorsys.rgb_to_hsv(*ghost_colour(ghost))[1] > _COLOURFUL


def likeness_to(ghost: Piece, plate: Plate) -> Floats:
    """From 0 to 1 for each pixel. Any pixel may be that of a ghost without a hue, such as a white one."""
    if not has_a_hue(ghost):
        return np.ones(plate.is_blank.shape, np.float32)
    hue, saturation, _ = cv2.split(cv2.cvtColor(cv2.blur(plate.pixels, (3, 3)), cv2.COLOR_RGB2HSV_FULL))
    levels, own = np.arange(256) / 256, colorsys.rgb_to_hsv(*ghost_colour(ghost))[0]
    by_hue = np.interp(360 * abs((levels - own + 0.5) % 1 - 0.5), (_SAME_HUE, _OTHER_HUE), (1, 0)).astype(np.float32)
    by_saturation = np.interp(levels, (_GREY, _COLOURFUL), (0, 1)).astype(np.float32)
    return np.asarray(cv2.LUT(hue, by_hue) * cv2.LUT(saturation, by_saturation), np.float32)
