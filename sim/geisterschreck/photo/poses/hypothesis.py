"""A pose in which a piece might be, with what speaks for it and against it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from geisterschreck.hall import Array, Piece
from geisterschreck.photo.poses import matching
from geisterschreck.photo.poses.model import model_of
from geisterschreck.photo.poses.refining import Guesses

TOUCHING_MM = 2.0
CLOSE_FACING = 12
"""A lesser `facing_margin` says nothing."""

_SUNK_MM, _SAME_MM = 0.8, 0.5
_MUCH_MM, _ABSENT, _CLEAR = 70, 0.2, 0.5
# What is unusual must show more clearly. These are in millimetres of edge, the last two for each millimetre.
_LYING, _RAISED, _TILTED, _UNSUPPORTED, _STRETCHED = 4, 6, 12, 50, 40
_MISSED_TAP, _OVERLAP = 12, 25


@dataclass(frozen=True)
class Hypothesis:
    piece: Piece
    guess: Guesses
    stretch: Array
    """How many times the edition's width, depth and height the piece's shape has."""
    tallies: Array
    """A row for each plate."""
    equations: Array
    glass_score: float
    facing_margin: float
    """By how much a mirror fits better than when it is turned round."""
    tap_miss_mm: float
    overlap_mm: float
    is_supported: bool

    @cached_property
    def tally(self) -> Array:
        return np.asarray(self.tallies.sum(axis=0))

    @property
    def support(self) -> float:
        return float(support_of(self.tally))

    @property
    def is_stretched(self) -> bool:
        return bool((self.stretch != 1).any())

    @property
    def is_plausible(self) -> bool:
        return self.is_supported and self.overlap_mm < TOUCHING_MM and self.tap_miss_mm < 1

    @property
    def absent_from(self) -> list[int]:
        """The plates that should show much of it and do not, although another plate has it clearly."""
        expected, shown = self.tallies[:, matching.OUTLINE_MM], self.tallies[:, matching.FOUND_OUTLINE_MM]
        is_absent = (expected > _MUCH_MM) & (shown < _ABSENT * expected)
        return np.flatnonzero(is_absent & (shown > _CLEAR * np.maximum(expected, _MUCH_MM)).any()).tolist()

    @cached_property
    def score(self) -> float:
        oddness = _TILTED * (not self.guess.is_square[0]) + _RAISED * (self.guess.levels[0] != 0)
        oddness += _LYING * (self.piece.pose.slant > 45) + _UNSUPPORTED * (not self.is_supported)
        oddness += _TILTED * (self.piece.is_ghost and 12 < self.piece.pose.slant < 80)  # nobody leans a ghost
        oddness += self.is_stretched * (_STRETCHED + 0.06 * self.tally[matching.OUTLINE_MM])
        faults = _MISSED_TAP * min(self.tap_miss_mm, 12) + _OVERLAP * min(max(self.overlap_mm - _SUNK_MM, 0), 6)
        return float(self.tally[matching.SCORE] + self.glass_score - oddness - faults)


def support_of(tallies: Array) -> Array:
    """Give for each tally the share of the outline that shows, of all that should."""
    return np.asarray(tallies[..., matching.FOUND_OUTLINE_MM] / (tallies[..., matching.OUTLINE_MM] + 5))


def best_first(hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    """Leave out each that is the same as a better one."""
    kept: list[Hypothesis] = []
    for each in sorted(hypotheses, key=lambda each: -each.score):
        model = model_of(each.piece.shape)
        if not any(model.distance(each.piece.pose, better.piece.pose) < _SAME_MM for better in kept):
            kept.append(each)
    return kept
