import json
import re
import tomllib

import fastjsonschema
import pytest
import trimesh
import typer
from PIL import Image

import geisterschreck as gs
from geisterschreck.cli import app
from helpers import ROOT, hall_of

GOLDEN = ROOT / "tests" / "golden" / "format-1.jsonl"
HIDING = 'door = "south-3"\n[[furniture]]\nname = "piano"\nat = "C3"\n[[ghost]]\nname = "red-small-1"\nat = "C4"\n'
LOW_PIANO = "furniture.piano.size = [72, 36, 15]"


def test_a_new_file_holds_only_what_differs(cli, tmp_path):
    assert (
        cli("edition", "new", "--set", "board.field=4,7 cm", "--set", "furniture.Klavier.size=[70,34,62]").status == 0
    )
    document = tomllib.loads((tmp_path / "my-box.toml").read_text(encoding="utf-8"))
    figures = {"board": {"field": 47}, "furniture": {"piano": {"size": [70, 34, 62]}}}
    assert {key: value for key, value in document.items() if value} == {"format": 1, "name": "my-box"} | figures


def test_its_comments_hold_every_standard_figure(cli, tmp_path):
    cli("edition", "new", "-o", "box.toml")
    path = tmp_path / "box.toml"
    assert not gs.load_edition(path).is_measured
    path.write_text(re.sub(r"^# (?=[\w.]+ = |    \{|\])", "", path.read_text(), flags=re.MULTILINE))
    edition = gs.load_edition(path)
    assert edition.has_the_parts_of(gs.load_edition())
    assert {mark for _, mark in edition.provenance} == {"measured"}


def test_measurements_are_never_overwritten(cli, write):
    path = write("board.field = 47", "my-box.toml")
    assert cli("edition", "new").status == 2
    assert path.read_text().endswith("47")


def test_check_draws_the_pieces(cli, write, tmp_path):
    run = cli("edition", "check", write(LOW_PIANO, "box.toml"), "--json")
    assert (run.status, run.json["problems"], run.json["pieces"]["piano"]["size"]) == (0, [], [72, 36, 15])
    assert Image.open(tmp_path / "box-pieces.png").width == 1600


def test_check_names_every_fault(cli, write):
    run = cli("edition", "check", write('board.feild = 4\neye.height = "3 kg"\nglass.width = -1').name)
    places = [line.partition(":")[0] for line in run.err.splitlines()]
    assert (run.status, places) == (2, ["table.toml, board", "table.toml, eye, height", "table.toml, glass, width"])


def test_check_finds_what_spoils_a_game(cli, write, tmp_path):
    trimesh.convex.convex_hull([(0, 0, 0), (4, 0, 0), (0, 4, 0), (14, 14, 22)]).export(tmp_path / "askew.stl")
    text = 'eye.height = 2.8\nghosts = {large.width = 46, small.mesh = "askew.stl"}\ndeck.cards = [{steps = 7}]'
    run = cli("edition", "check", write(f"{text}\nfurniture.table.size = [180, 180, 34]"), "--json")
    assert run.status == 1
    causes = ('Did you mean "2.8 cm"', "falls over", "in a field of 45 mm", "covers 59% of", "4 players need 20")
    assert [cause in problem for cause, problem in zip(causes, run.json["problems"], strict=True)] == [True] * 5


def test_every_command_takes_an_edition():
    commands = dict(typer.main.get_command(app).commands)
    commands |= commands.pop("edition").commands
    without = [name for name, command in commands.items() if not any("--edition" in p.opts for p in command.params)]
    assert without == ["schema"]


def test_an_edition_takes_the_place_of_the_scenarios(cli, write):
    write(LOW_PIANO, "low.toml")
    write(HIDING, "plain.toml")
    write(f'edition = "low.toml"\n{HIDING}', "own.toml")

    def is_seen(*arguments):
        return cli("look", *arguments, "--json").json["looks"][0]["ghosts"][0]["seen"]

    assert [is_seen("plain.toml"), is_seen("plain.toml", "--edition", "low.toml")] == [False, True]
    assert [is_seen("own.toml"), is_seen("own.toml", "--edition", "standard")] == [True, False]
    assert "in place of the scenario's own" in cli("look", "own.toml", "--edition", "standard").err


@pytest.mark.parametrize("height", [28, 44])
def test_saved_poses_are_stood_again_on_other_pieces(write, tmp_path, height):
    gs.save(hall_of(table="C3", red_small_1={"on": "table"}), tmp_path / "saved.toml")
    edition = gs.load_edition(write(f"furniture.table.size = [56, 56, {height}]\nghosts.small.height = 30"))
    hall = gs.load(tmp_path / "saved.toml", edition=edition).hall
    assert hall["table"].bounds[:, 2] == pytest.approx((0, height), abs=0.05)
    assert hall["red-small-1"].pose.centre == pytest.approx((112.5, 112.5, height + 15), abs=0.05)


@pytest.mark.parametrize(
    "command", [("verify",), ("look", "--round", 1), ("replay", "-o", "a.glb"), ("play", "--resume", "-o")]
)
def test_a_record_keeps_its_edition(cli, write, tmp_path, command):
    (tmp_path / "game.jsonl").write_bytes(GOLDEN.read_bytes())
    run = cli(*command, "game.jsonl", "--edition", write(LOW_PIANO))
    assert (run.status, "was not played with the edition" in run.err) == (2, True)


@pytest.mark.slow
def test_a_dispute_takes_german_names_and_the_scenarios_tolerance(cli, write):
    # The screen's edge is in line with the eye, and the ghost's hem is 1.5 mm short of it.
    text = 'tolerance_mm = 6\nfurniture = [{name = "screen", box = [60, 6, 70], at = [82.5, 100]}]\n'
    path = write(text + 'ghost = [{name = "red-small-1", at = [103.5, 130]}]')
    arguments = ("dispute", path, "--ghost", "Rot klein 1", "--door", "S3", "--samples", 40, "--degrees", 0, "--json")
    assert cli(*arguments).json["chance_seen"] > 0
    assert cli(*arguments, "--tolerance", 0.2).json["chance_seen"] == 0


@pytest.mark.parametrize(
    "arguments",
    [
        ("export", "table.toml", "-o", "box.toml"),
        ("hide", "table.toml", "--save", "table.toml"),
        ("export", "a-sliver", "--edition", "box.toml", "-o", "box.toml"),
        ("look", "table.png", "-o", "table.png"),
        ("play", "--furniture", "game.jsonl", "--round", 1, "-o", "game.jsonl"),
    ],
)
def test_no_output_goes_over_an_input(cli, write, tmp_path, arguments):
    write(LOW_PIANO, "box.toml")
    write(f'edition = "box.toml"\n{HIDING}')
    write(HIDING, "table.png")
    (tmp_path / "game.jsonl").write_bytes(GOLDEN.read_bytes())
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    run = cli(*arguments)
    assert (run.status, "is read from this file" in run.err) == (2, True)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_the_schemas_take_our_files_and_refuse_misspellings(cli, write, tmp_path):
    scenario, edition = (
        fastjsonschema.compile(json.loads(cli("schema", kind).out)) for kind in ("scenario", "edition")
    )
    gs.save(gs.load(write(f"edition.{LOW_PIANO}\n{HIDING}")), tmp_path / "saved.toml")
    for path in (tmp_path / "saved.toml", *(ROOT / "scenarios").glob("*.toml")):
        scenario(tomllib.loads(path.read_text(encoding="utf-8")))
    edition(tomllib.loads((ROOT / "models" / "standard.toml").read_text(encoding="utf-8")))
    edition({"format": 1, "board": {"field": "4,7 cm"}})
    for check, wrong in (
        (scenario, {"ghost": [{"name": "red-small-1", "trun": 3}]}),
        (scenario, {"ghost": [{"name": "red-small-1", "at": [1, 2, 3]}]}),
        (edition, {"board": {"fields": 27}}),
        (edition, {"eye": {"height": {"guessed": 30}}}),
    ):
        with pytest.raises(fastjsonschema.JsonSchemaException):
            check({"format": 1} | wrong)
