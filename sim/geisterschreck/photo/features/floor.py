"""Tells the floor from what stands on it, knowing neither's colours.

Two photos agree wherever both show the floor, shadows and all, and the fields' lines show only where nothing covers
them. A colour that is often found in such places is the floor's.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from geisterschreck.hall import Board, Flags
from geisterschreck.photo.camera.plate import Plate
from geisterschreck.photo.features.edges import STRENGTH, Floats

_AGREES = 0.075  # as a share of the brightness
_LEAST_PARALLAX = 0.4  # how far apart on the floor two photos show a point, for each unit of its height
_BINS = (20, 40, 40)
_BESIDE_THE_LINE_MM, _ON_THE_LINE_MM = 3.0, 1.0
_CLEAR_OF_THE_HALL_MM = 12
_RARE = 60  # a colour with fewer pixels is taken for a piece's
_UNDECIDED = 0.5  # the tops of pieces show beyond the hall too


class Floor:
    """The floor as one plate shows it."""

    def __init__(self, plate: Plate, others: Sequence[Plate], edges: Floats, board: Board) -> None:
        self.colours, self._is_shown = _log_colours(plate.pixels), ~plate.is_blank
        self._bins, (x, y) = _bins(self.colours), _floor_points(plate)
        self._beyond = np.maximum(abs(x - board.width / 2), abs(y - board.width / 2)) - board.width / 2
        is_line = _is_on_a_line(edges, x, y, board) & (self._beyond < _ON_THE_LINE_MM)
        off_line = np.maximum(np.minimum(_off_line(x, board), _off_line(y, board)), self._beyond)
        self._is_by_a_line = off_line < _BESIDE_THE_LINE_MM
        self._line_shows = cv2.blur(is_line.astype(np.float32), (19, 19)) > 0.06
        self._agrees = np.any(
            [
                np.zeros_like(is_line),
                *(_agreement(plate, self.colours, each) for each in others if _is_from_elsewhere(each, plate, board)),
            ],
            axis=0,
        )
        self.is_print: Flags = is_line | (cv2.erode(self._agrees.view(np.uint8), np.ones((5, 5))) > 0)
        """Where an edge belongs to the floor."""

    def likeness(self, is_covered: Flags | np.bool_ = np.False_) -> Floats:
        """Give for each pixel from 0 for a piece to 1 for the floor. What is known to be covered teaches nothing."""
        is_open, is_within = self._is_shown & ~is_covered, self._beyond < -_ON_THE_LINE_MM
        by_lines = _share(self._bins, self._line_shows, is_open & is_within & self._is_by_a_line, 0.15, 0.5)
        fields = np.maximum(by_lines, _share(self._bins, self._agrees, is_open & is_within, 0.15, 0.45))
        border = _share(self._bins, self._agrees, is_open & ~is_within & (self._beyond < 25), 0.15, 0.45)
        outside = _UNDECIDED * _share(self._bins, self._beyond > _CLEAR_OF_THE_HALL_MM, is_open, 0.45, 0.75)
        return np.asarray(
            np.where(is_within, fields[self._bins], np.max([fields, border, outside], axis=0)[self._bins])
        )


def _is_from_elsewhere(other: Plate, plate: Plate, board: Board) -> bool:
    """Photos from one place agree on the pieces too."""
    slopes = [(each.camera.eye[:2] - board.width / 2) / each.camera.eye[2] for each in (other, plate)]
    return math.dist(*slopes) > _LEAST_PARALLAX


def _log_colours(pixels: NDArray[np.uint8]) -> Floats:
    """Light multiplies colours, so in logarithms a shadow or another exposure is a plain shift."""
    return np.asarray(cv2.log(cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), 1.5) + 12))


def _agreement(plate: Plate, colours: Floats, other: Plate) -> Flags:
    homography, size = plate.from_the_floor @ np.linalg.inv(other.from_the_floor), plate.is_blank.shape[::-1]
    warped = cv2.warpPerspective(other.pixels, homography, size)
    is_shared = (cv2.warpPerspective((~other.is_blank).view(np.uint8), homography, size) > 0) & ~plate.is_blank
    if not is_shared[::4, ::4].any():
        return np.asarray(is_shared)
    difference = colours - _log_colours(np.asarray(warped))
    difference -= np.median(difference[::4, ::4][is_shared[::4, ::4]], axis=0)
    return np.asarray(is_shared & (cv2.transform(difference**2, np.ones((1, 3))) < 3 * _AGREES**2))


def _floor_points(plate: Plate) -> tuple[Floats, Floats]:
    rows, columns = (np.arange(count, dtype=np.float32) for count in plate.is_blank.shape)
    inverse = np.linalg.inv(plate.from_the_floor).astype(np.float32)
    x, y, nearness = (a * columns + (b * rows + c)[:, None] for a, b, c in inverse)
    nearness = np.maximum(nearness, 1e-6)
    return x / nearness, y / nearness


def _off_line(along: Floats, board: Board) -> Floats:
    return np.asarray(abs(along - np.rint(along / board.field) * board.field))


def _is_on_a_line(edges: Floats, x: Floats, y: Floats, board: Board) -> Flags:
    """Tell which edges run along a line between fields."""
    is_line = np.zeros(x.shape, bool)
    for across in (x, y):
        rows, columns = np.nonzero((_off_line(across, board) < _ON_THE_LINE_MM) & (edges[..., STRENGTH] > 0))
        normals = np.column_stack([across[rows, columns + 1], across[rows + 1, columns]]) - across[rows, columns, None]
        cosines = abs((normals * edges[rows, columns, :2]).sum(axis=1)) / (np.linalg.norm(normals, axis=1) + 1e-9)
        is_line[rows[cosines > 0.97], columns[cosines > 0.97]] = True
    return is_line


def _bins(colours: Floats) -> NDArray[np.int32]:
    """Number each pixel's colour: by its brightness, coarsely, and by two ratios that a shadow leaves as they are."""
    axes = np.array([[1 / 3, 1 / 3, 1 / 3, -2.4], [1, -1, 0, 1.4], [-0.5, -0.5, 1, 1.4]])
    scaled = cv2.transform(colours, axes * (np.array(_BINS) / (3.3, 2.8, 2.8))[:, None]).astype(np.int32)
    return np.asarray(np.ravel_multi_index(tuple(np.moveaxis(scaled, -1, 0)), _BINS, mode="clip"), np.int32)


def _share(bins: NDArray[np.int32], chosen: Flags, among: Flags, low: float, high: float) -> Floats:
    """Give for each colour how often it is among the chosen, scaled so that `low` is 0 and `high` is 1."""
    counts, totals = (
        gaussian_filter(np.bincount(bins[where], minlength=np.prod(_BINS)).reshape(_BINS).astype(np.float32), 0.6)
        for where in (chosen & among, among)
    )
    return np.asarray(((counts / (totals + _RARE) - low) / (high - low)).clip(0, 1).ravel())
