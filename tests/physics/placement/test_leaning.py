from itertools import combinations, islice, permutations, product
from pathlib import Path
from random import Random

import numpy as np
import pytest

import geisterschreck as gs
from geisterschreck import physics
from helpers import FURNITURE, GHOSTS, assert_rests, hall_of

HALLS = Path(__file__).parent / "halls"


def assert_leans(hall, name, support):
    assert_rests(hall, name, [support])
    assert hall[support].pose.slant < 0.5
    alone = physics.remove(hall, support).hall[name]
    assert np.abs(alone.hull - hall[name].hull).max() > 1, "it must need its support"


@pytest.mark.parametrize(("name", "support"), [*permutations(FURNITURE, 2), *product(FURNITURE, GHOSTS)])
def test_every_pair_leans_at_any_turn_of_the_support(name, support):
    turn = Random(name + support).uniform(0, 360)
    hall = gs.place(gs.empty_hall(), support, (135, 135), turn=turn)
    leaned = gs.lean(hall, name, support)
    assert_leans(leaned, name, support)
    assert leaned.board.overhang(leaned[name].bounds) <= 0


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_the_table_leans_on_the_piano_with_any_side(turn):
    assert_leans(gs.lean(hall_of(piano=(135, 135)), "table", "piano", turn=turn), "table", "piano")


def test_a_lying_piece_tips_toward_its_support():
    scenario = gs.load(HALLS / "lean-on-a-ghost.toml")
    table = scenario.hall["table"].pose
    # It lay on its left side. The right side was up, and must have gone east, where the ghost is.
    assert table.rotation[0, 0] > 0.1
    assert (table.rotation[1, 0], table.centre[1]) == pytest.approx((0, 115), abs=0.1)
    assert_leans(scenario.hall, "table", "red-medium-1")


def test_a_plank_that_is_tipped_over_its_foot_makes_the_angle_that_geometry_gives():
    # Its back foot edge is 20 mm from a wall that is higher than the plank's 60 mm.
    hall = hall_of(wall={"box": (100, 40, 80), "at": (135, 170)})
    plank = gs.lean(hall, gs.box("plank", 40, 3, 60), "wall", (135, 130), anchor="north")["plank"]
    assert plank.pose.slant == pytest.approx(np.degrees(np.arcsin(20 / 60)), abs=0.3)
    assert plank.hull[plank.hull[:, 2].argmin(), 1] == pytest.approx(130, abs=0.2)


def test_a_scenario_needs_no_place_for_a_lean(write):
    hall = gs.load(write('[[furniture]]\nname="desk"\nlean="piano"\n[[furniture]]\nname="piano"\nat="C4"')).hall
    assert_leans(hall, "desk", "piano")


def test_the_stable_leans_differ_hold_and_can_be_written_down():
    hall = hall_of(piano=(135, 135))
    leans = list(islice(physics.stable_leans(hall, "mirror", "piano"), 6))
    assert len(leans) == 6
    for placement, outcome in leans:
        assert_leans(outcome.hall, "mirror", "piano")
        assert gs.lean(hall, "mirror", "piano", placement.at, turn=placement.turn, lie=placement.lie) == outcome.hall
    for first, second in combinations((lean.outcome.hall["mirror"].hull for lean in leans), 2):
        assert np.linalg.norm(first - second, axis=1).max() > 2


def test_nothing_leans_on_a_support_that_is_too_light():
    hall = hall_of(straw={"box": (2, 2, 60), "at": "C3"})
    with pytest.raises(gs.PlacementError, match="heavier support"):
        gs.lean(hall, gs.box("slab", 80, 4, 120), "straw", lie="back", turn=0)
