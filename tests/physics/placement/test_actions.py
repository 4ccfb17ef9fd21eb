import math

import numpy as np
import pytest

import geisterschreck as gs
from geisterschreck import physics
from geisterschreck.physics import Placement
from helpers import hall_of, solid

BOOK = (60, 12, 40)


def test_a_piece_stands_exactly_where_it_is_put():
    assert hall_of(piano="C3")["piano"].pose == gs.Pose((112.5, 112.5, 30), (0, 0, 0, 1))


def test_turn_is_anticlockwise_from_facing_south():
    front = hall_of(piano={"at": "C3", "turn": 90})["piano"].pose.rotation @ (0, -1, 0)
    assert front == pytest.approx((1, 0, 0))


@pytest.mark.parametrize(
    ("lie", "face", "height"),
    [
        ("back", (0, 1, 0), 6),
        ("front", (0, -1, 0), 6),
        ("left", (-1, 0, 0), 30),
        ("right", (1, 0, 0), 30),
        ("top", (0, 0, 1), 20),
    ],
)
def test_a_piece_lies_on_the_named_face(lie, face, height):
    pose = hall_of(book={"box": BOOK, "at": "C3", "lie": lie, "turn": 30})["book"].pose
    assert pose.rotation @ face == pytest.approx((0, 0, -1))
    assert pose.centre == pytest.approx((112.5, 112.5, height))


@pytest.mark.parametrize(("tilt", "way"), [(30, 1), (-30, -1)])
def test_a_tilted_piece_falls_that_way(tilt, way):
    pose = hall_of(book={"box": BOOK, "at": "C3", "tilt": tilt})["book"].pose
    assert pose.rotation[:, 2] == pytest.approx((0, way, 0), abs=0.05)


def test_stacked_pieces_add_their_heights():
    hall = hall_of(table="C3", piano={"on": "table"}, red_small_1={"at": (100, 118), "on": "piano"})
    assert hall["red-small-1"].pose.centre == pytest.approx((100, 118, 34 + 60 + 11), abs=0.001)


def test_in_and_under_follow_a_piece_that_stands_on_another():
    hall = hall_of(slab={"box": (100, 100, 10), "at": "C3"}, table={"on": "slab"}, red_small_1={"under": "table"})
    assert hall["red-small-1"].bounds[0, 2] == pytest.approx(10, abs=0.05)


def test_a_plank_leans_at_the_angle_that_its_distance_gives():
    hall = hall_of(wall={"box": (200, 100, 100), "at": (135, 200)})
    distance = 30 * math.sin(math.radians(25)) + 2 * math.cos(math.radians(25))
    # Off to one side: it still tips about its own edge, not toward the wall's centre.
    pose = gs.lean(hall, gs.box("plank", 30, 4, 60), "wall", at=(80, 150 - distance))["plank"].pose
    assert pose.rotation[:, 2] == pytest.approx((0, math.sin(math.radians(25)), math.cos(math.radians(25))), abs=1e-3)
    assert pose.centre[:2] == pytest.approx((80, 150 - distance))


@pytest.mark.parametrize(
    ("piece", "support"),
    [("mirror", "piano"), ("mirror", "green-large-1"), ("red-small-1", "desk"), ("trolley", "piano")],
)
def test_lean_finds_a_spot_by_itself(empty, piece, support):
    hall = gs.lean(gs.place(empty, support, "C3", turn=25), piece, against=support)
    assert 5 < hall[piece].pose.slant < 85
    assert solid(hall[piece]).min_gap(solid(hall[support]), 1) < 0.05
    fallen = gs.remove(hall, support)[piece]
    assert fallen.pose.centre[2] < hall[piece].pose.centre[2] - 1


def test_a_lean_that_does_not_hold_says_so():
    hall = hall_of(wall={"box": (200, 100, 100), "at": (135, 200)})
    with pytest.warns(gs.HallWarning, match="plank does not stay leaning against wall"):
        hall = gs.lean(hall, gs.box("plank", 30, 2, 60), "wall", at=(135, 95))
    assert hall["plank"].pose.slant == pytest.approx(90, abs=0.1)


@pytest.mark.parametrize(("toward", "shift"), [("north", (0, 30)), ("west", (-30, 0)), (0, (30, 0)), (270, (0, -30))])
def test_a_low_push_slides_a_piece_by_its_distance(toward, shift):
    hall = gs.push(hall_of(crate={"box": (40, 40, 30), "at": "C3"}), "crate", toward, height=5, distance=30)
    moved = np.subtract(hall["crate"].pose.centre[:2], 112.5)
    assert moved @ shift / 30 == pytest.approx(30, abs=0.3)
    assert moved == pytest.approx(shift, abs=1)  # it may veer a little, as a real one does


def test_a_push_that_slips_off_says_so():
    with pytest.warns(gs.HallWarning, match="rocked or turned away"):
        gs.push(hall_of(armchair="C3"), "armchair", "north", height=50, distance=100)


def test_a_piece_that_falls_off_says_so():
    with pytest.warns(gs.HallWarning, match="book does not stay on the table"):
        hall_of(table="C3", book={"box": (30, 30, 5), "at": (152, 112.5), "on": "table"})


def test_a_piece_leans_where_its_support_stands():
    hall = hall_of(base={"box": (150, 150, 10), "at": "C3"}, wall={"box": (60, 30, 60), "on": "base"})
    plank = gs.lean(hall, gs.box("plank", 30, 3, 50), "wall")["plank"]
    assert plank.bounds[0, 2] == pytest.approx(10, abs=0.05)
    assert 5 < plank.pose.slant < 45


@pytest.mark.parametrize("size", [(100, 0.5, 70), (100, 1, 70), (200, 2, 40), (60, 0.8, 30)])
def test_a_thin_card_stays_standing(size):
    assert physics.settle(hall_of(card={"box": size, "at": "C3"})).hall["card"].pose.slant < 0.1
    # On another piece it can keep quivering, but well short of the angle at which it would topple.
    outcome = physics.place(hall_of(base={"box": (220, 80, 10), "at": "C3"}), gs.box("card", *size), on="base")
    assert outcome.hall["card"].pose.slant < math.degrees(math.atan(size[1] / size[2])) / 2


def test_one_domino_knocks_over_the_next():
    hall = hall_of(**{f"d{i}": {"box": (30, 5, 50), "at": (135, 40 + 30 * i)} for i in range(4)}, table="A6")
    after = gs.push(hall, "d0", "north", height=45, distance=15)
    assert all(after[f"d{i}"].pose.slant > 60 for i in range(4))
    assert after["table"] == hall["table"]


def test_the_fingertip_touches_only_its_piece():
    hall = hall_of(crate={"box": (40, 40, 30), "at": "C3"}, red_small_1=(112.5, 84.5))
    assert gs.push(hall, "crate", "north", height=5, distance=10)["red-small-1"] == hall["red-small-1"]


@pytest.mark.parametrize("lift", [lambda hall: gs.remove(hall, "table"), lambda hall: gs.place(hall, "table", "F6")])
def test_what_loses_its_support_falls(lift):
    hall = hall_of(table="C3", slab={"box": (40, 40, 5), "on": "table"}, red_small_1={"on": "slab"}, piano="E1")
    after = lift(hall)
    assert after["slab"].bounds[0, 2] == pytest.approx(0, abs=0.05)
    assert after["red-small-1"].bounds[0, 2] < 5.05
    assert after["piano"] == hall["piano"]


def test_a_counterweight_holds_until_it_is_taken_away():
    plank = Placement(gs.box("plank", 80, 20, 2), (150, 112.5), on="table")
    weight = Placement(gs.box("weight", 20, 20, 20), (121, 112.5), on="plank")
    hall = physics.arrange(hall_of(table="C3"), [weight, plank]).hall
    assert hall["plank"].pose.slant < 0.1
    assert gs.remove(hall, "weight")["plank"].pose.centre[2] < 30


def test_the_motion_runs_from_letting_go_to_the_final_pose():
    outcome = physics.place(hall_of(piano="A6"), gs.box("book", *BOOK), "C3", tilt=30)
    assert set(outcome.motion.poses) == {"book"}
    track = outcome.motion.poses["book"]
    assert len(track) == len(outcome.motion.times) > 10
    assert (np.diff(outcome.motion.times) > 0).all()
    assert track[0].slant == pytest.approx(30)
    assert track[-1] == outcome.hall["book"].pose


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda hall: gs.place(hall, gs.box("b", 20, 20, 20), (127, 100)), "b overlaps a by 3.00 mm"),
        (lambda hall: gs.place(hall, "red-small-1", "F6", on="a"), "beside a, not on it"),
        (lambda hall: gs.place(hall, "red-small-1", inside="a"), "no room in a"),
        (lambda hall: gs.place(hall, "red-small-1", "F6", under="a"), "no room under a"),
        (lambda hall: gs.place(hall, "a", on="a"), "in a circle: a. Let"),
        (lambda hall: gs.place(hall, "desk", (math.nan, 1)), "at: nan makes no sense"),
        (lambda hall: gs.place(hall, "pinao", "A1"), 'Did you mean "piano"'),
        (lambda hall: gs.lean(hall, "mirror", "a", at="F6"), "mirror cannot reach a"),
        (lambda hall: gs.push(hall, "a", "north", height=41, distance=5), "misses a"),
        (lambda hall: gs.push(hall, "table", "north", height=10, distance=5), "passes through a gap"),
        (lambda hall: gs.remove(hall, "desk"), 'no piece "desk" in the hall'),
    ],
)
def test_what_cannot_be_done_is_refused(act, message):
    with pytest.raises(gs.InputError, match=message):
        act(hall_of(a={"box": (40, 40, 40), "at": (100, 100)}, table="B5"))
