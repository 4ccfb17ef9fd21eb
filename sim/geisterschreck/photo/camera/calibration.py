"""Recovers the camera of a photo: from the hall's four corners, and then from the lines between the fields."""

from copy import copy
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from geisterschreck.errors import InputError
from geisterschreck.hall import Array, Board, Flags
from geisterschreck.messages import Message
from geisterschreck.scene.rasteriser import Bytes

_FILM_DIAGONAL_MM, _USUAL_FOCAL_MM = 43.27, 26
_LEAST_AREA = 0.001  # of the photo, between two sides that meet
_STRETCHES_PER_FIELD, _STEP_MM = 3, 0.2
_SHARP_LINE_MM, _BLURRED_LINE_MM = 3, 6  # the most that a line takes up
_ON_THE_LINE_MM = (0.2, 1.2)  # wholly, and not at all
_LEAST_SHARE_FOUND, _PLENTY = 0.16, 0.5
_CORRELATION = 1.6  # neighbouring stretches err alike, so the fit is less sure than their number says
_PIECE_HEIGHT_MM = 50


class Lens(NamedTuple):
    """A camera with one term of radial distortion. Pixels count from the photo's top left corner."""

    numbers: Array
    """Rotation vector, translation, the focal length's logarithm, distortion, and the principal point."""

    @property
    def axes(self) -> Array:
        """Its right, down and forward, as rows."""
        return np.asarray(Rotation.from_rotvec(self.numbers[:3]).as_matrix())

    @property
    def eye(self) -> Array:
        return np.asarray(-self.numbers[3:6] @ self.axes)

    @property
    def focal(self) -> float:
        return float(np.exp(self.numbers[6]))

    def pixels(self, points: ArrayLike) -> Array:
        seen = np.asarray(points) @ self.axes.T + self.numbers[3:6]
        return self.bent(seen[..., :2] / np.maximum(seen[..., 2:], 1))

    def bent(self, slopes: Array) -> Array:
        """Give the pixels of rays, each as its right and down at a depth of one."""
        stretch = 1 + self.numbers[7] * (slopes[..., :1] ** 2 + slopes[..., 1:] ** 2)
        return np.asarray(slopes * stretch * self.focal + self.numbers[8:])

    def slopes(self, pixels: ArrayLike) -> Array:
        """Undo `bent`."""
        slopes = flat = (np.asarray(pixels) - self.numbers[8:]) / self.focal
        for _ in range(8):
            slopes = flat / (1 + self.numbers[7] * (slopes**2).sum(axis=-1, keepdims=True))
        return np.asarray(slopes)


class Calibration(NamedTuple):
    lens: Lens
    error_mm: float
    """Its standard error at the top of a piece."""
    share: float
    """How much of the fields' lines shows where the lens has them."""


def corners_of(board: Board) -> Array:
    """Anticlockwise from A1's."""
    return np.asarray(board.width * np.array([[0.0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]))


def check_corners(corners: Array, size: tuple[int, int]) -> None:
    sides = (np.roll(corners, -1, axis=0) - corners) / size
    following = np.roll(sides, -1, axis=0)
    turns = sides[:, 1] * following[:, 0] - sides[:, 0] * following[:, 1]
    if (turns < -_LEAST_AREA).all():
        raise InputError(Message("corners-mirrored"))
    if (turns < _LEAST_AREA).any():
        raise InputError(Message("corners-cross" if turns.min() < -_LEAST_AREA else "corners-enclose-nothing"))


def calibrate(
    pixels: Bytes, corners: Array, board: Board, focal_mm: float | None, *, corners_only: bool = False
) -> Calibration:
    """`focal_mm` is the equivalent for 35 mm film.

    `corners_only` is for a print whose lines cannot be found. The camera is then only as good as the corners.
    """
    size = pixels.shape[1], pixels.shape[0]
    check_corners(corners, size)
    fit, share = _LensFit(corners, board, size, focal_mm), 0.0
    if not corners_only:
        picture, wide, marked = cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), 0.6), copy(fit), fit.lens
        share = _follow_the_lines(fit, picture, board, _SHARP_LINE_MM)
        if share < _PLENTY and (wide_share := _follow_the_lines(wide, picture, board, _BLURRED_LINE_MM)) > share:
            fit, share = wide, wide_share
        if share < _PLENTY:
            within = _LensFit(_likeliest_corners_within(marked, picture, board), board, size, focal_mm)
            if _follow_the_lines(within, picture, board, _SHARP_LINE_MM) > max(1.3 * share, 2 * _LEAST_SHARE_FOUND):
                raise InputError(Message("corners-of-the-board"))
        if share < _LEAST_SHARE_FOUND:
            raise InputError(Message("no-fields-in-the-photo", fields=board.fields))
    if fit.lens.eye[2] <= 0:
        raise InputError(Message("corners-enclose-nothing"))
    return Calibration(fit.lens, fit.error_mm(), share)


def _follow_the_lines(fit: "_LensFit", picture: np.ndarray, board: Board, width: float) -> float:
    """Refine the fit, and give the share of the lines that show where it has them."""
    middles, along = _stretches(board)
    across, offsets_of = np.cross((0, 0, 1), along), partial(_line_offsets, picture, middles, along, board.field, width)
    is_inner = abs((middles - board.width / 2) * across).max(axis=1) < board.width / 2 - 1
    for reach, least_slack_px, rim in ((8, 2, 1), (5, 1, 1), (2.5, 0.4, 5), (2.5, 0.3, 8)):
        offsets, is_clear = offsets_of(fit.lens, reach)
        shown = fit.lens.pixels(middles + offsets[:, None] * across)
        scatter = np.median(np.linalg.norm(shown - fit.lens.pixels(middles), axis=1)[is_clear]) if is_clear.any() else 0
        slack = min(max(least_slack_px, 2 * scatter), 4) * np.where(
            is_inner, 1, rim
        )  # an outer line melts into the border
        fit.refine(middles[is_clear], along[is_clear], shown[is_clear], slack[is_clear])
    offsets, is_clear = offsets_of(fit.lens, 6)
    fit.scatter_mm = float(np.median(abs(offsets[near]))) if (near := is_clear & (abs(offsets) < 2)).any() else 0
    found = is_clear * np.interp(abs(offsets), _ON_THE_LINE_MM, (1, 0))
    by_chance = (is_clear & (abs(offsets) > 2)).mean() * np.mean(_ON_THE_LINE_MM) / (6 - 2)
    # Stripes alone, such as a wood's grain, are no hall. Nor are fields of another size, of which a few lines fit.
    by_line = found.reshape(2, board.fields + 1, -1).mean(axis=2)[:, slice(1, -1) if board.fields > 1 else slice(None)]
    return float(np.minimum(by_line.mean(axis=1), 2 * np.quantile(by_line, 0.25, axis=1)).min() - by_chance)


def _likeliest_corners_within(lens: Lens, picture: np.ndarray, board: Board) -> Array:
    """If the corners that were marked are the board's, the fields are a smaller square with the same middle."""
    (middles, along), centre = _stretches(board), corners_of(board).mean(axis=0)

    def lines_shown(scale: float) -> int:
        shrunk = centre + scale * (middles - centre)
        offsets, is_clear = _line_offsets(picture, shrunk, along, board.field, _SHARP_LINE_MM, lens, 4)
        return int((is_clear & (abs(offsets) < 1.5)).sum())

    return lens.pixels(
        centre + max(np.arange(0.7, 0.93, 0.015).tolist(), key=lines_shown) * (corners_of(board) - centre)
    )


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
    source = (lens.pixels(points) - 0.5).astype(np.float32).reshape(-1, len(offsets), 2)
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


def _robust(misfits: Array) -> Array:
    """Cauchy's loss allows for a stretch that a piece covers, and for a photo that was cropped."""
    return np.asarray(np.sign(misfits) * np.sqrt(np.log1p(misfits**2)))


class _LensFit:
    """A flat board cannot tell all of a lens's numbers apart, so each also leans toward what is usual."""

    def __init__(self, corners: Array, board: Board, size: tuple[int, int], focal_mm: float | None) -> None:
        diagonal = float(np.hypot(*size))
        focal = (focal_mm or _USUAL_FOCAL_MM) / _FILM_DIAGONAL_MM * diagonal
        self._usual = np.array([np.log(focal), 0, size[0] / 2, size[1] / 2])
        self._spread = np.array([0.03 if focal_mm else 0.4, 0.05, 0.006 * diagonal, 0.006 * diagonal])
        self.scatter_mm = 0.0
        """How far the lines stay from the fit. Blur shifts them all alike, so that does not average out."""
        self._corners, self._marked, self._marking_error = corners_of(board), corners, 0.0025 * diagonal
        matrix = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])
        _, turn, shift = cv2.solvePnP(self._corners, corners, matrix, np.zeros(4), flags=cv2.SOLVEPNP_SQPNP)
        self.lens = Lens(np.concatenate([turn.ravel(), shift.ravel(), self._usual]))
        self.refine(np.empty((0, 3)), np.empty((0, 3)), np.empty((0, 2)), np.empty(0))

    def refine(self, middles: Array, along: Array, shown: Array, slack_px: Array) -> None:
        """Once there are lines to go by, the corners hardly count."""
        tangents = self.lens.pixels(middles + along) - self.lens.pixels(middles)
        normals = tangents[:, ::-1] * (1, -1) / np.maximum(np.linalg.norm(tangents, axis=1, keepdims=True), 1e-9)

        def misfits(numbers: Array) -> Array:
            pixels = Lens(numbers).pixels(np.vstack([self._corners, middles]))
            lines = ((pixels[4:] - shown) * normals).sum(axis=1) / slack_px
            corners = (pixels[:4] - self._marked).ravel() / self._marking_error / (4 if len(middles) else 1)
            return np.concatenate(
                [_robust(lines) / _CORRELATION, corners, 2 * _robust((numbers[6:] - self._usual) / self._spread / 2)]
            )

        result = least_squares(misfits, self.lens.numbers, x_scale="jac", ftol=1e-5, max_nfev=40)
        self.lens, self._jacobian = Lens(result.x), result.jac

    def error_mm(self) -> float:
        variances, directions = np.linalg.eigh(np.linalg.pinv(self._jacobian.T @ self._jacobian, rcond=1e-18))
        tops = 0.8 * self._corners + 0.2 * self._corners.mean(axis=0) + (0, 0, _PIECE_HEIGHT_MM)
        nudges = directions.T * np.sqrt(abs(variances))[:, None] / 100
        shifts = 100 * np.array(
            [Lens(self.lens.numbers + each).pixels(tops) - self.lens.pixels(tops) for each in nudges]
        )
        millimetres = np.linalg.norm(tops - self.lens.eye, axis=1) / self.lens.focal
        return float(np.hypot((np.sqrt((shifts**2).sum(axis=(0, 2))) * millimetres).mean(), 0.7 * self.scatter_mm))
