"""Which triangle each ray from one point meets first: with Embree, or in numpy where that is missing."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array
from geisterschreck.hall.pixel_grid import Surface
from geisterschreck.sight.engines import embree

Triangles = NDArray[np.int32]

_PAIRS_AT_ONCE = 60_000


class Caster:
    def __init__(self, surfaces: Sequence[Surface]) -> None:
        corners = [surface.vertices[surface.faces] for surface in surfaces]
        self.corners: Array = np.vstack([np.empty((0, 3, 3)), *corners])
        self._normals = np.cross(self.corners[:, 1] - self.corners[:, 0], self.corners[:, 2] - self.corners[:, 0])
        self._scene = embree.RayScene(surfaces) if surfaces and embree.is_installed() else None

    def cast(self, origin: Array, rays: Array, start: Array | None = None) -> Triangles:
        """The first triangle beyond `start` times each ray, or -1."""
        start = np.zeros(len(rays)) if start is None else start
        if self._scene is not None:
            return self._scene.triangles((origin + rays * start[:, None]).astype(np.float32), rays.astype(np.float32))
        return _cast_in_numpy(self.corners - origin, rays, start)

    def reach(self, origin: Array, rays: Array, triangles: Triangles) -> Array:
        """How many times itself each ray travels to its triangle; infinite for -1."""
        reach, hit = np.full(len(rays), np.inf), triangles >= 0
        normals, corners = self._normals[triangles[hit]], self.corners[triangles[hit], 0]
        approach = np.einsum("ij,ij->i", normals, rays[hit])
        reach[hit] = np.einsum("ij,ij->i", normals, corners - origin) / np.where(approach == 0, 1e-30, approach)
        return reach


def _cast_in_numpy(corners: Array, rays: Array, start: Array) -> Triangles:
    """Halve the bundle of rays, dropping the triangles outside it, until all pairs can be tried at once."""
    # The planes through the origin and each edge, scaled so that a ray's three heights over them are its
    # barycentric weights divided by its reach.
    edges = np.cross(corners, np.roll(corners, -1, axis=1))
    volumes = np.einsum("ij,ij->i", edges[:, 0], corners[:, 2])
    facing = np.flatnonzero(np.abs(volumes) > 1e-9)
    edges[facing] /= volumes[facing, None, None]
    lengths = np.linalg.norm(rays, axis=1)
    units, start = np.ascontiguousarray(rays.T) / lengths, start * lengths

    found = np.full(len(rays), -1, dtype=np.int32)
    bundles = [(np.arange(len(rays)), facing)] if len(rays) else []
    while bundles:
        members, candidates = bundles.pop()
        bundle, planes = units.take(members, axis=1), edges[candidates]
        low, high = bundle.min(axis=1), bundle.max(axis=1)
        within = (np.maximum(planes * low, planes * high).sum(axis=2) >= 0).all(axis=1)
        candidates, planes = candidates[within], planes[within]
        if len(members) > 1 and len(members) * len(candidates) > _PAIRS_AT_ONCE:
            half = len(members) // 2
            order = members[np.argpartition(bundle[(high - low).argmax()], half)]
            bundles += [(order[:half], candidates), (order[half:], candidates)]
        elif len(candidates):
            first, second, third = (planes[:, edge] @ bundle for edge in range(3))
            nearness = first + second + third
            nearness *= (np.minimum(np.minimum(first, second), third) >= 0) & (nearness * start[members] < 1)
            found[members] = np.where(nearness.max(axis=0) > 0, candidates[nearness.argmax(axis=0)], -1)
    return found
