"""A shape as what blocks sight: convex parts in a tree of boxes.

Our own designs are their convex parts. A user's mesh only comes near its parts, so there each triangle is a part of no
thickness, as is the mirror's glass.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array, Shape
from geisterschreck.hall.glass import GLASS_FACES
from geisterschreck.hall.pixel_grid import Surface

WholeNumbers = NDArray[np.int64]

_NOWHERE = 1e9


class Solid(NamedTuple):
    """The tree is a binary heap: node 1 is the root, and node n has the children 2n and 2n + 1."""

    planes: Array
    """Each row is an outward unit normal and an offset, as in `Shape.part_planes`."""
    nodes: Array
    """Each row is a box's lowest and highest corner and, for a part, its bluntness.

    If a part's planes move outward by its bluntness, no corner moves by more than 1.
    """
    spans: WholeNumbers
    """Each node's first plane, and the one after its last. Only a leaf has planes."""
    open_edges: Array
    """Each row holds both ends of an edge at which the surface stops."""


class _Parts(NamedTuple):
    planes: Array
    counts: WholeNumbers
    boxes: Array
    bluntness: Array


@lru_cache(maxsize=256)
def solid_of(shape: Shape, *, with_glass: bool) -> Solid:
    surfaces = [] if shape.fills_its_parts else [Surface(shape.vertices, shape.faces)]
    if with_glass and shape.glass is not None:
        surfaces.append(Surface(shape.glass, GLASS_FACES))
    groups = [_convex_parts(shape)] if shape.fills_its_parts else []
    groups += [_flat_parts(surface.vertices[surface.faces]) for surface in surfaces]
    parts = _Parts(*map(np.concatenate, zip(*groups, strict=True)))
    return Solid(parts.planes, *_tree(parts), np.vstack([np.empty((0, 6)), *map(_open_edges, surfaces)]))


def _convex_parts(shape: Shape) -> _Parts:
    return _Parts(
        np.vstack(shape.part_planes),
        np.array([len(planes) for planes in shape.part_planes]),
        np.array([[*part.min(axis=0), *part.max(axis=0)] for part in shape.parts]),
        np.array([_bluntness(*part) for part in zip(shape.parts, shape.part_planes, strict=True)]),
    )


def _bluntness(corners: Array, planes: Array) -> float:
    """At each corner, any direction gives a bound: its least cosine with the faces there. Two are tried."""
    normals, meet = planes[:, :3], np.abs(corners @ planes[:, :3].T + planes[:, 3]) < 1e-4
    directions = _unit(np.array([meet @ normals, corners - corners.mean(axis=0)]))
    return float((directions @ normals.T).min(axis=2, where=meet, initial=1).max(axis=0).min())


def _flat_parts(triangles: Array) -> _Parts:
    edges = np.roll(triangles, -1, axis=1) - triangles
    normals = np.cross(edges[:, 0], edges[:, 1])
    has_area = np.linalg.norm(normals, axis=1) > 1e-12
    triangles, edges, normals = triangles[has_area], _unit(edges[has_area]), _unit(normals[has_area])[:, None]
    outward = np.concatenate([normals, -normals, np.cross(edges, normals)], axis=1)
    offsets = -(outward * triangles[:, [0, 0, 0, 1, 2]]).sum(axis=2, keepdims=True)
    sharpest_half_sine_squared = (1 + (edges * np.roll(edges, 1, axis=1)).sum(axis=2).min(axis=1)).clip(0) / 2
    return _Parts(
        np.concatenate([outward, offsets], axis=2).reshape(-1, 4),
        np.full(len(triangles), 5),
        np.hstack([triangles.min(axis=1), triangles.max(axis=1)]),
        np.sqrt(sharpest_half_sine_squared / (1 + sharpest_half_sine_squared)),
    )


def _tree(parts: _Parts) -> tuple[Array, WholeNumbers]:
    count = len(parts.counts)
    depth = (count - 1).bit_length()
    size = 1 << depth
    order, centres = np.arange(size), np.resize(parts.boxes[:, :3] + parts.boxes[:, 3:], (size, 3))
    for level in range(depth):  # halve each group across its longest side
        groups = order.reshape(1 << level, -1)
        points = centres[groups]
        longest = np.ptp(points, axis=1).argmax(axis=1)
        ranks = points[np.arange(len(groups)), :, longest].argsort(axis=1, kind="stable")
        order = np.take_along_axis(groups, ranks, axis=1).ravel()

    leaves, held = size + np.flatnonzero(order < count), order[order < count]
    nodes, spans = np.full((2 * size, 7), np.nan), np.zeros((2 * size, 2), dtype=np.int64)
    nodes[leaves] = np.column_stack([parts.boxes, parts.bluntness])[held]
    ends = parts.counts.cumsum()
    spans[leaves] = np.column_stack([ends - parts.counts, ends])[held]
    for first in (1 << level for level in reversed(range(depth))):
        left, right = nodes[2 * first : 4 * first : 2], nodes[2 * first + 1 : 4 * first : 2]
        nodes[first : 2 * first, :6] = np.hstack([np.fmin(left, right)[:, :3], np.fmax(left, right)[:, 3:6]])
    return np.nan_to_num(nodes, nan=_NOWHERE), spans


def _open_edges(surface: Surface) -> Array:
    starts, ends = surface.faces.ravel().astype(np.int64), np.roll(surface.faces, -1, axis=1).ravel()
    edges, uses = np.unique(np.minimum(starts, ends) << 32 | np.maximum(starts, ends), return_counts=True)
    odd = edges[uses % 2 == 1]
    return np.hstack([surface.vertices[odd >> 32], surface.vertices[odd & 0xFFFFFFFF]])


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-30))
