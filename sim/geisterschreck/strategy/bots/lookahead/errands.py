"""What each ghost of a team could do in this round: leave, walk to a spot, or merge there."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array, Flags, Piece
from geisterschreck.hall.board import INWARD
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.rules.actions import OUT, Walk
from geisterschreck.rules.state import NEXT_SIZE, State
from geisterschreck.strategy.bots.lookahead.cover import CoverMap, cover_map, cover_of
from geisterschreck.strategy.bots.lookahead.teams import Codes, Stages, Team
from geisterschreck.strategy.bots.planning.coarse_map import furniture_of
from geisterschreck.strategy.bots.planning.forecast import Forecast
from geisterschreck.strategy.bots.planning.spot_choice import spot_for

Rows = NDArray[np.intp]

_RIVALS = 2  # a spot is left out if so many others of its stage are both nearer and better


class Errand(NamedTuple):
    """One ghost's walk, or the two that make a merge."""

    ghost: str
    to: str
    steps: int
    arrival: Piece | None = None
    """The ghost on its new spot; after a merge, the bigger one."""
    turn: float = 0
    hidden: Flags | None = None
    joined_by: str | None = None
    """The small ghost that walks there too, and merges with it."""

    def walks(self, state: State) -> Iterator[Walk]:
        if self.arrival is None:
            yield Walk(self.ghost, self.to)
            return
        spot, is_there = spot_for(state.hall, Spots.of(self.arrival), self.turn), state.field_of(self.ghost) == self.to
        if self.joined_by is not None:
            yield from [] if is_there else [Walk(self.ghost, self.to)]
            yield Walk(self.joined_by, self.to, spot, merge=self.ghost)
        else:
            next_door = state.hall.board.fields_near(self.to, state.home(self.arrival.colour))[1:2]
            yield Walk(self.ghost, self.to, spot, via=tuple(next_door * is_there))


class Errands(NamedTuple):
    """One ghost's errands of one kind, with a row for each spot."""

    ghost: str
    steps: Rows
    changes: Codes
    """What each adds to the team's code after the look, for each side and roll."""
    arriving: Piece | None = None
    cover: CoverMap | None = None
    """It is None for leaving the hall."""
    rows: Rows = np.zeros(1, dtype=np.intp)
    joined_by: str | None = None

    @property
    def cylinders(self) -> Array:
        return np.full((1, 5), np.nan) if self.cover is None else self.cover.cylinders[self.rows]

    def errand(self, number: int) -> Errand:
        steps, row, cover = int(self.steps[number]), int(self.rows[number]), self.cover
        if cover is None or self.arriving is None:
            return Errand(self.ghost, OUT, steps)
        arrival, turn = self.arriving.at(cover.spots.piece(row).pose), float(cover.turns[row])
        return Errand(self.ghost, cover.field_of(row), steps, arrival, turn, cover.hidden[row], self.joined_by)


class Choices:
    """A player's choices in one position."""

    def __init__(self, state: State, colour: str, grid: float, focus: float, taken: Sequence[Piece] = ()) -> None:
        """`taken` are ghosts on the spots that others are expected to get first. For `focus`, see `CoverMap.best`."""
        self.state, self.team, self.forecast = state, Team.of(state, colour), Forecast.of(state)
        self._colour, self._grid, self._focus, self._scale = colour, grid, focus, Stages.of(state.hall.board)
        self._furniture, board = furniture_of(state.hall), state.hall.board
        self._blocking = (*(ghost for ghost in state.hall.ghosts if ghost.name not in self.team.places), *taken)
        self._cells, inward = np.array([*board.cells.values()]), np.array(INWARD[state.home(colour)])
        self._depths = self._cells @ inward + (1 if inward.sum() > 0 else board.fields)
        self._stages = np.array([self._scale.at(depth) for depth in range(board.fields + 1)])[self._depths]
        self._best_spots = cache(self._shortlist)
        in_hall = (state.hall[name] for name in self.team.places if name in state.hall)
        self.hidden = {ghost.name: cover_of(self._furniture, ghost, self.forecast) for ghost in in_hall}
        """For those of the team that are in the hall, if they stay."""

    def by_ghost(self, steps: int) -> list[list[Errands]]:
        """Those in the hall come first, since they may free a spot; and big ones before small ones."""
        state = self.state
        names = sorted(self.team.places, key=lambda name: (name not in state.hall, -self.team.places[name]))
        free = (name for name in names if name not in state.out and name not in state.pinned)
        found = ([each for each in self._errands_of(name, steps) if len(each.steps)] for name in free)
        return [each for each in found if each]

    def _errands_of(self, name: str, steps: int) -> Iterator[Errands]:
        state, size, field = self.state, self.state.ghost(name).size, self.state.field_of(name)
        smalls = self._waiting("small") if state.options.merge else []
        if field is not None:
            away = np.abs(self._cells - state.hall.board.cell(field)).sum(axis=1)
            leaving = self._scale.crossing - int(self._depths[away.argmin()])
            if name not in state.entered and leaving <= steps:
                change = self._scale.out * self.team.places[name] - self._if_it_stays(name)
                yield Errands(name, np.array([leaving]), change[None])
            yield self._to_spots(name, name, np.where(away, away, 2), steps)
            if smalls and size in NEXT_SIZE and (bigger := self._waiting(NEXT_SIZE[size])):
                yield self._to_spots(name, bigger[0], away + self._depths, steps)._replace(joined_by=smalls[0])
        elif size == "small" or not state.options.merge:
            yield self._to_spots(name, name, self._depths, steps)
        elif size == "medium" and len(smalls) > 1:
            yield self._to_spots(smalls[1], name, 2 * self._depths, steps)._replace(joined_by=smalls[0])

    def _waiting(self, size: str) -> list[str]:
        return [name for name in self.state.supply(self._colour, size) if name in self.team.places]

    def _if_it_stays(self, name: str) -> Codes:
        hidden = self.hidden.get(name, np.ones(self.forecast.shape, dtype=bool))
        return self.team.digit(name, self.team.stages[name], hidden)

    def _shortlist(self, size: str) -> tuple[CoverMap, Rows, Array]:
        cover = cover_map(self._furniture, size, self.forecast, self._grid)
        return cover, *cover.best(self._focus, self._blocking)

    def _to_spots(self, name: str, arriving: str, costs: Rows, steps: int) -> Errands:
        ghost = self.state.ghost(arriving)
        if costs.min() > steps:
            return Errands(name, costs[:0], costs[:0])
        cover, rows, merits = self._best_spots(ghost.size or "")
        is_near = costs[cover.fields[rows]] <= steps
        rows, merits = rows[is_near], merits[is_near]
        cost, stage = costs[cover.fields[rows]], self._stages[cover.fields[rows]]
        is_rival = (stage == stage[:, None]) & (cost <= cost[:, None])
        is_kept = ((is_rival[..., None] & (merits > merits[:, None])).sum(axis=1) < _RIVALS).any(axis=1)
        rows, cost, stage = rows[is_kept], cost[is_kept], stage[is_kept]
        changes = self.team.digit(arriving, stage[:, None, None], cover.hidden[rows]) - self._if_it_stays(name)
        return Errands(name, cost, changes, ghost, cover, rows)
