import pytest

import geisterschreck as gs
from geisterschreck.physics.placement.free_space import on_the_floor
from geisterschreck.physics.placement.legal_spots import places_in
from geisterschreck.strategy.bots.planning.coarse_map import GRID_MM, coarse_map
from geisterschreck.strategy.bots.planning.forecast import Forecast
from helpers import needs_embree

pytestmark = [pytest.mark.slow, needs_embree]


def test_the_standard_board_is_mapped_in_full(empty):
    forecast = Forecast.of(gs.new_game(seed=1).state)
    ghost = on_the_floor(empty.edition.piece("red-small-1"), lying=False, turn=0)
    assert set(forecast.doors) == set(empty.board.doors)
    places = places_in(empty.board, empty.board.cells, ghost, GRID_MM)
    assert len(coarse_map(empty, "small", forecast).spots) == len(places)


def test_the_largest_board_has_a_small_map_with_every_field_and_the_cover(write):
    hall = gs.place(gs.empty_hall(gs.load_edition(write("board.fields = 26"))), "piano", "M13")
    forecast = Forecast.of(gs.new_game(seed=1, hall=hall).state)
    found = coarse_map(hall, "small", forecast)
    assert (len(found.spots) < 4000, len(forecast.doors)) == (True, 4 * 8)
    assert {*range(26 * 26)} - {*found.fields.tolist()} <= {hall.board.index_of("M13")}
    # Right behind the piano, which is far wider than the ghost, no door of one side sees it.
    assert found.survival.max() == 1
