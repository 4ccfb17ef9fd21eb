from collections import Counter
from dataclasses import replace

import pytest

import geisterschreck as gs
from games import FURNITURE, act, fields, happened, look_from, refused, situation, until, walking
from geisterschreck.rules import events
from helpers import hall_of


@pytest.mark.parametrize(
    ("players", "seats"),
    [
        (2, [("red", "south"), ("blue", "north")]),
        (4, [("red", "south"), ("blue", "west"), ("green", "north"), ("orange", "east")]),
        ({"green": "north", "red": "west", "blue": "east"}, [("green", "north"), ("blue", "east"), ("red", "west")]),
    ],
)
def test_players_sit_clockwise_with_seven_ghosts_each(players, seats):
    state = gs.new_game(players, seed=1).state
    assert [(player.colour, player.home) for player in state.players] == seats
    assert [len(state.supply(colour)) for colour, _ in seats] == [7] * len(seats)


@pytest.mark.parametrize("players", [1, 5, {"red": "south", "blue": "south"}, {"red": "south", "pink": "west"}])
def test_impossible_seatings(players):
    with pytest.raises(gs.InputError):
        gs.new_game(players)


def test_the_players_set_up_the_furniture_in_turn():
    game = act(gs.new_game(2, seed=1), gs.Move("piano", "C3"))
    assert (game.decision.player, game.decision.kind) == ("blue", "set-up")
    refused(game, gs.Move("piano", "E5"), "set-up")
    game = until(game, "walk")
    assert len(game.hall.furniture) == 6
    assert game.state.keyhole in [door.name for door in game.hall.board.doors]


@pytest.mark.parametrize("places", [{"red_small_1": "A1"}, {"piano": (10, 100)}, {"x": {"box": (9, 9, 9), "at": "A1"}}])
def test_a_given_hall_must_be_fit_to_start(places):
    with pytest.raises(gs.InputError):
        gs.new_game(hall=hall_of(**places))


def test_only_the_open_decision_can_be_answered():
    game = walking()
    for action in (gs.Move("piano", "A1"), gs.Roll(6), None, "pass", gs.Walk("red-small-1", 3)):
        refused(game, action, "decision")
    refused(until(game, "the end"), gs.Pass(), "decision")


def test_the_three_player_choice_of_side_from_the_rulebook():
    seats = {"orange": "south", "red": "west", "green": "north"}
    game = gs.new_game(seats, hall=hall_of(**FURNITURE), manual=True)
    rollers = []
    for rolls in ({"orange": 6}, {"green": 5, "red": 2}, {}, {"red": 6}):
        game, rolled = until(game, "walk"), set()
        while (decision := game.decision).kind != "side":
            rolled |= {decision.player} if decision.kind == "side-roll" else set()
            game = game.apply(gs.Roll(rolls.get(decision.player, 1)) if rolled else gs.Pass())
        rollers.append((rolled, decision.player))
    assert rollers == [(set(seats), "orange"), ({"red", "green"}, "green"), (set(), "red"), (set(seats), "red")]


def test_only_those_tied_for_highest_roll_again():
    game = act(until(situation(3), "side-roll"), gs.Roll(5), gs.Roll(2), gs.Roll(5))
    assert game.decision.rivals == ("red", "green")
    refused(game, gs.Roll(7), "die")
    assert act(game, gs.Roll(1), gs.Roll(2)).decision.player == "green"


def test_the_keyhole_must_change_sides():
    game = until(situation(keyhole="west-1"), "side")
    assert [pick.option for pick in game.candidates()] == ["south", "north", "east"]
    refused(game, gs.Pick("west"), "another-side")


def test_who_picks_rolls_the_door_and_passes_the_die_to_their_left():
    game = act(until(situation(3), "side-roll"), gs.Roll(1), gs.Roll(6), gs.Roll(1), gs.Pick("east"))
    assert (game.decision.player, game.decision.kind) == ("blue", "door-roll")
    game = game.apply(gs.Roll(4))
    assert (game.state.keyhole, game.state.holder, game.decision.player) == ("east-4", "green", "green")


def test_seen_ghosts_return_and_hidden_ones_stay():
    game = look_from(situation(red_large_1="F2", blue_small_1="F4"), "south-6")
    assert fields(game) == {"blue-small-1": "F4"}
    assert "red-large-1" in game.state.supply("red")


def test_all_are_judged_before_any_is_removed():
    game = look_from(situation(blue_medium_1=(22.5, 22.5), red_small_1="A6"), "south-1")
    assert fields(game) == {"red-small-1": "A6"}


def test_a_game_goes_by_its_house_rules():
    options = {"rules": gs.HouseRules(ghosts_give_cover=False)}
    assert fields(look_from(situation(blue_medium_1="A1", red_small_1="A6", options=options), "south-1")) == {}


def test_scoring():
    out = ["red-small-1", "red-medium-1", "red-large-1"]
    red, blue = situation(
        out=out, red_small_2="A1", blue_small_1="A2", blue_medium_1="A3", blue_large_1="A4"
    ).state.standings
    assert (red.score, blue.score) == (1 + 3 + 5 + 1, 1 + 1 + 2)


@pytest.mark.parametrize(
    ("settings", "leaders"),
    [
        ({"out": ["red-small-1"], "blue_large_1": "A1"}, ("blue",)),
        ({"out": ["red-small-1"], "blue_small_1": "A1"}, ("red",)),
        ({"red_large_1": "A1", "blue_small_1": "A2", "blue_small_2": "A3"}, ("blue",)),
        ({"red_small_1": "A1", "blue_medium_1": "A2"}, ("red", "blue")),
    ],
    ids=["points", "more out", "fewer in supply", "shared"],
)
def test_the_winner(settings, leaders):
    assert situation(**settings).state.leaders == leaders


def test_the_game_ends_after_five_rounds():
    game = gs.new_game(4, seed=3, hall=hall_of(**FURNITURE))
    assert game.winners == ()
    game = until(game, "the end")
    assert [event.round for event in happened(game, events.Looked)] == [1, 2, 3, 4, 5]
    assert (game.state.unseen_cards, game.winners) == ((), ("red", "blue", "green", "orange"))
    assert list(game.candidates()) == []


def test_the_seeds_dice_are_fair():
    game = until(situation(), "side-roll")
    seeded = replace(game, state=replace(game.state, options=replace(game.state.options, manual=False)))
    counts = Counter(replace(seeded, seed=seed).chance().number for seed in range(3000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(abs(count - 500) < 4 * (3000 * 5 / 36) ** 0.5 for count in counts.values())


def test_a_real_card_may_differ_from_the_assumed_deck_but_not_from_a_measured_one(write):
    assert situation().apply(gs.Draw(11, ("piano", "desk"))).state.steps_left("red") == 11
    for card in (gs.Draw(0), gs.Draw(8, ("piano",)), gs.Draw(8, ("piano", "sofa")), gs.Draw(8, ("piano", "piano"))):
        refused(situation(), card, "cards")
    edition = gs.load_edition(write("deck.cards = [" + "{steps = 4}, " * 10 + "]"))
    refused(until(gs.new_game(hall=gs.empty_hall(edition), manual=True), "card"), gs.Draw(5), "cards")
