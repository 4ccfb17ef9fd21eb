"""Text and shapes with smooth edges, on Pillow. Places are measured from the top left corner."""

import base64
import io
import math
import re
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from geisterschreck.errors import printable
from geisterschreck.hall import Array
from geisterschreck.scene.lettering import BOLD, REGULAR

Ink = str | tuple[int, ...]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Alignment = Literal["l", "m", "r"]
"""Whether a text's left, middle or right is at the place given."""


@lru_cache(maxsize=64)
def _font(pixels: float, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BOLD if bold else REGULAR, max(pixels, 1))


@lru_cache(maxsize=1024)
def text_width(text: str, size: float, bold: bool = False) -> float:
    return _font(100, bold).getlength(printable(text)) * size / 100


def missing_letters(text: str) -> list[str]:
    """Give those for which the font has only its empty box."""
    font = _font(20, False)
    box = bytes(font.getmask("\uffff"))
    return [letter for letter in dict.fromkeys(text) if bytes(font.getmask(letter)) == box]


def wrapped(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    lines = [""]
    for word in re.split(r" (?!mm\b|mm²|%)", text):  # a unit stays with its number
        if lines[-1] and text_width(f"{lines[-1]} {word}", size, bold) > room:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip(" ")
    return lines


def png(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "png", compress_type=zlib.Z_RLE)  # in half the time, and a tenth larger
    return file.getvalue()


def jpeg_text(picture: Image.Image, **options: int) -> str:
    picture.save(file := io.BytesIO(), "jpeg", **options)
    return base64.b64encode(file.getvalue()).decode()


def side_by_side(pictures: Sequence[Image.Image], width: int, ground: Ink, gap: int = 16) -> Image.Image:
    """Set them out two to a row. Those in a row get one height."""
    rows = [pictures[first : first + 2] for first in range(0, len(pictures), 2)]
    heights = [min(int((width - gap) / sum(each.width / each.height for each in row)), 3 * width // 5) for row in rows]
    sheet, top = Image.new("RGB", (width, sum(heights) + gap * (len(rows) - 1)), ground), 0
    for row, height in zip(rows, heights, strict=True):
        widths = [round(each.width * height / each.height) for each in row]
        left = (width - sum(widths) - gap * (len(row) - 1)) // 2
        for picture, its_width in zip(row, widths, strict=True):
            sheet.paste(picture.resize((its_width, height), Image.Resampling.LANCZOS), (left, top))
            left += its_width + gap
        top += height + gap
    return sheet


class Pen:
    """It draws on an `image` of its own, which is clear unless it has a `ground`. A unit is `scale` pixels."""

    def __init__(self, width: float, height: float, scale: float = 1, ground: Ink | None = None) -> None:
        self.width, self.height, self._scale = width, height, scale
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        self.image = Image.new("RGBA", size) if ground is None else Image.new("RGB", size, ground)

    def plate(self, box: Box, radius: float, fill: Ink | None, edge: Ink | None = None, width: float = 2) -> None:
        def draw(stencil: ImageDraw.ImageDraw, corners: list[float], unit: float, stroke: int) -> None:
            left, top, right, bottom = map(round, corners)
            area = (left, top, max(right - 1, left), max(bottom - 1, top))
            stencil.rounded_rectangle(area, radius * unit, None if stroke else 255, 255, stroke)

        self._shape(np.reshape(box, (2, 2)), draw, fill, edge, width)

    def background(self, fill: Ink, edge: Ink | None = None, width: float = 3) -> None:
        self.plate((0, 0, self.width, self.height), 12, fill, edge, width)

    def disc(
        self, x: float, y: float, radius: float, fill: Ink | None, edge: Ink | None = None, width: float = 2
    ) -> None:
        self.plate((x - radius, y - radius, x + radius, y + radius), radius, fill, edge, width)

    def polygon(self, points: ArrayLike, fill: Ink | None, edge: Ink | None = None, width: float = 2) -> None:
        def draw(stencil: ImageDraw.ImageDraw, corners: list[float], _: float, stroke: int) -> None:
            stencil.polygon(corners, None if stroke else 255, 255, stroke)

        self._shape(points, draw, fill, edge, width)

    def line(self, points: ArrayLike, ink: Ink, width: float, dashes: tuple[float, float] | None = None) -> None:
        """`dashes` are the lengths of a dash and of a gap."""

        def draw(stencil: ImageDraw.ImageDraw, corners: list[float], unit: float, stroke: int) -> None:
            path = np.reshape(corners, (-1, 2))
            for part in [path] if dashes is None else _dashed(path, dashes[0] * unit, dashes[1] * unit):
                stencil.line(part.ravel().tolist(), 255, stroke, "curve")

        self._shape(points, draw, None, ink, width)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        ink: Ink,
        *,
        bold: bool = False,
        at: Alignment = "l",
        room: float = 0,
    ) -> None:
        """Its middle is at y. Text wider than `room` shrinks, then is cut short."""
        text = printable(text[:300])
        if room and (width := text_width(text, size, bold)) > room:
            size *= max(room / width, 0.7)
            while text_width(text, size, bold) > room + 1 and len(text) > 1:
                text = text[:-2] + "…"

        def draw(stencil: ImageDraw.ImageDraw, corners: list[float], unit: float, _: int) -> None:
            stencil.text((corners[0], corners[1]), text, 255, _font(round(size * unit * 2) / 2, bold), f"{at}m")

        width = text_width(text, size, bold)
        left = x - width * "lmr".index(at) / 2
        self._shape([(x, y), (left - size, y - size), (left + width + size, y + size)], draw, ink, None, 0, finer=2)

    def lines(
        self,
        x: float,
        y: float,
        lines: Sequence[str],
        size: float,
        ink: Ink,
        *,
        bold: bool = False,
        at: Alignment = "l",
    ) -> None:
        """The first line's middle is at y."""
        room = 2 * min(x, self.width - x) - 8 if at == "m" else self.width - x - 4
        for index, line in enumerate(lines):
            self.text(x, y + index * size * 1.25, line, size, ink, bold=bold, at=at, room=room)

    def paste(self, x: float, y: float, picture: Image.Image) -> None:
        """Lay a picture on, pixel for pixel."""
        corner = round(x * self._scale), round(y * self._scale)
        if picture.mode == self.image.mode == "RGBA":
            self.image.alpha_composite(picture, corner)
        else:
            self.image.paste(picture, corner, picture if picture.mode == "RGBA" else None)

    def fit(self, picture: Image.Image, box: Box) -> None:
        left, top, right, bottom = (round(length * self._scale) for length in box)
        self.paste(*box[:2], picture.resize((max(right - left, 1), max(bottom - top, 1)), Image.Resampling.LANCZOS))

    def _shape(
        self,
        points: ArrayLike,
        draw: Callable[[ImageDraw.ImageDraw, list[float], float, int], None],
        fill: Ink | None,
        edge: Ink | None,
        width: float,
        finer: int = 4,
    ) -> None:
        """Pillow's shapes have hard edges, so each is drawn on a finer stencil, through which the ink is laid on.

        `draw` gets the points and a unit in the stencil's pixels, and the edge's width, which is 0 for the fill.
        """
        pixels, margin = np.asarray(points, dtype=float) * self._scale, math.ceil(width * self._scale) + 1
        low = np.clip(np.floor(pixels.min(axis=0)) - margin, 0, self.image.size).astype(int)
        size = np.clip(np.ceil(pixels.max(axis=0)) + margin, 0, self.image.size).astype(int) - low
        finer = finer if size.prod() < 250_000 else 2
        corners, unit = ((pixels - low) * finer).ravel().tolist(), self._scale * finer
        for ink, stroke in ((fill, 0), (edge, max(round(width * unit), 1))):
            if ink is not None and size.all():
                stencil = Image.new("L", (size * finer).tolist())
                draw(ImageDraw.Draw(stencil), corners, unit, stroke)
                stencil = stencil.reduce(finer)
                if self.image.mode == "RGB" and isinstance(ink, tuple) and len(ink) == 4:
                    stencil = stencil.point(np.linspace(0, ink[3], 256).round().tolist())
                self.image.paste(ink, tuple(low.tolist()), stencil)


def _dashed(path: Array, dash: float, gap: float) -> list[Array]:
    along = np.cumsum([0, *np.linalg.norm(np.diff(path, axis=0), axis=1)])
    steps = np.arange(0, along[-1], dash + gap)[:, None] + (0, dash / 2, dash)
    return list(np.stack([np.interp(steps, along, axis) for axis in path.T], axis=-1))
