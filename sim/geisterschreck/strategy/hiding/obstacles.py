"""Whether anything lies between two points: with Embree, or in numpy where that is missing."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Piece, Shape
from geisterschreck.sight import embree
from geisterschreck.sight.embree import Rays, RayScene
from geisterschreck.sight.keyhole import surface_of

Flags = NDArray[np.bool_]
Obstacle = Callable[[Rays, Rays], Flags]
"""From the starts of segments and the ways to their ends, to which of them it blocks."""


def obstacle_of(pieces: Sequence[Piece]) -> Obstacle:
    if pieces and embree.is_installed():
        # A ray would have to slip between two triangles twice to pass a solid, so the quicker mode will do.
        surfaces = [surface_of(piece) for piece in pieces]
        return RayScene(surfaces, robust=any(surface.is_own for surface in surfaces)).blocks
    return partial(_parts_block, pieces)


def movable_obstacle(piece: Piece) -> Obstacle:
    """For one piece in many poses: the segments are moved to it, so no scene is built."""
    at_origin = _at_origin(piece.shape)
    centre, rotation = np.array(piece.pose.centre, dtype=np.float32), piece.pose.rotation.astype(np.float32)
    return lambda starts, ways: at_origin((starts - centre) @ rotation, ways @ rotation)


@lru_cache(maxsize=32)
def _at_origin(shape: Shape) -> Obstacle:
    return obstacle_of([Piece("", shape)])


def _parts_block(pieces: Sequence[Piece], starts: Rays, ways: Rays) -> Flags:
    blocked = np.zeros(len(starts), dtype=bool)
    for piece in pieces:
        rest = np.flatnonzero(~blocked)
        own_starts = (starts[rest] - piece.pose.centre) @ piece.pose.rotation
        own_ways = ways[rest] @ piece.pose.rotation
        near = _cross(_box_planes(piece.shape.hull), own_starts, own_ways)
        rest, own_starts, own_ways = rest[near], own_starts[near], own_ways[near]
        for part, planes in zip(piece.shape.parts, piece.shape.part_planes, strict=True) if len(rest) else ():
            near = _cross(_box_planes(part), own_starts, own_ways) & ~blocked[rest]
            blocked[rest[near]] = _cross(planes, own_starts[near], own_ways[near])
    return blocked


def _box_planes(points: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), [*-points.max(axis=0), *points.min(axis=0)]])


def _cross(planes: NDArray[np.float64], starts: NDArray[np.floating], ways: NDArray[np.floating]) -> Flags:
    """Which segments pass through the convex solid with these planes."""
    heights, rates = planes[:, :3] @ starts.T + planes[:, 3:], planes[:, :3] @ ways.T
    rates[rates == 0] = 1e-12
    crossings = -heights / rates
    enters = crossings.max(axis=0, where=rates < 0, initial=0)
    return np.asarray(enters < crossings.min(axis=0, where=rates > 0, initial=1))
