import itertools
import struct
import subprocess
import warnings

import numpy as np
import pytest
import trimesh

import geisterschreck as gs
from geisterschreck.meshes import convex_parts, decomposition
from helpers import needs_embree
from sample_meshes import ARCH_OPENING, arch, archive, exported, furniture, mesh_xml, model, wedge

GHOST = '[[ghost]]\nname = "red-small-1"\n'
WEDGE_ON_C3 = {(102.5, 97.5, 0), (122.5, 97.5, 0), (102.5, 127.5, 0), (102.5, 97.5, 40)}
Y_UP = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])


@pytest.fixture
def without_coacd(monkeypatch):
    monkeypatch.setattr(convex_parts, "decomposed", lambda *_: [])


def corners(path):
    return {tuple(corner) for corner in gs.load(path).hall["thing"].hull.round(3).tolist()}


def quietly(path):
    with warnings.catch_warnings(action="ignore", category=gs.HallWarning):
        return gs.load(path)


@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "obj", "ply", "3mf", "glb"])
def test_every_format_gives_the_same_piece(write, tmp_path, kind):
    mesh = wedge().apply_transform(Y_UP).apply_scale(0.001) if kind == "glb" else wedge()
    name = f"wedge.{kind[:3].upper()}"
    (tmp_path / name).write_bytes(exported(mesh, kind))
    assert corners(write(furniture(name))) == WEDGE_ON_C3


def test_a_3mf_says_its_unit(write, tmp_path):
    small = f'<object id="1">{mesh_xml(wedge().apply_scale(0.1))}</object>'
    (tmp_path / "wedge.3mf").write_bytes(archive(model(small, attributes='unit="centimeter"')))
    assert corners(write(furniture("wedge.3mf"))) == WEDGE_ON_C3


@pytest.mark.parametrize(
    ("keys", "change"),
    [
        ('unit = " CM"', np.diag([0.1, 0.1, 0.1, 1])),
        ('unit = "Zoll"', np.diag([1 / 25.4] * 3 + [1])),
        ('up = "Y"', Y_UP),
        ('front = "+y"', np.diag([-1, -1, 1, 1])),
        ('size = ["2 cm", 30, 40]', np.diag([0.01, 7, 900, 1])),
    ],
)
def test_unit_axes_and_size_as_given(write, tmp_path, keys, change):
    wedge().apply_transform(change).export(tmp_path / "wedge.obj")
    assert corners(write(furniture("wedge.obj", keys))) == WEDGE_ON_C3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", ["obj", "stl_ascii"])
def test_a_text_mesh_from_windows(write, tmp_path, kind, encoding):
    text = wedge().export(file_type=kind).replace("solid ", "solid Möbel", 1).replace("#", "# Möbel")
    (tmp_path / f"wedge.{kind[:3]}").write_text(text, encoding=encoding, newline="\r\n")
    assert corners(write(furniture(f"wedge.{kind[:3]}"))) == WEDGE_ON_C3


@pytest.mark.parametrize(("name", "scale", "unit"), [("a.stl", 0.001, "m"), ("a.stl", 0.1, "cm"), ("a.glb", 1, "mm")])
def test_a_senseless_size_suggests_the_unit(write, tmp_path, name, scale, unit):
    trimesh.creation.box((50, 50, 50)).apply_scale(scale).export(tmp_path / name)
    with pytest.raises(gs.InputError, match=f'makes no sense. Add unit = "{unit}" for 50 × 50 × 50 mm'):
        gs.load(write(furniture(name)))


@pytest.mark.parametrize("turned", [slice(None), slice(None, None, 3)], ids=["all", "some"])
def test_inside_out_faces_are_mended(write, tmp_path, turned):
    blocks = [trimesh.creation.box(bounds=b) for b in ([(0, 0, 0), (20, 20, 10)], [(2, 2, 9), (12, 12, 39)])]
    mesh = trimesh.util.concatenate(blocks)
    mesh.faces[turned] = mesh.faces[turned, ::-1]
    mesh.export(tmp_path / "blocks.stl")
    shape = gs.load(write(furniture("blocks.stl"))).hall["thing"].shape
    mended = trimesh.Trimesh(shape.vertices, shape.faces, process=False)
    assert mended.is_winding_consistent
    assert mended.volume == pytest.approx(20 * 20 * 10 + 10 * 10 * 30)


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.slow
def test_a_single_skin_blocks_sight_from_both_sides(write, tmp_path, engine, without_coacd, side):
    screen = trimesh.creation.box((80, 20, 60))
    screen.update_faces((side * screen.face_normals[:, 1] > 0.5) | (screen.face_normals[:, 2] < -0.5))
    screen.export(tmp_path / "screen.ply")
    text = furniture("screen.ply") + f'{GHOST}at = "C4"\n[[ghost]]\nname = "blue-small-1"\nat = "C2"\n'
    hall = quietly(write(text)).hall
    assert gs.look(hall, "south-3", engine=engine).seen == ("blue-small-1",)
    assert gs.look(hall, "north-3", engine=engine).seen == ("red-small-1",)


@pytest.mark.slow
def test_no_ghost_shows_through_a_finely_divided_mesh(write, tmp_path, engine):
    # Its triangles have 0.02 mm², too little for pybullet's renderer in a survey's sparse sample.
    wall = trimesh.creation.box((12, 12, 24))
    for _ in range(6):
        wall = wall.subdivide()
    wall.export(tmp_path / "fine.ply")
    edition = "edition.ghosts.small = {width = 10, height = 20}\n"
    hall = gs.load(write(edition + furniture("fine.ply") + f"{GHOST}at = [112.5, 125]\n")).hall
    assert gs.look(hall, "south-3", engine=engine)["red-small-1"].pixels == 0
    assert gs.survey(hall, ["south-3", "north-3"], engine=engine) == {"south-3": (), "north-3": ("red-small-1",)}


@needs_embree
@pytest.mark.slow
def test_both_engines_see_as_much_of_a_finely_divided_ghost(write, tmp_path):
    trimesh.creation.cylinder(1, 6, sections=20_000).export(tmp_path / "pin.ply")
    hall = gs.load(write(f'edition.ghosts.small = {{mesh = "pin.ply", unit = "mm"}}\n{GHOST}at = "C4"\n')).hall
    for engine in ("pybullet", "embree"):
        assert gs.look(hall, "south-3", engine=engine)["red-small-1"].area_mm2 == pytest.approx(2 * 6, rel=0.15)


def test_a_hull_fills_a_hollow_and_the_error_is_told(write, tmp_path, engine, without_coacd):
    arch().export(tmp_path / "arch.stl")
    with pytest.warns(gs.HallWarning, match=r"thing collides as 1 convex part, up to 1[45]\.\d mm off"):
        hall = gs.load(write(furniture("arch.stl") + f'{GHOST}at = "C5"\n')).hall
    assert hall["thing"].shape.error_mm == pytest.approx(ARCH_OPENING[0] / 2, abs=0.2)
    assert gs.survey(hall, ["south-3"], engine=engine) == {"south-3": ("red-small-1",)}


@pytest.mark.slow
def test_a_hollow_survives_and_is_split_only_once(write, tmp_path, monkeypatch):
    monkeypatch.setenv("GEISTERSCHRECK_CACHE", str(tmp_path / "cache"))
    arch().export(tmp_path / "arch.stl")
    path = write(furniture("arch.stl") + f'{GHOST}under = "thing"\n')
    hall = quietly(path).hall
    assert hall["thing"].shape.error_mm < 1
    assert hall["red-small-1"].pose.centre == pytest.approx((112.5, 112.5, 11), abs=0.05)
    assert gs.survey(hall, ["south-3", "west-3"]) == {"south-3": ("red-small-1",), "west-3": ()}

    monkeypatch.setattr(subprocess, "run", None)
    assert quietly(path).hall == hall

    gs.save(hall, tmp_path / "saved.toml")
    monkeypatch.setenv("GEISTERSCHRECK_CACHE", str(tmp_path / "empty"))
    (tmp_path / "arch.stl").unlink()
    assert quietly(tmp_path / "saved.toml").hall == hall


def test_a_failure_of_coacd_leaves_the_hull(write, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(decomposition, "LONGEST_S", 0)
    arch().apply_scale(1.1).export(tmp_path / "arch.stl")
    with pytest.warns(gs.HallWarning, match="1 convex part"):
        gs.load(write(furniture("arch.stl")))
    assert "CoACD failed on arch.stl" in caplog.text


def stl_of(*triangles):
    body = b"".join(struct.pack("<12fH", 0, 0, 0, *itertools.chain(*corners), 0) for corners in triangles)
    return bytes(80) + struct.pack("<I", len(triangles)) + body


@pytest.mark.parametrize(
    ("name", "content", "keys", "message"),
    [
        ("a.stl", b"", "", "holds no triangles"),
        ("a.glb", b"glTF", "", "not a readable .glb mesh"),
        ("a.3mf", b"PK", "", "not a readable .3mf mesh"),
        ("a.obj", b"v 0 0 0\nv 1 1 1\n", "", "holds no triangles"),
        ("a.stl", stl_of([(0, 0, 0), (50, 0, 0), (0, 0, 50)]), "", "the mesh is flat"),
        ("a.stl", stl_of([(0, 0, 0), (50, 50, 0), (0, 0, 50)]), "", "the mesh is flat"),
        ("a.stl", stl_of([(0, 0, 0), (50, 0, 0), (0, np.nan, 50)]), "", "not usable numbers"),
        ("a.stl", stl_of(*wedge().triangles), 'up = "y"\nfront = "-y"', "two different axes"),
        ("a.stl", stl_of(*wedge().triangles), 'unit = "yard"', 'unit: "yard" does not fit'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_mesh_is_refused(write, tmp_path, name, content, keys, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(gs.InputError, match=message):
        gs.load(write(furniture(name, keys)))
