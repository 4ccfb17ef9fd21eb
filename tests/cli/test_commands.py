import re
import subprocess
import sys

import av
import pytest
from PIL import Image

import geisterschreck as gs

IN_THE_OPEN = 'door = "south-3"\n[[ghost]]\nname = "red-small-1"\nat = "C3"\n'


def test_look_explains_each_ghost(cli):
    run = cli("look", "behind-the-piano")
    lines = [" ".join(line.split()) for line in run.out.splitlines()]
    assert (run.status, run.err) == (0, "")
    assert "From south-3: 1 of 3 ghosts seen." in lines
    assert "red small 1 hidden by the piano" in lines
    assert lines[2].startswith("blue medium 1 seen directly: 100% of it")


def test_look_as_json(cli, engine):
    document = cli("look", "in-the-mirror", "--json", "--engine", engine).json
    assert document["pieces"]["piano"] == {"centre": [112.5, 112.5, 30], "quaternion": [0, 0, 0, 1]}
    (look,) = document["looks"]
    assert (look["door"], look["eye"], document["as_expected"]) == ("south-3", [112.5, -25, 30], True)
    hidden, seen = look["ghosts"]
    assert hidden == {
        "name": "blue-small-1",
        "seen": False,
        "via": [],
        "pixels": 0,
        "area_mm2": 0,
        "share": 0,
        "covered_by": ["piano"],
    }
    assert (seen["name"], seen["seen"], seen["via"]) == ("red-small-1", True, ["mirror"])


@pytest.mark.slow
def test_all_doors(cli, tmp_path):
    assert len(cli("look", "inside-the-desk", "--all-doors", "--json").json["looks"]) == 24
    run = cli("look", "inside-the-desk", "--all-doors", "-o", "doors.png")
    south, _, north, *_ = re.search(r"(?m)^ red small 1 (.*)", run.out)[1].split()
    assert (south, north[2]) == ("......", "X")
    assert Image.open(tmp_path / "doors.png").width == 1600


@pytest.mark.parametrize(
    ("expect", "options", "status"),
    [
        ('seen = ["red-small-1"]', [], 0),
        ("hidden = []", [], 0),
        ('hidden = ["red-small-1"]', [], 1),
        ("seen = []", [], 1),
        ("seen = []", ["--all-doors"], 1),
        ("seen = []", ["--json"], 1),
        ("seen = []", ["--door", "west-1"], 0),
    ],
)
def test_an_expectation_sets_the_exit_status(cli, write, expect, options, status):
    run = cli("look", write(f"{IN_THE_OPEN}[expect]\n{expect}"), *options)
    assert run.status == status
    assert ("red small 1 was expected to be hidden from south-3, but is seen" in run.err) == (status == 1)


def test_warnings_go_to_standard_error(cli, write):
    run = cli("look", write(IN_THE_OPEN + 'lie = "left"'), "--json")
    assert run.json["warnings"] == ["not allowed in a game: red small 1 is not upright."]
    assert run.err == "warning: not allowed in a game: red small 1 is not upright.\n"


def test_users_text_stays_text(cli, write):
    run = cli("look", write('title = "[bold]x[/] :ghost: \\u001b[2J"\n' + IN_THE_OPEN))
    assert run.out.splitlines()[0] == r"[bold]x[/] :ghost: \x1b[2J"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["look", "behind-the-pinao"], 'Did you mean "behind-the-piano"?'),
        (["look", "."], "not a file"),
        (["look", "x" * 300], "no such file"),
        (["look", "stacked", "--door", "up-1"], 'no door "up-1"'),
        (["look", "stacked", "--door", "west-1", "--all-doors"], "contradict"),
        (["look", "stacked", "--engine", "embre"], 'Did you mean "embree"?'),
        (["look", "stacked", "-o", "view.jpg"], "End its name in .png"),
        (["look", "stacked", "-o", "none/view.png"], "does not exist"),
        (["look", "table.toml"], "names no door"),
        (["export", "stacked", "-o", "hall.stl"], ".glb or .toml"),
        (["export", "table.toml", "-o", "table.toml"], "is read from this file"),
        (["demo", "-o", "table.toml"], "cannot make this folder"),
    ],
)
def test_bad_arguments(cli, write, tmp_path, arguments, message):
    write("")
    run = cli(*arguments)
    assert (run.status, run.out) == (2, "")
    assert message in run.err
    assert [file.name for file in tmp_path.iterdir()] == ["table.toml"]


def test_export(cli, tmp_path):
    assert cli("export", "knocked-over", "-o", "hall.glb").status == 0
    assert (tmp_path / "hall.glb").read_bytes().startswith(b"glTF")
    assert cli("export", "knocked-over", "-o", "hall.toml", "--json").json["output"] == "hall.toml"
    assert gs.load(tmp_path / "hall.toml") == gs.load("knocked-over")


@pytest.mark.slow
def test_demo(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("GEISTERSCHRECK_RUN_PY", "run.py")
    run = cli("demo")
    picture, film, evidence = (tmp_path / "geisterschreck-demo" / n for n in ("view.png", "replay.mp4", "report.html"))
    assert (run.status, run.err) == (0, "")
    story = [str(picture), "the mirror falls", str(film), "Yes, with the eye", str(evidence), " run.py table"]
    assert re.search(".*".join(map(re.escape, story)), run.out, re.DOTALL | re.IGNORECASE)
    assert len(run.out.splitlines()) < 32
    assert Image.open(picture).width == 1600
    assert "data:image/png" in evidence.read_text(encoding="utf-8")
    with av.open(film) as video:
        assert 3 < video.duration / 1e6 < 20


def test_scenarios_are_listed(cli):
    assert "behind-the-piano" in cli("scenarios").out.splitlines()


def test_help_loads_no_engine():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "geisterschreck", "--help"], capture_output=True, text=True
    )
    assert "unofficial" in run.stdout
    assert not {"numpy", "pybullet", "pydantic"} & {line.split("|")[-1].strip() for line in run.stderr.splitlines()}


def test_tables_warnings_and_errors_follow_the_language_but_json_does_not(cli, write):
    lines = [" ".join(line.split()) for line in cli("look", "behind-the-piano", "--lang", "de").out.splitlines()]
    assert "Rot klein 1 verdeckt durch das Klavier" in lines
    lying = write(IN_THE_OPEN + 'lie = "left"\n')
    run = cli("look", lying, "--json", "--lang", "de")
    assert re.fullmatch(r"Warnung: .*Rot klein 1.*\n", run.err)
    assert run.json == cli("look", lying, "--json").json
    assert 'Ist "embree" gemeint?' in cli("look", "stacked", "--engine", "embre", "--lang", "de").err
    assert cli("look", "stacked", "--lang", "fr").err.startswith('there is no language "fr".')
