import tomllib
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold, OpType

import build
import geisterschreck as gs
from helpers import FURNITURE, GHOSTS, ROOT, hall_of, solid

SIZES = {
    "mirror": (48, 16, 68),
    "piano": (72, 36, 60),
    "armchair": (48, 44, 52),
    "desk": (78, 38, 42),
    "trolley": (58, 34, 44),
    "table": (56, 56, 34),
    "red-small-1": (15, 15, 22),
    "blue-medium-1": (20, 20, 32),
    "green-large-1": (26, 26, 42),
}


@pytest.mark.parametrize("name", SIZES)
def test_a_piece_is_a_closed_solid_of_its_size(empty, name):
    shape = empty.edition.piece(name).shape
    mesh = trimesh.Trimesh(shape.vertices, shape.faces, process=False)
    assert mesh.is_volume
    assert mesh.body_count == 1
    assert mesh.bounds == pytest.approx(np.outer([-0.5, 0.5], SIZES[name]))


@pytest.mark.parametrize("name", SIZES)
def test_what_collides_is_what_is_drawn(empty, name):
    piece = empty.edition.piece(name)
    drawn = solid(piece)
    parts = Manifold.batch_boolean([Manifold.hull_points(np.array(part)) for part in piece.shape.parts], OpType.Add)
    mismatch = (drawn - parts).volume() + (parts - drawn).volume()
    assert mismatch / drawn.surface_area() < 1e-4  # mm, on average


def test_the_committed_meshes_are_those_of_the_script():
    for name, design in build.designs().items():
        built, kept = design.surface(), trimesh.load_mesh(ROOT / "models" / "meshes" / f"{name}.ply")
        assert (kept.volume, kept.area) == pytest.approx((built.volume, built.area), rel=1e-5), name


@pytest.mark.parametrize(
    ("piece", "manner", "bottom"),
    [("table", "under", 0), ("desk", "inside", 0), ("trolley", "inside", 9.5), ("armchair", "on", 19)],
)
def test_a_small_ghost_fits_the_hollows(piece, manner, bottom):
    ghost = hall_of(**{piece: "C3"}, red_small_1={manner: piece})["red-small-1"]
    assert ghost.pose.centre == pytest.approx((112.5, 112.5, bottom + 11), abs=0.05)
    assert ghost.pose.slant == 0


@pytest.mark.parametrize(("piece", "manner"), [("table", "under"), ("desk", "inside")])
def test_a_medium_ghost_does_not(piece, manner):
    with pytest.raises(gs.PlacementError, match="no room"):
        hall_of(**{piece: "C3"}, blue_medium_1={manner: piece})


def test_a_large_ghost_can_hide_behind_the_piano():
    hall = hall_of(piano="C3", green_large_1=(112.5, 145))
    assert gs.survey(hall, ["south-2", "south-3", "south-4"]) == {"south-2": (), "south-3": (), "south-4": ()}


@pytest.mark.parametrize("lie", ["back", "left", "right"])
@pytest.mark.parametrize("name", FURNITURE + GHOSTS)
def test_every_piece_can_lie_flat(empty, name, lie):
    # A ghost is narrower at the head than at the hem.
    assert gs.place(empty, name, "C3", lie=lie)[name].pose.slant == pytest.approx(90, abs=7 if name in GHOSTS else 0.01)


def test_the_glass_is_centred_on_the_mirrors_front():
    mirror = hall_of(mirror=(100, 100))["mirror"]
    x, y, z = mirror.pose.apply(mirror.shape.glass).T
    assert (x.min(), x.max(), z.min(), z.max()) == pytest.approx((80, 120, 8, 64))
    assert 92 < y.min() == y.max() < 100


def test_every_figure_is_marked(empty):
    def figures(table):
        for key, value in table.items():
            yield from figures(value) if isinstance(value, dict) else [key]

    standard = tomllib.loads((ROOT / "models" / "standard.toml").read_text())
    assert set(figures(standard)) == {"format", "name", "stated", "reported", "assumed"}
    marks = dict(empty.edition.provenance)
    assert [marks[key] for key in ("ghosts.small.count", "board.fields", "board.field")] == [
        "stated",
        "reported",
        "assumed",
    ]


def test_the_box_holds_what_the_rules_list(empty):
    edition = empty.edition
    assert Counter(ghost.size for ghost in edition.ghosts) == {"small": 16, "medium": 8, "large": 4}
    assert Counter(card.steps for card in edition.deck) == {7: 5, 8: 5, 9: 5, 10: 5}
    pairs = Counter(frozenset(card.furniture) for card in edition.deck if card.steps < 10)
    assert pairs == Counter(map(frozenset, combinations(FURNITURE, 2)))
