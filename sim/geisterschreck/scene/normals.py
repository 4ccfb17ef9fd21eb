"""Which way a surface faces at each corner of its triangles, for shading."""

from functools import lru_cache

import numpy as np

from geisterschreck.hall import Array, Shape


def unit(vectors: Array) -> Array:
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-30)[..., None])


def flat_normals(corners: Array) -> Array:
    normals = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    return np.repeat(normals[:, None], 3, axis=1)


@lru_cache(maxsize=32)
def corner_normals(shape: Shape, *, smooth: bool) -> Array:
    """Even a smoothed shape keeps its creases, such as those of a ghost's hem."""
    triangles = shape.vertices[shape.faces]
    flat = flat_normals(triangles)
    if not smooth:
        return flat
    angles = _corner_angles(triangles).ravel()
    normals, corners = flat.reshape(-1, 3), shape.faces.ravel()
    smoothed = np.zeros_like(normals)
    order = np.argsort(corners, kind="stable")
    _, firsts, counts = np.unique(corners[order], return_index=True, return_counts=True)
    for count in np.unique(counts):  # all vertices with as many triangles at once
        around = order[firsts[counts == count, None] + np.arange(count)]
        alike = normals[around] @ normals[around].transpose(0, 2, 1) > np.cos(np.radians(50))
        smoothed[around] = (alike * angles[around][:, None]) @ normals[around]
    return unit(smoothed).reshape(-1, 3, 3)


def _corner_angles(triangles: Array) -> Array:
    onward = unit(np.roll(triangles, -1, axis=1) - triangles)
    return np.asarray(np.arccos(np.clip(-(onward * np.roll(onward, 1, axis=1)).sum(axis=2), -1, 1)))
