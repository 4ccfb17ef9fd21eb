"""A bot's hiding map: coarser, and of the furniture alone, since the ghosts are about to move."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array, Flags, Hall, Piece
from geisterschreck.physics.placement.free_space import on_the_floor
from geisterschreck.physics.placement.legal_spots import legal_spots, places_in
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.sight import HouseRules
from geisterschreck.sight.estimates import ROUGH
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.bots.planning.forecast import Forecast

GRID_MM = 7.5

_MOST_PLACES = 2500  # the standard board has fewer, even for the smallest ghost
_MOST_STEPS_A_FIELD = 12


@dataclass(frozen=True, eq=False)
class CoarseMap:
    spots: Spots
    turns: Array
    fields: NDArray[np.intp]
    survival: Array
    """The chance of not being caught, for each spot and each side of the forecast."""

    def clear_of(self, ghosts: tuple[Piece, ...]) -> Flags:
        """About which spots they leave free."""
        width, _, height = self.spots.ghost.shape.size
        clear = np.ones(len(self.spots), dtype=bool)
        for ghost in ghosts:
            (east, north, up), size = (self.spots.centres - ghost.pose.centre).T, ghost.shape.size
            clear &= (np.hypot(east, north) > (width + size[0]) / 2) | (np.abs(up) > (height + size[2]) / 2)
        return clear


def furniture_of(hall: Hall) -> Hall:
    return Hall(hall.edition, hall.furniture)


@lru_cache(maxsize=8)
def visibility_of(furniture: Hall, rules: HouseRules) -> Visibility:
    return Visibility(furniture, rules)


@lru_cache(maxsize=16)
def coarse_map(furniture: Hall, size: str, forecast: Forecast) -> CoarseMap:
    board, ghost = furniture.board, next(ghost for ghost in furniture.edition.ghosts if ghost.size == size)
    turns = (0, 90) if forecast.lying else (0,)
    resting = [on_the_floor(ghost, lying=forecast.lying, turn=turn) for turn in turns]
    found = [legal_spots(furniture, each, _places(furniture, each), only_sure=True) for each in resting]
    spots = Spots.joined(found)
    survival = forecast.survival(furniture, visibility_of(furniture, forecast.rules), spots, ROUGH)
    return CoarseMap(spots, np.repeat(np.array(turns, dtype=float), [*map(len, found)]), spots.fields(board), survival)


def _places(furniture: Hall, ghost: Piece) -> Array:
    """On a large board, keep the places nearest to furniture, where cover is best, and two corners of each field."""
    board = furniture.board
    places = places_in(board, board.cells, ghost, max(GRID_MM, board.field / _MOST_STEPS_A_FIELD))
    if len(places) <= _MOST_PLACES:
        return places
    distances, in_a_field = np.full(len(places), np.inf), len(places) // len(board.cells)
    for piece in furniture.pieces:
        distances = np.minimum(distances, np.hypot(*(places - places.clip(*piece.bounds[:, :2])).T))
    kept = np.zeros(len(places), dtype=bool)
    kept[np.argsort(distances, kind="stable")[:_MOST_PLACES]] = True
    kept[::in_a_field] = kept[in_a_field - 1 :: in_a_field] = True
    return np.asarray(places[kept])
