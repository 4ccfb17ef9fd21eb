"""What each ghost could do with a player's steps, and the best way to share them out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Board, Piece
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.rules.actions import OUT
from geisterschreck.rules.scoring import POINTS_OUT
from geisterschreck.rules.state import State
from geisterschreck.sight.estimates import FINE
from geisterschreck.strategy.bots.planning.coarse_map import CoarseMap, coarse_map, furniture_of, visibility_of
from geisterschreck.strategy.bots.planning.expected_points import ExpectedPoints
from geisterschreck.strategy.bots.planning.forecast import Forecast, SideBelief

_TRUST = 0.97  # the coarse map is rough, and errs toward hidden
_RELUCTANCE = 0.005  # points a step: of equal plans, the shortest


class GhostPlan(NamedTuple):
    value: float
    steps: int
    ghost: str
    to: str | None = None
    """It is None if the ghost stays."""
    merge: str | None = None
    is_for_a_merge: bool = False
    """The ghost enters only to be merged with the next one."""


class StepPlan(NamedTuple):
    value: float
    ghost_plans: tuple[GhostPlan, ...]


class PlannedSpot(NamedTuple):
    ghost: str
    spot: Spots
    survival: Array
    """The chance of not being caught, for each side."""
    stake: float


class StepPlanner:
    def __init__(self, state: State, colour: str, belief: SideBelief, *, merges: bool = False) -> None:
        self.state, self.colour, self.belief = state, colour, belief
        self.forecast, self.points = Forecast.of(state), ExpectedPoints.of(state, colour)
        self.furniture, self._merges = furniture_of(state.hall), merges and state.options.merge
        board = state.hall.board
        self._fields = list(board.cells)
        self._depths = [board.depth(field, state.home(colour)) for field in self._fields]
        self._values: dict[str, dict[str, float]] = {}

    def map_for(self, size: str) -> CoarseMap:
        return coarse_map(self.furniture, size, self.forecast)

    def chances(self, size: str, others: tuple[Piece, ...]) -> Array:
        """Give the chance of staying hidden on each spot of the coarse map, and -1 where one of these ghosts stands."""
        rough_map = self.map_for(size)
        return np.where(rough_map.clear_of(others), _TRUST * self.belief.chance(rough_map.survival), -1)

    def rows_on(self, field: str, size: str, others: tuple[Piece, ...]) -> list[int]:
        """The coarse map's spots on a field that these ghosts leave free, the best first."""
        chances = self.chances(size, others)
        rows = np.flatnonzero((self.map_for(size).fields == self.state.hall.board.index_of(field)) & (chances >= 0))
        return [int(row) for row in rows[np.argsort(-chances[rows], kind="stable")]]

    def value_on(self, field: str, size: str) -> float:
        """Give the points to expect of a ghost on that field's best spot, or minus infinity if it has none."""
        if size not in self._values:
            best = np.full(len(self._fields), -1.0)
            np.maximum.at(best, self.map_for(size).fields, self.chances(size, self.state.hall.ghosts))
            self._values[size] = {
                name: self.points.at_risk(size, fields_in, chance) if chance >= 0 else -np.inf
                for name, fields_in, chance in zip(self._fields, self._depths, best.tolist(), strict=True)
            }
        return self._values[size][field]

    def value_as_it_is(self, name: str) -> float:
        state, size = self.state, self.size_of(name)
        if (field := state.field_of(name)) is None:
            return POINTS_OUT[size] if name in state.out else self.points.in_the_supply(size)
        visibility = visibility_of(self.furniture, self.forecast.rules)
        survival = self.forecast.survival(self.furniture, visibility, Spots.of(state.hall[name]), FINE)
        return self.points.at_risk(size, self.depth_of(field), float(self.belief.chance(survival)[0]))

    def size_of(self, name: str) -> str:
        return self.state.ghost(name).size or ""

    def depth_of(self, field: str) -> int:
        return self.state.hall.board.depth(field, self.state.home(self.colour))

    def best_plan(self, steps: int) -> StepPlan:
        """A knapsack: one plan for each ghost."""
        plans = {0: StepPlan(0, ())}
        for name in self.state.ghosts_of(self.colour):
            ghost_plans: dict[int, GhostPlan] = {}
            for ghost_plan in self._ghost_plans(name, steps):
                if ghost_plan.steps not in ghost_plans or ghost_plan.value > ghost_plans[ghost_plan.steps].value:
                    ghost_plans[ghost_plan.steps] = ghost_plan
            longer: dict[int, StepPlan] = {}
            for spent, plan in plans.items():
                for ghost_plan in ghost_plans.values():
                    value, total = (
                        plan.value + ghost_plan.value - _RELUCTANCE * ghost_plan.steps,
                        spent + ghost_plan.steps,
                    )
                    if total <= steps and (total not in longer or value > longer[total].value):
                        longer[total] = StepPlan(value, (*plan.ghost_plans, ghost_plan))
            plans = longer
        return max(plans.values(), key=lambda plan: plan.value)

    def planned_spots(self, plan: StepPlan) -> Iterator[PlannedSpot]:
        """Give the spots of the ghosts that the plan sets down."""
        for ghost_plan in plan.ghost_plans:
            if ghost_plan.to is not None and ghost_plan.to != OUT and ghost_plan.merge is None:
                size = self.size_of(ghost_plan.ghost)
                rough_map, stake = self.map_for(size), self.points.stake(size, self.depth_of(ghost_plan.to))
                for row in self.rows_on(ghost_plan.to, size, self.state.hall.ghosts)[:1]:
                    yield PlannedSpot(ghost_plan.ghost, rough_map.spots[row : row + 1], rough_map.survival[row], stake)

    def _ghost_plans(self, name: str, steps: int) -> Iterator[GhostPlan]:
        state, board, size, start = self.state, self.state.hall.board, self.size_of(name), self.state.field_of(name)
        yield GhostPlan(self.value_as_it_is(name), 0, name)
        if name in state.pinned or name in state.out:
            return
        if start is not None and name not in state.entered:
            yield GhostPlan(POINTS_OUT[size], self.points.crossing - self.depth_of(start), name, OUT)
        if start is not None or size == "small" or not state.options.merge:
            costs = self._depths if start is None else _steps_from(board, start)
            for field, cost in zip(self._fields, costs, strict=True):
                if cost <= steps:
                    yield GhostPlan(self.value_on(field, size), cost, name, field)
        if self._merges:
            yield from self._mergers(name, size, start)

    def _mergers(self, name: str, size: str, start: str | None) -> Iterator[GhostPlan]:
        state, board, smalls = self.state, self.state.hall.board, self.state.supply(self.colour, "small")
        if start is None:
            depths = zip(self._fields, self._depths, strict=True)
            for field, depth in depths if size == "medium" and len(smalls) > 1 else ():
                yield GhostPlan(self.value_on(field, size), 2 * depth, smalls[0], field, is_for_a_merge=True)
            return
        if (bigger := state.next_size_of(name)) is None:
            return
        supply, grown = self.points.in_the_supply, self.size_of(bigger)
        others = tuple(ghost for ghost in state.hall.ghosts if ghost.name != name)  # it makes way for the bigger one
        if not (rows := self.rows_on(start, grown, others)):
            return
        chance = float(self.chances(grown, others)[rows[0]])
        value = supply(size) + self.points.at_risk(grown, self.depth_of(start), chance) - supply(grown)
        for small in smalls[:1]:
            yield GhostPlan(value, self.depth_of(start), small, start, name)
        for small in state.in_hall(self.colour, "small"):
            if small != name and small not in state.pinned:
                loss = self.value_as_it_is(small) - supply("small")
                cost = _steps_from(board, start)[board.index_of(state.field_of(small) or start)]
                yield GhostPlan(value - loss, cost, small, start, name)


def _steps_from(board: Board, start: str) -> list[int]:
    """Count the steps to each field. To another spot on its own field, a ghost goes there and back."""
    column, row = board.cell(start)
    return [abs(column - to_column) + abs(row - to_row) or 2 for to_column, to_row in board.cells.values()]
