"""What each ghost could do with a player's steps, and the best way to share them out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Piece
from geisterschreck.rules.actions import OUT
from geisterschreck.rules.routes import depth
from geisterschreck.rules.state import POINTS_OUT, State
from geisterschreck.strategy.hiding.sightlines import FINE
from geisterschreck.strategy.hiding.spots import Spots
from geisterschreck.strategy.tactics.chart import Chart, chart_of, furniture_of, sightlines_of
from geisterschreck.strategy.tactics.forecast import Forecast, Stance
from geisterschreck.strategy.tactics.worth import Worth

_TRUST = 0.97  # the chart is rough, and errs toward hidden
_RELUCTANCE = 0.005  # points a step: of equal plans, the shortest


class Errand(NamedTuple):
    value: float
    steps: int
    ghost: str
    to: str | None = None
    """None to stay."""
    merge: str | None = None
    is_for_a_merge: bool = False
    """The ghost enters only to be merged with the next one."""


class Plan(NamedTuple):
    value: float
    errands: tuple[Errand, ...]


class Prospects:
    def __init__(self, state: State, colour: str, stance: Stance, *, merges: bool = False) -> None:
        self.state, self.colour, self.stance = state, colour, stance
        self.forecast, self.worth = Forecast.of(state), Worth.of(state, colour)
        self.furniture, self._merges = furniture_of(state.hall), merges and state.options.merge
        board = state.hall.board
        self._fields = list(board.cells)
        self._depths = [depth(board, field, state.home(colour)) for field in self._fields]
        self._values: dict[str, list[float]] = {}

    def chart(self, size: str) -> Chart:
        return chart_of(self.furniture, size, self.forecast)

    def chances(self, size: str, others: tuple[Piece, ...]) -> Array:
        """For each spot of the chart; -1 where one of these ghosts stands."""
        chart = self.chart(size)
        return np.where(chart.clear_of(others), _TRUST * self.stance.chance(chart.survival), -1)

    def rows_on(self, field: str, size: str, others: tuple[Piece, ...]) -> list[int]:
        """The chart's spots on a field that these ghosts leave free, the best first."""
        chances = self.chances(size, others)
        rows = np.flatnonzero((self.chart(size).fields == self.state.hall.board.index_of(field)) & (chances >= 0))
        return [int(row) for row in rows[np.argsort(-chances[rows], kind="stable")]]

    def value_on(self, field: str, size: str) -> float:
        """Of a ghost on that field's best spot; minus infinity if it has none."""
        if size not in self._values:
            best = np.full(len(self._fields), -1.0)
            np.maximum.at(best, self.chart(size).fields, self.chances(size, self.state.hall.ghosts))
            self._values[size] = [
                self.worth.at_risk(size, fields_in, chance) if chance >= 0 else -np.inf
                for fields_in, chance in zip(self._depths, best.tolist(), strict=True)
            ]
        return self._values[size][self.state.hall.board.index_of(field)]

    def value_as_it_is(self, name: str) -> float:
        state, size = self.state, self.size_of(name)
        if (field := state.field_of(name)) is None:
            return POINTS_OUT[size] if name in state.out else self.worth.in_the_supply(size)
        sightlines = sightlines_of(self.furniture, self.forecast.rules)
        survival = self.forecast.survival(self.furniture, sightlines, Spots.of(state.hall[name]), FINE)
        return self.worth.at_risk(size, self.depth_of(field), float(self.stance.chance(survival)[0]))

    def size_of(self, name: str) -> str:
        return self.state.ghost(name).size or ""

    def depth_of(self, field: str) -> int:
        return depth(self.state.hall.board, field, self.state.home(self.colour))

    def best_plan(self, steps: int) -> Plan:
        """A knapsack: one errand for each ghost."""
        plans = {0: Plan(0, ())}
        for name in self.state.ghosts_of(self.colour):
            errands: dict[int, Errand] = {}
            for errand in self._errands(name):
                if errand.steps <= steps and errand.value > errands.get(errand.steps, Errand(-np.inf, 0, "")).value:
                    errands[errand.steps] = errand
            longer: dict[int, Plan] = {}
            for spent, plan in plans.items():
                for errand in errands.values():
                    value, total = plan.value + errand.value - _RELUCTANCE * errand.steps, spent + errand.steps
                    if total <= steps and (total not in longer or value > longer[total].value):
                        longer[total] = Plan(value, (*plan.errands, errand))
            plans = longer
        return max(plans.values(), key=lambda plan: plan.value)

    def _errands(self, name: str) -> Iterator[Errand]:
        state, size, start = self.state, self.size_of(name), self.state.field_of(name)
        yield Errand(self.value_as_it_is(name), 0, name)
        if name in state.pinned or name in state.out:
            return
        if start is not None and name not in state.entered:
            yield Errand(POINTS_OUT[size], self.worth.crossing - self.depth_of(start), name, OUT)
        if start is not None or size == "small" or not state.options.merge:
            yield from (Errand(self.value_on(f, size), self._steps(start, f), name, f) for f in self._fields)
        if self._merges:
            yield from self._mergers(name, size, start)

    def _mergers(self, name: str, size: str, start: str | None) -> Iterator[Errand]:
        state, smalls = self.state, self.state.supply(self.colour, "small")
        if start is None:
            for field in self._fields if size == "medium" and len(smalls) > 1 else ():
                yield Errand(
                    self.value_on(field, size), 2 * self.depth_of(field), smalls[0], field, is_for_a_merge=True
                )
            return
        if (bigger := state.next_size_of(name)) is None:
            return
        supply, grown = self.worth.in_the_supply, self.size_of(bigger)
        value = supply(size) + self.value_on(start, grown) - supply(grown)
        for small in smalls[:1]:
            yield Errand(value, self.depth_of(start), small, start, name)
        for small in state.in_hall(self.colour, "small"):
            if small != name and small not in state.pinned:
                loss = self.value_as_it_is(small) - supply("small")
                yield Errand(value - loss, self._steps(state.field_of(small), start), small, start, name)

    def _steps(self, start: str | None, goal: str) -> int:
        """To another spot on its own field, a ghost goes there and back."""
        if start is None:
            return self.depth_of(goal)
        (column, row), (goal_column, goal_row) = map(self.state.hall.board.cell, (start, goal))
        return abs(column - goal_column) + abs(row - goal_row) or 2
