import json

import pytest
import trimesh

import geisterschreck as gs
from geisterschreck.formats.record.record import load_record_upload
from geisterschreck.formats.scenario.loading import load_upload
from geisterschreck.formats.scenario.saving import scenario_text
from helpers import ROOT

GOLDEN = ROOT / "tests" / "golden" / "format-1.jsonl"


def test_an_upload_is_saved_and_uploaded_again():
    text = 'format = 1\ntolerance_mm = 3\nedition.board.field = 50\n[[furniture]]\nname = "piano"\nat = "C3"\n'
    scenario = load_upload("photo.toml", text.encode())
    assert (scenario.title, scenario.tolerance_mm, scenario.files) == ("photo", 3, ())
    assert scenario.hall["piano"].pose.centre == (125, 125, 30)
    assert load_upload("again.toml", scenario_text(scenario).encode()) == scenario


@pytest.mark.parametrize(
    "text", ["edition = '{}/box.toml'", "[[furniture]]\nname = 'cube'\nat = 'A1'\nmesh = '{}/cube.stl'"]
)
def test_an_upload_names_no_file(write, tmp_path, text):
    write("", "box.toml")
    trimesh.creation.box((9, 9, 9)).export(tmp_path / "cube.stl")
    path = write(text.format(tmp_path))
    assert len(gs.load(path).files) == 2
    with pytest.raises(gs.InputError, match="cannot name a file"):
        load_upload(str(path), path.read_bytes())


def test_an_uploaded_record():
    assert load_record_upload("game.jsonl", GOLDEN.read_bytes()).events == gs.load_record(GOLDEN).events
    with pytest.raises(gs.InputError, match=r"^game\.jsonl, line 1: this is not a game record"):
        load_record_upload("game.jsonl", json.dumps({}).encode())
