"""The hider and the planner, in situations where geometry or the rulebook says what is best."""

import numpy as np
import pytest

import geisterschreck as gs
from games import act, fields, happened, situation, spend, until, walking, with_state
from geisterschreck.physics.placement.relations import is_on_or_in
from geisterschreck.rules.events import Merged
from geisterschreck.rules.midnight import CARDS
from geisterschreck.sight.engines import embree, selection
from geisterschreck.sight.geometry.sightlines import Sightlines
from geisterschreck.strategy.bots.hider import Hider
from geisterschreck.strategy.bots.planner import Planner
from geisterschreck.strategy.bots.planning.cover_guess import looks_hidden
from helpers import hall_of, needs_embree

pytestmark = needs_embree  # without it the bots play the same, but slowly


def hidden_from(hall, ghost, doors):
    return sum(ghost not in seen for seen in gs.survey(hall, doors).values())


def doors_of(*sides):
    return [f"{side}-{number}" for side in sides for number in range(1, 7)]


def midnight(card, **places):
    return situation(options={"midnight": True, "engine": "embree"}, **places).apply(gs.Pick(card))


@pytest.mark.parametrize("bot", [Hider, Planner])
def test_big_ghosts_leave_before_a_small_one(bot):
    game = spend(walking(4, red_large_1="B5", red_medium_1="C5", red_small_1="A6"), bot())
    assert game.state.out == {"red-large-1", "red-medium-1"}


def test_the_hider_stands_its_ghost_about_as_well_as_the_map_can():
    start = walking(6)
    game = start.apply(walk := Hider().decide(start.view("red")))
    best = gs.hiding_map(start.hall, walk.ghost, door="west-1", grid=5, best=0).spots
    chance = hidden_from(game.hall, walk.ghost, doors_of("south", "north", "east")) / 18
    assert chance >= max(spot.chance for spot in best if spot.field == walk.to) - 1 / 18
    assert chance > 2 * np.mean([spot.chance for spot in best])


def test_in_the_last_round_steps_go_to_many_ghosts_near_the_door():
    """No ghost that enters can leave any more, and each that stays hidden scores wherever it is."""
    assert len(fields(spend(with_state(walking(7), round=5), Hider()))) >= 3


@pytest.mark.parametrize("bot", [Hider, Planner])
def test_when_the_floor_is_lava_ghosts_keep_off_it(bot):
    hall = spend(until(midnight("floor-is-lava"), "walk"), bot()).hall
    assert hall.ghosts
    assert all(any(is_on_or_in(ghost, piece) for piece in hall.furniture) for ghost in hall.ghosts)


def test_a_foreseen_door_is_hidden_from_on_every_side():
    hall = spend(until(midnight("foresight").apply(gs.Roll(6)), "walk"), Hider()).hall
    assert max(hidden_from(hall, ghost.name, ["south-6", "north-6", "east-6"]) for ghost in hall.ghosts) == 3


def test_when_the_side_stays_the_large_ghost_hides_from_that_side():
    hall = spend(until(midnight("same-side"), "walk"), Hider()).hall
    assert hidden_from(hall, "red-large-1", doors_of("west")) >= 5


def test_a_planner_that_will_pick_the_side_hides_from_all_of_one():
    hall = spend(with_state(walking(8), have_picked=frozenset({"blue"})), Planner()).hall
    assert max(hidden_from(hall, "red-large-1", doors_of(side)) for side in ("south", "north", "east")) >= 5


def test_the_planner_picks_the_side_by_eye_alone(monkeypatch):
    """The piano stands north of red's ghost and south of blue's."""
    game = until(situation(piano=(67.5, 135), red_medium_1=(67.5, 105), blue_medium_1=(67.5, 165)), "side")
    for owner, name in ((Sightlines, "__init__"), (selection, "open_bullet_engine")):
        monkeypatch.setattr(owner, name, None)
    monkeypatch.setattr(embree, "EmbreeEngine", None)
    assert Planner().decide(game.view("red")) == gs.Pick("north")


def test_by_eye_a_piano_covers_and_a_table_does_not():
    for piece, is_cover in (("piano", True), ("table", False)):
        hall = hall_of(**{piece: "C2"}, red_small_1="C3")
        before, behind = looks_hidden(hall, hall["red-small-1"], [hall.board.door(d) for d in ("south-3", "north-3")])
        assert (before > 0.9, behind < 0.1) == (is_cover, True)


def best_chance(hall, rows):
    spots = gs.hiding_map(hall, "large", door="west-1", grid=5, best=0).spots
    return max(spot.chance for spot in spots if spot.field[1] in rows)


@pytest.mark.slow
def test_the_planner_moves_cover_from_the_opponents_end_to_its_own():
    before = situation(piano=(60, 215))
    game = before.apply(gs.Draw(7, ("piano", "table")))
    game = game.apply(Planner().decide(game.view("red")))
    assert best_chance(game.hall, "123") > best_chance(before.hall, "123")
    assert best_chance(game.hall, "56") < best_chance(before.hall, "56")


def test_only_the_planner_merges():
    game = walking(4, options={"merge": True}, red_medium_1="A1")
    assert "red-large-1" in [merged.into for merged in happened(spend(game, Planner()), Merged)]
    assert not happened(spend(game, Hider()), Merged)


def test_a_big_brother_replaces_the_ghost_that_gains_most():
    game = midnight("big-brother", red_small_1="A1", red_medium_1="B6")
    assert Planner().decide(game.view("red")).ghost == "red-medium-1"


def test_a_swap_takes_the_ghost_that_would_score():
    """In the last round. One ghost is in the open, and the other in the corner between piano and armchair."""
    game = with_state(midnight("swap", blue_small_1="A6", blue_small_2=(200, 145)), round=5)
    assert Planner().decide(game.view("red")).ghost == "blue-small-2"


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.slow
def test_the_planner_answers_every_midnight_card_legally(card):
    game = midnight(card, red_small_1="A3", red_medium_1="B5", blue_small_1="A5", blue_large_1="B3")
    while game.decision.kind != "card":
        game = game.apply(gs.Roll(2) if game.decision.by_chance else Planner().decide(game.view(game.decision.player)))
    game = until(game, "walk", steps=3)
    assert spend(game, Planner()).state.steps_left("red") < 3


def test_the_planner_does_not_see_a_secret_plan():
    start = walking(6, options={"open_moves": False})
    one, other = (act(start, gs.Walk("red-large-1", field), gs.Pass()) for field in ("A1", "B5"))
    assert Planner().decide(one.view("blue")) == Planner().decide(other.view("blue"))
