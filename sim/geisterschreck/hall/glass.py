"""The mirror's glass, where it is in the hall."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall.hall import Hall
from geisterschreck.hall.piece import Piece
from geisterschreck.hall.pose import Array

GLASS_FACES = np.array([[0, 1, 2], [0, 2, 3]], dtype=np.int32)

_Float = TypeVar("_Float", np.float32, np.float64)


class Glass:
    """A rectangle that reflects. Its corners run anticlockwise from the lower left, seen from the front."""

    def __init__(self, corners: Array) -> None:
        sides = corners[[1, 3]] - corners[0]
        self.corners, self.centre = corners, corners.mean(axis=0)
        self.size: Array = np.linalg.norm(sides, axis=1)
        right, up = sides / self.size[:, None]
        self.normal: Array = np.cross(right, up)
        self.axes = np.array([right, up, self.normal])

    @classmethod
    def of(cls, piece: Piece) -> "Glass | None":
        return None if piece.shape.glass is None else cls(piece.pose.apply(piece.shape.glass))

    def local(self, points: NDArray[_Float]) -> NDArray[_Float]:
        """How far each point is to the right of the centre, above it, and before the glass."""
        return np.asarray((points - self.centre.astype(points.dtype)) @ self.axes.T.astype(points.dtype))

    def reflect(self, points: NDArray[_Float]) -> NDArray[_Float]:
        return np.asarray(points - 2 * self.local(points)[..., 2:] * self.normal.astype(points.dtype))


def glass_of(hall: Hall) -> Glass | None:
    return next(filter(None, map(Glass.of, hall.furniture)), None)
