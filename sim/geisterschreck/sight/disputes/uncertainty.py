"""What the verdict would be if the pieces were measured a little differently."""

import math
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Door, Flags
from geisterschreck.sight.disputes.sampling import Samples
from geisterschreck.sight.visibility import Visibility

_Z_95 = 1.96
_TELLING_SAMPLES = 10
_AT_ONCE = 32  # each holds all of the ghost's triangles


class Chance(NamedTuple):
    share: float
    interval: tuple[float, float]
    """Wilson's, at 95%."""
    most_decisive: str | None
    """The piece whose error decides most; None if too few samples differ to tell."""


@dataclass(frozen=True)
class Uncertainty:
    from_the_middle: Chance
    by_any_eye: Chance


def sample_uncertainty(visibility: Visibility, door: Door, name: str, samples: Samples) -> Uncertainty:
    """Judge each sample by geometry alone, since a mask would load the hall anew each time."""
    from geisterschreck.compiling import workers  # a plain look does not load numba

    board, least_area, seen = visibility.hall.board, visibility.rules.least_area_mm2, list[tuple[bool, bool]]()
    figures = samples.eye_factors * (board.eye_outside, board.eye_height, board.eye_shift)
    searches = visibility.sightlines.warped_searches(name, samples.matrices, samples.centres)
    ready = (
        search_from(replace(door, eye=board.eye_at(door, outside, height)), shift)
        for search_from, (outside, height, shift) in zip(searches, figures.tolist(), strict=True)
    )
    while batch := [*islice(ready, _AT_ONCE)]:
        seen += workers().map(lambda search: search.glance(least_area), batch)
    return Uncertainty(*(_chance(column, samples) for column in np.array(seen).T))


def wilson(share: float, count: int) -> tuple[float, float]:
    pull = _Z_95**2 / count
    middle = (share + pull / 2) / (1 + pull)
    half = _Z_95 * math.sqrt(share * (1 - share) / count + pull / count / 4) / (1 + pull)
    return max(min(middle - half, share), 0), min(max(middle + half, share), 1)


def _chance(seen: Flags, samples: Samples) -> Chance:
    share, is_telling = float(seen.mean()), min(seen.sum(), (~seen).sum()) >= _TELLING_SAMPLES
    most_decisive = samples.groups[_most_decisive(samples.errors, seen)][0].name if is_telling else None
    return Chance(share, wilson(share, len(seen)), most_decisive if samples.errors.any() else None)


def _most_decisive(errors: Array, seen: Flags) -> int:
    """The group whose error best predicts the outcome. Squares catch a slit, which either way closes."""
    misfits = []
    for error in errors.transpose(1, 0, 2):
        terms = np.column_stack([error, error**2, np.ones(len(error))])
        fitted = terms @ np.linalg.lstsq(terms, seen.astype(float))[0]
        misfits.append(((fitted - seen) ** 2).sum())
    return int(np.argmin(misfits))
