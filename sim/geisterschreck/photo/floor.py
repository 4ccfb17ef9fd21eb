"""Tells the floor from what stands on it, knowing neither's colours.

Two photos agree wherever both show the floor, shadows and all, and the fields' lines show only where nothing covers
them. A colour that is often found in such places is the floor's.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from geisterschreck.hall import Board, Flags
from geisterschreck.photo.edges import STRENGTH, Floats
from geisterschreck.photo.plate import Plate

_AGREES = 0.075  # as a share of the brightness
_BINS = (20, 40, 40)
_BESIDE_THE_LINE_MM, _ON_THE_LINE_MM = 3.0, 1.0
_CLEAR_OF_THE_HALL_MM = 12
_PRINTED = 0.2
_UNDECIDED = 0.5  # the tops of pieces show beyond the hall too


class Floor(NamedTuple):
    likeness: Floats
    """For each pixel, from 0 for a piece to 1 for the floor."""
    colours: Floats
    """The logarithms of the plate's colours."""


def floor_of(plate: Plate, others: Sequence[Plate], edges: Floats, board: Board) -> Floor:
    """This also weakens the `edges` that are printed on the floor."""
    colours = _log_colours(plate.pixels)
    agrees = np.zeros(plate.is_blank.shape, bool)
    for other in others:
        agrees |= _agreement(plate, colours, other)
    x, y = _floor_points(plate)
    beyond = np.maximum(abs(x - board.width / 2), abs(y - board.width / 2)) - board.width / 2
    is_line = _is_on_a_line(plate, edges, x, y, board) & (beyond < _ON_THE_LINE_MM)
    bins, is_shown = _bins(colours), ~plate.is_blank
    off_line = np.maximum(np.minimum(_off_line(x, board), _off_line(y, board)), beyond)
    line_shows = cv2.blur(is_line.astype(np.float32), (19, 19)) > 0.06
    likeness = _share(bins, line_shows, (off_line < _BESIDE_THE_LINE_MM) & is_shown, 0.15, 0.5)
    if others:
        likeness = np.maximum(likeness, _share(bins, agrees, is_shown & (beyond < 25), 0.15, 0.45))
    outside = _share(bins, (beyond > _CLEAR_OF_THE_HALL_MM) & is_shown, is_shown, 0.45, 0.75)
    likeness = np.where(beyond > 0, np.maximum(likeness, _UNDECIDED * outside), likeness)
    edges[is_line | (cv2.erode(agrees.view(np.uint8), np.ones((5, 5), np.uint8)) > 0), STRENGTH] *= _PRINTED
    return Floor(likeness, colours)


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


def _is_on_a_line(plate: Plate, edges: Floats, x: Floats, y: Floats, board: Board) -> Flags:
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
    return np.ravel_multi_index(tuple(np.moveaxis(scaled, -1, 0)), _BINS, mode="clip").astype(np.int32)


def _share(bins: NDArray[np.int32], chosen: Flags, among: Flags, low: float, high: float) -> Floats:
    """Give for each pixel how often its colour is among the chosen, scaled so that `low` is 0 and `high` is 1."""
    counts, totals = (
        gaussian_filter(np.bincount(bins[where], minlength=np.prod(_BINS)).reshape(_BINS).astype(np.float32), 0.6)
        for where in (chosen & among, among)
    )
    return np.asarray(((counts / (totals + 3) - low) / (high - low)).clip(0, 1).ravel()[bins])
