import sys

import numpy as np
import pytest
from PIL import Image

import geisterschreck as gs
from geisterschreck.hall.pixel_grid import surface_of
from geisterschreck.pictures.canvas import Canvas
from geisterschreck.pictures.views import closeup
from geisterschreck.pictures.views.panorama import Panorama
from geisterschreck.scene.casting import Caster
from geisterschreck.scene.tracing import Tracer
from geisterschreck.sight.engines import embree
from helpers import ROOT, hall_of, needs_embree, random_hall


def pixel(hall, eye, target):
    """The colour, and the ghosts, along one ray."""
    ray = np.subtract(target, eye, dtype=float)
    photo = Tracer(hall, gs.HouseRules()).photograph(np.array(eye, float), lambda x, y: np.tile(ray, (len(x), 1)), 1, 1)
    return photo.colours[0, 0].astype(int), [g.name for g, n in zip(hall.ghosts, photo.ghosts, strict=True) if n]


def reddish(path):
    red, green, blue = np.moveaxis(np.asarray(Image.open(path).convert("RGB"), dtype=int), 2, 0)
    return (red > 140) & (red > 2 * green) & (red > 2 * blue) & (blue > green)


def test_the_floor_under_a_table_is_in_shadow(empty):
    eye, spot = (112.5, -25, 30), (140, 140, 0)
    assert (pixel(hall_of(table=(135, 135)), eye, spot)[0] < 0.85 * pixel(empty, eye, spot)[0]).all()


def test_the_mirror_reflects_the_ghost_where_the_verdict_has_it():
    hall = gs.load("in-the-mirror").hall
    eye, on_glass, _ = gs.look(hall, "south-3")["red-small-1"].glimpses[0].path
    (red, green, _), ghosts = pixel(hall, eye, on_glass)
    assert ghosts == ["red-small-1"]
    assert red > 2 * green


def test_a_large_ghost_can_be_seen_through():
    _, ghosts = pixel(hall_of(green_large_1="C2", red_small_1="C4"), (112.5, -25, 30), (112.5, 157.5, 11))
    assert ghosts == ["green-large-1", "red-small-1"]


@pytest.mark.parametrize("door", ["south-1", "west-6", "north-3", "east-4"])
def test_the_panorama_holds_the_whole_hall(door, monkeypatch):
    monkeypatch.setattr(Panorama, "width", 400)
    hall = hall_of(red_large_1="A1", blue_large_1="F1", green_large_1="A6", orange_large_1="F6")
    verdict = gs.look(hall, door)
    panorama = Panorama(verdict)
    shown = (
        Tracer(hall, verdict.rules).photograph(np.array(verdict.door.eye), panorama._rays, 400, panorama.height).ghosts
    )
    assert shown.any(axis=(1, 2)).all()
    assert not shown[:, [0, -1]].any()
    assert not shown[:, :, [0, -1]].any()


def test_a_sliver_is_magnified(tmp_path):
    verdict = gs.look(gs.load(ROOT / "tests" / "cases" / "through-a-slit.toml").hall, "south-3")
    sheet = Canvas(closeup.HEIGHT)
    closeup.draw_closeup(sheet, 0, 0, Tracer(verdict.hall, verdict.rules), verdict, verdict["red-small-1"], "1")
    (tmp_path / "closeup.png").write_bytes(sheet.png())
    # Unmagnified, the 0.7 mm strip would be 4 pixels wide.
    assert np.count_nonzero(reddish(tmp_path / "closeup.png")[120]) >= 7


@needs_embree
def test_the_numpy_caster_finds_what_embree_finds(monkeypatch):
    surfaces = [surface_of(piece) for piece in random_hall(0).pieces]
    random = np.random.default_rng(0)
    origin, rays = np.array([135.0, 135.0, 70.0]), random.normal(size=(20_000, 3)) * (1, 1, 0.3)
    start = random.uniform(0, 60, len(rays))
    casters = [Caster(surfaces)]
    monkeypatch.setattr(embree, "is_installed", lambda: False)
    casters.append(Caster(surfaces))
    first, second = (caster.reach(origin, rays, caster.cast(origin, rays, start)) for caster in casters)
    assert np.isfinite(first).sum() > 1000
    assert np.count_nonzero(~np.isclose(first, second, atol=0.01)) <= 2


def test_a_whole_picture_without_embreex_and_with_an_awkward_title(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "embreex", None)
    monkeypatch.setitem(sys.modules, "embreex.rtcore_scene", None)
    verdict = gs.look(gs.load("in-the-mirror").hall, "south-3")
    gs.draw(verdict, tmp_path / "view.png", title="$\\frac{$ 幽霊 \x1b" + "long " * 80)
    red, fold = reddish(tmp_path / "view.png"), 104 + Panorama(verdict).height
    in_panorama, in_plan, in_closeup = red[:fold].sum(), red[fold:, :680].sum(), red[fold:, 680:].sum()
    assert in_closeup > 5 * in_panorama > 500
    assert in_plan > 100


def test_a_picture_shows_one_hall(tmp_path, empty):
    with pytest.raises(gs.InputError, match="one hall"):
        gs.draw([gs.look(empty, "south-1"), gs.look(hall_of(desk="C3"), "south-1")], tmp_path / "view.png")
