"""The engines against each other, and against rays traced forward from the eye."""

import sys

import numpy as np
import pytest
from scipy.ndimage import maximum_filter, minimum_filter
from scipy.spatial.transform import Rotation

import geisterschreck as gs
from geisterschreck.hall.glass import glass_of
from geisterschreck.hall.pixel_grid import surface_of
from geisterschreck.physics.bullet import camera
from geisterschreck.physics.bullet.client import Client, Pool
from geisterschreck.sight.aiming import PIXEL_MM, direct_grids, grid_to_the_glass, mirror_grids
from geisterschreck.sight.engines.embree import RayScene
from geisterschreck.sight.visibility import Visibility
from helpers import hall_of, needs_embree, random_hall


def mirror_hall(seed):
    """A random hall whose mirror hangs in the air at any slant, facing the middle."""
    random = np.random.default_rng(seed)
    hall = random_hall(seed)
    bearing = random.uniform(0, 360)
    turn = Rotation.from_euler("yxz", [random.uniform(0, 360), random.uniform(-10, 25), bearing], degrees=True)
    centre = Rotation.from_euler("z", bearing, degrees=True).apply((0, 195, 42)) + np.array([135, 135, 0])
    return hall.with_pieces(hall["mirror"].at(gs.Pose(tuple(centre), tuple(turn.as_quat()))))


@needs_embree
@pytest.mark.parametrize("hall_from", [random_hall, mirror_hall])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_the_engines_agree_apart_from_single_edge_pixels(hall_from, seed):
    hall, rules, compared, differing = hall_from(seed), gs.HouseRules(), 0, 0
    referee, other = (Visibility(hall, rules, engine).masks for engine in ("pybullet", "embree"))
    for door in hall.board.doors[seed % 2 :: 2]:
        for ghost in hall.ghosts:
            reflected = mirror_grids(referee.glass, np.array(door.eye), ghost)
            for view in (
                direct_grids(np.array(door.eye), ghost)
                + reflected
                + [grid_to_the_glass(referee.glass, v) for v in reflected]
            ):
                first, second = referee.mask(ghost, view), other.mask(ghost, view)
                edges = maximum_filter(first, 3, mode="constant", cval=99) != minimum_filter(first, 3)
                assert not ((first != second) & ~edges).any(), (door, ghost.name)
                assert np.count_nonzero(first != second) <= 3, (door, ghost.name)
                compared, differing = compared + first.size, differing + np.count_nonzero(first != second)
    assert differing < compared * 1e-5


def area_by_reflected_rays(hall, eye, ghost):
    """Rays from the eye to a fine grid on the glass, bounced and followed. It knows nothing of views."""
    glass, step = glass_of(hall), 0.1
    cover = [piece for piece in hall.pieces if piece.size != "large" or piece is ghost]
    owners = np.repeat([piece.name for piece in cover] + [""], [len(piece.shape.faces) for piece in cover] + [1])
    corner, right, _, top = glass.corners
    across, up = (grid.reshape(-1, 1) for grid in np.mgrid[step / 2 : 40 : step, step / 2 : 56 : step])
    rays = corner + across * (right - corner) / 40 + up * (top - corner) / 56 - eye
    rays = rays[rays @ glass.normal < 0]
    before = RayScene([surface_of(piece) for piece in hall.pieces if piece.size != "large"])
    rays = rays[before.reach(np.tile(eye, (len(rays), 1)).astype("f4"), rays.astype("f4")) > 1 - 1e-5]
    bounced = rays - 2 * (rays @ glass.normal)[:, None] * glass.normal
    after = RayScene([surface_of(piece) for piece in cover])
    found = owners[after.triangles((eye + rays).astype("f4"), bounced.astype("f4"))] == ghost.name
    solid_angles = step**2 * np.abs(rays @ glass.normal) / np.linalg.norm(rays, axis=1) ** 3
    return solid_angles[found].sum() * np.linalg.norm(ghost.pose.centre - glass.reflect(eye)) ** 2


@needs_embree
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_the_mirror_shows_what_bounced_rays_find(seed):
    hall, in_the_mirror = mirror_hall(seed), 0
    for verdict in gs.look_all(hall, [door.name for door in hall.board.doors[::3]]):
        for ghost in hall.ghosts:
            area = sum(g.area_mm2 for g in verdict[ghost.name].glimpses if g.way == "mirror")
            expected = area_by_reflected_rays(hall, np.array(verdict.door.eye), ghost)
            assert area == pytest.approx(expected, rel=0.03, abs=6), (verdict.door, ghost.name)
            in_the_mirror += area > 6
    assert in_the_mirror


@pytest.mark.parametrize("seed", range(3))
def test_no_pixel_is_coarser_than_promised_and_the_views_hold_the_whole_ghost(seed):
    hall = random_hall(seed)
    near = [ghost.hull[0] + np.array([0, 0, -1]) for ghost in hall.ghosts]
    for eye in [np.array(door.eye) for door in hall.board.doors] + near:
        for ghost in hall.ghosts:
            held = np.zeros(len(ghost.hull), dtype=bool)
            for view in direct_grids(eye, ghost):
                x, y, depth = view.axes @ (ghost.hull - eye).T
                assert view.pitch * np.linalg.norm(ghost.hull - eye, axis=1).max() <= PIXEL_MM + 1e-12
                slack = view.pitch * depth
                held |= (
                    (view.across[0] * depth - slack <= x)
                    & (x <= view.across[-1] * depth + slack)
                    & (view.up[0] * depth - slack <= y)
                    & (y <= view.up[-1] * depth + slack)
                )
            assert held.all()


@pytest.mark.parametrize(
    "rules",
    [
        gs.HouseRules(),
        gs.HouseRules(mirror=False, ghosts_give_cover=False),
        gs.HouseRules(least_area_mm2=100),
    ],
)
@pytest.mark.parametrize("hall_from", [random_hall, mirror_hall])
@pytest.mark.slow
def test_no_shortcut_changes_a_verdict(engine, hall_from, rules):
    hall = hall_from(1)
    expected = {verdict.door.name: verdict.seen for verdict in gs.look_all(hall, rules=rules, engine=engine)}
    assert gs.survey(hall, rules=rules, engine=engine) == expected


@pytest.mark.slow
def test_no_shortcut_misses_a_sliver(engine):
    hall = hall_of(a={"box": (40, 6, 60), "at": (92.4, 100)}, b={"box": (40, 6, 60), "at": (132.6, 100)})
    found = []
    for x in np.linspace(103, 122, 39).tolist():
        placed = gs.place(hall, "red-small-1", (x, 200))
        sighting = gs.look(placed, "south-3", engine=engine)["red-small-1"]
        assert bool(gs.survey(placed, ["south-3"], engine=engine)["south-3"]) == sighting.seen
        found.append(sighting.pixels)
    assert 0 in found
    assert any(0 < pixels < 30 for pixels in found)


def test_pybullet_without_numpy_support_gives_the_same_verdict(monkeypatch):
    class FlatClient(Client):
        def getCameraImage(self, *arguments, **options):  # noqa: N802
            width, height, *pictures = self._render(*arguments, **options)
            return width, height, *(tuple(np.ravel(picture).tolist()) for picture in pictures)

        def __init__(self):
            super().__init__()
            self._render = self.__getattr__("getCameraImage")
            del self.__dict__["getCameraImage"]

    hall = gs.load("midnight-in-the-hall").hall
    expected = gs.look(hall, "south-3")
    monkeypatch.setattr(camera, "_cameras", Pool(FlatClient))
    assert gs.look(hall, "south-3") == expected


def test_without_embreex_the_referee_serves_alone(monkeypatch):
    monkeypatch.setitem(sys.modules, "embreex", None)
    monkeypatch.setitem(sys.modules, "embreex.rtcore_scene", None)
    hall = gs.load("behind-the-piano").hall
    assert gs.survey(hall, ["south-3"]) == {"south-3": ("blue-medium-1",)}
    with pytest.raises(gs.InputError, match="Use the pybullet engine"):
        gs.look(hall, "south-3", engine="embree")
