"""The scenery around the pieces: the fields, a carpet, and walls with numbered doors. It blocks no sight."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from geisterschreck.hall import Array, Board
from geisterschreck.scene.colours import FIELD_COLOURS

CARPET = (96, 52, 66)
JOINT = (150, 132, 108)
WALLPAPER, STRIPE, PANELLING = (74, 88, 112), (80, 95, 120), (56, 62, 84)
DOOR, DOOR_FRAME, PLATE, KEYHOLE = (88, 80, 98), (48, 48, 66), (206, 196, 170), (20, 18, 28)
_WALL_TEXELS = 2400


class Room:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._low = -board.eye_outside - 0.5  # the keyholes are in the walls
        self._high = board.width - self._low

    def floor_colours(self, points: Array) -> NDArray[np.uint8]:
        board = self._board
        fields, within = np.divmod(points[:, :2], board.field)
        kind = (fields[:, 0] + fields[:, 1]).astype(int) % 2
        kind[(np.minimum(within, board.field - within) < 0.3).any(axis=1)] = 2
        kind[((fields < 0) | (fields >= board.fields)).any(axis=1)] = 3
        return np.asarray(np.array([*FIELD_COLOURS, JOINT, CARPET], dtype=np.uint8)[kind])

    def wall_reach(self, origin: Array, rays: Array) -> Array:
        """How many times itself each ray travels until it leaves by the wall across x, and across y."""
        level = np.where(np.abs(rays[:, :2]) < 1e-12, 1e-12, rays[:, :2])
        return np.asarray((np.where(level > 0, self._high, self._low) - origin[:2]) / level)

    def wall_colours(self, points: Array, rays: Array, axis: NDArray[np.intp]) -> NDArray[np.uint8]:
        """`axis` is 0 where a ray ends on the west or east wall, and 1 on the south or north wall."""
        each = np.arange(len(points))
        # Seen from inside, the numbers rise to the right on the north and west walls only.
        descending = (rays[each, axis] > 0) != (axis == 1)
        texels = _WALL_TEXELS / (self._high - self._low)
        walls = _wall_pictures(self._board, self._low, texels)
        along = np.where(descending, self._high - points[each, 1 - axis], points[each, 1 - axis] - self._low)
        rows = np.clip(walls.shape[1] - points[:, 2] * texels, 0, walls.shape[1] - 1).astype(int)
        columns = np.clip(along * texels, 0, _WALL_TEXELS - 1).astype(int)
        return np.asarray(walls[descending.astype(int), rows, columns])


@lru_cache(maxsize=2)
def _wall_pictures(board: Board, low: float, texels: float) -> NDArray[np.uint8]:
    numbers = list(range(1, board.fields + 1))
    return np.array([_wall_picture(board, low, texels, order) for order in (numbers, numbers[::-1])])


def _wall_picture(board: Board, low: float, texels: float, numbers: list[int]) -> Image.Image:
    unit = board.field / 45 * texels  # the scenery grows with the fields
    height = max(round(100 * unit), 2)
    picture = Image.new("RGB", (_WALL_TEXELS, height), WALLPAPER)
    pen = ImageDraw.Draw(picture)

    def area(middle: float, half_width: float, bottom: float, top: float) -> tuple[float, float, float, float]:
        return (
            middle - half_width * unit,
            height - top * unit,
            middle + half_width * unit,
            height - bottom * unit,
        )

    for middle in np.arange(0, _WALL_TEXELS, 9 * unit).tolist():
        pen.rectangle(area(middle, 2, 0, 100), STRIPE)
    pen.rectangle(area(0, _WALL_TEXELS / unit, 0, 22), PANELLING)
    font, eye = ImageFont.load_default(max(11 * unit, 1)), board.eye_height * texels / unit
    for index, number in enumerate(numbers):
        middle = ((index + 0.5) * board.field - low) * texels
        pen.rectangle(area(middle, 16, 0, 78), DOOR_FRAME)
        pen.rectangle(area(middle, 14, 0, 76), DOOR)
        pen.ellipse(area(middle, 1.6, eye - 1.6, eye + 1.6), KEYHOLE)
        pen.rectangle(area(middle, 0.9, eye - 5, eye), KEYHOLE)
        pen.text((middle, height - 64 * unit), str(number), PLATE, font, anchor="mm")
    return picture
