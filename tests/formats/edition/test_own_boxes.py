"""An edition with meshes of its own, through everything that carries an edition."""

import json
import shutil

import numpy as np
import pytest
import trimesh

import geisterschreck as gs
from geisterschreck.formats.record.record import load_record_upload
from geisterschreck.formats.scenario.loading import load_upload
from helpers import ROOT
from sample_meshes import wedge

BOX = """format = 1
furniture.piano.mesh = "wedge.stl"
furniture.mirror.mesh = "slab.stl"
furniture.desk = {mesh = "cone.obj", size = [50, 50, 40]}
ghosts.small = {mesh = "cone.obj", unit = "cm"}
ghosts.large = {mesh = "cone.obj", height = 40}
"""


@pytest.fixture
def box(tmp_path):
    (folder := tmp_path / "box").mkdir()
    wedge().apply_scale(2).export(folder / "wedge.stl")
    trimesh.creation.box((50, 14, 70)).export(folder / "slab.stl")
    trimesh.creation.cone(0.7, 2, sections=12).export(folder / "cone.obj")
    (folder / "box.toml").write_text(BOX)
    return folder / "box.toml"


def test_a_mesh_gives_its_size_and_a_measurement_stretches_it(box):
    edition = gs.load_edition(box)
    sizes = [edition.piece(name).shape.size for name in ("piano", "red-small-1", "blue-large-1")]
    assert np.array(sizes) == pytest.approx(np.array([(40, 60, 80), (14, 14, 20), (28, 28, 40)]), abs=1e-3)
    marks = dict(edition.provenance)
    assert (marks["ghosts.large.width"], marks["ghosts.medium.width"]) == ("measured", "assumed")


def test_an_own_mirror_gives_a_ghost_away(box, engine):
    hall = gs.place(gs.empty_hall(gs.load_edition(box)), "mirror", (112.5, 200))
    hall = gs.place(gs.place(hall, gs.box("screen", 18, 4, 24), (112.5, 140)), "red-small-1", (112.5, 155))
    assert hall["mirror"].pose.apply(hall["mirror"].shape.glass)[0] == pytest.approx((92.5, 193, 8), abs=0.02)
    hall = gs.place(hall, "mirror", (135, 190), turn=-20)
    assert gs.look(hall, "south-3", engine=engine)["red-small-1"].via == ("mirror",)
    turned_away = gs.place(hall, "mirror", (135, 190), turn=160)
    assert gs.look(turned_away, "south-3", engine=engine).seen == ()


def test_a_glass_needs_a_back(write, tmp_path):
    posts = [trimesh.creation.box(bounds=[(x, 0, 0), (x + 4, 16, 68)]) for x in (0, 44)]
    trimesh.util.concatenate(posts).export(tmp_path / "frame.stl")
    with pytest.raises(gs.InputError, match="the mirror's mesh has a hole there"):
        gs.load_edition(write('furniture.mirror.mesh = "frame.stl"'))


@pytest.mark.slow
def test_a_game_needs_nothing_but_its_record(cli, box, tmp_path):
    edition = gs.load_edition(box)
    options = ("--bots", "runner,random,runner", "--seed", 1, "--midnight", "--merge", "--edition", box)
    assert cli("play", *options, "-o", "game.jsonl").status == 0
    assert '"work":"topple"' in (tmp_path / "game.jsonl").read_text()  # and a cone has no side to stay on
    assert cli("verify", "game.jsonl", "--edition", box).status == 0
    shutil.rmtree(box.parent)
    (tmp_path / "far").mkdir()
    moved = (tmp_path / "game.jsonl").rename(tmp_path / "far" / "game.jsonl")

    record = load_record_upload("game.jsonl", moved.read_bytes())
    assert (record.opening.hall.edition, record.finished, gs.verify(record)) == (edition, True, None)
    assert cli("look", moved, "--round", 4, "--json").json["as_expected"] is True
    assert cli("replay", moved, "--rounds", 1, "-o", "replay.glb").status == 0
    scene = trimesh.load_scene(tmp_path / "replay.glb")
    assert scene.geometry[scene.graph["piano"][1]].extents == pytest.approx((0.04, 0.08, 0.06), abs=1e-5)
    assert cli("export", moved, "--round", 4, "-o", "round.toml").status == 0
    assert load_upload("round.toml", (tmp_path / "round.toml").read_bytes()).hall == record.scenario(round=4).hall

    whole = moved.read_bytes()
    moved.write_bytes(b"".join(whole.splitlines(keepends=True)[:-3]))
    assert cli("play", "--resume", "-o", moved).status == 0
    assert moved.read_bytes() == whole


def test_neither_a_record_nor_an_uploaded_edition_can_name_a_mesh(box):
    mesh = str(box.with_name("wedge.stl"))
    header = json.loads((ROOT / "tests" / "golden" / "format-1.jsonl").read_text().partition("\n")[0])
    header["edition"]["furniture"]["piano"]["mesh"] = mesh
    with pytest.raises(gs.InputError, match="cannot name a file"):
        load_record_upload("game.jsonl", json.dumps(header).encode())
    with pytest.raises(gs.InputError, match="cannot name a file"):
        load_upload("table.toml", f"format = 1\nedition.furniture.piano.mesh = '{mesh}'".encode())


def test_a_new_file_takes_over_the_meshes(cli, box):
    edition = gs.load_edition(box)
    assert cli("edition", "new", "copy.toml", "--edition", box).status == 0
    shutil.rmtree(box.parent)
    assert gs.load_edition("copy.toml").has_the_parts_of(edition)
