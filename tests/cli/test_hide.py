import numpy as np
import pytest
from PIL import Image

import geisterschreck as gs

QUICK = ["--grid", "5", "--top", "1"]


@pytest.mark.slow
def test_the_best_spot_is_saved_and_look_agrees(cli, tmp_path):
    run = cli("hide", "behind-the-piano", "--size", "medium", "--grid", "5", "--top", "2", "--save", "b.toml", "--json")
    (best, second), ghost = run.json["spots"], run.json["ghost"]
    assert (run.status, run.err, best["chance"] >= second["chance"] > 0) == (0, "", True)

    looked = cli("look", "b.toml", "--all-doors", "--engine", "pybullet", "--json").json
    hidden = [look["door"] for look in looked["looks"] for g in look["ghosts"] if g["name"] == ghost and not g["seen"]]
    by_side = [sum(door.startswith(side) for door in hidden) for side in ("west", "north", "east")]
    assert (best["hidden_from"], best["chance"], best["chance_worst"]) == (hidden, sum(by_side) / 18, min(by_side) / 6)
    assert looked["pieces"][ghost]["centre"][:2] == pytest.approx(best["at"], abs=0.001)
    assert (looked["warnings"], "medium" in ghost) == ([], True)


def test_the_picture_is_bright_where_the_map_is(cli, write, tmp_path):
    """Behind a wall along the south edge, a quarter of the doors see nothing."""
    scenario = write('title = "$x^{$"\n[[furniture]]\nname = "wall"\nbox = [270, 4, 120]\nat = [135, 2]\n')
    run = cli("hide", scenario, *QUICK, "-o", "map.png")
    assert (run.status, "25%" in run.out) == (0, True)
    pixels = np.asarray(Image.open(tmp_path / "map.png").convert("RGB")).astype(int)
    viridis = {"25%": (59, 82, 139), "0%": (68, 1, 84)}
    for half, colour in ((pixels[:, :680], "25%"), (pixels[:, 680:1340], "0%")):
        assert (np.abs(half - viridis[colour]).max(axis=2) < 3).sum() > 80_000


def test_all_gives_the_whole_map_within_the_steps(cli):
    run = cli("hide", "behind-the-piano", "--steps", "1", "--home", "north", *QUICK, "--all", "--json")
    assert {spot["field"][1] for spot in run.json["map"] + run.json["spots"]} == {"6"}


def test_a_move_covers_the_ghosts_and_is_saved(cli, write):
    scenario = write('door = "south-1"\n[[ghost]]\nname = "red-small-1"\nat = "C1"\n')
    run = cli("hide", scenario, "--move", "piano", "--budget", "40", *QUICK, "--save", "b.toml", "--json").json
    saved = gs.load("b.toml")
    hidden = [door for door, seen in gs.survey(saved.hall).items() if not seen and "south" not in door]
    assert (run["cover"], run["score_before"], run["tried"]) == (["red-small-1"], 0, 40)
    assert (saved.hall.names, saved.warnings) == (("piano", "red-small-1"), ())
    assert run["moves"][0]["score"] == len(hidden) / 18 > 0.3


def test_a_covered_field_gets_the_ghost(cli, write):
    run = cli("hide", write(""), "--move", "desk", "--cover", "F6", "--budget", "10", *QUICK, "--save", "b.toml")
    hall = gs.load("b.toml").hall
    assert (run.status, "after a 1 mm slip" in run.out) == (0, True)
    assert hall.board.field_at(*hall.ghosts[0].pose.centre[:2]) == "F6"


def test_a_fort_is_saved_with_its_ghost_and_look_agrees(cli, write):
    wish = ["--move", "piano", "--move", "table", "--cover", "C3", "--size", "large", "--budget", "16", *QUICK]
    best = cli("hide", write(""), *wish, "--save", "b.toml", "--json").json["forts"][0]
    looked = cli("look", "b.toml", "--all-doors", "--engine", "pybullet", "--json").json
    hidden = [look["door"] for look in looked["looks"] if not look["ghosts"][0]["seen"]]
    assert sorted(move["piece"] for move in best["moves"]) == ["piano", "table"]
    assert (best["ghosts"][0]["hidden_from"], best["score"], looked["warnings"]) == (hidden, len(hidden) / 24, [])
    assert 0 <= best["attack_score"] < best["score"]


def test_a_fort_is_told_in_german_and_drawn(cli, write, tmp_path):
    scenario = write('[[ghost]]\nname = "red-small-1"\nat = "C3"\n')
    run = cli(
        "hide", scenario, "--move", "Klavier", "--move", "Tisch", "--budget", "4", *QUICK, "-o", "f.png", "--lang", "de"
    )
    assert (run.status, run.err, "Burg 1:" in run.out, "Gegenzug" in run.out) == (0, "", True, True)
    plan = np.asarray(Image.open(tmp_path / "f.png").convert("RGB")).astype(int)[148:788, 80:720]
    assert (np.abs(plan - (0x9F, 0xE4, 0xFF)).max(axis=2) < 3).sum() > 4 * 200  # two marks for each piece


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--size", "huge"], "small, medium or large"),
        (["--size", "large", "--ghost", "red-small-1"], "does not fit"),
        (["--cover", "C3"], "Add --move"),
        (["--move", "sofa"], "no furniture"),
        (["--move", "piano", "--move", "Piano"], "given twice"),
        (["--move", "piano", "--grid", "9"], "grid: 9"),
        (["--all"], "Add --json"),
        (["--save", "best.json"], ".toml"),
        (["-o", "nowhere/map.png"], "does not exist"),
        (["--steps", "0", "--home", "south", "--save", "b.toml"], "finds no spot"),
    ],
)
def test_bad_input_is_named(cli, tmp_path, arguments, message):
    run = cli("hide", "behind-the-piano", *arguments)
    assert (run.status, run.out, message in run.err, list(tmp_path.iterdir())) == (2, "", True, [])


def test_the_scenario_is_never_saved_over(cli, write):
    text = (scenario := write("# my notes\n")).read_text()
    assert (cli("hide", scenario, "--save", scenario).status, scenario.read_text()) == (2, text)


@pytest.mark.filterwarnings("default")
def test_options_without_effect_are_named(cli):
    options = ["--ghost", "red-small-1", "--steps", "1", "--home", "north", "--seed", "4"]
    run = cli("hide", "behind-the-piano", *options, *QUICK)
    assert (run.status, run.err.count("home has no effect"), run.err.count("no effect without --move")) == (0, 1, 1)
