import pytest

import geisterschreck as gs
from geisterschreck.physics.contact import TOLERANCE_MM, gap
from geisterschreck.strategy.search.repertoire.hollows import hollows_of
from geisterschreck.strategy.search.repertoire.joints import joints_of
from geisterschreck.strategy.search.repertoire.rests import rests_of
from helpers import hall_of


@pytest.fixture(scope="module")
def edition(empty):
    return empty.edition


def test_a_box_rests_on_each_face_and_has_no_hollow(edition):
    box = gs.box("box", 30, 40, 50)
    heights = {rest.lie: round(rest.piece.bounds[1, 2]) for rest in rests_of(box, edition)}
    assert heights == {None: 50, "top": 50, "back": 40, "front": 40, "left": 30, "right": 30}
    assert hollows_of(box, edition.piece("red-small-1"), edition) == ()


def test_the_best_hollow_of_the_desk_hides_a_small_ghost_from_all_doors(empty, edition):
    best = hollows_of(edition.piece("desk"), edition.piece("red-small-1"), edition)[0]
    hall = empty.with_pieces(best.rest.piece.shifted(135, 135, 0), best.ghost.shifted(135, 135, 0))
    assert (best.rest.lie, set(gs.survey(hall).values())) == ("back", {()})


@pytest.mark.parametrize("kind", ["lean", "stack"])
def test_a_joint_touches_its_support_wherever_that_is(edition, kind):
    hall = hall_of(block={"box": (60, 60, 30), "at": (120, 140), "turn": 25})
    joint = next(joints_of(kind, gs.box("plank", 50, 4, 60), hall["block"], edition).stable())
    assert abs(gap(joint.piece, hall["block"])) < TOLERANCE_MM
    assert joint.piece.bounds[0, 2] == pytest.approx(30 if kind == "stack" else 0, abs=0.05)


def test_a_small_box_nests_in_the_kneehole_but_not_in_a_block(edition):
    hall, box = hall_of(desk="C3", block={"box": (40, 40, 40), "at": "E6"}), gs.box("box", 10, 10, 10)
    (x, y, _), (low, high) = (
        next(joints_of("nest", box, hall["desk"], edition).stable()).piece.pose.centre,
        hall["desk"].bounds,
    )
    assert (low[0] < x < high[0], low[1] < y < high[1]) == (True, True)
    assert list(joints_of("nest", box, hall["block"], edition).stable()) == []
