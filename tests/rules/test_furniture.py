import pytest

import geisterschreck as gs
from games import act, fields, look_from, refused, situation, until
from helpers import solid

PIANO_OR_TABLE = gs.Draw(9, ("piano", "table"))
MIRROR_OR_TABLE = gs.Draw(9, ("mirror", "table"))


def centre(game, name):
    return game.hall[name].pose.centre


def test_one_of_the_cards_two_pieces_may_be_moved():
    game = situation().apply(PIANO_OR_TABLE)
    assert {action.piece for action in game.candidates() if action != gs.Pass()} == {"piano", "table"}
    refused(game, gs.Move("desk", "B2"), "furniture-card")
    game = game.apply(gs.Move("piano", (60, 70), turn=33))
    assert centre(game, "piano") == pytest.approx((60, 70, 30))
    assert (game.decision.player, game.decision.kind) == ("blue", "card")


def test_a_card_without_furniture_moves_none():
    assert situation().apply(gs.Draw(10)).decision.kind == "card"


def test_a_piece_moves_once_a_round():
    game = act(situation(), PIANO_OR_TABLE, gs.Move("table", "B2"), MIRROR_OR_TABLE)
    refused(game, gs.Move("table", "B5"), "once-a-round")
    refused(game, gs.Move("desk", "B5"), "furniture-card")
    next_round = until(game.apply(gs.Pass()), "card")
    assert centre(act(next_round, PIANO_OR_TABLE, gs.Move("table", "B5")), "table")[1] == 202.5


def test_with_both_already_moved_any_other_may_be_taken():
    game = act(situation(3), PIANO_OR_TABLE, gs.Move("piano", "B1"), MIRROR_OR_TABLE, gs.Move("table", "B3"))
    game = game.apply(PIANO_OR_TABLE)
    assert game.decision.movable(game.state) == ["armchair", "desk", "mirror", "trolley"]
    assert centre(game.apply(gs.Move("desk", "B5")), "desk")[1] == 202.5


def test_no_part_may_stick_out():
    game = situation().apply(PIANO_OR_TABLE)
    refused(game, gs.Move("piano", (35, 100)), "within-the-hall")
    refused(game, gs.Move("piano", "B2", lean="mirror"), "furniture-place")
    assert centre(game.apply(gs.Move("piano", (36, 100))), "piano")[0] == 36


def test_furniture_may_lie_stack_and_lean_on_a_ghost():
    game = situation(blue_large_1="B4").apply(MIRROR_OR_TABLE)
    assert centre(game.apply(gs.Move("mirror", "B2", lie="back")), "mirror")[2] == pytest.approx(8)
    assert centre(game.apply(gs.Move("mirror", on="table")), "mirror")[2] == pytest.approx(34 + 34, abs=0.05)
    hall = game.apply(gs.Move("mirror", (67.5, 131), lean="blue-large-1")).hall
    assert solid(hall["mirror"]).min_gap(solid(hall["blue-large-1"]), 1) < 0.05


def test_a_ghost_in_the_way_is_put_back_as_near_as_possible():
    # The piano reaches y = 108, so the ghost must give way to 115.5.
    game = act(situation(blue_small_1="B3"), PIANO_OR_TABLE, gs.Move("piano", (67.5, 90)))
    assert centre(game, "blue-small-1") == pytest.approx((67.5, 115.5, 11), abs=1.5)


def test_furniture_in_the_way_is_put_back_as_near_as_possible():
    game = act(situation(desk=(67.5, 100)), PIANO_OR_TABLE, gs.Move("piano", (67.5, 70), turn=180))
    assert centre(game, "piano") == pytest.approx((67.5, 70, 30))
    assert centre(game, "desk") == pytest.approx((67.5, 107, 21), abs=2.2)


@pytest.mark.parametrize("manner", ["on", "inside"])
def test_a_ghost_on_or_in_the_moved_piece_stays_on_its_field(manner):
    game = situation(trolley="B3", blue_small_1={manner: "trolley"})
    game = act(game, gs.Draw(7, ("trolley", "desk")), gs.Move("trolley", "B5"))
    assert centre(game, "blue-small-1") == pytest.approx((67.5, 112.5, 11))


@pytest.mark.parametrize(("ghost", "field"), [("red-large-1", "B2"), ("blue-large-1", "B4")])
def test_a_ghost_without_room_takes_the_nearest_field_farther_from_its_exit(ghost, field):
    # The mirror halves the field, and its top is narrower than a large ghost's foot.
    game = act(situation(**{ghost: "B3"}), MIRROR_OR_TABLE, gs.Move("mirror", "B3"))
    assert fields(game) == {ghost: field}


def test_what_falls_over_the_edge_is_slid_back_in():
    game = act(situation(), MIRROR_OR_TABLE, gs.Move("mirror", (60, 240), tilt=30))
    mirror = game.hall["mirror"]
    assert mirror.pose.slant == pytest.approx(90, abs=0.1)
    assert mirror.bounds[1, 1] == pytest.approx(270, abs=0.05)
    assert mirror.pose.centre[0] == pytest.approx(60, abs=2)


def test_a_ghost_that_is_knocked_over_is_stood_on_its_field_again():
    game = act(situation(red_small_1=(67.5, 145)), PIANO_OR_TABLE, gs.Move("piano", (67.5, 90), tilt=45))
    assert fields(game) == {"red-small-1": "B4"}
    assert game.hall["red-small-1"].pose.slant <= 15


def test_furniture_falls_when_the_ghost_that_propped_it_is_caught():
    game = act(situation(blue_large_1="B4"), MIRROR_OR_TABLE, gs.Move("mirror", (67.5, 131), lean="blue-large-1"))
    assert look_from(game, "north-2").hall["mirror"].pose.slant == pytest.approx(90, abs=0.1)


@pytest.mark.slow
def test_every_candidate_is_legal():
    game = situation(red_large_1="B4").apply(MIRROR_OR_TABLE)
    candidates = list(game.candidates())
    propped = [move for move in candidates[1:] if move.on or move.lean]
    assert {bool(move.on) for move in propped} == {True, False}
    for move in propped + candidates[1::25]:
        assert game.apply(move).state.moved_furniture == {move.piece}
