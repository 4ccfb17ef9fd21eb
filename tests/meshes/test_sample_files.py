"""Each file of files/ holds a wall of 80 × 12 × 70 mm, an arch of that size, or two posts."""

import warnings
from pathlib import Path

import numpy as np
import pytest
import trimesh

import geisterschreck as gs
from geisterschreck.hall.shape import PLAIN_COLOUR
from geisterschreck.meshes import convex_parts

FILES = Path(__file__).with_name("files")
WALL, ARCH, POSTS = (80, 80 * 12 * 70), (80, (80 * 70 - 40 * 50) * 12), (100, 2 * 30 * 12 * 70)
FORMS = {"arch-polygons-obj": ARCH, "negative-part-3mf": ARCH, "support-blocker-3mf": ARCH, "instances-glb": POSTS}
REDS = {"red-3mf": (200, 0, 0), "red-material-glb": (203, 0, 0), "red-vertices-glb": (203, 0, 0)}


@pytest.mark.parametrize("name", sorted(path.stem for path in FILES.glob("*.toml")))
def test_its_form_colour_and_verdict(monkeypatch, name):
    monkeypatch.setattr(convex_parts, "decomposed", lambda *_: [])  # sight needs no hollow parts
    with warnings.catch_warnings(action="ignore", category=gs.HallWarning):
        hall = gs.load(FILES / f"{name}.toml").hall
    shape, (width, volume) = hall["piece"].shape, FORMS.get(name, WALL)
    surface = trimesh.Trimesh(shape.vertices, shape.faces)
    assert shape.size == pytest.approx((width, 12, 70), abs=0.01)
    assert surface.is_watertight
    assert surface.volume == pytest.approx(volume, rel=1e-3)
    assert np.all(shape.colours == REDS.get(name, PLAIN_COLOUR))
    assert gs.look(hall, "south-3").seen == (("red-small-1",) if name in FORMS else ())
