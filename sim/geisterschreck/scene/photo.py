"""What the renderer gives: colours, and where the marked objects show."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from geisterschreck.hall import Flags

MARK_BITS = 32
"""With more marked objects than this, some share a bit."""


class Photo(NamedTuple):
    pixels: NDArray[np.uint8]
    """Red, green, blue, and how much of the pixel shows any marked object."""
    marks: NDArray[np.uint32]
    """A bit for each marked object that shows in the pixel."""

    @classmethod
    def blank(cls, width: int, height: int) -> "Photo":
        return cls(np.zeros((height, width, 4), np.uint8), np.zeros((height, width), np.uint32))

    def shows(self, index: int = 0) -> Flags:
        """Tell where the marked object with this index shows."""
        return np.asarray(self.marks & np.uint32(1 << index % MARK_BITS) > 0)

    def image(self) -> Image.Image:
        return Image.frombytes("RGB", self.marks.shape[::-1], self.pixels.tobytes(), "raw", "RGBX")
