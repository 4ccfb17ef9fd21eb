import io
import re

import pytest

import geisterschreck as gs
from helpers import ROOT

GOLDEN = ROOT / "tests" / "golden"
GAME = ["play", "--bots", "runner,random", "--seed", "4", "-o", "game.jsonl"]


@pytest.fixture
def typing(monkeypatch):
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text))


@pytest.mark.slow
def test_play_as_json(cli):
    run = cli(*GAME, "--midnight", "--merge", "--json")
    document = run.json
    assert (run.status, run.err, document["rounds"]) == (0, "", 5)
    assert [(player["colour"], player["bot"]) for player in document["players"]] == [
        ("red", "runner"),
        ("blue", "random"),
    ]
    best = max(player["score"] for player in document["players"])
    assert {player["score"] for player in document["players"] if player["colour"] in document["winners"]} == {best}
    assert all(len(player["out"] + player["hall"] + player["supply"]) == 7 for player in document["players"])


@pytest.mark.parametrize("name", ["plain", "variants", "german"])
@pytest.mark.slow
def test_a_real_tables_game_reads_as_its_golden_transcript(cli, typing, monkeypatch, name):
    flags, *answers = (GOLDEN / f"{name}.typed").read_text("utf-8").splitlines()
    typing("\n".join(line for line in answers if line and not line.startswith("#")))
    monkeypatch.setattr("secrets.randbelow", lambda _: 0)  # the transcript names the seed
    run = cli("play", "--manual", "--furniture", GOLDEN / "furniture.toml", "-o", "game.jsonl", *flags.split())
    assert (run.status, run.err) == (0, "")
    assert not re.search("No:|Nein:", run.out)
    typing("")
    told = cli("play", "--resume", "-o", "game.jsonl", "--lang", "de" if name == "german" else "en").out
    assert [line.rstrip() for line in told.splitlines()] == (GOLDEN / f"{name}.txt").read_text(
        encoding="utf-8"
    ).splitlines()


@pytest.mark.slow
def test_a_human_is_asked_again_after_a_mistake(cli, typing):
    typing("sofa A1\n\npiano 0,0\nmap\n" + "1\n" * 80)
    run = cli("play", "--bots", "human,runner", "--seed", "1")
    assert run.status == 0
    assert run.out.count("No:") == 3
    assert 'sticks out 36.0 mm over the hall\'s edge. (rule "within-the-hall")' in run.out


@pytest.mark.parametrize(("last", "status"), [("quit\n", 0), ("", 2)])
@pytest.mark.slow
def test_a_human_can_stop_and_go_on_later(cli, typing, last, status):
    typing("1\n" * 5 + last)
    run = cli("play", "--bots", "human,runner", "--seed", "1", "-o", "game.jsonl", "--json")
    assert (run.status, run.out) == (status, "")
    assert "--resume -o game.jsonl" in run.err
    typing("1\n" * 80)
    assert cli("play", "--resume", "-o", "game.jsonl", "--json").json["players"][0]["bot"] == "human"


def test_a_game_in_german_takes_the_names_that_it_shows(cli, typing):
    typing("Klavier 0,0\nKlavier C3\nquit\n")
    run = cli("play", "--bots", "human,runner", "--seed", "1", "-o", "game.jsonl", "--lang", "de")
    assert re.search(r"Nein: das Klavier .*Regel", run.out)
    assert "Rot stellt das Klavier auf.\n    Lage: auf C3." in run.out
    assert run.err.startswith("Abgebrochen.")
    assert run.err.endswith("--resume -o game.jsonl --lang de\n")


TABLE = ["play", "--manual", "--furniture", GOLDEN / "furniture.toml", "-o", "game.jsonl"]


def test_names_and_bots_go_with_the_seats_as_they_are_written(cli, typing, tmp_path):
    seating = ["--seats", "Grün:O, rot:Nord, blue:south", "--names", "{who} <b>,de Vries,[red]"]
    typing("west-1\nquit\n")
    run = cli(*TABLE, *seating, "--bots", "human,runner,random")
    assert "{who} <b> as green (human) from the east, [red] as blue (random) from the south, de Vries as red" in run.out
    typing("10\nquit\n")
    assert "{who} <b> draws a card" in cli("play", "--resume", "-o", "game.jsonl", *seating).out
    assert gs.load_record(tmp_path / "game.jsonl").bots == ("human", "random", "runner")
    for flag, other in (("--names", "A,B,C"), ("--names", "A,B"), ("--seats", "red:north,green:east,blue:south")):
        assert f"{flag} differs" in cli("play", "--resume", "-o", "game.jsonl", flag, other).err


def test_undo_passes_over_a_bots_answers_and_works_after_a_resume(cli, typing, tmp_path):
    typing("west-1\n10\n10\nlarge 1 F6\ndone\nquit\n")
    cli(*TABLE, "--bots", "human,runner")
    before = (tmp_path / "game.jsonl").read_bytes()
    typing("help\nundo\ncorrect mirror B3 tilt 40 measured\nquit\n")
    run = cli("play", "--resume", "-o", "game.jsonl")
    assert ("correct piano C3" in run.out, "physics" in run.out.rpartition("Correction:")[2]) == (True, True)
    game = gs.resume(tmp_path / "game.jsonl")
    assert ([ghost.name for ghost in game.hall.ghosts], game.decision.player) == (["red-large-1"], "red")
    assert (tmp_path / "game.jsonl").read_bytes().startswith(before)
    assert "corrections 1, overruled looks 0" in cli("verify", "game.jsonl").out


def test_a_bot_of_ones_own(cli, tmp_path):
    (tmp_path / "chatty_bot.py").write_text(
        "class Chatty:\n    def decide(self, view):\n        print('hm')\n"
        "        return next(view.candidates()) if view.state.round < 3 else None\n"
    )
    run = cli("play", "--bots", "runner,chatty_bot:Chatty", "--seed", "1", "-o", "game.jsonl", "--json")
    assert (run.status, run.out) == (2, "")
    assert 'the bot "chatty_bot:Chatty", playing blue in round 3, made an illegal move' in run.err
    assert run.err.endswith("--resume -o game.jsonl --bots runner,chatty_bot:Chatty\n")
    assert len(gs.load_record(tmp_path / "game.jsonl").looks) == 2

    refusal = cli("play", "--resume", "-o", "game.jsonl")
    assert (refusal.status, "give --bots runner,chatty_bot:Chatty" in refusal.err) == (2, True)
    assert cli("play", "--resume", "-o", "game.jsonl", "--bots", "runner,runner").status == 0


@pytest.mark.slow
def test_another_games_record_is_never_overwritten(cli, tmp_path):
    cli(*GAME)
    first = (tmp_path / "game.jsonl").read_bytes()
    assert cli(*GAME).err == ""
    assert "is now game.1.jsonl" in cli(*GAME, "--merge").err
    assert (tmp_path / "game.1.jsonl").read_bytes() == first


@pytest.mark.slow
def test_furniture_that_rested_on_a_scenarios_ghost_falls_before_the_game(cli, tmp_path):
    assert cli(*GAME, "--furniture", "leaning-on-a-ghost").status == 0
    assert gs.load_record(tmp_path / "game.jsonl").scenario(line=1).hall["mirror"].pose.slant == pytest.approx(
        90, abs=0.1
    )


@pytest.mark.slow
def test_verify_look_and_export_take_a_record(cli, tmp_path):
    cli(*GAME)
    path = tmp_path / "game.jsonl"
    assert cli("verify", path, "--json").json == {
        "format": 1,
        "verified": True,
        "finished": True,
        "looks": 5,
        "difference": None,
    }
    assert cli("look", path, "--round", "3", "--json").json["as_expected"]
    assert cli("export", path, "--line", "30", "-o", "moment.toml").status == 0
    assert gs.load(tmp_path / "moment.toml").hall == gs.load_record(path).scenario(line=30).hall

    whole = path.read_text()
    path.write_text(whole.replace('"seen":true', '"seen":false', 1))
    run = cli("verify", path)
    assert (run.status, "(round 1): from " in run.err) == (1, True)
    path.write_text(whole[:-20])
    run = cli("verify", path)
    assert (run.status, "not finished" in run.out) == (0, True)
    assert run.err.startswith("warning: ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "--bots", "runner"], "2 to 4 players, not 1"),
        (["play", "--bots", "runner,runer"], 'Did you mean "runner"'),
        (["play", "--bots", "runner,nowhere:Bot"], 'cannot load the bot "nowhere:Bot"'),
        (["play", "--bots", "runner,random:Random"], "no method decide"),
        (["play", "--names", "A,B,C", "--bots", "human,runner"], "--names is for 3 players, but --bots is for 2"),
        (["play", "--names", "Ann,ann"], "two players are called"),
        (["play", "--names", "A,\x1b[2J"], "is no name"),
        (["play", "--seats", "blue,red"], "COLOUR:SIDE"),
        (["play", "--seats", "blue:west,blau:south"], "blue is given twice"),
        (["play", "--seats", "blue:west,red:w"], "side"),
        (["play", "--seats", "blue:west,red:suoth"], 'Did you mean "south"'),
        (["play", "--engine", "embre"], 'Did you mean "embree"'),
        (["play", "-o", "game.txt"], "End its name in .jsonl"),
        (["play", "--resume"], "needs the record"),
        (["play", "--resume", "-o", "none.jsonl"], "cannot read it"),
        (["play", "--resume", "-o", GOLDEN / "format-1.jsonl", "--seed", "99"], "--seed differs"),
        (["look", GOLDEN / "format-1.jsonl"], "--round N"),
        (["look", GOLDEN / "format-1.jsonl", "--round", "6"], "Give a round from 1 to 5"),
        (["look", "stacked", "--round", "1"], "are for a record"),
        (["verify", ROOT / "pyproject.toml"], "not a line of a game record"),
    ],
)
def test_bad_arguments(cli, tmp_path, arguments, message):
    run = cli(*arguments)
    assert (run.status, run.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in run.err
