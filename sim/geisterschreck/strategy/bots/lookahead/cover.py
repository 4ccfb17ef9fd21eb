"""The spots that are worth hiding on, and which of the coming looks each survives. Only furniture counts as cover."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array, Board, Flags, Hall, Piece
from geisterschreck.hall.board import field_name
from geisterschreck.physics.placement.free_space import on_the_floor
from geisterschreck.physics.placement.legal_spots import legal_spots, places_in
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.sight.estimates import FINE
from geisterschreck.strategy.bots.planning.coarse_map import visibility_of
from geisterschreck.strategy.bots.planning.forecast import Forecast

_MOST_STEPS_A_FIELD = 30
_SPOTS_A_FIELD = 2


@dataclass(frozen=True, eq=False)
class CoverMap:
    board: Board
    spots: Spots
    turns: Array
    fields: NDArray[np.intp]
    hidden: Flags
    """For each spot, each side of the forecast and each roll of the die."""

    @cached_property
    def cylinders(self) -> Array:
        return np.hstack([self.spots.centres, np.tile(self.spots.ghost.shape.size[::2], (len(self.spots), 1))])

    @cached_property
    def by_side(self) -> Array:
        return np.asarray(self.hidden.mean(axis=2))

    def field_of(self, row: int) -> str:
        return field_name(*divmod(int(self.fields[row]), self.board.fields))

    def best(self, focus: float, blocking: Sequence[Piece]) -> tuple[NDArray[np.intp], Array]:
        """Give the rows of each field's best free spots, and their merits with each side in mind.

        That side counts by the share `focus`, and all sides together by the rest. No two merits are equal.
        """
        merits = focus * self.by_side + (1 - focus) * self.by_side.mean(axis=1, keepdims=True)
        merits -= np.linspace(0, 1e-6, len(merits))[:, None]
        free = np.flatnonzero(~overlaps(self.cylinders, cylinders_of(blocking)).any(axis=1))
        is_best = np.zeros(merits.shape, dtype=bool)
        for side, own in enumerate(merits.T):
            order = free[np.lexsort((-own[free], self.fields[free]))]
            for _ in range(_SPOTS_A_FIELD):
                is_first = np.diff(self.fields[order], prepend=-1) > 0
                is_best[order[is_first], side] = True
                beside = self.spots.centres[order] - self.spots.centres[order[is_first]][is_first.cumsum() - 1]
                order = order[(beside**2).sum(axis=1) > self.spots.ghost.shape.size[0] ** 2]
        rows = np.flatnonzero(is_best.any(axis=1))
        return rows, (merits - ~is_best)[rows]


def cylinders_of(ghosts: Sequence[Piece]) -> Array:
    """Give each ghost as an upright cylinder: its centre, width and height."""
    return np.array([(*ghost.pose.centre, *ghost.shape.size[::2]) for ghost in ghosts]).reshape(-1, 5)


def overlaps(first: Array, second: Array) -> Flags:
    east, north, up = (first[:, None, axis] - second[:, axis] for axis in range(3))
    widths, heights = (first[:, None, column] + second[:, column] for column in (3, 4))
    return np.asarray((4 * (east**2 + north**2) < widths**2) & (2 * np.abs(up) < heights))


@lru_cache(maxsize=48)
def cover_map(furniture: Hall, size: str, forecast: Forecast, grid: float) -> CoverMap:
    ghost = next(ghost for ghost in furniture.edition.ghosts if ghost.size == size)
    turns, grid = (0, 90) if forecast.lying else (0,), max(grid, furniture.board.field / _MOST_STEPS_A_FIELD)
    resting = [on_the_floor(ghost, lying=forecast.lying, turn=turn) for turn in turns]
    found = [legal_spots(furniture, each, _places(furniture, each, grid), only_sure=True) for each in resting]
    spots = Spots.joined(found)
    hidden = forecast.hidden(furniture, visibility_of(furniture, forecast.rules), spots, FINE)
    board, turned = furniture.board, np.repeat(np.array(turns, dtype=float), [*map(len, found)])
    return CoverMap(board, spots, turned, spots.fields(board), hidden)


@lru_cache(maxsize=256)
def cover_of(furniture: Hall, ghost: Piece, forecast: Forecast) -> Flags:
    """Give `CoverMap.hidden` for a ghost that stays where it is."""
    return np.asarray(forecast.hidden(furniture, visibility_of(furniture, forecast.rules), Spots.of(ghost), FINE)[0])


def _places(furniture: Hall, ghost: Piece, grid: float) -> Array:
    """Cover is best right at a piece. Elsewhere, a field's corners will do."""
    board, reach = furniture.board, float(np.ptp(ghost.bounds[:, :2], axis=0).max()) / 2 + grid
    low, high = (np.array([piece.bounds[end, :2] for piece in furniture.pieces]).reshape(-1, 2) for end in (0, 1))
    corners = np.array([*board.cells.values()])[:, None] * board.field
    is_touched = ((corners < high + reach) & (corners + board.field > low - reach)).all(axis=2).any(axis=1)
    places = places_in(board, np.array([*board.cells])[is_touched].tolist(), ghost, grid)
    is_near = np.zeros(len(places), dtype=bool)
    for piece in furniture.pieces:
        ways = _ways_out(piece)
        is_near |= (places @ ways.T - (piece.hull[:, :2] @ ways.T).max(axis=0)).max(axis=1) < reach
    return np.vstack([places[is_near], places_in(board, board.cells, ghost, board.field)])


def _ways_out(piece: Piece) -> Array:
    """Give eight level directions, of which four are square to the piece."""
    east, north = max(piece.pose.rotation[:2].T, key=np.linalg.norm)
    bearings = np.arctan2(north, east) + np.arange(8) * np.pi / 4
    return np.column_stack([np.cos(bearings), np.sin(bearings)])
