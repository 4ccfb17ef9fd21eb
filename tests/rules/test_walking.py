from dataclasses import replace

import pytest

import geisterschreck as gs
from games import act, fields, happened, refused, until, walking
from geisterschreck import physics
from geisterschreck.rules import events
from geisterschreck.rules.routes import route
from geisterschreck.text.events import Narrator
from geisterschreck.text.language import Language

SECRET = {"open_moves": False}


def test_the_nine_steps_from_the_rulebook():
    game = walking(9, red_medium_1="A5", red_small_1="B1", red_large_1="C6")
    left = []
    for ghost, goal in [("small-2", "C2"), ("medium-1", "out"), ("small-1", "B5")]:
        game = game.apply(gs.Walk(f"red-{ghost}", goal))
        left.append(game.state.steps_left("red"))
    game = game.apply(gs.Walk("red-large-1", "out"))
    assert left == [7, 5, 1]
    assert fields(game) == {"red-small-1": "B5", "red-small-2": "C2"}
    assert game.state.out == {"red-medium-1", "red-large-1"}
    assert game.decision.player == "blue"


@pytest.mark.parametrize(
    ("home", "start", "stops", "path"),
    [
        ("south", None, ["B3"], "B1 B2 B3"),
        ("north", None, ["B5"], "B6 B5"),
        ("west", None, ["B3"], "A3 B3"),
        ("east", "B2", ["out"], "A2 out"),
        ("south", "A1", ["B2"], "A2 B2"),
        ("south", "A1", ["B1", "B2"], "B1 B2"),
        ("south", None, ["C1", "out"], "C1 C2 C3 C4 C5 C6 out"),
    ],
)
def test_routes(empty, home, start, stops, path):
    assert route(empty.board, home, start, stops) == tuple(path.split())


def test_steps_are_never_exceeded_but_may_be_left():
    game = walking(4, red_small_1="A1")
    refused(game, gs.Walk("red-small-1", "C4"), "steps")
    refused(game, gs.Walk("red-small-1", "G1"), "steps")
    assert act(game, gs.Walk("red-small-1", "A2"), gs.Pass()).decision.player == "blue"


def test_a_ghost_changes_its_spot_only_by_taking_steps():
    game = walking(red_small_1="A1")
    refused(game, gs.Walk("red-small-1", "A1", gs.Spot((10, 10))), "steps")
    game = game.apply(gs.Walk("red-small-1", "A1", gs.Spot((10, 10)), via=("A2",)))
    assert (game.hall["red-small-1"].pose.centre, game.state.steps_left("red")) == ((10, 10, 11), 8)


def test_nobody_leaves_in_the_round_they_entered():
    game = walking()
    refused(game, gs.Walk("red-small-1", "out"), "no-way-straight-through")
    refused(game.apply(gs.Walk("red-small-1", "A6")), gs.Walk("red-small-1", "out"), "no-way-straight-through")


def test_only_ones_own_ghosts_move_and_those_out_stay_out():
    game = walking(out=["red-large-1"], blue_small_1="A1")
    refused(game, gs.Walk("blue-small-1", "A2"), "own-ghosts")
    refused(game, gs.Walk("red-large-1", "A1"), "out-stays-out")


def test_ghosts_pass_through_furniture_and_ghosts():
    game = walking(piano="B2", blue_large_1="B3").apply(gs.Walk("red-large-1", "B4"))
    assert (fields(game)["red-large-1"], game.state.steps_left("red")) == ("B4", 6)


@pytest.mark.parametrize(
    ("spot", "height"),
    [(gs.Spot(inside="trolley"), 9.5), (gs.Spot(on="trolley"), 36.5), (gs.Spot((70, 110)), 9.5), (None, 9.5)],
)
def test_a_ghost_may_end_on_or_in_furniture(spot, height):
    game = walking(trolley="B3").apply(gs.Walk("red-small-1", "B3", spot))
    assert game.hall["red-small-1"].bounds[0, 2] == pytest.approx(height, abs=0.05)


@pytest.mark.parametrize(
    "spot",
    [
        gs.Spot((50, 112.5)),
        gs.Spot((10, 10)),
        gs.Spot(on="blue-large-1"),
        gs.Spot((75, 112.5)),
        gs.Spot(inside="piano"),
    ],
    ids=["over the line", "another field", "on a ghost", "in a ghost", "not there"],
)
def test_illegal_spots(spot):
    refused(walking(blue_large_1="B3"), gs.Walk("red-small-1", "B3", spot), "ghost-place")


def test_ghosts_share_a_field_while_they_fit():
    game = walking(blue_large_1="A1")
    refused(game, gs.Walk("red-large-1", "A1"), "ghost-place")
    game = walking(blue_large_1=(13, 13)).apply(gs.Walk("red-medium-1", "A1"))
    assert set(fields(game).values()) == {"A1"}


def test_setting_a_ghost_down_displaces_nothing():
    # The mirror lies so far over the desk's edge that a ghost on its end would tip it.
    game = walking(desk=(67.5, 93.5), mirror={"at": (67.5, 95), "lie": "back", "turn": 90, "on": "desk"})
    after = game.apply(gs.Walk("red-medium-1", "B3", gs.Spot((67.5, 104), on="mirror")))
    assert after.hall.furniture == game.hall.furniture
    assert after.hall["red-medium-1"].bounds[0, 2] > 42
    assert physics.settle(after.hall).hall["mirror"] != game.hall["mirror"]


def test_the_candidates_are_the_fields_within_reach():
    goals = {
        walk.to for walk in walking(2, red_small_1="A6").candidates() if getattr(walk, "ghost", "") == "red-small-1"
    }
    assert goals == {"A5", "A4", "B6", "B5", "C6", "out"}


def test_plans_are_secret_until_all_are_made():
    start = walking(options=SECRET)
    planning = start.apply(gs.Walk("red-small-1", "A3"))
    assert "red-small-1" in planning.view("red").hall
    assert planning.view("blue").hall == start.hall
    assert "A3" not in repr(vars(planning.view("blue").state))

    blues_turn = planning.apply(gs.Pass())
    view = blues_turn.view("blue")
    assert (view.hall, view.state.plans, view.state.steps_left("red")) == (start.hall, (), 10)
    assert view.state.before_plan.plans == ()
    assert fields(blues_turn.apply(gs.Pass())) == {"red-small-1": "A3"}


def test_a_taken_spot_gives_the_nearest_in_that_field():
    spot = gs.Spot((55, 112.5))
    game = act(walking(options=SECRET), gs.Walk("red-small-1", "B3", spot), gs.Pass())
    game = act(game, gs.Walk("blue-small-1", "B3", spot), gs.Pass())
    red, blue = (game.hall[f"{colour}-small-1"].pose.centre for colour in ("red", "blue"))
    assert red == (55, 112.5, 11)
    assert 13 < ((blue[0] - 55) ** 2 + (blue[1] - 112.5) ** 2) ** 0.5 < 16.5
    assert fields(game)["blue-small-1"] == "B3"


def test_a_full_field_gives_the_last_on_the_path_and_ends_that_ghosts_plan():
    game = act(walking(options=SECRET), gs.Walk("red-large-1", "B3"), gs.Pass())
    game = act(game, gs.Walk("blue-large-1", "B3"), gs.Walk("blue-large-1", "A3"), gs.Pass())
    assert fields(game) == {"red-large-1": "B3", "blue-large-1": "B4"}
    assert happened(game, events.Walked)[-1].path == ("B6", "B5", "B4")
    assert happened(game, events.Dropped) == [events.Dropped("blue-large-1", "plans")]


def told(game):
    """The sentence for the last walk."""
    narrator = Narrator(replace(game.start, hall=game.hall.without(*fields(game))), Language("en"))
    return [sentence for event in game.history if (sentence := narrator.tell(event)) and "goes to" in sentence][-1]


def both_plan(first, second, **places):
    game = act(walking(options=SECRET, **places), *first, gs.Pass())
    return act(game, second, gs.Pass())


def test_a_ghost_whose_spot_is_taken_is_not_put_on_top_of_furniture():
    # The table leaves B3 a strip of 21 mm, and its top has room for a medium ghost. B4 is covered, and B5 is free.
    spot = gs.Spot((67.5, 100.5))
    game = both_plan([gs.Walk("red-medium-1", "B3", spot)], gs.Walk("blue-medium-1", "B3", spot), table=(67.5, 139))
    assert (fields(game)["blue-medium-1"], game.hall["blue-medium-1"].bounds[0, 2]) == ("B5", 0)
    assert told(game).endswith("Its planned spot was taken, so it ends up on B5, on the floor.")


def test_a_taken_spot_on_furniture_gives_the_nearest_on_that_level():
    spot = gs.Spot((67.5, 112.5), on="table")
    game = both_plan([gs.Walk("red-small-1", "B3", spot)], gs.Walk("blue-small-1", "B3", spot), table="B3")
    assert game.hall["blue-small-1"].bounds[0, 2] == pytest.approx(34, abs=0.05)
    assert told(game).endswith("so it ends up on B3, on the table.")


def test_the_top_of_furniture_is_the_last_resort():
    # The table covers B6 but for a strip of 21 mm, and a medium ghost is too tall to stand under it.
    spot = gs.Spot((67.5, 259.5))
    game = both_plan([gs.Walk("red-medium-1", "B6", spot)], gs.Walk("blue-medium-1", "B6", spot), table=(67.5, 221))
    assert game.hall["blue-medium-1"].bounds[0, 2] == pytest.approx(34, abs=0.05)


def test_a_walk_that_goes_as_planned_is_told_plainly():
    game = both_plan([gs.Walk("red-small-1", "B3")], gs.Walk("blue-small-1", "A3"))
    assert told(game) == "Blue small 1 comes in and goes to A3: 4 steps."


def test_a_ghost_that_takes_no_step_keeps_its_exact_spot():
    game = walking(options=SECRET, blue_small_1={"at": (55.5, 101.3), "turn": 17})
    after = until(game.apply(gs.Walk("red-medium-1", "B3")), "side")
    assert after.hall["blue-small-1"] == game.hall["blue-small-1"]
