import itertools
import warnings

import pytest
import trimesh
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import geisterschreck as gs
from helpers import ROOT, solid

PIANO = '[[furniture]]\nname = "piano"\nat = "C3"\n'
GHOST = '[[ghost]]\nname = "red-small-1"\n'
BOOK = '[[furniture]]\nname = "book"\nbox = [60, 12, 60]\nat = [200, 180]\n'
PUSH = '[[push]]\npiece = "book"\ntoward = "north"\nheight = 50\ndistance = 30\n'
MIRROR = '[[furniture]]\nname = "mirror"\nat = [112.5, 78]\nlean = "piano"\n'


def test_a_scenario_with_everything(write):
    rest = '[rules]\nmirror = false\n[expect]\nhidden = ["red-small-1"]\n'
    text = f'title = "All"\ndoor = "south-3"\n{PIANO}{MIRROR}{BOOK}tilt = 5\n{GHOST}at = [112.5, 145]\n{PUSH}{rest}'
    scenario = gs.load(write(text))
    hall = scenario.hall
    assert (scenario.title, scenario.door, scenario.rules) == ("All", "south-3", gs.HouseRules(mirror=False))
    assert hall["mirror"].pose.centre[:2] == (112.5, 78)
    assert solid(hall["mirror"]).min_gap(solid(hall["piano"]), 1) < 0.05
    assert hall["book"].pose.centre[2] == pytest.approx(6, abs=0.05)
    assert (scenario.warnings, len(scenario.motions)) == ((), 2)


@pytest.mark.slow
def test_the_order_in_the_file_does_not_matter(write):
    entries = [PIANO, MIRROR, f"{BOOK}tilt = 30\n", f'{GHOST}on = "piano"\n']
    assert len({gs.load(write("".join(order))).hall for order in itertools.permutations(entries)}) == 1


def test_all_pieces_are_let_go_together(write):
    hall = gs.load(write(f"{BOOK}tilt = 20\n{GHOST}at = [200, 215]\n")).hall
    assert solid(hall["book"]).min_gap(solid(hall["red-small-1"]), 1) < 0.05


def test_breaches_of_the_rules_are_only_warnings(write):
    scenario = gs.load(write(f"{GHOST}at = [5, 100]\n"))
    assert scenario.warnings == ("not allowed in a game: red small 1 sticks out 2.5 mm over the hall's edge.",)


def test_a_mesh_of_convex_shells_keeps_its_hollow(write, tmp_path):
    bounds = [[(0, 0, 0), (5, 30, 30)], [(35, 0, 0), (40, 30, 30)], [(-1, -1, 29), (41, 31, 33)]]
    trimesh.util.concatenate([trimesh.creation.box(bounds=b) for b in bounds]).export(tmp_path / "arch.stl")
    hall = gs.load(write(f'[[furniture]]\nname = "arch"\nmesh = "arch.stl"\nat = "C3"\n{GHOST}under = "arch"\n')).hall
    assert gs.survey(hall, ["south-3", "west-3"]) == {"south-3": ("red-small-1",), "west-3": ()}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            f'{PIANO}[[furniture]]\nname = "pinao"\nat = "A1"',
            'furniture 2 (pinao): no such piece. Did you mean "piano"? For a piece of your own, give box or mesh.',
        ),
        (f"{PIANO}trun = 3", 'furniture 1 (piano): unknown key "trun". Did you mean "turn"?'),
        ('[[furniture]]\nnmae = "piano"', 'furniture 1: unknown key "nmae". Did you mean "name"?'),
        ('[[ghosts]]\nname = "x"', 'unknown key "ghosts". Did you mean "ghost"?'),
        ("[rules]\nmiror = true", 'rules: unknown key "miror". Did you mean "mirror"?'),
        (f'{PIANO}door = "south-1"', 'the key "door" does not belong here. Move it above'),
        ('[ghost]\nname = "x"', "Write [[ghost]]"),
        (
            '[[ghost]]\nname = "red-smal-1"\nat = "A1"',
            'ghost 1 (red-smal-1): no such ghost. Did you mean "red-small-1"?',
        ),
        ('[[ghost]]\nname = "piano"\nat = "A1"', "List it under [[furniture]]"),
        ('[[furniture]]\nname = "red-small-1"\nat = "A1"', "List it under [[ghost]]"),
        (PIANO + PIANO, "furniture 2 (piano): furniture 1 (piano) has the same name"),
        (f"{PIANO}box = [1, 2, 3]", 'the name "piano" is taken'),
        (BOOK.replace('"book"', '"board"'), 'the name "board" is taken'),
        (BOOK.replace('"book"', '""'), "1 to 60 printable characters"),
        (f'{BOOK}mesh = "a.stl"', "box and mesh contradict"),
        (BOOK.replace("12", "0"), "60 × 0 × 60 mm makes no sense"),
        (BOOK.replace("12, ", ""), "furniture 1 (book), box: it has 2 numbers"),
        (BOOK.replace("box = [60, 12, 60]", 'mesh = "none.stl"'), "none.stl: cannot read it"),
        (BOOK.replace("box = [60, 12, 60]", 'mesh = "table.toml"'), "cannot read this kind of mesh"),
        (GHOST, "ghost 1 (red-small-1): it has no place"),
        (f'{GHOST}at = "G7"', 'at: there is no field "G7"'),
        (f"{GHOST}at = [13, 5, 20]", "at: 3 numbers are no place"),
        (f"{GHOST}at = [nan, 20]", "at: nan makes no sense"),
        (f"{GHOST}at = [1e9, 20]", "at: 1e+09 makes no sense"),
        (f"{GHOST}at = [true, 20]", "makes no sense"),
        (f"{GHOST}at = 5", "at: this is no place"),
        (f"{PIANO}turn = inf", "turn: inf does not fit. It must be a finite number."),
        (f"{PIANO}turn = 1e9", "turn: 1e+09 makes no sense"),
        (f'{PIANO}turn = "left"', 'turn: "left" is no number'),
        (f'{PIANO}lie = "bak"', 'Did you mean "back"?'),
        (f'{PIANO}{GHOST}on = "pinao"', 'on: there is no piece "pinao" in the hall. Did you mean "piano"?'),
        (f'{PIANO}{GHOST}on = "piano"\nin = "piano"', "on and in contradict each other"),
        (f'{PIANO}{GHOST}at = "C3"', "ghost 1 (red-small-1): red small 1 overlaps the piano by "),
        (f'{PIANO}on = "mirror"\n{MIRROR}', "in a circle: the mirror and the piano"),
        (PIANO + MIRROR.replace("78", "10"), "furniture 2 (mirror): the mirror cannot reach the piano"),
        (f"{PIANO}{MIRROR}tilt = 5", "lean and tilt contradict"),
        (f"{PIANO}centre = [1, 2, 30]", "Give either centre and quaternion, or at"),
        (f"{GHOST}centre = [50, 50, 10]", "reaches 1.00 mm into the floor"),
        (f"{GHOST}centre = [50, 50, 11]\nquaternion = [0, 0, 0, 0]", "its length is 0"),
        (BOOK + PUSH.replace("50", "70"), "push 1 (book): at a height of 70 mm the push misses book"),
        (BOOK + PUSH.replace("north", "nort"), 'Did you mean "north"?'),
        (BOOK + PUSH.replace("30", "-1"), "distance: -1 makes no sense"),
        (BOOK + PUSH.replace("height = 50\n", ""), "push 1 (book): a push needs both height and distance"),
        (PIANO + PUSH, 'push 1 (book): there is no piece "book" in the hall'),
        ('door = "south-7"', 'door: there is no door "south-7"'),
        ("[rules]\nleast_area_mm2 = -1", "rules: least_area_mm2: -1 makes no sense"),
        ('[expect]\nseen = ["red-small-1"]', 'expect: there is no ghost "red-small-1"'),
        (
            f'{GHOST}at = "A1"\n[expect]\nseen = ["red-small-1"]\nhidden = ["red-small-1"]',
            "both seen and hidden",
        ),
        ("door = south-3", "not valid TOML: Invalid value (at line 2, column 8)"),
        ("a = " + "[" * 5000, "nested deeper than the limit"),
        ('edition = "none.toml"', "none.toml: cannot read it"),
        ("#" * 1_000_000, "larger than the limit of 1 MB"),
    ],
    ids=lambda value: value[-30:],
)
def test_bad_input_gets_one_message_with_file_place_and_cause(cli, write, text, message):
    run = cli("look", write(text).name, "--door", "south-1", "--json")
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith("table.toml")
    assert run.err.count("\n") == 1
    assert message in run.err


@pytest.mark.parametrize(
    ("head", "message"),
    [
        ("", "does not say its format"),
        ("format = 3\nnew_key = 1\n", "format 3 is newer"),
        ('format = "1"\n', "no format"),
    ],
)
def test_the_format_is_checked_first(write, head, message):
    with pytest.raises(gs.InputError, match=message):
        gs.load(write(PIANO, head=head))


VALUES = [
    "nan",
    "-inf",
    "1e308",
    "9" * 400,
    "-1",
    "0",
    '""',
    '"\\u0000"',
    "[]",
    "[[]]",
    "{}",
    "[{}]",
    "true",
    "1979-05-27",
]


@settings(derandomize=True, max_examples=200, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_a_mangled_file_is_read_or_refused(tmp_path, data):
    source = data.draw(st.sampled_from(["knocked-over", "leaning-mirror", "inside-the-desk"]))
    lines = (ROOT / "scenarios" / f"{source}.toml").read_text().splitlines()
    line = data.draw(st.integers(0, len(lines) - 1))
    key = data.draw(st.sampled_from([lines[line].partition(" = ")[0], "mesh", "edition", "centre", "rules", "box"]))
    lines[line] = f"{key} = {data.draw(st.sampled_from(VALUES))}"
    path = tmp_path / "mangled.toml"
    path.write_text("\n".join(lines))
    with warnings.catch_warnings(action="ignore", category=gs.HallWarning):
        try:
            outcome = gs.load(path).files[0]
        except gs.InputError as error:
            outcome = error
    assert str(outcome).startswith(str(path))
