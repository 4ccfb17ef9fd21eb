"""Loose triangles made into one surface whose faces point outward. No triangle that shows is added or lost."""

from typing import NamedTuple

import numpy as np
import trimesh
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from geisterschreck.hall import Array

_DECIMALS = 4  # of a millimetre: corners that agree in these are one

_IntArray = NDArray[np.int32]


class RepairedMesh(NamedTuple):
    vertices: Array
    faces: _IntArray
    kept: _IntArray
    """For each face, the given triangle that it comes from."""
    shells: _IntArray
    """For each face, the number of its connected shell."""
    closed: NDArray[np.bool_]
    """For each shell."""
    volumes: Array
    """For each shell; it means something only if that is closed."""


def repaired(corners: Array) -> RepairedMesh:
    points = corners.reshape(-1, 3).round(_DECIMALS)
    first, faces = trimesh.grouping.unique_rows(points, digits=_DECIMALS)
    faces = faces.reshape(-1, 3)
    kept = np.flatnonzero((faces != np.roll(faces, 1, axis=1)).all(axis=1))
    used, faces = np.unique(faces[kept], return_inverse=True)
    vertices, faces = points[first[used]], faces.reshape(-1, 3).astype(np.int32)

    shells, turned, closed = _shells(faces)
    faces[turned] = faces[turned, ::-1]
    volumes = np.bincount(shells, np.linalg.det(vertices[faces]) / 6, minlength=len(closed))
    inside_out = volumes[shells] < 0
    faces[inside_out] = faces[inside_out, ::-1]
    return RepairedMesh(vertices, faces, kept.astype(np.int32), shells, closed, np.abs(volumes))


def _shells(faces: _IntArray) -> tuple[_IntArray, NDArray[np.bool_], NDArray[np.bool_]]:
    """Each face's shell, the faces to turn so that a shell winds one way, and whether each shell is closed.

    trimesh's fix_winding walks from face to face in Python, which takes a minute for a scan. Here each face
    is in a graph twice, as it is and turned, and is joined to whichever twin of its neighbour agrees with it.
    """
    count = len(faces)
    starts, ends = faces.ravel().astype(np.int64), np.roll(faces, -1, axis=1).ravel()
    edges = np.minimum(starts, ends) << 32 | np.maximum(starts, ends)
    order = np.argsort(edges, kind="stable")
    _, begins, sharers = np.unique(edges[order], return_index=True, return_counts=True)
    one, other = order[begins[sharers == 2]], order[begins[sharers == 2] + 1]
    twin = other // 3 + count * (starts[one] == starts[other])
    links = np.hstack([[one // 3, twin], [one // 3 + count, (twin + count) % max(2 * count, 1)]])
    graph = coo_array((np.ones(links.shape[1], dtype=bool), tuple(links)), shape=(2 * count, 2 * count))
    as_it_is, turned = connected_components(graph, directed=False)[1].reshape(2, count)
    numbers, shells = np.unique(np.minimum(as_it_is, turned), return_inverse=True)

    uses, counts = np.unique(
        np.cumsum(np.diff(edges[order], prepend=0) > 0) << 32 | shells[order // 3], return_counts=True
    )
    closed = np.ones(len(numbers), dtype=bool)
    closed[uses[counts % 2 == 1] & 0xFFFFFFFF] = False  # an edge with a face on one side only
    return shells.astype(np.int32), turned < as_it_is, closed
