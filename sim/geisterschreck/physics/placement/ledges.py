"""The faces of furniture on which a ghost can stand."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from geisterschreck.hall import Array, Piece, Pose
from geisterschreck.hall.pose import UP

LEVEL_DEGREES = 0.05

# A standing ghost stays on any slope that still counts as upright; a lying one would roll.
_STEEPEST_STANDING, _STEEPEST_LYING = 14, 3
_NARROWEST_MM = 5
_BEARINGS = np.radians(np.arange(16) * 22.5)
COMPASS = np.column_stack([np.cos(_BEARINGS), np.sin(_BEARINGS), 0 * _BEARINGS])
"""Sixteen level directions."""
_LEAST_FOOTING = 2 * COMPASS  # from a ghost's middle to the edge of a level face, when its hem hangs over


def ledges(
    ghost: Piece, furniture: Piece, places: Array, *, may_overhang: bool = False
) -> Iterator[tuple[Array, Pose]]:
    """Give the points at which each face carries the ghost's foot over the places, with that face's slope."""
    is_lying, whole_foot = ghost.pose.slant > 45, ghost.hull[ghost.hull[:, 2] < 1e-3]
    for planes, face, slope in _flat_faces(furniture, _STEEPEST_LYING if is_lying else _STEEPEST_STANDING):
        normals, offsets = planes[:, :3], planes[:, 3]
        foot = _LEAST_FOOTING if may_overhang and not is_lying and slope.slant < LEVEL_DEGREES else whole_foot
        points = np.column_stack([places, -(places @ normals[face, :2] + offsets[face]) / normals[face, 2]])
        beyond = normals @ points.T + (offsets + (normals @ slope.rotation @ foot.T).max(axis=1))[:, None]
        if (is_carried := beyond.max(axis=0) < 2e-3).any():
            yield points[is_carried], slope


@lru_cache(maxsize=64)
def _flat_faces(furniture: Piece, steepest: float) -> list[tuple[Array, int, Pose]]:
    """The planes of each part in the hall, with one of them that faces up and is no mere sliver, and its slope."""
    found = []
    for part, own in zip(furniture.shape.parts, furniture.shape.part_planes, strict=True):
        normals = own[:, :3] @ furniture.pose.rotation.T
        planes = np.column_stack([normals, own[:, 3] - normals @ furniture.pose.centre])
        for face in np.flatnonzero(normals[:, 2] >= math.cos(math.radians(steepest))).tolist():
            corners = part[np.abs(part @ own[face, :3] + own[face, 3]) < 1e-3]
            if np.sort(np.ptp(corners, axis=0))[1] > _NARROWEST_MM:
                found.append((planes, face, Pose().aligned(UP, normals[face])))
    return found
