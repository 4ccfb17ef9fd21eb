import re

import pytest

import geisterschreck as gs
from geisterschreck import physics
from helpers import hall_of, solid

BOOK = {"box": (60, 20, 40)}
OVERHANGING = """
[[furniture]]
name = "base"
box = [40, 40, 20]
at = [100, 100]
[[furniture]]
name = "plank"
box = [60, 20, 4]
at = [125, 100]
on = "base"
as_measured = true
"""


def centre(hall, name="book"):
    return hall[name].pose.centre[:2]


@pytest.mark.parametrize(
    ("anchor", "expected"),
    [("south-west", (130, 110)), ("north-east", (70, 90)), ("south", (100, 110)), ("east", (70, 100))],
)
def test_a_corner_or_an_edge_of_the_foot_is_at_the_place(anchor, expected):
    assert centre(hall_of(book=BOOK | {"at": (100, 100), "anchor": anchor})) == pytest.approx(expected)


def test_an_anchor_is_a_compass_direction_whatever_the_turn():
    assert centre(hall_of(book=BOOK | {"at": (100, 100), "anchor": "south-west", "turn": 90})) == pytest.approx(
        (110, 130)
    )


def test_two_gaps_to_the_halls_edge_give_a_place():
    assert centre(hall_of(book=BOOK | {"gap": {"east": 10, "north": 25}})) == pytest.approx((230, 235))


@pytest.mark.parametrize("turn", [0, 30, 135])
def test_a_gap_to_a_piece_is_how_far_it_can_slide(turn):
    hall = hall_of(
        wall={"box": (200, 20, 50), "at": (135, 200)}, book=BOOK | {"gap": {"north": {"wall": 7}}, "turn": turn}
    )
    assert solid(hall["book"]).min_gap(solid(hall["wall"]), 20) == pytest.approx(7, abs=0.01)


def test_a_piece_slides_until_it_touches_a_piece_or_the_halls_edge():
    hall = hall_of(post={"box": (10, 10, 50), "at": (50, 100)})
    book = gs.box("book", *BOOK["box"])
    assert centre(gs.place(hall, book, (200, 100), slide="west")) == pytest.approx((85, 100), abs=0.05)
    assert centre(gs.place(hall, book, (200, 150), slide="west")) == pytest.approx((30, 150), abs=0.05)


def test_a_scenario_takes_gaps_with_units_and_in_german(write):
    hall = gs.load(write('[[furniture]]\nname = "book"\nbox = [60, 20, 40]\ngap = { West = "2 cm", "Süd" = 5 }')).hall
    assert centre(hall) == pytest.approx((50, 15))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"gap": {"west": 5, "east": 5}}, "along the same line"),
        ({"gap": {"west": 5}}, "half a place"),
        ({"gap": {"up": 5, "west": 5}}, "is no direction"),
        ({"gap": {"west": 5, "south": 5}, "at": "C3"}, "nothing for at"),
        ({"gap": {"west": {"sofa": 5}}}, "sofa"),
        ({"gap": 5}, "give millimetres for a side"),
        ({"anchor": "south", "on": "table"}, "Add at"),
        ({"at": "C3", "slide": "nort"}, "north"),
    ],
)
def test_measurements_that_give_no_place_are_refused(keys, cause):
    with pytest.raises(gs.PlacementError, match=cause):
        gs.place(hall_of(table="E5"), "piano", **keys)


def test_a_measured_piece_is_kept_and_physics_says_that_it_disagrees(write, tmp_path):
    # The plank's middle is 5 mm beyond the edge of its base.
    with pytest.warns(gs.HallWarning, match="physics disagrees"):
        scenario = gs.load(write(OVERHANGING))
    assert scenario.hall["plank"].pose.centre == pytest.approx((125, 100, 22), abs=0.01)
    gs.save(scenario, tmp_path / "saved.toml")
    with pytest.warns(gs.HallWarning, match="physics disagrees"):
        assert gs.load(tmp_path / "saved.toml").hall == scenario.hall
    assert (tmp_path / "saved.toml").read_text().startswith("format = 2")


def test_a_measured_piece_that_would_stay_anyway_gives_no_warning(write):
    assert gs.load(write(OVERHANGING.replace("125", "115"))).warnings == ()


def test_a_measured_piece_carries_what_is_set_on_it(write):
    with pytest.warns(gs.HallWarning, match="physics disagrees"):
        hall = gs.load(write(OVERHANGING + '[[ghost]]\nname = "red-small-1"\nat = [145, 100]\non = "plank"')).hall
    assert hall["red-small-1"].bounds[0, 2] == pytest.approx(24, abs=0.05)


@pytest.mark.parametrize(
    ("name", "keys"),
    [("piano", {"at": (140, 120)}), ("red-small-1", {"at": (90, 100), "inside": "desk"})],
)
def test_the_place_that_a_refusal_offers_works(name, keys):
    hall = hall_of(desk="C3")
    with pytest.raises(gs.PlacementError, match="It has room") as refusal:
        gs.place(hall, name, **keys)
    offered = tuple(map(float, re.search(r"\[(.+), (.+)\]", str(refusal.value)).groups()))
    assert centre(physics.place(hall, name, **keys | {"at": offered}).hall, name) == pytest.approx(offered, abs=0.05)


@pytest.mark.parametrize(("front", "back"), ["ab", "ba"])
def test_of_two_sliding_pieces_the_one_behind_stops_at_the_other(write, front, back):
    entry = '[[furniture]]\nname = "{}"\nbox = [20, 20, 20]\nat = [{}, 100]\nslide = "west"\n'
    hall = gs.load(write(entry.format(back, 200) + entry.format(front, 100))).hall
    assert (centre(hall, front)[0], centre(hall, back)[0]) == pytest.approx((10, 30), abs=0.05)


def test_a_piece_in_the_hall_slides_from_where_it_is():
    hall = gs.place(hall_of(book=BOOK | {"at": (100, 100), "turn": 90}), "book", slide="south")
    assert centre(hall) == pytest.approx((100, 30), abs=0.05)


def test_a_measured_piece_stays_when_another_falls_beside_it(write):
    with pytest.warns(gs.HallWarning, match="physics disagrees"):
        hall = gs.load(write(OVERHANGING)).hall
    stirred = gs.knock_over(gs.place(hall, gs.box("book", 40, 6, 60), (125, 123.5)), "book", "north")
    assert stirred["plank"].pose == hall["plank"].pose
    assert not gs.remove(stirred, "base")["plank"].as_measured
