"""How exposed a ghost looks to someone who only bends over the board.

The rules forbid trying out views before picking a side. So this casts no ray and renders no mask: it sees the bulk
of each piece as a block with a footprint and a height, and knows nothing of slits, legs or the mirror.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from geisterschreck.hall import Array, Door, Hall, Piece, Shape

_BULKY_MM2 = 300  # the least that a part must cover, seen from its broadest side
_VAGUE_MM = 1.5  # how well an edge can be judged
_ACROSS, _UP = (grid.ravel() for grid in np.meshgrid((-0.85, -0.4, 0, 0.4, 0.85), (0.08, 0.5, 0.92)))


def looks_hidden(hall: Hall, ghost: Piece, doors: Sequence[Door]) -> Array:
    """Guess for each door how well the ghost is hidden, from 0 to 1."""
    eyes = np.array([door.eye for door in doors])
    toward = ghost.pose.centre[:2] - eyes[:, :2]
    distances = np.linalg.norm(toward, axis=1, keepdims=True)
    forward = toward / distances
    right = forward[:, ::-1] * (1, -1)
    (_, _, bottom), (_, _, top) = ghost.bounds
    across = _ACROSS * np.ptp(right @ ghost.hull[:, :2].T, axis=1, keepdims=True) / 2
    heights = bottom + _UP * (top - bottom) - eyes[:, 2:]

    covered = np.zeros(across.shape)
    for block in _blocks(hall):
        offsets = block[None, :, :2] - eyes[:, None, :2]
        depths, sideways = (np.einsum("dcx,dx->dc", offsets, way) for way in (forward, right))
        scale = distances / np.maximum(depths, 1)  # to the ghost's distance
        spans = ((sideways * scale, across), ((block[:, 2] - eyes[:, 2:]) * scale, heights))
        margins = [np.minimum(at - span.min(axis=1)[:, None], span.max(axis=1)[:, None] - at) for span, at in spans]
        is_before = _depth_ahead(depths, sideways) < distances
        covered = np.maximum(covered, is_before * np.clip(1 + np.minimum(*margins) / (2 * _VAGUE_MM), 0, 1))
    return np.asarray(covered.min(axis=1) * 0.7 + covered.mean(axis=1) ** 4 * 0.3)


def _depth_ahead(depths: Array, sideways: Array) -> Array:
    """How far off a block is where it comes nearest to the line from the door to the ghost."""
    left, right = sideways[:, :, None], sideways[:, None, :]
    straddles = (left < 0) & (right > 0)
    between = depths[:, :, None] + (depths[:, None, :] - depths[:, :, None]) * left / np.where(
        straddles, left - right, 1
    )
    beside = np.take_along_axis(depths, np.abs(sideways).argmin(axis=1)[:, None], axis=1)[:, 0]
    return np.where(straddles.any(axis=(1, 2)), between.min(axis=(1, 2), where=straddles, initial=np.inf), beside)[
        :, None
    ]


def _blocks(hall: Hall) -> list[Array]:
    return [piece.pose.apply(corners) for piece in hall.furniture for corners in _bulk(piece.shape)]


@lru_cache(maxsize=32)
def _bulk(shape: Shape) -> list[Array]:
    """The corners of a box around each bulky part."""
    boxes = [np.array([part.min(axis=0), part.max(axis=0)]) for part in shape.parts]
    bulky = (box for box in boxes if np.sort(box[1] - box[0])[1:].prod() >= _BULKY_MM2)
    return [np.array(np.meshgrid(*box.T)).reshape(3, -1).T for box in bulky]
