import pytest
import trimesh

import geisterschreck as gs
from helpers import hall_of, random_hall


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_a_saved_hall_loads_back_the_same(tmp_path, seed):
    gs.save(random_hall(seed), tmp_path / "saved.toml")
    assert gs.load(tmp_path / "saved.toml").hall == random_hall(seed)


def test_everything_else_survives_too(write, tmp_path):
    trimesh.creation.cone(10, 30).export(tmp_path / "cone.stl")
    write("board.field = 50\n", "box.toml")
    original = gs.load(
        write(
            'title = "Say \\"boo\\"\\n[x]"\ndoor = "west-2"\nedition = "box.toml"\n'
            '[[furniture]]\nname = "cone"\nmesh = "cone.stl"\nat = "A1"\n'
            '[[furniture]]\nname = "Bücher"\nbox = [10, 20, 30.5]\nat = "B2"\ntilt = 40\n'
            '[[ghost]]\nname = "red-small-1"\nat = "F6"\n[rules]\nleast_area_mm2 = 3\n[expect]\nhidden = []\n'
        )
    )
    (tmp_path / "elsewhere").mkdir()
    gs.save(original, tmp_path / "elsewhere" / "saved.toml")
    assert gs.load(tmp_path / "elsewhere" / "saved.toml") == original


def test_an_edited_file_settles_again(tmp_path):
    path = tmp_path / "saved.toml"
    gs.save(hall_of(table="C3", red_small_1={"on": "table"}), path)
    head, _, ghost = path.read_text().split("\n\n")
    path.write_text(f"{head}\n{ghost}")
    assert gs.load(path).hall["red-small-1"].bounds[0, 2] == pytest.approx(0, abs=0.05)


def test_a_saved_lean_gives_way_when_the_edition_gets_slippery(write, tmp_path):
    hall = gs.place(gs.empty_hall(gs.load_edition(write("", "box.toml"))), "piano", "C3")
    gs.save(gs.lean(hall, "mirror", "piano", at=(112.5, 78)), tmp_path / "saved.toml")
    write("friction = {floor = 0.05, pieces = 0.05}", "box.toml")
    slippery = gs.load_edition(tmp_path / "box.toml")
    assert gs.load(tmp_path / "saved.toml").hall["mirror"].pose.slant < 45
    assert gs.load(tmp_path / "saved.toml", edition=slippery).hall["mirror"].pose.slant > 60


def test_a_failed_write_leaves_the_old_file(tmp_path, empty, monkeypatch):
    path = tmp_path / "saved.toml"
    path.write_text("old")

    def full_disk(source, target):
        target.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("shutil.copyfileobj", full_disk)
    with pytest.raises(gs.InputError, match="No space left"):
        gs.save(empty, path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("saved.toml", "old")]
