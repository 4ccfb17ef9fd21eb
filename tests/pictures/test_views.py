import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import geisterschreck as gs
from geisterschreck.pictures.canvas import Canvas
from geisterschreck.pictures.pen import png
from geisterschreck.pictures.views import closeup
from geisterschreck.scene.camera import Camera
from geisterschreck.scene.panorama import PanoramicCamera, render_panorama
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scene import scene_of
from geisterschreck.sight.aiming import direct_grids, grid_to_the_glass, mirror_grids
from geisterschreck.sight.visibility import Visibility
from geisterschreck.text.language import ENGLISH
from helpers import ROOT, hall_of, needs_embree, random_hall


def renderer_for(hall, door="south-3", samples=2):
    return Renderer(scene_of(hall, gs.HouseRules(), ENGLISH, hall.board.door(door)), samples)


def pixel(hall, eye, target):
    """The colour, and the ghosts, along one ray."""
    names = [ghost.name for ghost in hall.ghosts]
    photo = renderer_for(hall).render(Camera.facing(eye, np.subtract(target, eye), 1e-6, (0.5, 0.5), (1, 1)), names)
    return photo.pixels[0, 0, :3].astype(int), [name for index, name in enumerate(names) if photo.shows(index).all()]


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
def test_the_panorama_holds_the_whole_hall(door):
    hall = hall_of(red_large_1="A1", blue_large_1="F1", green_large_1="A6", orange_large_1="F6")
    camera = PanoramicCamera.holding(hall, hall.board.door(door), 400)
    photo = render_panorama(renderer_for(hall, door), camera, hall.names)
    for index, ghost in enumerate(hall.ghosts):
        rows, columns = np.nonzero(photo.shows(index))
        corners = camera.pixels(ghost.hull)
        assert (columns.min(), rows.min()) == pytest.approx(corners.min(axis=0), abs=2)
        assert (columns.max() + 1, rows.max() + 1) == pytest.approx(corners.max(axis=0), abs=2)
    assert not photo.marks[[0, -1]].any()
    assert not photo.marks[:, [0, -1]].any()


def test_a_sliver_is_magnified(tmp_path):
    hall, canvas = gs.load(ROOT / "tests" / "cases" / "through-a-slit.toml").hall, Canvas(closeup.HEIGHT)
    sighting = gs.look(hall, "south-3")["red-small-1"]
    closeup.draw_closeup(canvas, 0, 0, renderer_for(hall), hall["red-small-1"], sighting, ENGLISH)
    (tmp_path / "closeup.png").write_bytes(png(canvas.image))
    # Unmagnified, the 0.7 mm strip would be 4 pixels wide.
    assert np.count_nonzero(reddish(tmp_path / "closeup.png")[120]) >= 7


def camera_of(grid):
    """One sample on each of the referee's rays."""
    right, up, forward = grid.axes
    first = forward + (grid.left - grid.pitch / 2) * right + (grid.bottom - grid.pitch / 2) * up
    return Camera(grid.eye, np.column_stack([grid.pitch * right, grid.pitch * up, first]), grid.columns, grid.rows)


def assert_agrees_with_the_referee(hall, door, engine="pybullet"):
    """Give the glimpses that were checked."""
    visibility, eye, glimpses = Visibility(hall, engine=engine), np.array(hall.board.door(door).eye), []
    exact, smooth, masks = renderer_for(hall, door, samples=1), renderer_for(hall, door), visibility.masks
    for ghost in hall.ghosts:
        views = [(grid, masks.directly(ghost, grid)) for grid in direct_grids(eye, ghost)]
        for grid in mirror_grids(masks.glass, eye, ghost):
            views.append((grid_to_the_glass(masks.glass, grid), masks.in_the_mirror(ghost, grid)))
        drawn = [exact.render(camera_of(grid), [ghost.name]).shows() for grid, _ in views]
        sighting = visibility.measure(eye, ghost)
        for (_, mask), shown in zip(views, drawn, strict=True):
            assert (mask & ~shown).sum() <= 2, ghost.name  # a ray exactly on an edge may go either way
            if len(sighting.glimpses) < 2:  # or each view may hold the other way's image too
                assert (shown & ~mask).sum() <= 2 or (sighting.seen and not mask.any()), ghost.name
        for glimpse in sighting.glimpses:
            camera = closeup.camera_along(glimpse.path, closeup.magnified(ghost, glimpse)[0])
            assert smooth.render(camera, [ghost.name]).shows()[97:100, 97:100].any(), (ghost.name, glimpse)
            glimpses.append(glimpse)
    return glimpses


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_closeups_agree_with_the_referee_in_random_halls(seed):
    doors = random_hall(seed).board.doors[seed::5]
    glimpses = [each for door in doors for each in assert_agrees_with_the_referee(random_hall(seed), door.name)]
    assert min(glimpse.share for glimpse in glimpses) < 0.12


@pytest.mark.parametrize("name", ["a-sliver", "dispute-in-the-mirror", "dispute-through-a-gap", "leaning-mirror"])
def test_closeups_agree_with_the_referee_in_close_calls(name):
    scenario = gs.load(name)
    assert assert_agrees_with_the_referee(scenario.hall, scenario.door)


# pybullet's mask has holes where the eye is just within a ghost's surface.
@pytest.mark.parametrize(
    ("y", "engine"), [(-25, "pybullet"), pytest.param(-16, "embree", marks=needs_embree), (-11.5, "pybullet")]
)
@pytest.mark.slow
def test_a_ghost_shows_around_the_eye_and_right_before_it(y, engine):
    assert assert_agrees_with_the_referee(hall_of(green_large_1=(112.5, y)), "south-3", engine)


def test_a_whole_picture_with_an_awkward_title(tmp_path):
    verdict = gs.look(gs.load("in-the-mirror").hall, "south-3")
    gs.draw(verdict, tmp_path / "view.png", title="$\\frac{$ 幽霊 \x1b" + "long " * 80, lang="de")
    red, fold = reddish(tmp_path / "view.png"), 104 + PanoramicCamera.holding(verdict.hall, verdict.door, 1536).height
    in_panorama, in_plan, in_closeup = red[:fold].sum(), red[fold:, :680].sum(), red[fold:, 680:].sum()
    assert in_closeup > 5 * in_panorama > 500
    assert in_plan > 100


@pytest.mark.slow
def test_a_look_is_drawn_without_matplotlib_or_embree(tmp_path):
    code = (
        "import sys; sys.modules['embreex'] = None; import geisterschreck as gs;"
        "gs.draw(gs.look(gs.load('a-sliver').hall, 'south-3'), 'view.png'); assert 'matplotlib' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert reddish(tmp_path / "view.png").sum() > 100


def test_a_picture_shows_one_hall(tmp_path, empty):
    with pytest.raises(gs.InputError, match="one hall"):
        gs.draw([gs.look(empty, "south-1"), gs.look(hall_of(desk="C3"), "south-1")], tmp_path / "view.png")
