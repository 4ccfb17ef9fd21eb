"""Where the camera is, and how that maps points to pixels."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from geisterschreck.hall import Array, Board, Door
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.glass import Glass
from geisterschreck.scene.normals import unit
from geisterschreck.scene.scenery import span_of

NARROWEST = 1.28
"""In a narrower picture, a shot keeps the width that it has at this ratio."""

Rectangle = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class Shot(NamedTuple):
    """A camera `distance` before a target. Mixing two shots number by number gives a natural flight."""

    x: float
    y: float
    z: float
    distance: float
    heading: float
    """Degrees anticlockwise from east."""
    pitch: float
    """Degrees upward."""
    spread: float
    """The picture's height at a depth of one."""

    @property
    def forward(self) -> Array:
        heading, pitch = math.radians(self.heading), math.radians(self.pitch)
        return np.array([math.cos(heading) * math.cos(pitch), math.sin(heading) * math.cos(pitch), math.sin(pitch)])

    @property
    def right(self) -> Array:
        return np.array([math.sin(math.radians(self.heading)), -math.cos(math.radians(self.heading)), 0])

    @property
    def eye(self) -> Array:
        return np.asarray(np.array(self[:3]) - self.forward * self.distance)

    def aimed_at(self, point: ArrayLike, spread: float) -> "Shot":
        """Turn on the spot, the shorter way round."""
        x, y, z = np.subtract(point, self[:3])
        aimed = self._replace(heading=math.degrees(math.atan2(y, x)), spread=spread)
        return aimed._replace(pitch=math.degrees(math.atan2(z, math.hypot(x, y)))).nearest_to(self)

    def toward(self, other: "Shot", share: float) -> "Shot":
        return Shot(*(start + share * (end - start) for start, end in zip(self, other, strict=True)))

    def nearest_to(self, other: "Shot") -> "Shot":
        return self._replace(heading=other.heading + (self.heading - other.heading + 180) % 360 - 180)


def overview(board: Board, heading: float = 90) -> Shot:
    span, middle = span_of(board), board.width / 2
    return Shot(middle, middle, 0.035 * span, 2.3 * span, heading, -46, 0.452)


def from_above(board: Board) -> Shot:
    span, middle = span_of(board), board.width / 2
    return Shot(middle, middle, 0, 4 * span, 90, -90, 0.31)


def at_the_keyhole(door: Door, distance: float = 0, spread: float = 1.7) -> Shot:
    return Shot(*door.eye, distance, math.degrees(math.atan2(*INWARD[door.side][::-1])), 0, spread)


@dataclass(frozen=True, eq=False)
class Camera:
    eye: Array
    rays: Array
    """A matrix from a picture's (x, y, 1) to the ray that reaches a depth of one."""
    width: int
    height: int

    @classmethod
    def of(cls, shot: Shot, width: int, height: int, middle: float = 0.5) -> "Camera":
        """The target shows `middle` of the way down the picture."""
        right, pixel = shot.right, shot.spread / min(height, width / NARROWEST)
        across, down = pixel * right, pixel * np.cross(shot.forward, right)
        first = shot.forward - across * width / 2 - down * height * middle
        return cls(shot.eye, np.column_stack([across, down, first]), width, height)

    @classmethod
    def facing(cls, eye: ArrayLike, way: ArrayLike, pixel: ArrayLike, at: ArrayLike, size: tuple[int, int]) -> "Camera":
        """The direction `way` shows `at` this place of the picture. `pixel` is a pixel's size at a depth of one."""
        forward = unit(np.asarray(way, dtype=float))
        right = unit(np.cross(forward, (1e-9, 0, 1)))
        steps = np.column_stack([right, np.cross(forward, right)]) * np.asarray(pixel)
        return cls(np.asarray(eye, dtype=float), np.column_stack([steps, forward - steps @ np.asarray(at)]), *size)

    @classmethod
    def fitted(cls, eye: ArrayLike, rays: Array, width: int, height: int) -> "Camera":
        """Frame a bundle of rays, with two pixels to spare on each side."""
        way = unit(rays).mean(axis=0)
        scaled = rays @ cls.facing(eye, way, 1, (0, 0), (1, 1)).projection.T
        offsets = scaled[:, :2] / scaled[:, 2:]
        pixel = np.maximum(np.ptp(offsets, axis=0), 1e-3) / (width - 4, height - 4)
        return cls.facing(eye, way, pixel, 2 - offsets.min(axis=0) / pixel, (width, height))

    @cached_property
    def projection(self) -> Array:
        """A matrix from a point's offset from the eye to its (x, y, 1) times its depth."""
        return np.asarray(np.linalg.inv(self.rays))

    @property
    def whole(self) -> Rectangle:
        return 0, 0, self.width, self.height

    def pixels(self, points: ArrayLike) -> Array | None:
        """Project points into the picture. The result is None unless all are before the camera."""
        scaled = np.subtract(points, self.eye) @ self.projection.T
        return np.asarray(scaled[..., :2] / scaled[..., 2:]) if scaled[..., 2].min() > 1e-3 else None

    def project(self, places: ArrayLike) -> tuple[Array, Array]:
        """Give each place's pixel and its depth. Unlike `pixels`, this also takes places behind the camera."""
        scaled = np.subtract(places, self.eye) @ self.projection.T
        return scaled[..., :2] / np.maximum(scaled[..., 2:], 1), scaled[..., 2]

    def places(self, pixels: ArrayLike, heights: ArrayLike) -> Array:
        """Give the place that each pixel shows, if that is at this height below the camera."""
        rays = np.asarray(pixels) @ self.rays[:, :2].T + self.rays[:, 2]
        depths = np.subtract(heights, self.eye[2]) / np.minimum(rays[..., 2], -1e-3)
        return np.asarray(self.eye + rays * depths[..., None])

    def around(self, points: ArrayLike) -> Rectangle:
        """Give a part of the picture that holds all that shows of the points' convex hull."""
        if (pixels := self.pixels(points)) is None:
            x, y, depth = self.projection @ np.subtract(points, self.eye).T
            is_outside = (np.array([x, y, self.width * depth - x, self.height * depth - y]) < 0).all(axis=1).any()
            return (0, 0, 0, 0) if is_outside or depth.max() <= 0 else self.whole
        size = (self.width, self.height)
        left, top = np.clip(np.floor(pixels.min(axis=0)) - 1, 0, size).astype(int).tolist()
        right, bottom = np.clip(np.ceil(pixels.max(axis=0)) + 1, 0, size).astype(int).tolist()
        return left, top, right, bottom

    def reflected(self, glass: Glass) -> "Camera":
        rays = self.rays - 2 * np.outer(glass.normal, glass.normal @ self.rays)
        return Camera(glass.reflect(self.eye), rays, self.width, self.height)
