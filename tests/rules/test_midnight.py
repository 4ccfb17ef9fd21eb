import math

import numpy as np
import pytest

import geisterschreck as gs
from games import FURNITURE, act, fields, happened, look_from, refused, situation, until
from geisterschreck.physics.placement.faults import all_faults
from geisterschreck.rules import events
from geisterschreck.rules.midnight import CARDS as MIDNIGHT_CARDS
from helpers import hall_of


def midnight(card, players=2, merge=False, **settings):
    return situation(players, options={"midnight": True, "merge": merge}, **settings).apply(gs.Pick(card))


def test_the_holder_draws_one_of_twelve_from_round_two():
    game = gs.new_game(hall=hall_of(**FURNITURE), manual=True, midnight=True)
    game = until(game, "midnight")
    assert (game.state.round, game.decision.player) == (2, game.state.holder)
    assert {pick.option for pick in game.candidates()} == set(MIDNIGHT_CARDS)
    assert len(MIDNIGHT_CARDS) == 12
    refused(until(game.apply(gs.Pick("dizzy")), "midnight"), gs.Pick("dizzy"), "midnight")


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("card", MIDNIGHT_CARDS)
@pytest.mark.slow
def test_each_card_leaves_a_crowded_hall_in_order(card, merge):
    ghosts = {
        "red_small_1": {"on": "piano", "at": (240, 118)},
        "red_large_1": "B4",
        "blue_medium_1": "A6",
        "green_small_1": "C2",
    }
    props = {"mirror": {"on": "table"}}
    game = until(midnight(card, 4, merge, **props, **ghosts), "card")
    assert all_faults(game.hall, lying=card == "lie-down") == []
    assert game.state.moved_furniture == set()
    assert until(game, "midnight").state.round == 3


def test_second_look():
    game = look_from(midnight("second-look", red_small_1="F4", blue_small_1="A1"), "south-6")
    assert [(look.door, look.seen) for look in happened(game, events.Looked)] == [
        ("south-6", ("blue-small-1",)),
        ("north-6", ("red-small-1",)),
    ]
    assert game.state.keyhole == "north-6"


def test_second_look_with_merging_judges_a_ghost_again_on_its_edge():
    game = look_from(midnight("second-look", merge=True, red_medium_1="A3"), "south-1").apply(gs.Put("A1"))
    assert (game.decision.ghost, game.state.keyhole) == ("red-medium-1", "north-1")


def test_lie_down():
    game = until(midnight("lie-down", red_large_1="F4"), "walk").apply(gs.Walk("red-small-1", "F5"))
    assert [round(ghost.pose.slant / 15) for ghost in game.hall.ghosts] == [6, 6]
    game = look_from(game, "south-6")
    assert game.decision.kind == "midnight"
    assert [ghost.pose.slant for ghost in game.hall.ghosts] == [0, 0]
    assert fields(game) == {"red-large-1": "F4", "red-small-1": "F5"}


def test_a_ghost_without_room_to_lie_evicts_nobody():
    smalls = {f"red_small_{n}": at for n, at in enumerate([(56, 11), (79, 11), (56, 34), (79, 34)], start=1)}
    game = midnight("lie-down", red_large_1=(13.2, 13.2), blue_large_1=(31.8, 31.8), **smalls)
    assert {field for name, field in fields(game).items() if "small" in name} == {"B1"}


def test_topple():
    game = midnight("topple", piano="B2", mirror={"on": "table"}, red_small_1={"at": (67.5, 73), "on": "piano"})
    refused(game, gs.Topple(("sofa",)), "topple")
    game = game.apply(gs.Topple(right=("piano",)))
    for piece in game.hall.furniture:
        assert piece.pose.rotation[2, 0] == pytest.approx(-1 if piece.name == "piano" else 1)
        assert piece.bounds[0, 2] == pytest.approx(0)
    assert game.hall["piano"].pose.centre == pytest.approx((67.5, 67.5, 36))
    assert fields(game) == {"red-small-1": "B2"}


def test_vanity():
    game = midnight("vanity", 3, mirror={"at": (50, 60), "lie": "back"}, out=[f"green-small-{n}" for n in (1, 2, 3, 4)])
    mirror = game.hall["mirror"].pose
    front = mirror.rotation @ (0, -1, 0)
    assert mirror.centre == pytest.approx((50, 60, 34))
    assert front == pytest.approx(np.array([85, 75, 0]) / math.hypot(85, 75))
    red, blue = (
        np.subtract(game.hall[f"{c}-small-1"].pose.centre, mirror.centre) @ mirror.rotation for c in ("red", "blue")
    )
    assert len(game.hall.ghosts) == 2
    assert -13 < red[1] < -9  # half a ghost and half the frame before the glass
    assert abs(red[0]) < 2
    assert blue[1] < 0
    assert abs(blue[0]) <= 20
    refused(until(game, "walk"), gs.Walk("red-small-1", "A1"), "pinned")


def test_vanity_leaves_other_stacks_alone():
    start = situation(options={"midnight": True}, trolley={"on": "table"}, mirror={"at": (50, 60), "turn": 200})
    game = start.apply(gs.Pick("vanity"))
    assert game.hall.without("mirror").furniture == start.hall.without("mirror").furniture


def test_vanity_turns_the_mirror_on_the_table_where_it_is():
    mirror = midnight("vanity", table=(135, 45), armchair="A6", desk="B4", mirror={"on": "table"}).hall["mirror"].pose
    assert mirror.centre == pytest.approx((135, 45, 34 + 34), abs=0.05)
    assert mirror.rotation @ (0, -1, 0) == pytest.approx((0, 1, 0), abs=1e-3)


def test_vanity_sets_down_what_rested_on_the_mirror():
    game = midnight("vanity", mirror={"at": (67.5, 135), "lie": "back"}, armchair={"on": "mirror"})
    assert game.hall["mirror"].pose.centre == pytest.approx((67.5, 135, 34))
    armchair = game.hall["armchair"].pose
    assert (armchair.slant, *armchair.centre[:2]) == pytest.approx((0, 67.5, 135), abs=0.1)


@pytest.mark.parametrize(("ghost", "field"), [("red-large-1", "B2"), ("blue-large-1", "B4")])
def test_a_ghost_without_room_takes_the_nearest_field_farther_from_its_exit(ghost, field):
    # The mirror stands up across the middle of B3, and its top is narrower than a large ghost's foot.
    mirror = {"at": "B3", "lie": "back"}
    assert fields(midnight("vanity", mirror=mirror, **{ghost: {"on": "mirror"}}))[ghost] == field


@pytest.mark.slow
def test_clear_out_stops_a_piece_before_a_ghost_loses_its_field():
    # The mirror, 48 long, would halve B1. The ghost is 26 wide, and has no footing on it.
    game = until(midnight("clear-out", mirror={"at": (67.5, 60), "turn": 90}, red_large_1=(67.5, 15)), "card")
    assert fields(game) == {"red-large-1": "B1"}
    assert game.hall["red-large-1"].bounds[0, 2] == 0
    assert game.hall["mirror"].pose.centre == pytest.approx((67.5, 24 + 26, 34), abs=1.6)


def test_vanity_at_the_very_centre_faces_the_holder():
    game = midnight("vanity", armchair="A6", mirror={"at": (135, 135), "turn": 70})
    assert game.hall["mirror"].pose.rotation @ (0, -1, 0) == pytest.approx((0, -1, 0))


def test_vanity_with_merging_pins_the_ghost_as_a_partner_too():
    game = until(midnight("vanity", merge=True, mirror=(67.5, 50)), "walk")
    refused(game, gs.Walk("red-small-2", fields(game)["red-small-1"], merge="red-small-1"), "pinned")


def test_swap():
    game = midnight("swap", 3, green_small_1=(60, 110), green_small_2="A6", blue_medium_1="A1")
    assert list(game.candidates()) == [gs.Replace("green-small-1"), gs.Replace("green-small-2")]
    refused(game, gs.Replace("blue-medium-1"), "swap")
    game = game.apply(gs.Replace("green-small-2"))
    assert game.hall["red-small-1"].pose.centre == pytest.approx((22.5, 247.5, 11))
    refused(
        until(act(game, gs.Replace("red-small-1"), gs.Replace("blue-small-1")), "walk"),
        gs.Walk("red-small-1", "out"),
        "no-way-straight-through",
    )


def test_swap_without_a_target_goes_three_fields_in():
    game = midnight("swap", out=[f"blue-small-{number}" for number in (1, 2, 3, 4)])
    assert [put.field for put in game.candidates()] == [f"{letter}3" for letter in "ABCDEF"]
    game = game.apply(gs.Put("B3"))
    assert (fields(game), game.decision.kind) == ({"red-small-1": "B3"}, "card")
    refused(until(game, "walk"), gs.Walk("red-small-1", "out"), "no-way-straight-through")


def test_clear_out():
    spread = {
        "piano": (67.5, 40),
        "desk": (67.5, 85),
        "table": (215, 112.5),
        "armchair": (157.5, 230),
        "trolley": (40, 202.5),
    }
    game = midnight("clear-out", **spread, mirror={"on": "table"}, red_small_1=(67.5, 10))
    game = until(game, "card")
    centres = {piece.name: piece.pose.centre[:2] for piece in game.hall.furniture}
    assert centres["piano"] == pytest.approx((67.5, 18))
    assert centres["armchair"] == pytest.approx((157.5, 248))
    assert centres["trolley"] == pytest.approx((29, 202.5))
    assert centres["desk"][1] < 85  # toward west-2, until the edge stops it
    assert game.hall["desk"].bounds[0, 0] == pytest.approx(0, abs=0.01)
    assert game.hall["mirror"].bounds[0, 2] == pytest.approx(0)
    assert fields(game) == {"red-small-1": "B1"}


def test_clear_out_stops_at_other_furniture_and_the_holder_breaks_ties():
    game = midnight("clear-out", piano=(90, 25), desk=(112.5, 70), table="F1")
    while not any("piano" in pick.option for pick in game.candidates()):
        game = game.apply(next(game.candidates()))
    assert (game.decision.player, game.decision.kind) == ("red", "tie")
    assert list(game.candidates()) == [gs.Pick("piano to south-2"), gs.Pick("piano to south-3")]
    hall = until(game.apply(gs.Pick("piano to south-3")), "card").hall
    assert hall["piano"].pose.centre[:2] == pytest.approx((90 + 22.5 * 7 / 25, 18))
    assert hall["desk"].pose.centre[:2] == pytest.approx((112.5, 36 + 19), abs=0.2)


@pytest.mark.parametrize("merge", [False, True])
def test_floor_is_lava(merge):
    safe = {"red_small_1": {"under": "table"}, "red_small_2": {"on": "armchair"}}
    game = midnight(
        "floor-is-lava",
        merge=merge,
        piano=(225, 75),
        desk=(130, 22),
        armchair=(245, 125),
        table={"at": (240, 202.5)},
        **safe,
        red_medium_1="F6",
    )
    game = look_from(game, "south-6")
    assert happened(game, events.Looked)[-1].seen == ()
    assert set(fields(game)) == {"red-small-1", "red-small-2"}


def test_big_brother():
    game = midnight("big-brother", red_small_1="A1", red_medium_1=(60, 250), blue_large_1="C3")
    assert list(game.candidates()) == [gs.Replace("red-small-1"), gs.Replace("red-medium-1")]
    refused(game, gs.Pass(), "decision")
    game = game.apply(gs.Replace("red-medium-1"))
    assert game.hall["red-large-1"].pose.centre == pytest.approx((60, 250, 21))
    assert game.decision.kind == "card"
    assert "red-medium-1" in game.state.supply("red")
    assert until(game, "walk").apply(gs.Walk("red-large-1", "out")).state.out == {"red-large-1"}


@pytest.mark.parametrize(
    "settings", [{"red_medium_1": "A1", "out": ["red-large-1"]}, {"red_medium_1": (35, 10), "blue_large_1": (13, 22.5)}]
)
def test_big_brother_needs_the_ghost_in_supply_and_room_for_it(settings):
    assert midnight("big-brother", **settings).decision.kind == "card"


def test_same_side():
    game = until(midnight("same-side", 3, keyhole="west-1"), "door-roll")
    assert game.decision.player == "red"
    state = game.apply(gs.Roll(5)).state
    assert (state.keyhole, state.holder, state.have_picked) == ("west-5", "blue", set())


def test_dizzy():
    game = until(midnight("dizzy", 4, red_small_1="A3"), "walk")
    assert [player.home for player in game.state.players] == ["east", "south", "west", "north"]
    game = act(game, gs.Walk("red-small-1", "out"), gs.Walk("red-small-2", "F6"))
    assert game.state.steps_left("red") == 8
    assert until(game, "midnight").state.home("red") == "east"


def test_foresight():
    game = midnight("foresight")
    assert (game.decision.player, game.decision.kind) == ("red", "door-roll")
    game = until(game.apply(gs.Roll(4)), "side")
    assert game.view("blue").state.foreseen == 4
    state = game.apply(gs.Pick("east")).state
    assert (state.keyhole, state.round, state.holder) == ("east-4", 3, "blue")


def test_draught():
    game = midnight("draught", merge=True, red_small_1="A6", red_large_1="B2", red_medium_1="B3", blue_small_1="C5")
    assert (game.state.out, game.decision.ghost) == ({"red-small-1"}, "red-medium-1")
    refused(game, gs.Put("C3"), "draught")
    game = until(game.apply(gs.Put("B4", gs.Spot((60, 150)))), "walk")
    assert fields(game) == {"red-large-1": "B3", "red-medium-1": "B4", "blue-small-1": "C4"}
    assert game.state.steps_left("red") == 10


def test_in_a_draught_the_holder_breaks_a_tie_and_a_ghost_without_room_stays():
    game = midnight("draught", 3, red_large_1="C2", blue_large_1="B3")
    assert (game.decision.player, game.decision.kind) == ("red", "tie")
    game = until(game.apply(gs.Pick("blue-large-1")), "card")
    assert fields(game) == {"blue-large-1": "C3", "red-large-1": "C2"}
