"""A photo of a real table, straightened by the hall's four corners."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image

from geisterschreck.errors import InputError
from geisterschreck.messages import Message
from geisterschreck.progress import Progress
from geisterschreck.formats.photo_file import read_photo

TOLERANCE_MM = 3.0
"""How far off a piece may be that was matched to a photo."""

_FLOOR_PIXELS = 1200
_LEAST_AREA = 0.001  # of the photo, between two sides that meet


def as_jpeg(name: str, content: bytes, progress: Progress) -> bytes:
    """Give a photo in a form that every browser shows."""
    return _jpeg(read_photo(content).picture)


def straightened(jpeg: bytes, corners: Sequence[tuple[float, float]]) -> bytes:
    """Give the hall's floor with north at the top.

    The corners run anticlockwise from the south-west. Each is a share of the photo's width and height, from top left.
    """
    sides = np.roll(corners, -1, axis=0) - corners
    following = np.roll(sides, -1, axis=0)
    if (sides[:, 1] * following[:, 0] - sides[:, 0] * following[:, 1] < _LEAST_AREA).any():
        raise InputError(Message("corners-cross"))
    photo = Image.open(io.BytesIO(jpeg))
    square, marks = _FLOOR_PIXELS * np.array([(0, 1), (1, 1), (1, 0), (0, 0)]), np.multiply(corners, photo.size)
    rows = [
        row
        for (x, y), (u, v) in zip(square, marks, strict=True)
        for row in ((x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y))
    ]
    mapping = np.linalg.solve(rows, marks.ravel()).tolist()
    return _jpeg(photo.transform((_FLOOR_PIXELS,) * 2, Image.Transform.PERSPECTIVE, mapping, Image.Resampling.BICUBIC))


def _jpeg(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()
