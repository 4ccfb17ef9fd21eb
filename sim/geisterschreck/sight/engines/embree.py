"""Rays cast with Embree."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array
from geisterschreck.hall.pixel_grid import Mask, PixelGrid, Surface

Rays = NDArray[np.float32]

_MISSED = 1e30


def is_installed() -> bool:
    try:
        import embreex.rtcore_scene  # noqa: F401
    except ImportError:
        return False
    return True


class RayScene:
    def __init__(self, surfaces: Sequence[Surface]) -> None:
        from embreex.mesh_construction import TriangleMesh
        from embreex.rtcore_scene import EmbreeScene

        self._scene = EmbreeScene(robust=True)  # or a ray can slip between two triangles
        first_vertices = np.cumsum([0] + [len(surface.vertices) for surface in surfaces])
        faces = [surface.faces + first for surface, first in zip(surfaces, first_vertices, strict=False)]
        vertices = np.vstack([surface.vertices for surface in surfaces])
        TriangleMesh(self._scene, vertices.astype(np.float32), np.vstack(faces).astype(np.int32))

    def triangles(self, origins: Rays, directions: Rays) -> NDArray[np.int32]:
        """The first triangle that each ray meets, counted through all surfaces, or -1."""
        return np.asarray(self._scene.run(origins, directions))

    def reach(self, origins: Rays, directions: Rays) -> Rays:
        """How many times its direction each ray travels; for a miss, very many."""
        return np.asarray(self._scene.run(origins, directions, query="DISTANCE"))


class EmbreeEngine:
    def __init__(self, surfaces: Sequence[Surface]) -> None:
        self._surfaces = surfaces
        self._scenes: dict[frozenset[int], tuple[RayScene, Mask]] = {}
        self._offsets: dict[int, Rays] = {}

    def _scene(self, among: frozenset[int]) -> tuple[RayScene, Mask]:
        """The scene, and the surface that each triangle belongs to; the last entry is for a miss."""
        if among not in self._scenes:
            indices = sorted(among)
            surfaces = [self._surfaces[index] for index in indices]
            owners = np.repeat([*indices, -1], [len(surface.faces) for surface in surfaces] + [1])
            self._scenes[among] = RayScene(surfaces), owners.astype(np.int32)
        return self._scenes[among]

    def shift(self, index: int, offset: Array) -> None:
        self._offsets[index] = offset.astype(np.float32)

    def mask(self, grid: PixelGrid, among: frozenset[int], target: int | None = None) -> Mask:
        origins, directions = _rays(grid)
        found = np.full(len(origins), -1, dtype=np.int32)
        if among:
            scene, owners = self._scene(among)
            found = owners[scene.triangles(origins, directions)]
        if target is not None and target not in among:  # cheaper than a new scene with everything in it
            alone, _ = self._scene(frozenset([target]))
            reach = alone.reach(origins - self._offsets.get(target, np.float32(0)), directions)
            in_front = reach < _MISSED
            if (contested := in_front & (found >= 0)).any():
                in_front[contested] = reach[contested] < scene.reach(origins[contested], directions[contested])
            found[in_front] = target
        return found.reshape(grid.rows, grid.columns)


def _rays(grid: PixelGrid) -> tuple[Rays, Rays]:
    right, up, forward = grid.axes
    # The coordinate is the outermost axis here, because numpy is slow over an innermost axis of three.
    first_row = (forward[:, None] + right[:, None] * grid.across).astype(np.float32)
    rises = (up[:, None] * grid.up).astype(np.float32)
    directions = (first_row[:, None, :] + rises[:, :, None]).reshape(3, -1)
    origins = directions * np.float32(grid.near) + grid.eye.astype(np.float32)[:, None]
    return origins.T, directions.T
