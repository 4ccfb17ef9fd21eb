"""Finds the lines between the fields in a photo, near where a lens has them, and moves the lens onto them."""

from functools import partial

import cv2
import numpy as np

from geisterschreck.hall import Array, Board, Flags
from geisterschreck.photo.camera.lens import Lens, LensFit, corners_of

SHARP_LINE_MM, BLURRED_LINE_MM = 3, 6
"""The most that a line takes up."""

_STRETCHES_PER_FIELD, _STEP_MM = 3, 0.2
# How far to look in millimetres, the least slack in pixels, and how many times that for an outer line, which may melt
# into the border.
_ROUNDS = ((8, 2, 1), (5, 1, 1), (2.5, 0.4, 5), (2.5, 0.3, 8))
_MOST_SLACK_PX = 4
_ON_THE_LINE_MM = (0.2, 1.2)  # wholly, and not at all
_NEAR_MM, _FAR_MM = 2, 6
_SCALES_WITHIN: list[float] = np.arange(0.7, 0.93, 0.015).tolist()


def follow_the_lines(fit: LensFit, picture: np.ndarray, board: Board, width: float) -> float:
    """Refine the fit, and give the share of the lines that show where it has them."""
    middles, along = _stretches(board)
    across, offsets_of = np.cross((0, 0, 1), along), partial(_line_offsets, picture, middles, along, board.field, width)
    is_inner = abs((middles - board.width / 2) * across).max(axis=1) < board.width / 2 - 1
    for reach, least_slack_px, rim in _ROUNDS:
        offsets, is_clear = offsets_of(fit.lens, reach)
        shown = fit.lens.pixels(middles + offsets[:, None] * across)
        scatter = np.median(np.linalg.norm(shown - fit.lens.pixels(middles), axis=1)[is_clear]) if is_clear.any() else 0
        slack = min(max(least_slack_px, 2 * scatter), _MOST_SLACK_PX) * np.where(is_inner, 1, rim)
        fit.refine(middles[is_clear], along[is_clear], shown[is_clear], slack[is_clear])
    offsets, is_clear = offsets_of(fit.lens, _FAR_MM)
    fit.scatter_mm = float(np.median(abs(offsets[near]))) if (near := is_clear & (abs(offsets) < _NEAR_MM)).any() else 0
    found = is_clear * np.interp(abs(offsets), _ON_THE_LINE_MM, (1, 0))
    by_chance = (is_clear & (abs(offsets) > _NEAR_MM)).mean() * np.mean(_ON_THE_LINE_MM) / (_FAR_MM - _NEAR_MM)
    # Stripes alone, such as a wood's grain, are no hall. Nor are fields of another size, of which a few lines fit.
    by_line = found.reshape(2, board.fields + 1, -1).mean(axis=2)[:, 1:-1]
    return float(np.minimum(by_line.mean(axis=1), 2 * np.quantile(by_line, 0.25, axis=1)).min() - by_chance)


def likeliest_corners_within(lens: Lens, picture: np.ndarray, board: Board) -> Array:
    """If the corners that were marked are the board's, the fields are a smaller square with the same middle."""
    (middles, along), centre = _stretches(board), corners_of(board).mean(axis=0)

    def lines_shown(scale: float) -> int:
        shrunk = centre + scale * (middles - centre)
        offsets, is_clear = _line_offsets(picture, shrunk, along, board.field, SHARP_LINE_MM, lens, 4)
        return int((is_clear & (abs(offsets) < 1.5)).sum())

    return lens.pixels(centre + max(_SCALES_WITHIN, key=lines_shown) * (corners_of(board) - centre))


def _stretches(board: Board) -> tuple[Array, Array]:
    """Give the middle and the direction of each short stretch of the fields' lines."""
    lines = np.arange(board.fields + 1) * board.field
    steps = (np.arange(board.fields * _STRETCHES_PER_FIELD) + 0.5) * board.field / _STRETCHES_PER_FIELD
    eastward = np.array([(step, line, 0) for line in lines for step in steps])
    return np.vstack([eastward, eastward[:, [1, 0, 2]]]), np.repeat(np.eye(3)[:2], len(eastward), axis=0)


def _line_offsets(
    picture: np.ndarray, middles: Array, along: Array, field: float, width: float, lens: Lens, reach: float
) -> tuple[Array, Flags]:
    """Give how many millimetres to its left each stretch shows, and whether anything shows there at all.

    A dark line, a light line and a change of colour all have slopes that are symmetric about their middle.
    """
    half, steps = round(width / 2 / _STEP_MM), round(reach / _STEP_MM)
    offsets = np.arange(-steps - half - 1, steps + half + 2) * _STEP_MM
    lengthwise = np.linspace(-0.33, 0.33, 9) * field / _STRETCHES_PER_FIELD
    points = middles[:, None, None] + lengthwise[:, None, None] * along[:, None, None]
    points = points + offsets[:, None] * np.cross((0, 0, 1), along)[:, None, None]
    source = (lens.pixels(points) - 0.5).astype(np.float32).reshape(len(middles), -1, 2)
    strips = cv2.remap(picture, source[..., 0], source[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    profiles = strips.reshape(len(middles), len(lengthwise), -1, 3).mean(axis=1)
    slopes = np.linalg.norm(profiles[:, 2:] - profiles[:, :-2], axis=-1)
    noise = np.quantile(slopes, 0.15) + 0.02
    windows = np.lib.stride_tricks.sliding_window_view(np.sqrt(np.maximum(slopes - 2 * noise, 0)), 2 * half + 1, axis=1)
    symmetry = (windows * windows[..., ::-1]).sum(axis=-1)
    best, rows = symmetry.argmax(axis=1).clip(1, 2 * steps - 1), np.arange(len(middles))
    before, peak, after = (symmetry[rows, best + step] for step in (-1, 0, 1))
    fraction = ((before - after) / np.minimum(2 * (before - 2 * peak + after), -1e-9)).clip(-1, 1)
    return (best + fraction - steps) * _STEP_MM, (peak > 8 * noise) & (abs(fraction) <= 0.5)
