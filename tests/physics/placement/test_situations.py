"""The random requests of benchmarks/situations.py, checked on the drawn surfaces."""

from pathlib import Path
from random import Random

import numpy as np
import pytest

import geisterschreck as gs
import situations
from geisterschreck import physics
from geisterschreck.physics.placement import dragging
from helpers import FURNITURE, GHOSTS, assert_rests, hall_of, solid

HALLS = Path(__file__).parent / "halls"
COMPASS = {"east": (1, 0, 0), "north": (0, 1, 0), "west": (-1, 0, 0), "south": (0, -1, 0)}


@pytest.mark.parametrize("seed", range(1000, 1006))
@pytest.mark.parametrize("kind", situations.KINDS)
@pytest.mark.slow
def test_a_request_ends_at_rest_and_touches_what_it_names(kind, seed):
    request = kind(Random(seed))
    outcome = request.carry_out()
    assert outcome.warnings == ()
    assert_rests(outcome.hall, request.piece, request.touches)


@pytest.mark.parametrize("seed", range(1000, 1006))
@pytest.mark.slow
def test_a_random_stack_comes_to_rest(seed):
    outcomes = situations.stacking_steps(Random(seed))
    assert outcomes
    assert [outcome.still_moving for outcome in outcomes] == [()] * len(outcomes)


def test_the_armchair_on_the_table_on_the_mirror_comes_to_rest():
    hall = hall_of(mirror={"at": "C3", "lie": "back"}, table={"on": "mirror", "lie": "back"})
    assert physics.place(hall, "armchair", on="table").still_moving == ()


@pytest.mark.parametrize("file", ["bridge-higher", "under-bridge"])
def test_a_bridge_rests_on_both_pieces_whichever_is_named(file):
    assert_rests(gs.load(HALLS / f"{file}.toml").hall, "mirror", ["desk", "trolley"])


def test_a_ghost_stands_on_the_floor_under_a_bridge():
    hall = gs.load(HALLS / "under-bridge.toml").hall
    ghost = hall["red-medium-1"]
    assert (*ghost.pose.centre[:2], ghost.bounds[0, 2]) == pytest.approx((112, 115, 0), abs=0.05)
    assert not (solid(ghost).project() ^ solid(hall["mirror"]).project()).is_empty()


def test_a_plank_lies_across_three_posts():
    places = {"a": (100, 100), "b": (150, 100), "c": (125, 140)}
    hall = hall_of(**{name: {"box": (14, 14, 30), "at": at} for name, at in places.items()})
    hall = gs.place(hall, gs.box("plate", 80, 80, 3), on=list(places))
    assert_rests(hall, "plate", places)
    assert hall["plate"].bounds[:, 2] == pytest.approx((30, 33), abs=0.05)


def test_a_piece_that_is_too_short_is_no_bridge():
    hall = hall_of(desk="A3", trolley="E3")
    with pytest.raises(gs.PlacementError, match="nearer to each other than it is long"):
        gs.place(hall, gs.box("plank", 60, 20, 3), on=["desk", "trolley"])


def test_furniture_nests_between_the_legs_of_the_upturned_table():
    hall = hall_of(table={"at": "C3", "lie": "top"}, piano={"inside": "table"})
    assert_rests(hall, "piano", ["table"])
    assert 0 < hall["piano"].bounds[0, 2] < hall["table"].bounds[1, 2] / 2


def test_a_box_goes_under_the_table():
    hall = gs.place(hall_of(table="C3"), gs.box("stool", 20, 20, 15), under="table")
    assert_rests(hall, "stool")
    assert hall["stool"].pose.centre == pytest.approx((112.5, 112.5, 7.5))


@pytest.mark.parametrize("toward", COMPASS)
@pytest.mark.parametrize("name", [*FURNITURE, GHOSTS[0]])
@pytest.mark.slow
def test_every_piece_is_knocked_over_in_every_direction(name, toward):
    hall = gs.knock_over(gs.place(gs.empty_hall(), name, (135, 135), turn=10), name, toward)
    former_up = hall[name].pose.rotation[:, 2]
    assert former_up[2] < np.sqrt(0.5)
    assert (np.array(hall[name].pose.centre) - (135, 135, 0)) @ COMPASS[toward] > 5
    assert_rests(hall, name)


def test_a_piece_that_falls_against_a_wall_stays_there_and_says_so():
    hall = hall_of(wall={"box": (250, 100, 200), "at": (135, 200)}, mirror=(135, 125))
    outcome = physics.knock_over(hall, "mirror", "north")
    assert "falls against wall, and stays leaning" in outcome.warnings[-1]
    assert outcome.hall["wall"].pose.centre == pytest.approx(hall["wall"].pose.centre, abs=0.5)
    assert_rests(outcome.hall, "mirror", ["wall"])


def test_turning_a_loaded_table_takes_its_load_along():
    hall = gs.remove(gs.load(HALLS / "loaded-table.toml").hall, "blue-medium-1", "piano", "mirror")
    turned = dragging.drop(hall, "table", turned=hall["table"].pose.rotated((0, 0, 1), 15)).hall
    for name in ("table", "trolley"):
        assert turned[name].pose.centre == pytest.approx(hall[name].pose.centre, abs=0.05)
        assert turned[name].pose.turn == pytest.approx(15, abs=0.1)


def test_turning_a_loaded_table_without_room_is_refused():
    hall = gs.load(HALLS / "loaded-table.toml").hall
    with pytest.raises(gs.PlacementError, match="no room"):
        dragging.drop(hall, "table", turned=hall["table"].pose.rotated((0, 0, 1), 15))


def test_a_piece_is_never_set_on_its_own_load():
    with pytest.raises(gs.PlacementError, match="Take the trolley off first"):
        gs.place(hall_of(table="C3", trolley={"on": "table"}), "table", on="trolley")


def test_two_ghosts_without_a_place_both_find_room_on_the_desk():
    hall = hall_of(desk="C3", red_small_1={"on": "desk"}, blue_small_1={"on": "desk"})
    for ghost in hall.ghosts:
        assert_rests(hall, ghost.name, ["desk"])


@pytest.mark.parametrize("toward", COMPASS)
@pytest.mark.parametrize("name", FURNITURE)
def test_a_game_move_knocks_a_piece_onto_its_next_face_and_no_further(name, toward):
    hall = gs.place(gs.empty_hall(), name, (135, 135))
    fallen = physics.arrange(hall, [gs.Move(name, knock_over=toward).placement_of(hall[name])]).hall[name]
    assert fallen.pose.rotation[:, 2] @ COMPASS[toward] > 0.9


def test_a_game_move_that_has_no_room_to_fall_is_refused():
    hall = hall_of(piano="C4", desk={"at": "C1", "slide": "north"})
    with pytest.raises(gs.PlacementError, match="meets the piano first"):
        physics.arrange(hall, [gs.Move("desk", knock_over="north").placement_of(hall["desk"])])
