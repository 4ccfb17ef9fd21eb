"""Proof that a ghost is hidden, without rendering its pixels.

What a convex part hides from an eye is convex too. So if the rays through the four corners of a tile all
meet the same part before they come as far as the ghost, every ray of that tile does.
"""

from collections.abc import Sequence

import numpy as np

from geisterschreck.hall import Array, Flags, Piece
from geisterschreck.hall.pixel_grid import PixelGrid
from geisterschreck.physics.segments import pass_through
from geisterschreck.sight.verdict import HouseRules, gives_cover

_TILES = 10
_SHARES = np.linspace(0, 1, _TILES + 1)
_SAFETY = np.array([0, 0, 0, 0.01])  # each part counts as so many mm smaller: far more than either engine's rounding


class Occluders:
    def __init__(self, pieces: Sequence[Piece], rules: HouseRules) -> None:
        self._pieces = [piece for piece in pieces if gives_cover(piece, rules) and piece.shape.fills_its_parts]
        self._bounds = np.array([piece.bounds for piece in self._pieces]).reshape(-1, 2, 3)

    def __contains__(self, name: str) -> bool:
        return any(piece.name == name for piece in self._pieces)

    def hide(self, ghost: Piece, grid: PixelGrid) -> bool:
        """Give True only if no pixel of this direct grid can show the ghost. False proves nothing."""
        depth = ((ghost.hull - grid.eye) @ grid.axes[2]).min()
        if depth <= grid.near:
            return False
        across = grid.left + _SHARES * grid.pitch * grid.columns
        up = grid.bottom + _SHARES * grid.pitch * grid.rows
        right_axis, up_axis, forward = grid.axes[:, :, None, None]
        corners = (forward + right_axis * across + up_axis * up[:, None]).reshape(3, -1)

        covered = np.zeros((_TILES, _TILES), dtype=bool)
        for index in np.flatnonzero(grid.may_meet(self._bounds, depth)):
            met = _parts_met(self._pieces[index], grid, corners, depth).reshape(-1, _TILES + 1, _TILES + 1)
            covered |= (met[:, 1:, 1:] & met[:, 1:, :-1] & met[:, :-1, 1:] & met[:, :-1, :-1]).any(axis=0)
            if covered.all():
                return True
        return False


def _parts_met(piece: Piece, grid: PixelGrid, rays: Array, depth: float) -> Flags:
    """Say for each part and ray whether the ray passes through the part between the near plane and `depth`."""
    to_its_frame, planes = piece.pose.rotation.T, piece.shape.stacked_planes + _SAFETY
    eye = to_its_frame @ (grid.eye - piece.pose.centre)
    return pass_through(planes, eye[:, None], to_its_frame @ rays, grid.near, depth)
