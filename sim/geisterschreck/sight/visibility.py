"""Who is seen in one hall. Every question about sight is asked here."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from geisterschreck.hall import Array, Door, Flags, Piece
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.progress import Progress, no_progress
from geisterschreck.sight.aiming import ring_of, shifted_eyes
from geisterschreck.sight.estimates import FINE
from geisterschreck.sight.from_one_eye import OneEye
from geisterschreck.sight.proof import WholeKeyhole
from geisterschreck.sight.verdict import MIDDLE, Sighting

_RIM_EYES = 8


class Visibility(OneEye):
    """A question about a door goes by the house rule `eye`. An estimate casts a few rays, and can be wrong.

    Each part of the work is prepared when it is first needed, so keep one for many questions.
    """

    def prove(self, door: Door, ghost: Piece) -> WholeKeyhole:
        """Decide for every eye in the keyhole, whatever the house rule."""
        return WholeKeyhole(self, door, ghost)

    def judge(self, door: Door, ghost: Piece) -> Sighting:
        return self.measure(door.eye, ghost) if self.rules.eye == "middle" else self.prove(door, ghost).sighting

    def doors_seeing(self, ghost: Piece, doors: Sequence[Door] | None = None) -> Flags:
        """Give the verdict of `judge` for each door, by default for all of the board's."""
        return self.outcomes(ghost, doors)[0]

    def outcomes(self, ghost: Piece, doors: Sequence[Door] | None = None) -> tuple[Flags, Flags]:
        """Say for each door whether it sees the ghost, and whether that is undecided."""
        doors = self.hall.board.doors if doors is None else doors
        seen = self.eyes_seeing(np.array([door.eye for door in doors], dtype=float).reshape(-1, 3), ghost)
        undecided = np.zeros_like(seen)
        for row in np.flatnonzero(~seen).tolist() if self.rules.eye == "any" else ():
            outcome = self.prove(doors[row], ghost).outcome
            seen[row], undecided[row] = outcome == "seen", outcome == "undecided"
        return seen, undecided

    def estimate_hidden(
        self, spots: Spots, doors: Sequence[Door], points: int = FINE, progress: Progress = no_progress
    ) -> Flags:
        """Give a row for each spot of a ghost that is not in the hall, and a column for each door."""
        return self.sightlines.estimator.hidden(
            spots, self._eyes_of(doors), points, self.rules.least_area_mm2, progress
        )

    def estimate_shown(self, spots: Spots, doors: Sequence[Door], points: int) -> Array:
        """Give for each spot and door the share of so many of the ghost's points that show."""
        return self.sightlines.estimator.shares(spots, self._eyes_of(doors), points)

    def with_piece(self, piece: Piece) -> "Visibility":
        """Give the hall with this piece added or moved. What was prepared for each shape is used again."""
        return Visibility(self.hall.with_pieces(piece), self.rules, self.engine)

    def _eyes_of(self, doors: Sequence[Door]) -> Array:
        if self.rules.eye == "middle":
            return np.array([door.eye for door in doors], dtype=float).reshape(-1, 1, 3)
        return np.array([_rim_eyes(door, self.hall.board.eye_shift) for door in doors]).reshape(-1, 1 + _RIM_EYES, 3)


@lru_cache(maxsize=256)
def _rim_eyes(door: Door, radius: float) -> Array:
    return shifted_eyes(door, [MIDDLE, *ring_of(radius, _RIM_EYES)])
