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
from geisterschreck.sight.estimates.rays import ROUGH
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.bots.planning.forecast import Forecast

GRID_MM = 7.5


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
    found = [
        legal_spots(furniture, each, places_in(board, board.cells, each, GRID_MM), only_sure=True) for each in resting
    ]
    spots = Spots.joined(found)
    survival = forecast.survival(furniture, visibility_of(furniture, forecast.rules), spots, ROUGH)
    return CoarseMap(spots, np.repeat(np.array(turns, dtype=float), [*map(len, found)]), spots.fields(board), survival)
