"""A ghost of 22 mm stands close behind a wall of its own height, level with the eye: any growth shows it."""

from dataclasses import replace

import numpy as np
import pytest
import trimesh

import geisterschreck as gs
from geisterschreck.sight.disputes.sampling import Tolerance, draw_samples
from geisterschreck.sight.disputes.uncertainty import sample_uncertainty
from geisterschreck.sight.visibility import Visibility
from helpers import hall_of

GHOST = "red-small-1"


def measured(hall, *keys):
    """The same hall, with every figure measured but these."""
    marks = tuple((key, "assumed" if key in keys else "measured") for key, _ in hall.edition.provenance)
    return replace(hall, edition=replace(hall.edition, provenance=marks))


def on_a_plinth_behind_a_wall(spare):
    """The wall's top is level with the middle eye, and the ghost's is so far below it."""
    wall, plinth = {"box": (200, 4, 30), "at": (112.5, 100)}, {"box": (30, 30, 8 - spare), "at": (112.5, 130)}
    return hall_of(wall=wall, plinth=plinth, red_small_1={"on": "plinth"})


def chance(hall, **options):
    return gs.dispute(hall, "south-3", GHOST, tolerance=0, degrees=0, **options).chance_seen


@pytest.mark.slow
def test_an_assumed_height_is_varied_and_a_measured_one_is_not():
    hall = on_a_plinth_behind_a_wall(spare=0.55)
    # 5% of 22 mm are 1.1 mm either way, so a quarter of the ghosts are taller by more than 0.55 mm.
    assert chance(measured(hall, "ghosts.small.height")) == pytest.approx(0.25, abs=0.06)
    assert chance(measured(hall, "ghosts.small.height"), size_error=2, samples=50) == 0
    assert chance(measured(hall, "ghosts.small.width"), samples=50) == 0
    # An eye that is h higher sees h × 28 / 127 lower at the ghost's top, and 20% of 30 mm are 6 mm.
    assert chance(measured(hall, "eye.height"), size_error=20) == pytest.approx((6 - 0.55 * 127 / 28) / 12, abs=0.07)


def test_a_ghost_rises_with_what_carries_it():
    hall = hall_of(piano="C3", red_small_1={"on": "piano"}, red_small_2="A1")
    samples = draw_samples(hall, Tolerance(0, 0), 0.05, 50, seed=0)

    def heights(name):
        column = hall.names.index(name)
        return samples.matrices[:, column, 2] @ hall[name].shape.hull.T + samples.centres[:, column, 2:]

    assert np.ptp(heights("piano").max(axis=1)) > 4
    assert heights(GHOST).min(axis=1) == pytest.approx(heights("piano").max(axis=1), abs=0.05)
    assert heights("piano").min(axis=1) == pytest.approx(0, abs=0.05)
    assert np.ptp(heights(GHOST), axis=1) == pytest.approx(np.ptp(heights("red-small-2"), axis=1), abs=1e-3)


def test_a_piece_carries_its_own_tolerance_through_a_file(write, tmp_path):
    text = '[[furniture]]\nname = "piano"\nat = "C3"\ntolerance_mm = "0,4 cm"\ntolerance_degrees = 0\n'
    hall = gs.load(write(text + '[[ghost]]\nname = "red-small-1"\nat = "F6"\n')).hall
    gs.save(hall, tmp_path / "again.toml")
    again = gs.load(tmp_path / "again.toml").hall
    assert (again["piano"].tolerance_mm, again["piano"].tolerance_degrees, again[GHOST].tolerance_mm) == (4, 0, None)
    samples = draw_samples(again, Tolerance(1, 2), 0, 200, seed=0)
    shifts, turns = (
        np.linalg.norm(samples.errors[..., :2], axis=2).max(axis=0),
        np.abs(samples.errors[..., 2]).max(axis=0),
    )
    assert (*shifts, *turns) == pytest.approx((4, 1, 0, 2), rel=0.05)
    assert gs.place(again, "piano", "D3")["piano"].tolerance_mm is None


def test_each_triangle_of_a_fine_mesh_is_tried(tmp_path, monkeypatch):
    """The ghost is 3 mm taller than the wall before it, and its file begins with what is covered."""
    monkeypatch.setattr("geisterschreck.sight.geometry.line_search._BRIEF_BUDGET", 100)
    box = trimesh.creation.box((15, 15, 22)).subdivide().subdivide().subdivide()
    trimesh.Trimesh(box.vertices, box.faces[box.triangles_center[:, 2].argsort()]).export(tmp_path / "ghost.stl")
    (tmp_path / "box.toml").write_text('format = 1\nghosts.small.mesh = "ghost.stl"')
    hall = gs.place(gs.empty_hall(gs.load_edition(tmp_path / "box.toml")), GHOST, "C4")
    hall = gs.place(hall, gs.box("wall", 100, 4, 19), (112.5, 140))
    samples = draw_samples(hall, Tolerance(1, 2), 0, 20, seed=0)
    spread = sample_uncertainty(Visibility(hall), hall.board.door("south-3"), GHOST, samples)
    assert spread.from_the_middle.share == spread.by_any_eye.share == 1
