"""Whether any eye in the keyhole sees a ghost. Geometry says where to look, and the mask decides."""

import math
from collections import deque
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from geisterschreck.hall import Door, Piece
from geisterschreck.hall.pixel_grid import PixelGrid
from geisterschreck.sight.aiming import grid_around, ring_of, shifted_eye, shifted_eyes
from geisterschreck.sight.estimates import POINTS
from geisterschreck.sight.from_one_eye import OneEye
from geisterschreck.sight.measuring import glimpse_in
from geisterschreck.sight.verdict import MIDDLE, MIRROR, Shift, Sighting, Way

if TYPE_CHECKING:
    from geisterschreck.sight.geometry.line_search import EyeBox, LineSearch, OpenLine

ProofResult = Literal["hidden", "seen", "undecided"]

LEAST_OPENING_MM = 0.05
"""A proof rules out every opening of at least this width."""

BUDGET = 400_000
"""How many beams a search may judge, for each way."""

_MOST_REFUSALS = 12  # lines that are open by geometry, and that the mask does not confirm
_CLOSE_PIXEL_MM, _CLOSE_PIXELS = 0.01, 41
_MOST_BOXES = 150
_VIEWS = 3


class Witness(NamedTuple):
    """An eye that sees the ghost, in millimetres right of the keyhole's middle and above it."""

    eye: Shift
    via: Way

    @classmethod
    def of(cls, view: Sighting) -> "Witness":
        return cls(view.eye, max(view.glimpses, key=lambda glimpse: glimpse.area_mm2).way)


class WholeKeyhole:
    """The question about one ghost and one door. Each answer is worked out when it is first asked for."""

    def __init__(self, sight: OneEye, door: Door, ghost: Piece) -> None:
        self._sight, self._door, self._ghost = sight, door, ghost
        self._radius = sight.hall.board.eye_shift
        self._views: dict[Shift, Sighting] = {}
        self._close_up: tuple[Way, PixelGrid] | None = None

    @property
    def outcome(self) -> ProofResult:
        return self._decided[0]

    @cached_property
    def best_view(self) -> Sighting | None:
        """What a witness sees: the middle if it sees anything, and otherwise an eye that sees about the most."""
        if (found := self._decided[1]) is None:
            return None
        if (centred := self._measure(MIDDLE)).seen:
            return centred
        if not self._sight.rules.least_area_mm2 and (hairline := self._open_line_from((0, 0, 0, 0))[1]):
            return self._measure_sliver(hairline)
        views = [self._measure(shift) for shift in (*self._promising_eyes()[:_VIEWS], found)]
        best = max(views, key=lambda view: (view.seen, round(view.area_mm2, 1)))
        return best if best.seen else self._measure_sliver(found)

    @property
    def witness(self) -> Witness | None:
        return None if self.best_view is None else Witness.of(self.best_view)

    @property
    def sighting(self) -> Sighting:
        """The verdict under the house rule `eye = "any"`."""
        return self.best_view or replace(self._measure(MIDDLE), undecided=self.outcome == "undecided")

    @cached_property
    def _decided(self) -> tuple[ProofResult, Shift | None]:
        if self._sight.sees(self._door.eye, self._ghost):
            return "seen", MIDDLE
        outcome, shift = self._open_line_from(self._search.whole_keyhole)
        if outcome == "hidden" or not self._sight.rules.least_area_mm2:
            return outcome, shift
        return self._enough_area()

    @cached_property
    def _search(self) -> "LineSearch":
        return self._sight.sightlines.search(self._door, self._ghost)

    def _open_line_from(self, eyes: "EyeBox") -> tuple[ProofResult, Shift | None]:
        outcome: ProofResult = "hidden"
        for line in islice(self._search.open_lines(eyes, BUDGET), _MOST_REFUSALS):
            if line is not None and self._mask_confirms(line):
                return "seen", line.eye
            outcome = "undecided"
        return outcome, None

    def _mask_confirms(self, line: "OpenLine") -> bool:
        glass, eye = self._sight.glass if line.way == MIRROR else None, shifted_eye(self._door, *line.eye)
        grid = grid_around(glass, eye, np.array(line.end), _CLOSE_PIXEL_MM, _CLOSE_PIXELS)
        if not self._sight.masks.by(line.way, self._ghost, grid).any():
            return False
        self._close_up = line.way, grid
        return True

    def _enough_area(self) -> tuple[ProofResult, Shift | None]:
        """Find an eye that sees the least area, or divide the keyhole until no part of it could."""
        least = self._sight.rules.least_area_mm2
        for shift in self._promising_eyes()[:_VIEWS]:
            if self._measure(shift).seen:
                return "seen", shift
        waiting = deque([self._search.whole_keyhole])
        for _ in range(_MOST_BOXES):
            left, right, bottom, top = waiting.popleft()
            across, up = (left + right) / 2, (bottom + top) / 2
            inward = min(self._radius / (math.hypot(across, up) or 1), 1)
            if self._measure(shift := (across * inward, up * inward)).seen:
                return "seen", shift
            quarters = [(*x, *y) for x in ((left, across), (across, right)) for y in ((bottom, up), (up, top))]
            waiting += [box for box in quarters if self._search.could_see(box, least)]
            if not waiting:
                return "hidden", None
        return "undecided", None

    def _promising_eyes(self) -> list[Shift]:
        """Rank the eyes from which an estimate sees anything. Of equals, the nearer to the middle comes first."""
        shifts = [*ring_of(self._radius / 3, 8), *ring_of(self._radius * 2 / 3, 16), *ring_of(self._radius, 32)]
        shares = self._sight.sightlines.shares_seen(shifted_eyes(self._door, shifts), self._ghost, POINTS)
        return [shifts[row] for row in np.argsort(-shares, kind="stable").tolist() if shares[row] > 0]

    def _measure_sliver(self, shift: Shift) -> Sighting:
        """Measure what falls between the usual pixels, from the eye that the mask confirmed last."""
        eye = shifted_eye(self._door, *shift)
        glimpses = self._sight.fine_glimpses(eye, self._ghost)
        if not glimpses and self._close_up:
            way, grid = self._close_up
            glimpses = tuple(filter(None, [glimpse_in(self._sight.masks, way, eye, self._ghost, [grid])]))
        return replace(self._measure(shift), seen=True, glimpses=glimpses)

    def _measure(self, shift: Shift) -> Sighting:
        if shift not in self._views:
            self._views[shift] = replace(self._sight.measure(shifted_eye(self._door, *shift), self._ghost), eye=shift)
        return self._views[shift]
