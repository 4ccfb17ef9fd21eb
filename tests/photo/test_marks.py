"""What is wrong with a marks file is named before any piece is fitted."""

import json

import pytest

import geisterschreck as gs
from photographs import rendered_marks, written


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            {"corners": [[0, 0], [9, 0], [9, 9]]},
            "photos 1, corners: It takes the four outer corners of the fields, not 3",
        ),
        ({"file": "c.jpg"}, "c.jpg: cannot read it"),
        ({"file": "marks.json"}, "This is no photo"),
        ({"tabs": {}}, 'unknown key "tabs". Did you mean "taps"'),
        ({"taps": {"pinao": [5, 5]}}, 'Did you mean "piano"'),
        ({"taps": {"piano": [5]}}, r"taps, piano: it has 1 number. Give \[x, y\]"),
        ({"taps": {"piano": [600, 600], "Klavier": [600, 600]}}, '"piano" is given twice'),
        ({"taps": {"piano": [1601, 5]}}, "outside the photo, which has 1600 × 1200 pixels"),
        ({"taps": {"piano": [5, 5]}}, "In a.jpg, the tap on the piano is far from the hall"),
    ],
)
def test_a_fault_in_a_photos_marks_is_named(tmp_path, change, cause):
    photo = rendered_marks()["photos"][0] | change
    with pytest.raises(gs.InputError, match=f"marks.json.*{cause}"):
        gs.from_photos(written(tmp_path, {"format": 1, "photos": [photo]}))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 1,', "no marks file.*line 1"),
        ("[]", "begins with"),
        ('{"photos": []}', "format"),
        ('{"format": 2, "photos": []}', "format 2"),
        ('{"format": 1, "photos": []}', "too few"),
        ('{"format": 1, "photos": [], "photos": []}', '"photos" is given twice'),
        (json.dumps({"format": 1, "photos": 3 * rendered_marks()["photos"]}), "the limit is 4"),
    ],
    ids=["cut", "a list", "no format", "too new", "no photos", "twice", "six photos"],
)
def test_a_fault_in_the_file_is_named(write, text, cause):
    with pytest.raises(gs.InputError, match=cause):
        gs.from_photos(write(text, "marks.json", head=""))


@pytest.mark.parametrize(("turns", "corner"), [(1, 4), (3, 2)])
def test_another_a1_in_the_second_photo_is_named_with_the_right_one(tmp_path, turns, corner):
    marks = rendered_marks()
    corners = marks["photos"][1]["corners"]
    marks["photos"][1]["corners"] = corners[turns:] + corners[:turns]
    with pytest.raises(gs.InputError, match=f"disagree about which corner is A1's.*corner {corner} of b.jpg"):
        gs.from_photos(written(tmp_path, marks))
