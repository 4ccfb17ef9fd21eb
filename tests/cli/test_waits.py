"""What keeps the commands quick. Their times are measured in benchmarks/waits.py."""

import numpy as np
import pytest
from PIL import Image

import geisterschreck as gs
from geisterschreck.pictures.canvas import ALARM

TOPPLING = '[[furniture]]\nname = "mirror"\nat = "C2"\ntilt = 40\n[[ghost]]\nname = "red-small-1"\nat = "C5"\n'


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
