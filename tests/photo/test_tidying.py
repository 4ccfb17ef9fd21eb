"""Fitted pieces become a hall without overlaps, and move no further than their tolerances allow."""

from dataclasses import replace

import pytest

from geisterschreck.photo.doubts import FittedPiece
from geisterschreck.photo.tidying import tidied
from helpers import hall_of, overlap_is_within

HALL = hall_of(
    left={"box": (40, 40, 30), "at": (100, 100)},
    right={"box": (40, 40, 30), "at": (140, 100)},
    red_small_1={"on": "left"},
)


def tidy(**changes):
    """Each change is a shift and a tolerance."""
    pieces = [
        replace(HALL[name.replace("_", "-")].shifted(*shift), tolerance_mm=mm) for name, (shift, mm) in changes.items()
    ]
    return tidied(HALL.edition, [*map(FittedPiece, pieces)])


def test_the_less_sure_of_two_overlapping_pieces_gives_way():
    left, right = tidy(left=((0, 0, 0), 1), right=((-1, 0, 0), 3))
    assert overlap_is_within(left.piece, right.piece, 0.05)
    assert (left.piece.pose.centre[0], right.piece.pose.centre[0]) == pytest.approx((99.9, 139.9), abs=0.05)
    assert left.sure
    assert right.sure


def test_a_piece_that_must_move_beyond_its_tolerance_is_not_sure():
    left, right = tidy(left=((0, 0, 0), 1), right=((-8, 0, 0), 2))
    assert overlap_is_within(left.piece, right.piece, 0.05)
    assert "overlapped another piece, and was moved by 6.4 mm" in right.doubts[0]
    assert right.piece.tolerance_mm > 6.4


@pytest.mark.parametrize(("rise", "bottom", "is_held"), [(0.8, 30, False), (-0.5, 30, False), (5, 35, True)])
def test_physics_sets_a_piece_down_only_within_its_tolerance(rise, bottom, is_held):
    _, ghost = tidy(left=((0, 0, 0), 0.1), red_small_1=((0, 0, rise), 1))
    assert (ghost.piece.bounds[0, 2], ghost.piece.as_measured) == (pytest.approx(bottom, abs=0.1), is_held)


def test_a_ghost_is_lifted_out_of_unsure_furniture_that_the_floor_holds():
    left, ghost = tidy(left=((0, 0, 0), 8), red_small_1=((0, 0, -0.3), 1))
    assert left.piece.pose.centre == pytest.approx((100, 100, 15), abs=0.05)
    assert ghost.piece.bounds[0, 2] == pytest.approx(30, abs=0.1)
