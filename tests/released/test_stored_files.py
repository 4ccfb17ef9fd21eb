"""The files in files/ were written by the release, and are never written again."""

import csv
import io
import json
import tomllib
from pathlib import Path

import fastjsonschema
import pytest
import trimesh

import bierspassmotor as bm
import geisterschreck as gs

FILES = Path(__file__).parent / "files"
SAYS = json.loads((FILES / "says.json").read_bytes())
RECORDS = ["clear-out.jsonl", "own-box.jsonl", "shoved.jsonl", "unfinished.jsonl", "vanity.jsonl"]


def lines_of(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def cut_to(new, old):
    """`new` without the keys that have been added since `old`."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: cut_to(new[key], old[key]) for key in new if key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(cut_to, new, old))
    return new


@pytest.mark.parametrize("name", SAYS)
def test_a_scenario_loads_to_its_centres_and_verdicts(name, engine):
    scenario, written = gs.load(FILES / name), tomllib.loads((FILES / name).read_text("utf-8"))
    assert (scenario.title, scenario.door) == (written["title"], written["door"])
    assert {piece.name: list(piece.pose.centre) for piece in scenario.hall.pieces} == SAYS[name]["centres"]
    seen = gs.survey(scenario.hall, rules=scenario.rules, engine=engine)
    assert {door: sorted(ghosts) for door, ghosts in seen.items()} == SAYS[name]["seen"]


def test_a_scenario_keeps_its_expectation(cli):
    run = cli("look", FILES / "saved.toml", "--json")
    assert (run.status, run.json["as_expected"], run.json["warnings"]) == (0, True, [])


def test_an_edition_passes_its_check_with_its_own_figures(cli, stored):
    run = cli("edition", "check", "box.toml", "--json")
    assert (run.status, run.json["name"], run.json["problems"]) == (0, "box", [])
    board = gs.load_edition("box.toml").board
    assert (board.field, board.eye_height) == (47, 28)


@pytest.mark.parametrize(
    ("kind", "name"), [("scenario", "saved.toml"), ("scenario", "packed-mesh.toml"), ("edition", "box.toml")]
)
@pytest.mark.slow
def test_a_file_fits_the_schema(cli, kind, name):
    written = tomllib.loads((FILES / name).read_text("utf-8"))
    assert fastjsonschema.validate(cli("schema", kind).json, written) == written


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_verifies_with_the_box_that_it_was_played_with(cli, stored, name):
    lines = lines_of(FILES / name)
    types = [line["type"] for line in lines]
    run = cli("verify", name, "--edition", "box.toml" if lines[0]["edition"]["name"] == "box" else "standard", "--json")
    said = {"verified": True, "difference": None, "finished": "end" in types, "looks": types.count("look")}
    assert (run.status, cut_to(run.json, said)) == (0, said)


@pytest.mark.parametrize("name", RECORDS)
@pytest.mark.slow
def test_a_record_loses_nothing_when_it_is_resumed_and_saved(tmp_path, name):
    old, record = lines_of(FILES / name), gs.load_record(FILES / name)
    gs.save_record(gs.resume(record), tmp_path / name, record.bots)
    del old[0]["format"]
    assert cut_to(lines_of(tmp_path / name)[: len(old)], old) == old
    assert gs.load_record(tmp_path / name).scenario(line=len(old)).hall == record.scenario(line=len(old)).hall


@pytest.mark.parametrize("name", RECORDS)
@pytest.mark.slow
def test_a_record_replays_with_every_piece(cli, tmp_path, name):
    run = cli("replay", FILES / name, "-o", "game.glb", "--json")
    assert (run.status, run.json["seconds"] > 0) == (0, True)
    moves = [line for line in lines_of(FILES / name) if line["type"] == "moved" and not line["planned"]]
    assert {piece for move in moves for piece in move["poses"]} <= set(trimesh.load(tmp_path / "game.glb").graph.nodes)


def test_a_record_that_only_the_first_rulings_allow_verifies_once_it_is_played_on(tmp_path):
    game = gs.resume(FILES / "shoved.jsonl")
    longer = game.apply(next(game.candidates()))
    gs.save_record(longer, tmp_path / "longer.jsonl")
    assert len(longer.history) > len(game.history)
    assert gs.verify(tmp_path / "longer.jsonl") is None


@pytest.mark.slow
def test_an_unfinished_game_is_played_to_its_end(cli, stored):
    assert cli("play", "--resume", "-o", "unfinished.jsonl", "--bots", "runner,runner").status == 0
    old, new = lines_of(FILES / "unfinished.jsonl"), lines_of(stored / "unfinished.jsonl")
    assert cut_to(new[1 : len(old)], old[1:]) == old[1:]
    assert new[-1]["type"] == "end"
    assert gs.verify("unfinished.jsonl") is None


@pytest.mark.slow
def test_a_tournament_keeps_its_games_and_adds_one(cli, stored):
    old = (FILES / "results.csv").read_bytes()
    marked = old.replace(b",runner,4,", b",runner,19,")  # shows that stored games are read, not played again
    (stored / "marked.csv").write_bytes(marked)
    assert gs.tournament(["runner", "random"], 2, seed=40, jobs=0, results="marked.csv").bots[0].scores == {6: 1, 19: 1}

    run = cli("tournament", "--bots", "runner,random", "--games", 3, "--seed", 40, "-o", "results.csv", "--json")
    assert (run.status, run.json["games"]) == (0, 3)
    new = (stored / "results.csv").read_bytes()
    assert new.startswith(old)
    assert [(row["game"], row["seed"]) for row in csv.DictReader(io.StringIO(new.decode()))][2:] == [
        ("3", "69456988456")
    ]


def test_a_deck_passes_its_check_with_all_its_cards(card_game, stored):
    assert card_game("deck", "check", "deck.toml").status == 0
    written = tomllib.loads((FILES / "deck.toml").read_text("utf-8"))["card"]
    cards = [(card.name, card.copies, card.wins) for card in bm.load_deck("deck.toml").cards]
    assert cards == [(card["name"], card["copies"], card["wins"]) for card in written]


def test_a_party_goes_on_where_it_stopped(card_game, stored):
    run = card_game("play", "--resume", "-o", "party.json", "--json", typed="12\n11\n10\nquit\n")
    assert (run.status, run.json["auctions"]) == (0, 3)
    tally = [(player["name"], player["beers"]) for player in run.json["players"]]
    assert tally == [("Rot", 1), ("Grün", 1), ("Blau", 0)]
    old = json.loads((FILES / "party.json").read_bytes())
    old["auctions"].append({"card": "Whole Table", "bids": [12, 11, 10]})
    assert cut_to(json.loads((stored / "party.json").read_bytes()), old) == old
