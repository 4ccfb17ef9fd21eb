"""The house rule `eye = "any"`, from the file and as an option, in every command that judges."""

import csv
import json

import pytest

import geisterschreck as gs
from geisterschreck.sight import proof
from helpers import hall_of

CORNER, GHOST = "dispute-at-the-corner", "red-small-1"
ANY = gs.HouseRules(eye="any")


def ghost_in(run):
    return json.loads(run.out)["looks"][0]["ghosts"][0]


def test_the_default_is_the_middle_and_any_eye_looks_around_the_corner(cli):
    middle, moved = ghost_in(cli("look", CORNER, "--json")), cli("look", CORNER, "--json", "--eye", "Any")
    assert (middle["seen"], "eye" in middle) == (False, False)
    assert (ghost_in(moved)["seen"], ghost_in(moved)["eye"], ghost_in(moved)["undecided"]) == (True, [5, 0], False)
    assert (moved.status, json.loads(moved.out)["as_expected"]) == (0, None)
    assert "directly with the eye 5 mm right" in cli("look", CORNER, "--eye", "any").out
    assert GHOST in gs.survey(gs.load(CORNER).hall, rules=ANY)["south-3"]


def test_an_unknown_eye_is_refused(cli):
    run = cli("look", CORNER, "--eye", "ayn")
    assert (run.status, 'Did you mean "any"' in run.err) == (2, True)


def test_a_scenario_keeps_the_rule_in_the_lowest_format(cli, tmp_path):
    hall = gs.load(CORNER).hall
    for name, rules in (("any", ANY), ("middle", gs.HouseRules(mirror=False))):
        gs.save(gs.Scenario(hall, door="south-3", rules=rules), tmp_path / f"{name}.toml")
        assert gs.load(tmp_path / f"{name}.toml").rules == rules
    assert (tmp_path / "any.toml").read_text().startswith("format = 2")
    assert "eye" not in (text := (tmp_path / "middle.toml").read_text())
    assert text.startswith("format = 1")
    assert ghost_in(cli("look", "any.toml", "--json"))["seen"]
    assert not ghost_in(cli("look", "any.toml", "--json", "--eye", "middle"))["seen"]


def test_a_dispute_gives_the_proof_under_both_rules(cli):
    middle, moved = (
        json.loads(cli("dispute", CORNER, "--ghost", GHOST, "--samples", 20, "--json", "--eye", eye).out)
        for eye in ("middle", "any")
    )
    for found in (middle, moved):
        assert (found["proof"], found["witness"], found["warnings"]) == ("seen", {"eye": [5, 0], "via": "direct"}, [])
    assert (middle["seen"], moved["seen"], moved["deciding_rule"]) == (False, True, "eye")
    assert moved["chance_seen"] == moved["chance_any_eye"] == middle["chance_any_eye"] > middle["chance_seen"]


def test_hiding_advice_gives_both_chances_and_prefers_what_survives_a_moving_head():
    hall = hall_of(wall={"box": (90, 4, 100), "at": (135, 60)})
    for rules in (gs.HouseRules(), ANY):
        hiding = gs.hiding_map(hall, door="north-1", rules=rules, best=2)
        for spot in hiding.best:
            middle, moving = (gs.survey(hiding.hall_with(spot), rules=each) for each in (gs.HouseRules(), ANY))
            doors = [door for door in middle if not door.startswith("north")]
            assert spot.chance_middle == pytest.approx(sum(not middle[door] for door in doors) / 18)
            assert spot.chance_any_eye == pytest.approx(sum(not moving[door] for door in doors) / 18)
            assert spot.chance == (spot.chance_any_eye if rules == ANY else spot.chance_middle)
        equals = [spot.chance_any_eye for spot in hiding.spots if spot.chance == hiding.best[0].chance]
        assert hiding.best[0].chance_any_eye >= max(equals, default=0)


@pytest.mark.slow
def test_a_game_keeps_the_rule_and_flags_what_is_undecided(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(proof, "BUDGET", 10)
    run = cli("play", "--bots", "hider,runner", "--seed", 1, "--eye", "any", "--engine", "embree", "-o", "game.jsonl")
    assert "without proof" in run.out
    record = gs.load_record(tmp_path / "game.jsonl")
    judged = [ghost for look in record.looks.values() for ghost in look.ghosts]
    assert record.scenario(round=1).rules == ANY
    assert {(ghost.seen, ghost.undecided) for ghost in judged} == {(True, None), (False, True)}
    assert gs.verify(record) is None
    assert cli("play", "--resume", "-o", "game.jsonl", "--eye", "middle").status == 2
    assert cli("replay", "game.jsonl", "-o", "game.png", "--eye", "middle").status == 2


@pytest.mark.slow
def test_a_tournament_counts_what_is_undecided_and_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(proof, "BUDGET", 10)
    results = tmp_path / "results.csv"
    played = gs.tournament(["hider", "runner"], 1, jobs=0, rules=ANY, results=results)
    [row] = csv.DictReader(results.read_text().splitlines())
    assert (row["format"], int(row["undecided"])) == ("2", len(row["hidden"].split()))
    assert played.undecided == int(row["undecided"]) > 0
    assert gs.tournament(["hider", "runner"], 1, jobs=0, rules=ANY, results=results) == played
    with pytest.raises(gs.InputError, match="other"):
        gs.tournament(["hider", "runner"], 1, jobs=0, results=results)
