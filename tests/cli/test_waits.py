"""What keeps the commands quick. Their times are measured in benchmarks/waits.py."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import geisterschreck as gs
from geisterschreck.pictures.canvas import ALARM

TOPPLING = '[[furniture]]\nname = "mirror"\nat = "C2"\ntilt = 40\n[[ghost]]\nname = "red-small-1"\nat = "C5"\n'


ALL_COMPILED = """
import gc, importlib, pkgutil
import geisterschreck as gs
from geisterschreck.warm_up import warm_up

warm_up()
for module in pkgutil.walk_packages(gs.__path__, "geisterschreck."):
    if module.name.split(".")[1] in ("scene", "sight", "physics"):
        importlib.import_module(module.name)
from numba.core.dispatcher import Dispatcher

for loop in gc.get_objects():
    if type(loop).__base__ is Dispatcher and loop.__module__.startswith("geisterschreck"):
        if not loop.targetoptions.get("no_cpython_wrapper"):
            print(loop.__name__, bool(loop.signatures))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "unneeded"),
    [
        ("look knocked-over", {"scipy", "trimesh", "numba", "PIL", "bs4", "geisterschreck.rules"}),
        ("look leaning-table", {"scipy", "trimesh", "numba"}),
        ("look midnight-in-the-hall -o view.png", {"scipy.spatial", "trimesh", "matplotlib"}),
    ],
)
def test_a_look_imports_only_what_it_needs(tmp_path, words, unneeded):
    command = [sys.executable, "-X", "importtime", "-m", "geisterschreck", *words.split()]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert {line.split("|")[-1].strip() for line in run.stderr.splitlines()} & {"numpy", *unneeded} == {"numpy"}


@pytest.mark.slow
def test_warming_up_compiles_every_loop_that_python_calls():
    lines = subprocess.check_output([sys.executable, "-c", ALL_COMPILED], text=True).splitlines()
    assert "_paint True" in lines
    assert [line for line in lines if line.endswith("False")] == []


@pytest.mark.parametrize("command", ["look", "hide"])
def test_the_answer_is_printed_before_its_picture_is_drawn(cli, command, monkeypatch):
    monkeypatch.setattr(gs, "draw" if command == "look" else "draw_map", lambda *_, **__: print("drawing"))
    *answer, drawing, path = cli(command, "behind-the-piano", "-o", "picture.png").out.splitlines()
    assert (len(answer) > 3, drawing, "picture.png" in path) == (True, "drawing", True)


@pytest.mark.slow
@pytest.mark.parametrize("words", ["look --door south-3", "look --all-doors", "hide --grid 5"])
def test_a_fall_is_told_in_the_terminal_the_json_and_the_picture(cli, write, words):
    def red_pixels():
        return (np.asarray(Image.open("picture.png"))[96:124] == ALARM).all(axis=2).sum()

    command, *options = words.split()
    run = cli(command, write(TOPPLING).name, *options, "-o", "picture.png", "--json")
    (warning,) = (each for each in run.json["warnings"] if each.startswith("the mirror falls. It ends"))
    assert warning in run.err
    assert red_pixels() > 200
    cli(command, write(TOPPLING.replace("tilt = 40", "")).name, *options, "-o", "picture.png")
    assert red_pixels() == 0
