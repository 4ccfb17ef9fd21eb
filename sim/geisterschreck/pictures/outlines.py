"""Yellow lines around seen ghosts."""

import math

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from geisterschreck.hall import Flags
from geisterschreck.scene.colours import BACKDROP, SEEN
from geisterschreck.scene.photo import Photo

_EDGE = [min(6 * level, 255) for level in range(256)]
_INSIDE = [min(2 * level, 255) for level in range(256)]
_CLEARANCE, _REACH, _LEVELS = 3.4, 7, 32  # in pixels, and grey levels for each


def with_outline(photo: Photo, width: float) -> Image.Image:
    """Give the photo with a line that touches all that is marked. This is quick enough for video."""
    picture = photo.image()
    if width and (box := (shown := Image.fromarray(np.ascontiguousarray(photo.pixels[..., 3]))).getbbox()):
        left, top, right, bottom = box
        reach = int(width) + 2
        patch = shown.crop((left - reach, top - reach, right + reach, bottom + reach)).point(_INSIDE)
        edge = ImageChops.subtract(patch.filter(ImageFilter.BoxBlur(width)).point(_EDGE), patch)
        picture.paste(SEEN, (left - reach, top - reach), edge)
    return picture


def encircle(picture: Image.Image, shown: Flags) -> None:
    """Draw a line that keeps clear of the pixels, so that the colour of the thinnest sliver still shows."""
    if not (box := Image.fromarray(shown).getbbox()):
        return
    left, top, right, bottom = box
    far = np.where(shown[top:bottom, left:right], 0, 255).astype(np.uint8)
    distance = np.full(np.add(far.shape, 2 * _REACH), 255, np.uint8)
    for down, across in np.ndindex(2 * _REACH + 1, 2 * _REACH + 1):
        if (level := round(_LEVELS * math.hypot(down - _REACH, across - _REACH))) < 255:
            window = distance[down : down + bottom - top, across : across + right - left]
            np.minimum(window, np.maximum(far, level), out=window)
    smooth = Image.fromarray(distance).filter(ImageFilter.BoxBlur(0.7))
    off_the_line = np.abs(np.arange(256) / _LEVELS - _CLEARANCE)
    for ink, width, opacity in ((BACKDROP, 3.6, 153), (SEEN, 1.8, 255)):
        stencil = smooth.point((opacity * np.clip(width / 2 + 0.5 - off_the_line, 0, 1)).round().tolist())
        picture.paste(ink, (left - _REACH, top - _REACH), stencil)
