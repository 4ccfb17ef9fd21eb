"""A piece that does not stay as it was described is named, with how far it went."""

import math

import pytest

import geisterschreck as gs

pytestmark = pytest.mark.filterwarnings("ignore::geisterschreck.HallWarning")

BLOCK = '[[furniture]]\nname = "block"\nbox = [60, 20, 60]\nat = [112.5, 80]\n'
STEP = '[[furniture]]\nname = "{}"\nbox = [30, 30, {}]\nat = [{}, 100]\n'


def test_a_piece_that_rocks_back_says_how_far(write):
    """Its centre swings about the edge that it stands on, along a chord."""
    (warning,) = gs.load(write(f"{BLOCK}tilt = 16\n")).warnings
    assert warning.startswith("block falls.")
    assert warning.values["mm"] == pytest.approx(2 * math.hypot(10, 30) * math.sin(math.radians(8)), abs=0.3)
    assert warning.values["degrees"] == pytest.approx(16, abs=0.3)


def test_a_piece_that_is_knocked_over_by_another_is_named_too(write):
    card = '[[furniture]]\nname = "card"\nbox = [60, 6, 60]\nat = [112.5, 125]\n'
    warnings = gs.load(write(f"{BLOCK}tilt = 30\n{card}")).warnings
    assert {(each.key, each.values["piece"]) for each in warnings} == {("piece-fell", "block"), ("piece-fell", "card")}


def test_a_piece_that_falls_off_is_named_once(write):
    book = '[[furniture]]\nname = "book"\nbox = [40, 20, 6]\nat = [128, 100]\non = "step"\n'
    (warning,) = gs.load(write(STEP.format("step", 8, 100) + book)).warnings
    assert warning.startswith("book ")
    assert warning.values["mm"] > 3


def test_a_plank_may_tip_onto_its_second_support(write):
    plank = '[[furniture]]\nname = "plank"\nbox = [100, 20, 4]\nat = [110, 100]\non = "high"\n'
    scenario = gs.load(write(STEP.format("high", 30, 70) + STEP.format("low", 26, 150) + plank))
    assert scenario.hall["plank"].bounds[0, 2] < 27
    assert scenario.warnings == ()
