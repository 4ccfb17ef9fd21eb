"""Handing a mesh to pybullet, which never lets go of a list that it is given, nor of a vertex's."""

import threading

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array
from geisterschreck.physics.bullet.client import Client

_lock = threading.Lock()
_vertex_lists: list[list[float]] = []


def visual_shape(client: Client, vertices: Array, indices: NDArray[np.intp]) -> int:
    """The same lists are filled again and again. New ones would cost 2 MB for each full hall, for good."""
    with _lock:
        _vertex_lists.extend([] for _ in range(len(vertices) - len(_vertex_lists)))
        corners, triangles = _vertex_lists[: len(vertices)], indices.tolist()
        for corner, vertex in zip(corners, vertices.tolist(), strict=True):
            corner[:] = vertex
        shape = client.createVisualShape(client.GEOM_MESH, vertices=corners, indices=triangles)
        corners.clear()
        triangles.clear()
    return int(shape)
