"""A shape, made ready for fitting: points on the edges and surfaces that show from any side."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from geisterschreck.hall import Array, Pose, Shape
from geisterschreck.hall.glass import Glass
from geisterschreck.scene.camera import Camera
from geisterschreck.scene.wireframe import Silhouette, wireframe_of

_CELL_MM = 1.0
_DIRECTIONS, _FAR_MM, _ROUGH_PIXELS_PER_MM, _MOST_ROUGH_PIXELS = 200, 1000, 1.3, 200
_ROUGH_POINTS, _FINE_POINTS = 160, 512
_SAME_SURFACE_MM = 0.6


class Contours(NamedTuple):
    """A row for each view of a shape, in the shape's frame. The points are shuffled, so the first few are a sample."""

    edges: Array
    """Each point has its place, its edge's direction, and CREASE or OUTLINE."""
    surface: Array
    """Half as many points. Each has its place, and 1 if it is on a mirror's pane, from either side."""
    extents: Array
    """The edges' length and the surface's area, as they show, in millimetres."""


class ShapeModel:
    """Every camera here is in the shape's frame."""

    def __init__(self, shape: Shape) -> None:
        self.shape, self.wireframe = shape, wireframe_of(shape)
        self._glass = None if shape.glass is None else Glass(shape.glass)

    def contours(self, cameras: list[Camera], silhouettes: list[Silhouette], count: int = _FINE_POINTS) -> Contours:
        views = (self._seen(*each, count) for each in zip(cameras, silhouettes, strict=True))
        return Contours(*(np.array(part, dtype=float) for part in zip(*views, strict=True)))

    @cached_property
    def directions(self) -> Array:
        """Toward eyes all around it, evenly spread."""
        heights = np.linspace(-1, 1, 2 * _DIRECTIONS + 1)[1::2]
        around = np.sqrt(1 - heights**2) * np.exp(1j * np.pi * (3 - math.sqrt(5)) * np.arange(_DIRECTIONS))
        return np.column_stack([around.real, around.imag, heights])

    @cached_property
    def all_around(self) -> Contours:
        """A rough view from each of `directions`."""
        size = min(math.ceil(2 * self.shape.radius * _ROUGH_PIXELS_PER_MM), _MOST_ROUGH_PIXELS) + 6
        far, pixel = _FAR_MM + self.shape.radius, 2 * self.shape.radius / (size - 6) / _FAR_MM
        cameras = [Camera.facing(way * far, -way, pixel, (size / 2, size / 2), (size, size)) for way in self.directions]
        silhouettes = [self.wireframe.silhouette(camera, camera.whole) for camera in cameras]
        return self.contours(cameras, silhouettes, _ROUGH_POINTS)

    @cached_property
    def symmetries(self) -> Array:
        """The turns about its own upright axis that leave its edges where they are, as matrices."""
        landmarks = self.wireframe.points[:, :3]
        tree = KDTree(landmarks)
        for order in (8, 4, 2, 1):
            turns = Rotation.from_euler("z", np.arange(order)[:, None] * 360 / order, degrees=True).as_matrix()
            if np.quantile(tree.query(landmarks @ turns[-1].T)[0], 0.995) < _SAME_SURFACE_MM:
                break
        return np.asarray(turns)

    @property
    def is_round(self) -> bool:
        return len(self.symmetries) == 8

    @cached_property
    def landmarks(self) -> Array:
        """The points by which two poses are compared. How a round shape is turned about its axis does not count."""
        ends = np.outer((-0.5, 0.5), (0, 0, self.shape.size[2]))
        return ends if self.is_round else self.shape.hull

    def distance(self, one: Pose, other: Pose) -> float:
        """The farthest that any point is from its place in the other pose, or in a pose that looks the same."""
        turned = one.rotation @ self.symmetries[: 1 if self._glass else None] - other.rotation
        offsets = self.landmarks @ turned.transpose(0, 2, 1) + np.subtract(one.centre, other.centre)
        return float(np.sqrt((offsets**2).sum(axis=2).max(axis=1).min()))

    def _seen(self, camera: Camera, silhouette: Silhouette, count: int) -> tuple[Array, Array, tuple[float, float]]:
        (left, top, _, _), nearness = silhouette
        pixel_mm = math.hypot(*camera.eye) * math.hypot(*camera.rays[:, 0])
        cell = max(_CELL_MM / pixel_mm, 1)
        (kinds, kept), covered = self.wireframe.seen(camera, silhouette, cell), np.flatnonzero(nearness > 0)
        edges, surface = np.zeros((count, 7)), np.zeros((count // 2, 4))
        if not (len(kept) and len(covered)):
            return edges, surface, (0, 0)
        chosen = _sample(kept, count)
        edges[:, :6], edges[:, 6] = self.wireframe.points[chosen, :6], kinds[chosen]
        rows, columns = np.divmod(_sample(covered, count // 2), nearness.shape[1])
        rays = np.outer(columns + left + 0.5, camera.rays[:, 0]) + np.outer(rows + top + 0.5, camera.rays[:, 1])
        surface[:, :3] = camera.eye + (rays + camera.rays[:, 2]) / nearness[rows, columns, None]
        if self._glass is not None:
            surface[:, 3] = (abs(self._glass.local(surface[:, :3])[:, :2]) < self._glass.size / 2).all(axis=1)
        return edges, surface, (len(kept) * cell * pixel_mm, len(covered) * pixel_mm**2)


@lru_cache(maxsize=64)
def model_of(shape: Shape) -> ShapeModel:
    return ShapeModel(shape)


def _sample(indices: NDArray[np.integer], count: int) -> NDArray[np.integer]:
    return np.asarray(indices[(_shuffled_shares(count) * len(indices)).astype(int)])


@lru_cache
def _shuffled_shares(count: int) -> Array:
    """Steps of the golden ratio leave no wide gap, wherever one stops."""
    return np.asarray((np.arange(1, count + 1) * (math.sqrt(5) - 1) / 2) % 1)
