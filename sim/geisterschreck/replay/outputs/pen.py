"""Drawing text and shapes with smooth edges, in the units of a picture 720 high, at any scale."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from geisterschreck.errors import printable
from geisterschreck.scene.lettering import BOLD, REGULAR

Ink = str | tuple[int, ...]
Box = tuple[float, float, float, float]

_FINER = 2


@lru_cache(maxsize=64)
def _font(pixels: float, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BOLD if bold else REGULAR, max(pixels, 1))


def text_width(text: str, size: float, bold: bool = False) -> float:
    return _font(100, bold).getlength(printable(text)) * size / 100


def wrapped(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    lines = [""]
    for word in text.split(" "):
        if lines[-1] and text_width(f"{lines[-1]} {word}", size, bold) > room:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip(" ")
    return lines


class Pen:
    """On a clear tile of its own."""

    def __init__(self, width: float, height: float, scale: float) -> None:
        self.width, self.height, self._scale = width, height, scale * _FINER
        size = (max(round(width * scale), 1) * _FINER, max(round(height * scale), 1) * _FINER)
        self._tile = Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._tile)

    def plate(self, box: Box, radius: float, fill: Ink | None, edge: Ink | None = None, width: float = 2) -> None:
        left, top, right, bottom = (length * self._scale for length in box)
        area = (left, top, max(right - 1, left), max(bottom - 1, top))
        self._draw.rounded_rectangle(area, radius * self._scale, fill, edge, self._stroke(width))

    def background(self, fill: Ink, edge: Ink | None = None, width: float = 3) -> None:
        self.plate((0, 0, self.width, self.height), 12, fill, edge, width)

    def disc(
        self, x: float, y: float, radius: float, fill: Ink | None, edge: Ink | None = None, width: float = 2
    ) -> None:
        box = [length * self._scale for length in (x - radius, y - radius, x + radius, y + radius)]
        self._draw.ellipse(box, fill, edge, self._stroke(width))

    def polygon(self, points: ArrayLike, fill: Ink | None, edge: Ink | None = None, width: float = 2) -> None:
        self._draw.polygon((np.asarray(points) * self._scale).ravel().tolist(), fill, edge, self._stroke(width))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        ink: Ink,
        *,
        bold: bool = False,
        at: str = "l",
        room: float = 0,
    ) -> None:
        """Its middle is at y, and its left, middle or right at x. Text wider than `room` shrinks, then is cut short."""
        text = printable(text[:300])
        if room and (width := text_width(text, size, bold)) > room:
            size *= max(room / width, 0.7)
            while text_width(text, size, bold) > room + 1 and len(text) > 1:
                text = text[:-2] + "…"
        font = _font(round(size * self._scale * 2) / 2, bold)
        self._draw.text((x * self._scale, y * self._scale), text, ink, font, anchor=f"{at}m")

    def lines(
        self, x: float, y: float, lines: Sequence[str], size: float, ink: Ink, *, bold: bool = False, at: str = "l"
    ) -> None:
        """The first line's middle is at y."""
        room = 2 * min(x, self.width - x) - 8 if at == "m" else self.width - x - 4
        for index, line in enumerate(lines):
            self.text(x, y + index * size * 1.25, line, size, ink, bold=bold, at=at, room=room)

    def picture(self, picture: Image.Image, box: Box) -> None:
        left, top, right, bottom = (round(length * self._scale) for length in box)
        fitted = picture.resize((max(right - left, 1), max(bottom - top, 1)), Image.Resampling.LANCZOS)
        self._tile.alpha_composite(fitted, (left, top))

    def tile(self) -> Image.Image:
        return self._tile.reduce(_FINER)

    def _stroke(self, width: float) -> int:
        return max(round(width * self._scale), 1)
