"""Input that would have no effect is refused, or warned of."""

import io

import pytest
import typer

import geisterschreck as gs
from geisterschreck import physics
from geisterschreck.cli import app
from helpers import ROOT, hall_of


def valued_options(command, words=()):
    for name, inner in getattr(command, "commands", {}).items():
        yield from valued_options(inner, (*words, name))
    for option in command.params:
        if option.param_type_name == "option" and not (option.is_flag or option.multiple):
            yield words, command, option


@pytest.mark.slow
def test_every_option_that_takes_one_value_is_refused_when_given_twice(cli):
    options = list(valued_options(typer.main.get_command(app)))
    assert len(options) > 80
    for words, command, option in options:
        required = [each for each in command.params if each.required]
        needed = [
            word for each in required for word in (each.opts[0], "x") if each is not option and each.opts[0][0] == "-"
        ]
        arguments = ["x" for each in required if each.param_type_name == "argument"]
        value = "en" if option.name == "lang" else "1"
        run = cli(*words, *arguments, *needed, option.opts[-1], value, f"{option.opts[0]}={value}")
        assert run == (2, "", f"{option.opts[0]} is given 2 times, but takes only one value. Give it once.\n")


def test_the_refusal_is_in_the_language_that_was_asked_for(cli):
    run = cli("hide", "behind-the-piano", "--size", "small", "--size", "large", "--lang", "de")
    assert (run.status, run.err) == (
        2,
        "--size ist 2-mal angegeben, nimmt aber nur einen Wert. Gib es nur einmal an.\n",
    )


def test_a_switch_may_be_repeated(cli):
    assert cli("look", "behind-the-piano", "--json", "--json").json["looks"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["play", "--engine", ""], "--engine is empty"),
        (["edition", "check", ""], "FILE is empty"),
        (["table", "", "--no-browser"], "SCENARIO is empty"),
        (["edition", "new", "--set", "board.field=47", "--set", "Board.Field=48"], "set twice"),
        (["edition", "new", "--set", "ghosts.small.count=2", "--set", "ghosts.small=3"], "set twice"),
    ],
)
def test_a_value_that_would_be_dropped_is_refused(cli, words, message):
    run = cli(*words)
    assert (run.status, message in run.err) == (2, True)


@pytest.mark.parametrize("command", ["play", "tournament"])
def test_furniture_from_a_record_asks_only_for_an_option_that_the_command_has(cli, command):
    run = cli(command, "--furniture", ROOT / "tests/golden/format-1.jsonl")
    assert (run.status, "--round N" in run.err, "--line" in run.err) == (2, True, False)


def test_a_seed_at_a_real_table_without_bots_is_warned_of(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    assert "--seed decides nothing" in cli("play", "--manual", "--names", "A,B", "--seed", "1").err


@pytest.mark.slow
def test_a_keyword_that_would_be_dropped_is_refused_or_warned_of(tmp_path):
    game, hall = gs.new_game(seed=1), hall_of(piano="C3", red_small_1="C4")
    with pytest.warns(UserWarning, match="Leave out the dealer"):
        gs.play(game, ["random", "random"], dealer=gs.load_bot("random"))
    with pytest.raises(gs.InputError, match="2 seats, but 3 bots"):
        gs.save_record(game, tmp_path / "game.jsonl", ["random"] * 3)
    with pytest.warns(UserWarning, match="leave out size"):
        gs.search_furniture(hall, "piano", cover="red-small-1", size="large", budget=1, best=1)
    with pytest.raises(gs.PlacementError, match="knock"):
        physics.Placement(hall["piano"], "A1", knock_over="east")
