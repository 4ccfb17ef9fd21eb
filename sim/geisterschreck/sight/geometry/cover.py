"""A hall as arrays for compiled code. Each solid stays in its own frame, so moving a piece changes one row."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Piece, Shape
from geisterschreck.hall.glass import Glass
from geisterschreck.sight.geometry.solids import WholeNumbers, solid_of
from geisterschreck.sight.verdict import HouseRules, gives_cover

CENTRE, RADIUS = 9, 12
"""The columns of `Cover.frames`."""
ROOT, END, IS_MESH, FIRST_EDGE, LAST_EDGE = range(5)
"""The columns of `Cover.bodies`."""
NO_BODY = -1


class Cover(NamedTuple):
    """The first four are those of all the shapes' `Solid`s, one after another. The others have a row for each piece."""

    planes: Array
    nodes: Array
    spans: WholeNumbers
    open_edges: Array
    bodies: WholeNumbers
    """Where its nodes begin and end, whether it is a user's mesh, and where its open edges begin and end."""
    frames: Array
    """The matrix from the hall to its own frame, its centre, and its radius: 0 if it gives no cover."""


def cover_of(pieces: Sequence[Piece], rules: HouseRules) -> Cover:
    frames = np.array([frame_of(piece, rules) for piece in pieces]).reshape(-1, RADIUS + 1)
    return _joined(tuple(piece.shape for piece in pieces), with_glass=rules.mirror)._replace(frames=frames)


def frame_of(piece: Piece, rules: HouseRules) -> list[float]:
    radius = piece.shape.radius if gives_cover(piece, rules) else 0.0
    return [*piece.pose.rotation.T.ravel().tolist(), *piece.pose.centre, radius]


def with_frame(cover: Cover, body: int, frame: Sequence[float]) -> Cover:
    frames = cover.frames.copy()
    frames[body] = frame
    return cover._replace(frames=frames)


def pane_of(glass: Glass | None, inset: float = 0) -> Array:
    """Give the glass's four corners and its normal as rows; without a glass, no rows."""
    if glass is None:
        return np.empty((0, 3))
    inward = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) @ glass.axes[:2]
    return np.vstack([glass.corners + inset * inward, glass.normal])


@lru_cache(maxsize=32)
def _joined(shapes: tuple[Shape, ...], *, with_glass: bool) -> Cover:
    planes, nodes, spans, edges = [np.empty((0, 4))], [np.empty((0, 7))], [np.empty((0, 2), int)], [np.empty((0, 6))]
    rows = {}
    for shape in dict.fromkeys(shapes):
        solid = solid_of(shape, with_glass=with_glass and shape.glass is not None)
        plane, node, edge = (sum(map(len, each)) for each in (planes, nodes, edges))
        rows[shape] = (node, node + len(solid.nodes), not shape.fills_its_parts, edge, edge + len(solid.open_edges))
        planes.append(solid.planes)
        nodes.append(solid.nodes)
        spans.append(solid.spans + plane)
        edges.append(solid.open_edges)
    bodies = np.array([rows[shape] for shape in shapes], dtype=np.int64).reshape(-1, 5)
    return Cover(np.vstack(planes), np.vstack(nodes), np.vstack(spans), np.vstack(edges), bodies, np.empty((0, 0)))
