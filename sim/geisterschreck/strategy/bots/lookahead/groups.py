"""All the ways in which a team's small ghosts, or its bigger ones, can stand; and how steps and looks change that."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array
from geisterschreck.rules.scoring import POINTS_IN_THE_HALL, POINTS_OUT
from geisterschreck.strategy.bots.lookahead.teams import BASE, BIG_ONES, SMALL_ONES, Codes, Stages

Table = NDArray[np.float32]

_CROWDING = 0.25  # each further ghost finds a spot that is so much more risky
TIE_BREAK = 0.3
"""What a ghost that is out counts beyond its points, since more ghosts out win a tie."""
_FIRST_COVER = 2  # the stage at which a ghost that enters can count on cover


class GroupMove(NamedTuple):
    cost: int
    before: Codes
    after: Codes


class Group:
    """All ways in which some ghosts can stand. Those of one size are alike, so their stages are kept sorted."""

    def __init__(self, sizes: tuple[str, ...], scale: Stages) -> None:
        self._sizes, self._out = sizes, scale.out
        every = [team[::-1] for team in product(range(BASE), repeat=len(sizes))]
        self.teams = sorted({self._sorted(team) for team in every})
        self._row_of = {team: row for row, team in enumerate(self.teams)}
        self.rows = np.array([self._row_of[self._sorted(team)] for team in every])
        """The row for each code."""

    def _sorted(self, team: tuple[int, ...]) -> tuple[int, ...]:
        pairs = sorted(zip(map(self._sizes.index, self._sizes), team, strict=True))
        return tuple(min(stage, self._out) for _, stage in pairs)

    def final_points(self) -> Array:
        def points(size: str, stage: int) -> float:
            return POINTS_OUT[size] + TIE_BREAK if stage == self._out else POINTS_IN_THE_HALL[size] * (stage > 0)

        return np.array([sum(map(points, self._sizes, team)) for team in self.teams])

    @lru_cache(maxsize=64)  # noqa: B019 (the groups are kept anyway)
    def catches(self, risks: tuple[float, ...], *, merging: bool) -> Table:
        """Give the chance of getting from each row to each other by a look. `risks` has one for each ghost."""
        chances = np.zeros((len(self.teams),) * 2, dtype=np.float32)
        for row, team in enumerate(self.teams):
            crowd = 1 + _CROWDING * max(sum(0 < stage < self._out for stage in team) - 1, 0)
            fates = []
            for size, stage, risk in zip(self._sizes, team, risks, strict=True):
                caught, stays = int(merging and size != "small"), (1 - risk) ** crowd
                fates.append([(stage, stays), (caught, 1 - stays)] if 0 < stage < self._out else [(stage, 1.0)])
            for fate in product(*fates):
                stages, odds = zip(*fate, strict=True)
                chances[row, self._row_of[self._sorted(stages)]] += prod(odds)
        return chances

    @lru_cache(maxsize=16)  # noqa: B019
    def phases(self, *, merging: bool) -> tuple[list[GroupMove], ...]:
        """Give a round's moves: ghosts walk on, then merge, and only then enter, as those may not leave at once."""
        phases: list[dict[tuple[int, ...], list[tuple[int, int]]]] = [{}, {}, {}]
        for row, team in enumerate(self.teams):
            for phase, digit, cost, changes in self._moves(team, merging):
                after = self._sorted(tuple(changes.get(each, stage) for each, stage in enumerate(team)))
                phases[phase].setdefault((cost, digit), []).append((row, self._row_of[after]))
        return tuple([GroupMove(cost, *np.array(rows).T) for (cost, _), rows in phase.items()] for phase in phases)

    def _moves(self, team: tuple[int, ...], merging: bool) -> Iterator[tuple[int, int, int, dict[int, int]]]:
        """There are always taken to be small ghosts to merge with."""
        for digit, (size, stage) in enumerate(zip(self._sizes, team, strict=True)):
            if 0 < stage < self._out:
                yield 0, digit, 1, {digit: stage + 1}
                if merging and size == "medium" and not team[-1]:
                    yield 1, digit, stage, {digit: 0, len(team) - 1: stage}
            elif not stage and not (merging and size == "large") and self._sizes.index(size) == digit:
                walkers = 2 if merging and size == "medium" else 1
                yield from (
                    (2, digit, walkers * goal, {digit: goal})
                    for goal in range(min(_FIRST_COVER, self._out - 1), self._out)
                )


@lru_cache(maxsize=4)
def groups_of(scale: Stages) -> tuple[Group, Group]:
    return Group(SMALL_ONES, scale), Group(BIG_ONES, scale)
