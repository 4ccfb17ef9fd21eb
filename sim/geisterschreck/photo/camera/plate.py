"""A plate is a photo made ready for fitting: cut to the hall, free of distortion, and at one scale."""

import io
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from geisterschreck.formats.photo_file import PhotoFile
from geisterschreck.formats.table_photo import LONGEST_NAME, TablePhoto
from geisterschreck.hall import Array, Board, Flags
from geisterschreck.hall.pose import as_point
from geisterschreck.photo.camera.calibration import calibrate
from geisterschreck.photo.camera.lens import Lens, corners_of
from geisterschreck.scene.backdrop import LONGEST_SIDE, camera_of, picture_of

PIXELS_PER_MM = 2.5
"""In the middle of the hall."""

_BORDER_MM, _HIGHEST_MM = 22, 115
_DARKEST = 8  # black is kept for where the photo had ended


class Plate:
    def __init__(self, photo: TablePhoto) -> None:
        picture = picture_of(photo)
        self.photo, self.pixels, self.camera = photo, np.asarray(picture), camera_of(photo, picture.size)

    @cached_property
    def is_blank(self) -> Flags:
        """Where the photo had ended, with a rim."""
        is_black = cv2.inRange(self.pixels, np.zeros(3), np.full(3, _DARKEST / 2))
        return np.asarray(cv2.dilate(cv2.erode(is_black, np.ones((5, 5))), np.ones((13, 13))) > 0)

    @cached_property
    def from_the_floor(self) -> Array:
        """The homography from (x, y) on the floor to the plate, with OpenCV's pixel centres."""
        to_plate = self.camera.projection @ np.column_stack([np.eye(3)[:, :2], -self.camera.eye])
        return np.asarray(np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]]) @ to_plate)


def develop(
    name: str,
    file: PhotoFile,
    corners: ArrayLike,
    board: Board,
    taps: Sequence[ArrayLike] = (),
    *,
    corners_only: bool = False,
) -> tuple[TablePhoto, Array]:
    """Give the plate of a photo, and where the taps are on that. Points are in pixels of `file.picture`."""
    pixels = np.asarray(file.picture)
    lens, error_mm, _ = calibrate(
        pixels, np.asarray(corners, dtype=float), board, file.focal_mm, corners_only=corners_only
    )
    low, extent, focal = _framing(lens, file.picture.size, board)
    columns, rows = np.ceil(extent * focal).astype(int).tolist()
    centres = np.dstack(np.meshgrid(np.arange(columns), np.arange(rows))) + 0.5
    source = (lens.bent(low + centres / focal) - 0.5).astype(np.float32)
    if (shrinking := lens.focal / focal) > 1.2:
        pixels = cv2.GaussianBlur(pixels, (0, 0), 0.4 * shrinking)
    plate = cv2.remap(np.maximum(pixels, _DARKEST), source[..., 0], source[..., 1], cv2.INTER_CUBIC)
    Image.fromarray(plate).save(jpeg := io.BytesIO(), "JPEG", quality=92, subsampling=0)
    rays = lens.axes.T @ np.array([[1 / focal, 0, low[0]], [0, 1 / focal, low[1]], [0, 0, 1]])
    eye, matrix = as_point(lens.eye), tuple(rays.ravel().tolist())
    photo = TablePhoto(name[-LONGEST_NAME:], jpeg.getvalue(), eye, matrix, round(min(error_mm, 1000), 2))
    return photo, (lens.slopes(np.array(taps).reshape(-1, 2)) - low) * focal


def _framing(lens: Lens, size: tuple[int, int], board: Board) -> tuple[Array, Array, float]:
    """Give the plate's top left corner and its size, both at a depth of one, and its focal length."""
    corners = corners_of(board)
    middle = corners.mean(axis=0)
    around = np.vstack([corners + _BORDER_MM * np.sign(corners - middle), corners + np.array([0, 0, _HIGHEST_MM])])
    seen = (around - lens.eye) @ lens.axes.T
    slopes = (seen[:, :2] / np.maximum(seen[:, 2:], 1)).clip(*lens.slopes([(0, 0), size]))
    extent = np.ptp(slopes, axis=0)
    return (
        slopes.min(axis=0),
        extent,
        min(PIXELS_PER_MM * (middle - lens.eye) @ lens.axes[2], LONGEST_SIDE / extent.max()),
    )
