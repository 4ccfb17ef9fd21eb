"""Which straight lines pass through a piece's convex parts. This is the one ray test in numpy."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array, Flags, Piece

Vectors = NDArray[np.floating]


def pass_through(planes: Array, starts: Vectors, ways: Vectors, near: float = 0, far: float = 1) -> Flags:
    """Say for each convex solid and each line whether that is inside it from `near` to `far` times its way.

    `planes` is as in `Shape.part_planes`, for one solid or a stack of them. `starts` and `ways` have a column for
    each line; all lines may share one start.
    """
    heights = (normals := planes[..., :3]) @ starts + planes[..., 3:]
    heights[heights == 0] = 1e-12
    # One over the distance at which each line crosses each plane. It enters by those that face its start.
    crossings = (normals / -heights) @ ways if starts.shape[1] == 1 else (normals @ ways) / -heights
    faces_the_start, nearest = heights > 0, 1 / near if near else math.inf
    enters = crossings.min(axis=-2, where=faces_the_start, initial=nearest)
    leaves = crossings.max(axis=-2, where=~faces_the_start, initial=1 / far)
    return np.asarray((enters >= leaves) & (leaves < nearest))


def are_blocked(pieces: Sequence[Piece], starts: Vectors, ways: Vectors) -> Flags:
    """Whether each segment meets any of the pieces. `starts` and `ways` have a row for each."""
    blocked = np.zeros(len(starts), dtype=bool)
    for piece in pieces:
        rows, rotation = np.flatnonzero(~blocked), piece.pose.rotation
        own = np.array([((starts[rows] - piece.pose.centre) @ rotation).T, (ways[rows] @ rotation).T])
        is_near = pass_through(_box_planes(piece.shape.hull), *own)
        rows, own = rows[is_near], own[..., is_near]
        for part, planes in zip(piece.shape.parts, piece.shape.part_planes, strict=True) if len(rows) else ():
            is_near = pass_through(_box_planes(part), *own) & ~blocked[rows]
            blocked[rows[is_near]] = pass_through(planes, *own[..., is_near])
    return blocked


def _box_planes(points: Array) -> Array:
    return np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), [*-points.max(axis=0), *points.min(axis=0)]])
