"""Where a piece is and how it is turned. Quaternions are x, y, z, w."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Flags = NDArray[np.bool_]
Point = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]


def read_only(array: Array) -> Array:
    """A value hands out the arrays that it has cached, so nobody may change them."""
    array.setflags(write=False)
    return array


def as_point(values: ArrayLike) -> Point:
    x, y, z = np.asarray(values, dtype=float).tolist()
    return x, y, z


@dataclass(frozen=True)
class Pose:
    """The centre of a piece's own bounding box in the hall, and its rotation about that centre."""

    centre: Point = (0.0, 0.0, 0.0)
    quaternion: Quaternion = (0.0, 0.0, 0.0, 1.0)

    @cached_property
    def rotation(self) -> Array:
        """A matrix whose columns are the piece's right, back and up in the hall."""
        x, y, z, w = self.quaternion
        rows = [
            [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
            [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
            [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
        ]
        return read_only(np.array(rows))

    @property
    def slant(self) -> float:
        """Degrees between the piece's own up and the vertical."""
        x, y, z = self.rotation[:, 2]
        return math.degrees(math.atan2(math.hypot(x, y), z))

    @property
    def turn(self) -> float:
        """Degrees by which the piece is turned anticlockwise, seen from above."""
        right, back, _ = self.rotation.T
        if abs(right[2]) > abs(back[2]) and abs(right[2]) > 0.5:  # on its side, its right gives no heading
            return math.degrees(math.atan2(-back[0], back[1]))
        return math.degrees(math.atan2(right[1], right[0]))

    def apply(self, points: ArrayLike) -> Array:
        """Carry points from the piece's own frame into the hall."""
        return np.asarray(np.asarray(points) @ self.rotation.T + self.centre)

    def shifted(self, offset: ArrayLike) -> "Pose":
        return Pose(as_point(np.add(self.centre, offset)), self.quaternion)

    def rotated(self, axis: Point, degrees: float) -> "Pose":
        """Rotate it about a unit axis of the hall through its own centre."""
        sine, cosine = math.sin(math.radians(degrees) / 2), math.cos(math.radians(degrees) / 2)
        turning = (axis[0] * sine, axis[1] * sine, axis[2] * sine, cosine)
        return Pose(self.centre, _product(turning, self.quaternion))

    def aligned(self, start: ArrayLike, end: ArrayLike) -> "Pose":
        """Rotate it about its centre by the least that takes one unit direction of the hall to another."""
        (a, b, c), (x, y, z) = as_point(start), as_point(end)
        axis = np.array([b * z - c * y, c * x - a * z, a * y - b * x])
        sine, cosine = math.hypot(*axis), a * x + b * y + c * z
        return self if sine < 1e-12 else self.rotated(as_point(axis / sine), math.degrees(math.atan2(sine, cosine)))

    def inverse(self) -> "Pose":
        x, y, z, w = self.quaternion
        return Pose(as_point(-self.rotation.T @ self.centre), (-x, -y, -z, w))

    def __matmul__(self, inner: "Pose") -> "Pose":
        x, y, z, w = self.quaternion
        dx, dy, dz, _ = _product(_product(self.quaternion, (*inner.centre, 0.0)), (-x, -y, -z, w))
        east, north, up = self.centre
        return Pose((east + dx, north + dy, up + dz), _product(self.quaternion, inner.quaternion))


def _product(outer: Quaternion, inner: Quaternion) -> Quaternion:
    ax, ay, az, aw = outer
    bx, by, bz, bw = inner
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


UP: Point = (0.0, 0.0, 1.0)
DOWN: Point = (0.0, 0.0, -1.0)


def facing(east: float, north: float) -> float:
    """The turn at which a piece's front points this way."""
    return math.degrees(math.atan2(east, -north))
