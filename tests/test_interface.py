"""The library as a typed program uses it."""

import re
import subprocess
import sys
from typing import get_args

import pytest

import geisterschreck as gs
from helpers import ROOT, hall_of


def test_every_event_and_action_is_exported():
    for kind in (*get_args(gs.Event), *get_args(gs.Action)):
        assert getattr(gs, kind.__name__) is kind
    assert all(getattr(gs, name) for name in gs.__all__)


def test_a_hall_and_a_verdict_go_by_names():
    hall = hall_of(piano="C2", red_small_1="C3", blue_small_1="F6")
    verdict = gs.look(hall, "south-3")
    assert list(hall) == ["piano", "blue-small-1", "red-small-1"]
    assert list(verdict) == ["blue-small-1", "red-small-1"]
    assert [name in verdict for name in ("red-small-1", "blue-small-1", "piano", 3)] == [True, True, False, False]
    assert gs.empty_hall()  # programs write `hall or …`


def test_no_array_of_a_value_can_be_changed():
    mirror = hall_of(mirror="C3")["mirror"]
    shape = mirror.shape
    arrays = [mirror.bounds, mirror.hull, mirror.pose.rotation, shape.vertices, shape.faces, shape.colours, shape.glass]
    for array in (*arrays, shape.hull, shape.hull_planes, shape.stacked_planes, *shape.parts, *shape.part_planes):
        with pytest.raises(ValueError, match="read-only"):
            array[...] = 0


@pytest.mark.parametrize("switch", ["midnight", "merge", "manual", "open_moves"])
def test_a_word_is_no_switch(switch):
    with pytest.raises(gs.InputError, match=f"{switch}: 'no' is no switch"):
        gs.new_game(**{switch: "no"})


def test_one_field_needs_no_list():
    best = gs.hiding_map(hall_of(piano="C2"), best=1, best_on="C3", grid=5).best
    assert [spot.field for spot in best] == ["C3"]


def test_a_wrong_face_is_refused_with_the_right_one():
    with pytest.raises(gs.IllegalActionError, match='Did you mean "back"') as refusal:
        gs.new_game(seed=1).apply(gs.Move("piano", "C3", lie="bakc"))
    assert refusal.value.rule == "furniture-place"


@pytest.mark.slow
def test_a_type_checker_finds_mistakes(tmp_path):
    right = [
        "import geisterschreck as gs",
        "hall = gs.place(gs.empty_hall(), 'piano', 'C3', lie='back')",
        "bot: gs.Bot = gs.load_bot('hider')",
        "action: gs.Action = bot.decide(gs.new_game(midnight=True).view('red'))",
        "seconds: float = gs.replay(gs.Scenario(hall), 'a.mp4')",
    ]
    wrong = [
        "gs.new_game(mindight=True)",
        "gs.place(hall, 'piano', 'C3', lie='bakc')",
        "gs.Move('piano', 'C3', lie='bakc')",
        "gs.look(hall, 'south-3', engine='bullet')",
        "gs.dispute_all(hall, 'south-3', sample=20)",
        "gs.search_furniture(hall, 'piano', kinds=['leant'])",
        "gs.replay(gs.Scenario(hall), 'a.mp4', camera='above')",
    ]
    (program := tmp_path / "program.py").write_text("\n".join(right + wrong))
    found = subprocess.run([sys.executable, "-m", "mypy", program], cwd=ROOT, capture_output=True, text=True).stdout
    lines = set(map(int, re.findall(r"program\.py:(\d+): error", found)))
    assert lines == set(range(len(right) + 1, len(right + wrong) + 1)), found
