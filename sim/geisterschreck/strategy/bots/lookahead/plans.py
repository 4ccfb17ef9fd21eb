"""The best ways to share out a player's steps: a beam search over their ghosts' errands."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Flags, Piece
from geisterschreck.rules.actions import Walk
from geisterschreck.rules.state import State
from geisterschreck.strategy.bots.lookahead.contest import Contest, Points
from geisterschreck.strategy.bots.lookahead.cover import cylinders_of, overlaps
from geisterschreck.strategy.bots.lookahead.errands import Choices, Errand, Errands, Rows
from geisterschreck.strategy.bots.lookahead.prospects import Prospects
from geisterschreck.strategy.bots.lookahead.teams import Codes, stages_in

_RELUCTANCE, _EAGERNESS = 0.002, 0.004  # points a step, and a stage: of equal plans, the most direct and the furthest
_LEAST_FOCUS, _MOST_FOCUS = 0.3, 0.9


class Detail(NamedTuple):
    grid: float
    """How far apart the spots are, in mm."""
    width: int
    """How many plans are kept for each number of steps and each side that they hide from best."""


QUICK, THOROUGH = Detail(5, 1), Detail(2.5, 12)


@dataclass(frozen=True, eq=False)
class Plan:
    choices: Choices
    errands: tuple[Errand, ...]
    points: Array
    """What the player may expect to score, for each picker and side."""
    lead: float

    @property
    def arrivals(self) -> list[Piece]:
        return [errand.arrival for errand in self.errands if errand.arrival is not None]

    @cached_property
    def ghosts(self) -> list[Piece]:
        """The team's ghosts in the hall, once the plan is carried out."""
        hall, walkers = self.choices.state.hall, {errand.ghost for errand in self.errands}
        return [hall[name] for name in self.choices.hidden if name not in walkers] + self.arrivals

    @cached_property
    def hidden(self) -> dict[str, Flags]:
        """Whether each of those survives the look, for each side and roll."""
        moved = {each.arrival.name: each.hidden for each in self.errands if each.arrival and each.hidden is not None}
        return {ghost.name: (self.choices.hidden | moved)[ghost.name] for ghost in self.ghosts}

    @property
    def best_side(self) -> int:
        return int(self.points.sum(axis=0).argmax())

    @property
    def walks(self) -> Iterator[Walk]:
        return (walk for errand in self.errands for walk in errand.walks(self.choices.state))


class _Beam(NamedTuple):
    """It has a row for each plan."""

    codes: Codes
    spent: Rows
    chosen: Flags
    points: Array
    leads: Array


class PlanSearch:
    def __init__(
        self,
        state: State,
        colour: str,
        detail: Detail,
        shelter: Mapping[str, float],
        others: Points,
        taken: Sequence[Piece] = (),
    ) -> None:
        """`others` are the points that the opponents' plans promise them, as far as those are foreseen."""
        self._colour, self._width, self._shelter, self._others = colour, detail.width, shelter, others
        self._contest = contest = Contest.of(state)
        self._prospects = [Prospects.of(state, colour, picker) for picker in contest.pickers]
        focus = _LEAST_FOCUS + (_MOST_FOCUS - _LEAST_FOCUS) * (colour in contest.pickers) / len(contest.pickers)
        self.choices = Choices(state, colour, detail.grid, focus, taken)

    def plans(self, steps: int) -> Iterator[Plan]:
        """Give plans of at most so many steps, the best first."""
        by_ghost = self.choices.by_ghost(steps)
        kinds = [errands for each in by_ghost for errands in each]
        beam = self._searched(by_ghost, kinds, steps)
        columns = [(errands, number) for errands in kinds for number in range(len(errands.steps))]
        merits = beam.leads - _RELUCTANCE * beam.spent + _EAGERNESS * stages_in(beam.codes).mean(axis=(1, 2))
        for row in np.argsort(-merits, kind="stable").tolist():
            errands = tuple(Errands.errand(*columns[column]) for column in np.flatnonzero(beam.chosen[row]))
            yield Plan(self.choices, errands, beam.points[row], float(beam.leads[row]))

    def side_chances(self, plan: Plan) -> Array:
        chances = self._contest.side_chances({**self._others, self._colour: plan.points})
        return np.asarray(chances.mean(axis=0))

    def _rated(self, codes: Codes, spent: Rows, chosen: Flags) -> _Beam:
        by_kind = {each: each.points(codes, self._shelter).mean(axis=-1) for each in set(self._prospects)}
        points = np.stack([by_kind[each] for each in self._prospects], axis=1) + self.choices.team.other_points
        return _Beam(
            codes, spent, chosen, points, self._contest.lead({**self._others, self._colour: points}, self._colour)
        )

    def _searched(self, by_ghost: Sequence[Sequence[Errands]], kinds: Sequence[Errands], steps: int) -> _Beam:
        clashes, must_have_left, moves = self._conflicts(kinds)
        staying = self.choices.team.after_the_look(self.choices.hidden, self.choices.forecast.shape)
        beam = self._rated(staying[None], np.zeros(1, np.intp), np.zeros((1, len(clashes)), bool))
        first = 0
        for own in by_ghost:
            costs, changes = (
                np.concatenate([each.steps for each in own]),
                np.concatenate([each.changes for each in own]),
            )
            columns = slice(first, first + len(costs))
            is_barred = (beam.chosen @ clashes[:, columns]) | (~(beam.chosen @ moves) @ must_have_left[columns].T)
            rows, picks = np.nonzero(~is_barred & (beam.spent[:, None] + costs <= steps))
            chosen = beam.chosen[rows]
            chosen[np.arange(len(rows)), first + picks] = True
            longer = self._rated(beam.codes[rows] + changes[picks], beam.spent[rows] + costs[picks], chosen)
            beam, first = self._narrowed(_Beam._make(map(np.concatenate, zip(beam, longer, strict=True)))), columns.stop
        return beam

    def _narrowed(self, beam: _Beam) -> _Beam:
        groups = beam.spent * beam.points.shape[-1] + beam.points.sum(axis=1).argmax(axis=1)
        order = np.lexsort((-beam.leads, groups))
        kept = order[np.arange(len(order)) - np.searchsorted(groups[order], groups[order]) < self._width]
        return _Beam._make(each[kept] for each in beam)

    def _conflicts(self, kinds: Sequence[Errands]) -> tuple[Flags, Flags, Flags]:
        """Say which errands rule each other out, which own ghosts stand in the way of each, and which it moves."""
        standing, counts = [*self.choices.hidden], [len(each.steps) for each in kinds]
        cylinders = np.vstack([np.empty((0, 5)), *(each.cylinders for each in kinds)])
        walkers = np.repeat(np.array([each.ghost for each in kinds], dtype=str), counts)
        arrivals = np.repeat(
            np.array([each.arriving.name if each.arriving else each.ghost for each in kinds], str), counts
        )
        moves = walkers[:, None] == np.array(standing, dtype=str)
        in_the_way = overlaps(cylinders, cylinders_of([self.choices.state.hall[name] for name in standing])) & ~moves
        return overlaps(cylinders, cylinders) | (arrivals == arrivals[:, None]), in_the_way, moves
