"""A camera's numbers, and their fit to corners and to points on lines."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from geisterschreck.hall import Array, Board

_FILM_DIAGONAL_MM, _USUAL_FOCAL_MM = 43.27, 26
_CORRELATION = 1.6  # neighbouring points on a line err alike, so the fit is less sure than their number says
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


def corners_of(board: Board) -> Array:
    """Anticlockwise from A1's."""
    return np.asarray(board.width * np.array([[0.0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]))


class LensFit:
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
            unusual = (numbers[6:] - self._usual) / self._spread
            return np.concatenate([_robust(lines) / _CORRELATION, corners, 2 * _robust(unusual / 2)])

        result = least_squares(misfits, self.lens.numbers, x_scale="jac", ftol=1e-5, max_nfev=40)
        self.lens, self._jacobian = Lens(result.x), result.jac

    def error_mm(self) -> float:
        """Give the standard error with which it places the top of a piece."""
        variances, directions = np.linalg.eigh(np.linalg.pinv(self._jacobian.T @ self._jacobian, rcond=1e-18))
        tops = 0.8 * self._corners + 0.2 * self._corners.mean(axis=0) + (0, 0, _PIECE_HEIGHT_MM)
        nudges = directions.T * np.sqrt(abs(variances))[:, None] / 100
        shifts = 100 * (
            np.array([Lens(self.lens.numbers + each).pixels(tops) for each in nudges]) - self.lens.pixels(tops)
        )
        millimetres = np.linalg.norm(tops - self.lens.eye, axis=1) / self.lens.focal
        return float(np.hypot((np.sqrt((shifts**2).sum(axis=(0, 2))) * millimetres).mean(), 0.7 * self.scatter_mm))


def _robust(misfits: Array) -> Array:
    """Cauchy's loss allows for a stretch that a piece covers, and for a photo that was cropped."""
    return np.asarray(np.sign(misfits) * np.sqrt(np.log1p(misfits**2)))
