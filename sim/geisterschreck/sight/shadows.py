"""Proof that a ghost is hidden, without rendering its pixels.

What a convex part hides from an eye is convex too. So if the rays through the four corners of a tile all
meet the same part before they come as far as the ghost, every ray of that tile does.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array, Piece, Shape
from geisterschreck.hall.view import View
from geisterschreck.sight.keyhole import gives_cover
from geisterschreck.sight.verdict import HouseRules

_TILES = 10
_SHARES = np.linspace(0, 1, _TILES + 1)
_SAFETY_MM = 0.01  # each part counts as this much smaller: far more than either engine's rounding


class Shadows:
    def __init__(self, pieces: Sequence[Piece], rules: HouseRules) -> None:
        self._pieces = [piece for piece in pieces if gives_cover(piece, rules) and piece.shape.fills_its_parts]
        self._bounds = np.array([piece.bounds for piece in self._pieces]).reshape(-1, 2, 3)

    def hide(self, ghost: Piece, view: View) -> bool:
        """True only if no pixel of this direct view can show the ghost. False proves nothing."""
        depth = ((ghost.hull - view.eye) @ view.axes[2]).min()
        if depth <= view.near:
            return False
        across = view.left + _SHARES * view.pitch * view.columns
        up = view.bottom + _SHARES * view.pitch * view.rows
        right_axis, up_axis, forward = view.axes[:, :, None, None]
        corners = (forward + right_axis * across + up_axis * up[:, None]).reshape(3, -1)

        covered = np.zeros((_TILES, _TILES), dtype=bool)
        for index in np.flatnonzero(view.may_meet(self._bounds, depth)):
            met = _parts_met(self._pieces[index], view, corners, depth).reshape(-1, _TILES + 1, _TILES + 1)
            covered |= (met[:, 1:, 1:] & met[:, 1:, :-1] & met[:, :-1, 1:] & met[:, :-1, :-1]).any(axis=0)
            if covered.all():
                return True
        return False


@lru_cache(maxsize=256)
def _planes(shape: Shape) -> Array:
    """For each part the same number of planes, some of them repeated."""
    most = max(len(planes) for planes in shape.part_planes)
    return np.array([np.resize(planes, (most, 4)) for planes in shape.part_planes])


def _parts_met(piece: Piece, view: View, rays: Array, depth: float) -> NDArray[np.bool_]:
    """For each part and ray, whether the ray passes through the part between the near plane and `depth`."""
    planes, rotation = _planes(piece.shape), piece.pose.rotation
    normals = planes[..., :3]
    heights = normals @ ((view.eye - piece.pose.centre) @ rotation) + planes[..., 3] + _SAFETY_MM
    heights[heights == 0] = 1e-12
    # One over the depth at which each ray crosses each plane. It enters by those that face the eye.
    crossings = (normals / -heights[..., None]) @ (rotation.T @ rays)
    faces_the_eye = heights[..., None] > 0
    enters = crossings.min(axis=1, where=faces_the_eye, initial=1 / view.near)
    leaves = crossings.max(axis=1, where=~faces_the_eye, initial=1 / depth)
    return np.asarray((enters >= leaves) & (leaves < 1 / view.near))
