"""The limit on how many pieces can be on top of each other."""

from collections.abc import Sequence

import numpy as np

from geisterschreck.errors import PlacementError
from geisterschreck.hall import Piece
from geisterschreck.messages import Message
from geisterschreck.physics.contact import TOLERANCE_MM

HIGHEST_STACK = 30
"""In a higher one the solver does not converge: it works for minutes, and topples what would stand."""


def check_stacks(pieces: Sequence[Piece]) -> None:
    """Refuse a stack that is too high. A piece counts as being on another if its bounds are above that one's middle."""
    if sum(piece.bounds[0, 2] > TOLERANCE_MM for piece in pieces) < HIGHEST_STACK:
        return
    rising = sorted(pieces, key=lambda piece: piece.bounds[0, 2])
    lows, highs = np.array([piece.bounds for piece in rising]).transpose(1, 0, 2)
    middles, levels = (lows[:, 2] + highs[:, 2]) / 2, np.zeros(len(rising), dtype=int)
    for index, piece in enumerate(rising):
        shared = np.minimum(highs[index], highs) - np.maximum(lows[index], lows)
        is_below = (shared[:, :2] > TOLERANCE_MM).all(axis=1) & (middles < lows[index, 2])
        levels[index] = 1 + levels[is_below].max(initial=0)
        if levels[index] > HIGHEST_STACK:
            raise PlacementError(Message("stack-too-high", piece=piece.name, limit=HIGHEST_STACK), piece.name)
