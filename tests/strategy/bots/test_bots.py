import gc
from dataclasses import replace
from random import Random

import pytest

import geisterschreck as gs
from games import fields, until, walking
from geisterschreck.strategy.bots.simple import Runner


def spend(game, bot):
    while game.decision.player == "red":
        game = game.apply(bot.decide(game.view("red")))
    return game


def test_the_runner_sends_its_large_ghost_as_far_as_it_goes():
    assert {name: field[1] for name, field in fields(spend(walking(8), Runner())).items()} == {
        "red-large-1": "6",
        "red-medium-1": "2",
    }


def test_the_runner_leaves_when_it_can():
    game = spend(walking(3, red_small_1="A6", red_large_1="B5", red_medium_1="C1"), Runner())
    assert game.state.out == {"red-small-1", "red-large-1"}


def test_a_view_holds_no_seed_and_nothing_of_what_is_to_come():
    seed = 987_654_321_012
    game = until(gs.new_game(seed=seed, midnight=True), "walk")
    view, seen, waiting = game.view("red"), set(), []
    waiting.append(view)
    while waiting:
        if id(thing := waiting.pop()) not in seen and not isinstance(thing, type) and not callable(thing):
            seen.add(id(thing))
            assert not isinstance(thing, gs.Game)
            assert not (isinstance(thing, int | str) and str(seed) in str(thing))
            waiting += gc.get_referents(thing)
    assert replace(game, seed=1).view("red") == view
    assert view.random.random() != Random(seed).random()


class Crashes:
    def decide(self, view):
        return Runner().decide(view) if view.state.round < 2 else view.hall["pianoo"]


class Cheats:
    def decide(self, view):
        return gs.Walk("blue-large-1", "out") if view.decision.kind == "walk" else Runner().decide(view)


class Meddles:
    def decide(self, view):
        view.state.out = frozenset(view.state.ghosts_of(view.colour))


class RollsItsOwnDice:
    def decide(self, view):
        return gs.Roll(6)


class Quits:
    def decide(self, view):
        raise SystemExit(0)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (Crashes, r"playing blue in round 2, failed: InputError.*test_bots.py, line"),
        (Cheats, 'illegal move: .*rule "no-way-straight-through"'),
        (Meddles, "FrozenInstanceError"),
        (RollsItsOwnDice, 'rule "decision"'),
        (Quits, "SystemExit"),
    ],
)
@pytest.mark.slow
def test_a_bot_that_fails_or_cheats_is_named_and_the_record_is_kept(tmp_path, bot, message):
    path = tmp_path / "game.jsonl"
    with pytest.raises(gs.BotError, match=f'{bot.__name__}".*{message}'):
        gs.play(gs.new_game(seed=1), ["runner", bot()], record=path)
    assert gs.resume(path).decision.player == "blue"
    assert gs.play(gs.resume(path), ["runner", "runner"]).winners
