"""What a furniture move is for, and how well a placement serves that."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from geisterschreck.hall import Array, Door, Piece
from geisterschreck.physics.contact import TOLERANCE_MM
from geisterschreck.physics.placement.legal_spots import depths_in
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.sight.visibility import Visibility

_POINTS = 17
# Doors are won one whole door at a time. Counting a part of a ghost a little gives the search a slope to climb.
_SLOPE = 0.1


@dataclass(frozen=True)
class Target:
    """A ghost, or all the spots that a ghost could take on a field, of which the best counts."""

    spots: Spots
    visibility: Visibility
    """Its hall lacks that ghost, and the piece that is moved."""
    to_cover: bool


@dataclass(frozen=True)
class Objective:
    targets: Sequence[Target]
    doors: Sequence[Door]
    weights: Array
    """How likely each door is."""

    def estimate(self, piece: Piece) -> float:
        """About the mean chance that each target fares as wished, with the piece in this pose."""
        total = 0.0
        for target in self.targets:
            spots = target.spots
            if len(spots) > 1:
                spots = spots[depths_in(piece, spots) <= TOLERANCE_MM]
            shown = target.visibility.with_piece(piece).estimate_shown(spots, self.doors, _POINTS)
            hidden = ((1 - _SLOPE) * (shown == 0) + _SLOPE * (1 - shown)) @ self.weights
            total += hidden.max(initial=0) if target.to_cover else 1 - hidden.max(initial=0)
        return total / len(self.targets)

    def gains(self) -> Array:
        """Say for each target and door how much there is to gain."""
        rows = []
        for target in self.targets:
            is_seen = target.visibility.estimate_shown(target.spots, self.doors, _POINTS) > 0
            rows.append((is_seen if target.to_cover else ~is_seen).mean(axis=0) * self.weights)
        return np.array(rows)
