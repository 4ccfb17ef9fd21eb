"""A photo of a real table, straightened by the hall's four corners."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from geisterschreck.hall import Board
from geisterschreck.web.viewer.content import Place

TOLERANCE_MM = 3.0
"""How far off a piece may be that was matched to a photo."""

CORNERS = ("south-west", "south-east", "north-east", "north-west")

_FLOOR_PIXELS = 1200


def shown_size(photo: Image.Image, board: Board) -> tuple[float, float]:
    """Give the photo's size in millimetres, when it lies over the hall's middle to be marked."""
    millimetres = 1.4 * board.width / max(photo.size)
    return photo.width * millimetres, photo.height * millimetres


def goes_round(corners: Sequence[Place]) -> bool:
    """Say whether the corners are those of a square seen from above, in the order of CORNERS."""
    sides = np.roll(corners, -1, axis=0) - corners
    following = np.roll(sides, -1, axis=0)
    return bool((sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0] > 25).all())


def straightened(photo: Image.Image, board: Board, corners: Sequence[Place]) -> Image.Image:
    """Give the hall's floor with north at the top. `corners` are places on the photo as it was shown."""
    shares = (np.subtract(corners, board.width / 2) / shown_size(photo, board)) * (1, -1) + 0.5
    square = _FLOOR_PIXELS * np.array([(0, 1), (1, 1), (1, 0), (0, 0)])
    rows = [
        row
        for (x, y), (u, v) in zip(square, shares * photo.size, strict=True)
        for row in ((x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y))
    ]
    mapping = np.linalg.solve(rows, (shares * photo.size).ravel()).tolist()
    return photo.transform((_FLOOR_PIXELS,) * 2, Image.Transform.PERSPECTIVE, mapping, Image.Resampling.BICUBIC)
