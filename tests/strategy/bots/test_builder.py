"""The builder and its look ahead, in situations where arithmetic or geometry says what is best."""

import io
from dataclasses import replace

import numpy as np
import pytest

import geisterschreck as gs
from games import act, happened, situation, spend, until, walking, with_state
from geisterschreck.physics.placement.relations import is_on_or_in
from geisterschreck.rules.events import Acted, Merged
from geisterschreck.rules.midnight import CARDS
from geisterschreck.sight.geometry.sightlines import Sightlines
from geisterschreck.strategy.bots import Builder, Planner
from geisterschreck.strategy.bots.lookahead.groups import TIE_BREAK
from geisterschreck.strategy.bots.lookahead.prospects import Prospects
from geisterschreck.strategy.bots.lookahead.shelter import chance_to_last
from geisterschreck.strategy.bots.lookahead.teams import Stages, Team
from helpers import needs_embree

pytestmark = needs_embree
SMALL = [f"red-small-{number}" for number in range(1, 5)]


def expected_points(state, shelter=None):
    team = Team.of(state, "red")
    return Prospects.of(state, "red").points(np.array([team.code]), shelter or {})[0] + team.other_points


def test_after_the_last_round_the_points_are_the_rulebooks():
    state = with_state(situation(out=["red-large-1"], red_medium_1="A2", red_small_1="B6"), round=5).state
    assert expected_points(state) == pytest.approx(5 + TIE_BREAK + 1 + 1)


def test_with_one_round_left_two_ghosts_leave_only_on_the_cards_that_have_the_steps():
    """They need 5 + 4 steps, which half of the cards have. Otherwise one leaves, and the other is safe for 1 point."""
    game = situation(out=[*SMALL, "red-large-1"], red_medium_1="A2", red_medium_2="B3")
    points = expected_points(with_state(game, round=4).state, {"medium": 1})
    assert points == pytest.approx(9 + 5 * TIE_BREAK + (3 + TIE_BREAK) + (3 + TIE_BREAK + 1) / 2)


def test_a_ghost_that_enters_in_the_last_round_cannot_leave():
    state = with_state(situation(out=[*SMALL, "red-medium-1", "red-medium-2"]), round=4).state
    assert expected_points(state, {"large": 1}) == pytest.approx(10 + 6 * TIE_BREAK + 2)


@pytest.mark.parametrize("fields", [2, 6, 7, 13, 26])
def test_on_any_board_the_stages_that_are_left_cover_the_way_out(fields):
    scale = Stages(fields + 1)
    assert scale.out < 8
    for depth in range(1, fields + 1):
        assert 0 < scale.at(depth) < scale.out
        assert scale.at(depth) == 1 or (scale.out - scale.at(depth)) * scale.stride >= fields + 1 - depth


def test_a_fort_lasts_unless_a_card_shows_one_of_its_pieces():
    """Of the 20 cards, five show the piano, and nine the piano or the desk."""
    assert chance_to_last(situation().state, ["piano"]) == 15 / 20
    assert chance_to_last(situation(3).state, ["piano", "desk"]) == pytest.approx((11 / 20) ** 2)


def test_in_the_last_round_big_ghosts_leave_before_a_small_one():
    game = spend(with_state(walking(4, red_large_1="B5", red_medium_1="C5", red_small_1="A6"), round=5), Builder())
    assert game.state.out == {"red-large-1", "red-medium-1"}


def test_spare_steps_take_a_small_ghost_out_since_that_breaks_a_tie():
    out = [name for name in situation().state.ghosts_of("red") if name != "red-small-1"]
    assert "red-small-1" in spend(walking(7, out=out, red_small_1="A1"), Builder()).state.out


def test_it_steps_into_the_desk_on_its_back():
    """It is the last round and the only ghost, and blue picks the side."""
    out = [ghost.name for ghost in gs.empty_hall().edition.ghosts if ghost.name != "red-small-1"]
    game = act(situation(out=out), gs.Draw(7, ("desk", "table")), gs.Move("desk", (67.5, 67.5), lie="back"))
    hall = spend(with_state(until(game, "walk"), round=5, have_picked=frozenset({"red"})), Builder()).hall
    assert is_on_or_in(hall["red-small-1"], hall["desk"])


def test_it_merges():
    game = spend(walking(4, options={"merge": True}, red_medium_1="A1"), Builder())
    assert "red-large-1" in [merged.into for merged in happened(game, Merged)]


@pytest.mark.slow
def test_in_the_last_round_it_takes_the_cover_of_a_ghost_that_cannot_leave():
    """Red has nothing left to hide. Blue's large ghost stands behind the piano, the only piece that is tall enough."""
    game = situation(out=situation().state.ghosts_of("red"), piano=(67.5, 180), blue_large_1=(67.5, 211))
    game = with_state(game, round=5).apply(gs.Draw(7, ("piano", "table")))
    assert Builder().decide(game.view("red")).piece == "piano"


def test_it_tries_no_views_to_pick_a_side(monkeypatch):
    game = until(situation(piano=(67.5, 135), red_medium_1=(67.5, 105), blue_medium_1=(67.5, 165)), "side")
    monkeypatch.setattr(Sightlines, "__init__", None)
    assert Builder().decide(game.view("red")) == gs.Pick("north")


def test_it_does_not_see_a_secret_plan():
    start = walking(6, options={"open_moves": False})
    one, other = (act(start, gs.Walk("red-large-1", field), gs.Pass()) for field in ("A1", "B5"))
    assert Builder().decide(one.view("blue")) == Builder().decide(other.view("blue"))


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.slow
def test_it_walks_legally_under_every_midnight_card(card):
    places = {"red_small_1": "A3", "red_medium_1": "B5", "blue_small_1": "A5", "blue_large_1": "B3"}
    game = until(situation(options={"midnight": True, "merge": True}, **places).apply(gs.Pick(card)), "walk", steps=5)
    assert spend(game, Builder()).state.steps_left("red") < 5


def test_an_edition_may_have_more_or_fewer_ghosts(write):
    edition = gs.load_edition(write("[ghosts]\nsmall.count = 6\nmedium.count = 1", "box.toml"))
    state = replace(situation().state, hall=gs.empty_hall(edition), round=5)
    assert expected_points(replace(state, out=frozenset(state.ghosts_of("red")))) == pytest.approx(14 + 7 * TIE_BREAK)


@pytest.mark.parametrize("bot", [Builder, Planner])
@pytest.mark.slow
def test_no_walk_ends_on_the_spot_where_it_began(bot):
    """There is one ghost, and far more steps than it needs."""
    out = [name for name in situation().state.ghosts_of("red") if name != "red-small-1"]
    for card in ("floor-is-lava", "lie-down"):
        game = situation(out=out, options={"midnight": True}).apply(gs.Pick(card))
        game = spend(until(game, "walk", steps=20), bot())
        spots = [acted.action.spot for acted in happened(game, Acted) if isinstance(acted.action, gs.Walk)]
        assert len(set(spots)) == len(spots) > 0


def test_it_is_the_default(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    run = cli("play", "--manual", "--furniture", "midnight-in-the-hall")
    assert "red (builder) from the south, blue (planner) from the north" in run.out
