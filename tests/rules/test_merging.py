from dataclasses import replace

import pytest

import geisterschreck as gs
from games import act, fields, look_from, refused, situation, until, walking
from geisterschreck.rules import events
from geisterschreck.rules.flow import Flow
from geisterschreck.rules.keyhole import BackToTheEdge
from geisterschreck.rules.physics_port import PhysicsPort

MERGE = {"merge": True}


@pytest.mark.parametrize("open_moves", [True, False])
def test_the_eight_steps_from_the_rulebook(open_moves):
    game = walking(8, options=MERGE | {"open_moves": open_moves}, red_medium_1="A1", red_small_4="C5")
    game = act(
        game,
        gs.Walk("red-small-1", "B1"),
        gs.Walk("red-small-2", "B1", merge="red-small-1"),
        gs.Walk("red-medium-1", "C5", merge="red-small-4"),
    )
    assert game.decision.player == "blue"
    game = game.apply(gs.Pass())
    assert fields(game) == {"red-medium-2": "B1", "red-large-1": "C5"}
    assert game.state.supply("red") == (*(f"red-small-{number}" for number in (1, 2, 3, 4)), "red-medium-1")


def test_merging_is_a_variant_and_optional():
    refused(walking(red_small_1="A1"), gs.Walk("red-small-2", "A1", merge="red-small-1"), "merge")
    game = walking(options=MERGE, red_small_1="A1")
    assert gs.Walk("red-small-2", "A1", merge="red-small-1") in game.candidates()
    assert len(game.apply(gs.Walk("red-small-2", "A1")).hall.ghosts) == 2


def test_only_small_ghosts_enter():
    refused(walking(options=MERGE), gs.Walk("red-medium-1", "A1"), "only-small-enter")


def test_the_new_ghost_neither_moves_nor_merges_but_the_old_ones_may_enter_again():
    game = walking(options=MERGE, red_small_1="A1").apply(gs.Walk("red-small-2", "A1", merge="red-small-1"))
    refused(game, gs.Walk("red-medium-1", "A2"), "pinned")
    refused(game, gs.Walk("red-small-1", "A1", merge="red-medium-1"), "pinned")
    assert fields(game.apply(gs.Walk("red-small-1", "B1")))["red-small-1"] == "B1"


@pytest.mark.parametrize(
    ("settings", "ghost", "partner"),
    [
        ({"red_medium_1": "A1", "red_medium_2": "A2"}, "red-medium-1", "red-medium-2"),
        ({"red_large_1": "A2"}, "red-small-1", "red-large-1"),
        ({"blue_small_1": "A2"}, "red-small-1", "blue-small-1"),
        ({"red_small_2": "A3"}, "red-small-1", "red-small-2"),
        ({"red_medium_1": "A2", "out": ["red-large-1"]}, "red-small-1", "red-medium-1"),
    ],
    ids=["two mediums", "a large one", "another's", "another field", "none in supply"],
)
def test_what_does_not_merge(settings, ghost, partner):
    refused(walking(options=MERGE, **settings), gs.Walk(ghost, "A2", merge=partner), "merge")


def test_only_the_new_ghost_has_to_fit():
    crowded = {"blue_large_1": (13, 13), "red_small_1": (35, 35)}
    assert (
        "red-medium-1"
        in walking(options=MERGE, **crowded).apply(gs.Walk("red-small-2", "A1", merge="red-small-1")).hall
    )
    crowded = {"blue_large_1": (13, 22.5), "red_medium_1": (35, 10)}
    refused(walking(options=MERGE, **crowded), gs.Walk("red-small-1", "A1", merge="red-medium-1"), "ghost-place")


def test_a_seen_big_ghost_goes_to_its_owners_edge_and_keeps_its_size():
    game = look_from(situation(options=MERGE, blue_medium_1="A3", blue_small_1="B3"), "south-1")
    assert (game.decision.player, game.decision.ghost) == ("blue", "blue-medium-1")
    refused(game, gs.Put("A1"), "back-to-the-edge")
    game = game.apply(gs.Put("B6", gs.Spot((60, 250))))
    assert fields(game) == {"blue-medium-1": "B6"}
    assert "blue-medium-1" in until(game, "walk").apply(gs.Walk("blue-medium-1", "out")).state.out


def test_with_no_room_at_the_edge_it_goes_to_the_supply(write):
    # On fields of 28 mm, a large ghost has no room beside a small one.
    hall = gs.empty_hall(gs.load_edition(write("board = {fields = 2, field = 28}")))
    hall = gs.place(gs.place(hall, "blue-small-1", "A1"), "blue-small-2", "B1")
    game = situation(options=MERGE)
    flow = Flow(replace(game.state, hall=hall, agenda=(BackToTheEdge("red-large-1"),)), PhysicsPort())
    flow.run()
    assert flow.events[-1] == events.Returned(("red-large-1",), "no-room")


def test_a_small_ghost_that_left_may_be_taken_back_once_the_supply_has_none():
    out = ["red-small-1", "red-small-2", "red-small-3", "red-medium-1"]
    game = walking(options=MERGE, out=out)
    refused(game, gs.Walk("red-small-1", "A1"), "take-back")
    game = game.apply(gs.Walk("red-small-4", "B1"))
    refused(game, gs.Walk("red-medium-1", "A1"), "out-stays-out")
    game = game.apply(gs.Walk("red-small-1", "A1"))
    assert game.state.out == set(out[1:])


def test_when_a_planned_merge_fails_the_planned_return_is_dropped():
    game = walking(options=MERGE | {"open_moves": False}, red_large_1="A5", blue_medium_1=(11, 259))
    game = act(game, gs.Walk("red-large-1", "A6", gs.Spot((27.5, 240))), gs.Pass())
    game = act(game, gs.Walk("blue-small-1", "A6", merge="blue-medium-1"), gs.Walk("blue-small-1", "B6"), gs.Pass())
    assert set(fields(game).values()) == {"A6"}
    assert events.Dropped("blue-small-1", "plans") in game.history
