"""How much of a ghost each door would see, for thousands of spots at once."""

from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Flags
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.progress import Progress, no_progress
from geisterschreck.sight.estimates import EDGE, POINTS
from geisterschreck.sight.estimates.cells import CELLS
from geisterschreck.sight.estimates.outline import outlines_of
from geisterschreck.sight.estimates.rays import Counting, Question, add_up_shown, mark_cells, ray_scratch
from geisterschreck.sight.geometry.cover import NO_BODY, Cover

_SPOTS_AT_ONCE = 512
_EVERYTHING = 1e9


class Estimator(NamedTuple):
    """`eyes` has, for each door, a row for each position of the eye. The one that sees most counts."""

    cover: Cover
    pane: Array

    def hidden(self, spots: Spots, eyes: Array, points: int, least_area: float, progress: Progress) -> Flags:
        """Give a row for each spot, and a column for each door."""
        chosen = range(EDGE, POINTS) if least_area else range(points)
        return self._shown(spots, eyes, chosen, least_area, NO_BODY, progress) <= least_area

    def shares(self, spots: Spots, eyes: Array, points: int, skipped: int = NO_BODY) -> Array:
        """Give for each spot and door the share of so many points that show."""
        return np.minimum(self._shown(spots, eyes, range(points), _EVERYTHING, skipped, no_progress) / points, 1)

    def _shown(
        self, spots: Spots, eyes: Array, chosen: range, enough: float, skipped: int, progress: Progress
    ) -> Array:
        """Give an area if the chosen points are those that fill the outline, and otherwise their number."""
        outlines, needed = outlines_of(spots.ghost.shape), np.zeros(CELLS, dtype=bool)
        frames = np.hstack([spots.rotations.transpose(0, 2, 1).reshape(-1, 9), spots.centres])
        question = Question(np.ascontiguousarray(frames), spots.ghost.shape.radius, skipped, eyes, self.pane)
        mark_cells(question, needed)
        outlines.work_out(needed)

        weights = outlines.areas / len(chosen) if chosen.start == EDGE else np.ones(CELLS)
        counting = Counting(outlines.points, chosen.start, chosen.stop, weights, float(enough))
        shown, scratch = np.empty((len(spots), len(eyes))), ray_scratch(len(chosen))
        for first in range(0, len(spots), _SPOTS_AT_ONCE):
            rows = slice(first, first + _SPOTS_AT_ONCE)
            add_up_shown(self.cover, question._replace(spots=question.spots[rows]), counting, scratch, shown[rows])
            progress(min(rows.stop / len(spots), 1))
        return shown
