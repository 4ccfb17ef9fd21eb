"""From photos to a hall, against the hall that they were made from."""

import json
import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PIL import ExifTags, Image

import geisterschreck as gs
from helpers import hall_of, overlap_is_within
from photographs import NORTH_EAST, RENDERED, apart, marks_of, shot, written

pytestmark = pytest.mark.slow


def test_from_two_photos_to_a_verdict_with_evidence(cli, tmp_path):
    truth = gs.load(RENDERED / "truth.toml").hall
    run = cli("photo", RENDERED / "marks.json", "-o", "table.toml", "-o", "fit.png", "--door", "south-3", "--json")
    saved, told = gs.load(tmp_path / "table.toml"), run.json["pieces"]
    assert (run.status, run.json["warnings"], saved.door) == (0, [], "south-3")
    assert saved.hall.names == truth.names == tuple(told)
    for piece in saved.hall.pieces:
        assert told[piece.name]["sure"]
        assert told[piece.name]["centre"] == pytest.approx(piece.pose.centre)
        assert apart(piece, truth[piece.name]) < piece.tolerance_mm == told[piece.name]["tolerance_mm"] < 2
    assert all(overlap_is_within(one, other, 0.05) for one, other in combinations(saved.hall.pieces, 2))
    assert gs.look(saved.hall, "south-3").seen == gs.look(truth, "south-3").seen
    assert Image.open(tmp_path / "fit.png").width == 1600

    assert cli("dispute", "table.toml", "--ghost", "blue-small-1", "--samples", 20, "-o", "page.html").status == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert re.findall(r'data:image/jpeg[^"]*" alt="([^"]*)"', page) == ["a.jpg", "b.jpg"]
    assert "each piece may be off by its own tolerance" in page


def test_ghosts_need_no_tap_and_one_that_does_not_show_is_left_out(tmp_path):
    hall = hall_of(
        armchair={"at": "B5", "turn": 40, "lie": "left"},
        table="E2",
        blue_small_1={"on": "table"},
        red_medium_1="B2",
        green_medium_1="E5",
    )
    marks = json.loads(marks_of(tmp_path, [hall, hall], tapped=["armchair", "table"]).read_text())
    marks["photos"][0]["taps"]["orange-small-1"] = [600, 450]
    fit = gs.from_photos(written(tmp_path, marks))
    assert fit.hall.names == hall.names
    assert [name for name, each in fit.pieces.items() if each.proposed] == [ghost.name for ghost in hall.ghosts]
    assert max(apart(piece, hall[piece.name]) for piece in fit.hall.pieces) < 1
    assert fit.warnings == (
        "No photo shows orange small 1 at its tap, so it is left out. Add a photo that shows it, or place it by hand.",
        "Not tapped, and so left out: mirror, piano, desk, trolley. Tap any that could be in the way.",
    )
    assert fit._repr_png_().startswith(b"\x89PNG")


def test_a_large_photo_that_is_stored_on_its_side_takes_upright_pixels(tmp_path):
    hall = hall_of(red_large_1="B2")
    marks = json.loads(marks_of(tmp_path, [hall], tapped=["red-large-1"]).read_text())
    (photo,), exif = marks["photos"], Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.open(tmp_path / "a.jpg").resize((2400, 1800)).rotate(90, expand=True).save(tmp_path / "a.jpg", exif=exif)
    photo |= {"corners": np.multiply(photo["corners"], 2).tolist()}
    photo["taps"] = {"Rot groß 1": np.multiply(photo["taps"]["red-large-1"], 2).tolist()}
    found = gs.from_photos(written(tmp_path, marks)).pieces["red-large-1"]
    assert (found.proposed, apart(found.piece, hall["red-large-1"]) < 1) == (False, True)


def test_a_piece_of_another_size_is_not_sure_and_is_measured(tmp_path, write):
    edition = gs.load_edition(write("[furniture.table]\nsize = [62, 51, 38]", "box.toml"))
    hall = gs.place(gs.empty_hall(edition), "table", "C3", turn=20)
    marks = marks_of(tmp_path, [hall, hall])
    table = gs.from_photos(marks).pieces["table"]
    size = [int(each) for each in re.search(r"like (\d+) × (\d+) × (\d+) mm. Measure", table.doubts[0]).groups()]
    assert (table.sure, table.piece.shape.size) == (False, (56, 56, 34))
    assert [*sorted(size[:2]), size[2]] == pytest.approx([51, 62, 38], abs=1)
    assert table.piece.tolerance_mm > 4
    assert gs.from_photos(marks, edition=edition).pieces["table"].sure


def test_a_piece_that_was_moved_between_the_photos_is_not_sure(tmp_path):
    hall = hall_of(table="B4", red_large_1="E2", blue_large_1="E5")
    fit = gs.from_photos(marks_of(tmp_path, [hall, gs.place(hall, "table", "B2", turn=30)], tapped=hall.names))
    assert [name for name, each in fit.pieces.items() if not each.sure] == ["table"]
    assert "The table is not in the same place in b.jpg" in fit.warnings[0]


def test_photos_of_different_halls_are_refused(tmp_path):
    first = hall_of(red_large_1="A2", blue_large_1="E5", green_large_1="D1")
    second = hall_of(red_large_1="C3", blue_large_1="F1", green_large_1="B6")
    with pytest.raises(gs.InputError, match=r"a\.jpg and b\.jpg do not show the same hall"):
        gs.from_photos(marks_of(tmp_path, [first, second], tapped=first.names))


@pytest.mark.parametrize("turn", [10, 190])
def test_a_mirrors_glass_is_told_from_its_back(tmp_path, turn):
    hall = hall_of(mirror={"at": "C4", "turn": turn})
    mirror = gs.from_photos(marks_of(tmp_path, [hall, hall])).pieces["mirror"]
    assert mirror.sure
    assert mirror.piece.pose.turn % 360 == pytest.approx(turn, abs=2)


def test_a_piece_whose_front_no_photo_shows_is_in_doubt(tmp_path):
    """Seen edge on, a mirror shows neither its glass nor its back."""
    hall = hall_of(mirror={"at": (135, 135), "turn": 41})
    fit = gs.from_photos(marks_of(tmp_path, [hall], eyes=[NORTH_EAST]))
    assert fit.hall["mirror"].in_doubt
    assert re.match("The photos do not show which way the mirror faces. A photo from the (south|west)", fit.warnings[0])


@pytest.mark.parametrize(
    ("doubted", "ghost", "call"),
    [
        ("piano", "red-small-1", "too-close"),
        ("desk", "red-small-1", "hidden"),
        ("mirror", "red-small-1", "too-close"),
        ("mirror", "blue-small-1", "seen"),
        ("blue-small-1", "blue-small-1", "too-close"),
    ],
)
def test_no_dispute_is_called_that_turns_on_a_piece_in_doubt(tmp_path, doubted, ghost, call):
    hall = hall_of(piano="C2", red_small_1="C3", blue_small_1="F1", desk="F6", mirror={"at": "A6", "turn": 180})
    gs.save(hall.with_pieces(replace(hall[doubted], in_doubt=True)), tmp_path / "table.toml")
    scenario = gs.load(tmp_path / "table.toml")
    case = gs.dispute(scenario.hall, "south-3", ghost, samples=20)
    assert case.call == call
    assert case.measure_again == (doubted if call == "too-close" else None)
    assert scenario.warnings[0].startswith("The photos left it open how")
    assert not gs.place(scenario.hall, doubted, "E4")[doubted].in_doubt


@pytest.mark.filterwarnings("ignore:.*physics disagrees")
def test_furniture_that_was_not_found_could_be_anywhere_and_what_was_left_out_is_told(tmp_path):
    hall = hall_of(piano="C2", red_medium_1="C4")
    marks = json.loads(marks_of(tmp_path, [hall]).read_text())
    marks["photos"][0]["taps"]["piano"] = shot(hall).camera.pixels((240, 240, 0)).tolist()
    gs.save(gs.from_photos(written(tmp_path, marks)).scenario, tmp_path / "table.toml")
    scenario = gs.load(tmp_path / "table.toml")
    case = gs.dispute(scenario.hall, "south-3", "red-medium-1", samples=20)
    assert (case.seen, case.call, case.measure_again) == (True, "too-close", "piano")
    assert any(each.startswith("Not tapped, and so left out: mirror, armchair") for each in scenario.warnings)
