"""Convex outlines of points in a plane. scipy has these too, but takes longer to import than a look does."""

from collections.abc import Iterable

import numpy as np

from geisterschreck.hall.pose import Array

_IN_LINE = 1e-9  # twice the area of the smallest triangle that counts as a corner


def convex_outline(points: Array) -> Array:
    """Give the corners anticlockwise. If all points are in one line, there are fewer than three."""
    ordered = sorted(points.round(9).tolist())  # so that noise cannot shuffle the points of an upright edge
    return np.reshape(_turning_left(ordered)[:-1] + _turning_left(reversed(ordered))[:-1], (-1, 2))


def edges_of(outline: Array) -> Array:
    """Give rows of an outward unit normal and an offset: inside, n·p + offset <= 0."""
    along = np.concatenate([outline[1:], outline[:1]]) - outline
    normals = along[:, ::-1] * (1, -1) / np.hypot(*along.T)[:, None]
    return np.column_stack([normals, -(normals * outline).sum(axis=1)])


def _turning_left(points: Iterable[list[float]]) -> list[list[float]]:
    chain: list[list[float]] = []
    for x, y in points:
        while len(chain) > 1:
            (ax, ay), (bx, by) = chain[-2:]
            if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > _IN_LINE:
                break
            chain.pop()
        chain.append([x, y])
    return chain
