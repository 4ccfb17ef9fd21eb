"""The search itself: try single pieces, build the best of these out to whole layouts, and improve ever fewer."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from random import Random

import numpy as np

from geisterschreck.physics.contact import displacement
from geisterschreck.progress import Progress, no_progress
from geisterschreck.sight.estimates import ROUGH
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.search.changes import Changes
from geisterschreck.strategy.search.goal import Goal
from geisterschreck.strategy.search.layout import Layout, Site
from geisterschreck.strategy.search.planned_piece import PlannedPiece
from geisterschreck.strategy.search.rating import Rated, Rater

_SINGLES_SHARE = 0.4  # of one piece's part of the budget
_BUILDING_SHARE = 0.25
_ROUNDS = (6, 3, 2, 1)  # how many layouts are improved in each
_WIDEST_MM, _NARROWEST_MM = 6, 0.8
_SETBACK = 0.01  # of merit: about so much may be given up at first, to get out of a dead end
_LEAPS = 0.4  # the share of the first changes that put a piece somewhere else
_DRAWS_PER_TRY = 30  # a change without room is not counted, but a full hall must not hold the search for ever
_ALIKE_MM = 25


class Exploration:
    """It rates `budget` layouts that have room. If `enough` is given, it stops at so many different flawless ones."""

    def __init__(
        self, site: Site, goal: Goal, kinds: Sequence[str], budget: int, random: Random, enough: int = 0
    ) -> None:
        self._enough, self._flawless = enough, list[Layout]()
        self._site, self._goal, self._budget, self._random = site, goal, budget, random
        self._changes = Changes(site, goal, kinds, max(budget // 3, 60), random)
        self._rater, self._whole = Rater(goal, site.rest), list[Rated]()
        self._progress: Progress = no_progress
        self.tried = 0

    def run(self, progress: Progress = no_progress) -> list[Layout]:
        """Give the layouts that have every piece, the most promising first."""
        self._progress, names = progress, list(self._site.pieces)
        singles = self._singles(math.ceil(_SINGLES_SHARE * self._budget / math.sqrt(len(names))))
        count = min(_ROUNDS[0], 1 + self._budget // (10 * len(names)))
        each_piece = max(int(_BUILDING_SHARE * self._budget / count / max(len(names) - 1, 1)), 1)
        by_layout = {id(rated.layout): rated for rated in singles}
        starts = (by_layout[id(layout)] for layout in distinct(rated.layout for rated in singles))
        climbers = list(islice(filter(None, (self._built_out(start, each_piece) for start in starts)), count))
        if len(names) > 1 and self.tried < self._budget and (layout := self._as_it_is()) is not None:
            climbers += filter(None, [self._tried(layout, -math.inf)])

        first = self.tried
        for number, size in enumerate(_ROUNDS):
            climbers = sorted(climbers, key=lambda rated: -rated.merit)[:size]
            end = first + (self._budget - first) * (number + 1) // len(_ROUNDS)
            for _ in range((end - self.tried) * _DRAWS_PER_TRY if climbers else 0):
                if self.tried >= end or self._has_enough:
                    break
                row, left = self._random.randrange(len(climbers)), (self._budget - self.tried) / (self._budget - first)
                climbers[row] = self._improved(climbers[row], left)
        return [rated.layout for rated in sorted(self._whole, key=lambda rated: (-rated.score, -rated.merit))]

    def _singles(self, count: int) -> list[Rated]:
        """One piece each, around the ghosts on spots that are mostly well hidden already. The best come first."""
        random, doors, spots = self._random, self._goal.next_doors.doors, self._changes.spots
        view = Visibility(self._site.rest, self._goal.rules)
        hidden = {field: view.estimate_hidden(each, doors, ROUGH).sum(axis=1) for field, each in spots.items()}
        odds = {field: np.exp((each - each.max()) / 3).tolist() for field, each in hidden.items()}
        starts = []
        for _ in range(min(count, 12) if spots else 1):
            rows = {field: random.choices(range(len(each)), each)[0] for field, each in odds.items()}
            starts.append(
                self._rater.rate({field: PlannedPiece(spots[field].piece(row)) for field, row in rows.items()})
            )
        staying = list(self._site.pieces) if count > len(self._site.pieces) else []

        def single() -> Layout | None:
            if staying:
                return self._changes.where_it_is(starts[0].layout, staying.pop())
            return self._changes.placed_anew(random.choice(starts), random.choice(list(self._site.pieces)))

        return self._best_of(count, single, _ROUNDS[0] * 4)

    def _as_it_is(self) -> Layout | None:
        """All pieces where they are now, which may be a fort already, and each ghost on its best free spot."""
        layout: Layout = {}
        for name in self._site.pieces:
            if (longer := self._changes.where_it_is(layout, name)) is None:
                return None
            layout = longer
        view = Visibility(self._site.rest.with_pieces(*(each.piece for each in layout.values())), self._goal.rules)
        for field, spots in self._changes.spots.items():
            rows = np.argsort(-view.estimate_hidden(spots, self._goal.next_doors.doors).sum(axis=1), kind="stable")
            options = [{**layout, field: PlannedPiece(spots.piece(row))} for row in rows]
            if (longer := next((each for each in options if self._site.has_room(each, [field])), None)) is None:
                return None
            layout = longer
        return layout

    def _built_out(self, rated: Rated, tries: int) -> Rated | None:
        """Add the missing pieces one by one, each on the best of so many places."""
        missing = [name for name in self._site.pieces if name not in rated.layout]
        for name in self._random.sample(missing, len(missing)):
            if not (found := self._best_of(tries, partial(self._changes.placed_anew, rated, name), 1)):
                return None
            rated = found[0]
        return rated

    def _improved(self, rated: Rated, left: float) -> Rated:
        """Try one change. `left` falls from 1 to 0, and the changes get smaller with it."""
        random, changes, luck = self._random, self._changes, self._random.random()
        name, mm = random.choice(list(self._site.pieces)), _NARROWEST_MM * (_WIDEST_MM / _NARROWEST_MM) ** left
        if luck < _LEAPS * left + 0.05:
            layout = changes.placed_anew(rated, name)
        elif changes.spots and luck > 0.85:
            layout = changes.ghost_moved(rated.layout, random.choice(list(changes.spots)), 2 + mm)
        else:
            layout = changes.nudged(rated.layout, name, mm * random.choice((0.4, 1)))
        if layout is None or not self._is_whole(layout):
            return rated
        to_beat = rated.merit - _SETBACK * left * random.expovariate(1)
        return self._tried(layout, to_beat) or rated

    def _best_of(self, count: int, draw: Callable[[], Layout | None], kept: int) -> list[Rated]:
        best: list[Rated] = []
        end = min(self.tried + count, self._budget)
        for _ in range((end - self.tried + 10) * _DRAWS_PER_TRY):
            if self.tried >= end or self._has_enough:
                break
            if (layout := draw()) is not None:
                rated = self._tried(layout, best[kept - 1].merit if len(best) >= kept else -math.inf)
                best = sorted([*best, rated], key=lambda each: -each.merit) if rated else best
        return best

    def _tried(self, layout: Layout, to_beat: float) -> Rated | None:
        """Give it rated, if it is good enough and can be built."""
        rated = self._rater.rate(layout, to_beat)
        self.tried += 1
        self._progress(self.tried / self._budget)
        if self._is_whole(layout):
            self._whole.append(rated)
        if rated.merit < to_beat or self._site.order(layout) is None:
            return None
        # A joint may yet fall, so it is no reason to stop.
        is_sure = self._is_whole(layout) and all(placed.kind in ("upright", "flat") for placed in layout.values())
        if self._enough and rated.is_flawless and is_sure and not any(are_alike(layout, o) for o in self._flawless):
            self._flawless.append(layout)
        return rated

    @property
    def _has_enough(self) -> bool:
        return 0 < self._enough <= len(self._flawless)

    def _is_whole(self, layout: Layout) -> bool:
        return all(name in layout for name in self._site.pieces)


def distinct(layouts: Iterable[Layout]) -> Iterator[Layout]:
    """Leave out those that are mere nudges of an earlier one."""
    given: list[Layout] = []
    for layout in layouts:
        if not any(are_alike(layout, other) for other in given):
            given.append(layout)
            yield layout


def are_alike(first: Layout, second: Layout) -> bool:
    return first.keys() == second.keys() and all(
        one.piece.is_ghost
        or (
            (one.lie, one.base) == (second[key].lie, second[key].base)
            and displacement(one.piece, one.piece.pose, second[key].piece.pose) < _ALIKE_MM
        )
        for key, one in first.items()
    )
