"""Polygons, strips and fans as triangles."""

import numpy as np
from numpy.typing import ArrayLike

from geisterschreck.hall import Array
from geisterschreck.meshes.readers.raw_mesh import Integers, check_indices, check_triangles

_ROUNDING = 1e-6  # of a polygon's area


def triangulated(vertices: Array, indices: ArrayLike, sizes: ArrayLike) -> tuple[Integers, Integers]:
    """Give the faces that cover polygons, and for each face its polygon's number.

    `indices` holds the corners of one polygon after another, and `sizes` how many each has.
    """
    indices, sizes = np.asarray(indices, np.int64), np.asarray(sizes, np.int64)
    check_triangles(int((sizes - 2).clip(0).sum()))
    check_indices(indices, len(vertices))
    starts = np.cumsum(sizes) - sizes
    faces, owners = [np.zeros((0, 3), np.int64)], [np.zeros(0, np.int64)]
    for size in np.unique(sizes[sizes >= 3]):
        numbers = np.flatnonzero(sizes == size)
        split = _split(vertices, indices[starts[numbers, None] + np.arange(size)])
        for part in np.split(split, 2, axis=1) if size == 4 else [split]:  # trimesh's order, which digests depend on
            faces.append(part.reshape(-1, 3))
            owners.append(np.repeat(numbers, part.shape[1]))
    return np.vstack(faces), np.concatenate(owners)


def fan(indices: Integers) -> Integers:
    return np.column_stack([np.repeat(indices[:1], len(indices[2:])), indices[1:-1], indices[2:]])


def strip(indices: Integers) -> Integers:
    faces = np.column_stack([indices[:-2], indices[1:-1], indices[2:]])
    faces[1::2] = faces[1::2, ::-1]
    return faces


def _split(vertices: Array, polygons: Integers) -> Integers:
    """Split polygons of one size. A fan covers a polygon unless one of its triangles faces backward."""
    size = polygons.shape[1]
    faces = polygons[:, np.array([(0, 1, 2), (2, 3, 0)]) if size == 4 else fan(np.arange(size))]
    if size > 3:
        corners = vertices[faces]
        areas = np.cross(corners[:, :, 1] - corners[:, :, 0], corners[:, :, 2] - corners[:, :, 0])
        normals = areas.sum(axis=1)
        least = np.einsum("pfi,pi->pf", areas, normals).min(axis=1)
        for number in np.flatnonzero(least < -_ROUNDING * (normals**2).sum(axis=1)):
            faces[number] = polygons[number, _split_concave(vertices[polygons[number]], normals[number])]
    return faces


def _split_concave(outline: Array, normal: Array) -> Integers:
    from manifold3d import triangulate

    axis = int(np.abs(normal).argmax())
    across = [(axis + 1) % 3, (axis + 2) % 3][:: 1 if normal[axis] > 0 else -1]  # so that it runs anticlockwise
    return np.asarray(triangulate([np.ascontiguousarray((outline - outline[0])[:, across])]), np.int64)
