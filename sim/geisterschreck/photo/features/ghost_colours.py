"""Where a plate has about a ghost's colour. Only the colour's name is known: a red ghost is some red."""

import colorsys

import cv2
import numpy as np
from numpy.typing import ArrayLike

from geisterschreck.hall import Array, Piece
from geisterschreck.photo.camera.plate import Plate
from geisterschreck.photo.features.edges import Floats
from geisterschreck.scene.colours import ghost_colour

# The middle of what people call so, and how many degrees it reaches to each side.
_HUES: dict[str | None, tuple[float, float]] = {
    "red": (356, 11),
    "orange": (30, 13),
    "green": (123, 35),
    "blue": (220, 24),
}
_OTHER_REACH, _FADING_DEGREES = 16, 12
_GREY, _COLOURFUL = 0.25, 0.5


def has_a_hue(ghost: Piece) -> bool:
    return colorsys.rgb_to_hsv(*ghost_colour(ghost))[1] > _COLOURFUL


def degrees_off(ghost: Piece, hues: ArrayLike) -> Array:
    """Give how far each hue, in degrees, is beyond those of a ghost's colour. Within them it is negative."""
    middle, reach = _HUES.get(ghost.colour) or (360 * colorsys.rgb_to_hsv(*ghost_colour(ghost))[0], _OTHER_REACH)
    return np.asarray(abs((np.subtract(hues, middle) + 180) % 360 - 180) - reach)


def likeness_to(ghost: Piece, plate: Plate) -> Floats:
    """From 0 to 1 for each pixel. Any pixel may be that of a ghost without a hue, such as a white one."""
    if not has_a_hue(ghost):
        return np.ones(plate.is_blank.shape, np.float32)
    hue, saturation, _ = cv2.split(cv2.cvtColor(cv2.blur(plate.pixels, (3, 3)), cv2.COLOR_RGB2HSV_FULL))
    levels = np.arange(256) / 256
    by_hue = np.interp(degrees_off(ghost, 360 * levels), (0, _FADING_DEGREES), (1, 0)).astype(np.float32)
    by_saturation = np.interp(levels, (_GREY, _COLOURFUL), (0, 1)).astype(np.float32)
    return np.asarray(cv2.LUT(hue, by_hue) * cv2.LUT(saturation, by_saturation), np.float32)
