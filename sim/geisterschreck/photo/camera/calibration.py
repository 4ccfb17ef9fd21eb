"""Recovers the camera of a photo: from the hall's four corners, and then from the lines between the fields."""

from copy import copy
from typing import NamedTuple

import cv2
import numpy as np

from geisterschreck.errors import InputError
from geisterschreck.hall import Array, Board
from geisterschreck.messages import Message
from geisterschreck.photo.camera.lens import Lens, LensFit
from geisterschreck.photo.camera.lines import BLURRED_LINE_MM, SHARP_LINE_MM, follow_the_lines, likeliest_corners_within
from geisterschreck.scene.batch import Bytes

_LEAST_AREA = 0.001  # of the photo, between two sides that meet
_LEAST_SHARE_FOUND, _PLENTY = 0.16, 0.5


class Calibration(NamedTuple):
    lens: Lens
    error_mm: float
    """Its standard error at the top of a piece."""
    share: float
    """How much of the fields' lines shows where the lens has them."""


def calibrate(
    pixels: Bytes, corners: Array, board: Board, focal_mm: float | None, *, corners_only: bool = False
) -> Calibration:
    """`focal_mm` is the equivalent for 35 mm film.

    `corners_only` is for a print whose lines cannot be found. The camera is then only as good as the corners.
    """
    size = pixels.shape[1], pixels.shape[0]
    _check_corners(corners, size)
    fit, share = LensFit(corners, board, size, focal_mm), 0.0
    if not corners_only:
        picture, wide, marked = cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), 0.6), copy(fit), fit.lens
        share = follow_the_lines(fit, picture, board, SHARP_LINE_MM)
        if share < _PLENTY and (wide_share := follow_the_lines(wide, picture, board, BLURRED_LINE_MM)) > share:
            fit, share = wide, wide_share
        if share < _PLENTY:
            within = LensFit(likeliest_corners_within(marked, picture, board), board, size, focal_mm)
            if follow_the_lines(within, picture, board, SHARP_LINE_MM) > max(1.3 * share, 2 * _LEAST_SHARE_FOUND):
                raise InputError(Message("corners-of-the-board"))
        if share < _LEAST_SHARE_FOUND:
            raise InputError(Message("no-fields-in-the-photo", fields=board.fields))
    if fit.lens.eye[2] <= 0:
        raise InputError(Message("corners-enclose-nothing"))
    return Calibration(fit.lens, fit.error_mm(), share)


def _check_corners(corners: Array, size: tuple[int, int]) -> None:
    sides = (np.roll(corners, -1, axis=0) - corners) / size
    following = np.roll(sides, -1, axis=0)
    turns = sides[:, 1] * following[:, 0] - sides[:, 0] * following[:, 1]
    if (turns < -_LEAST_AREA).all():
        raise InputError(Message("corners-mirrored"))
    if (turns < _LEAST_AREA).any():
        raise InputError(Message("corners-cross" if turns.min() < -_LEAST_AREA else "corners-enclose-nothing"))
