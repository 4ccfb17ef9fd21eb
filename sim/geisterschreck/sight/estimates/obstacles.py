"""Whether anything lies between two points: with Embree, or in numpy where that is missing."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np

from geisterschreck.hall import Flags, Piece, Shape
from geisterschreck.hall.pixel_grid import surface_of
from geisterschreck.physics.segments import are_blocked
from geisterschreck.sight.engines import embree
from geisterschreck.sight.engines.embree import Rays, RayScene

Obstacle = Callable[[Rays, Rays], Flags]
"""It takes the starts of segments and the ways to their ends, and says which of them it blocks."""


def obstacle_of(pieces: Sequence[Piece]) -> Obstacle:
    if pieces and embree.is_installed():
        # A ray would have to slip between two triangles twice to pass a solid, so the quicker mode will do.
        surfaces = [surface_of(piece) for piece in pieces]
        return RayScene(surfaces, robust=any(surface.is_own for surface in surfaces)).blocks
    return partial(are_blocked, pieces)


def movable_obstacle(piece: Piece) -> Obstacle:
    """This suits one piece in many poses: the segments are moved to it, so no scene is built."""
    at_origin = _at_origin(piece.shape)
    centre, rotation = np.array(piece.pose.centre, dtype=np.float32), piece.pose.rotation.astype(np.float32)
    return lambda starts, ways: at_origin((starts - centre) @ rotation, ways @ rotation)


@lru_cache(maxsize=32)
def _at_origin(shape: Shape) -> Obstacle:
    return obstacle_of([Piece("", shape)])
