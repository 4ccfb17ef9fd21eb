import pytest

import geisterschreck as gs
from geisterschreck.physics.stacks import check_stacks


def plate(number, x, level):
    return gs.box(f"plate-{number}", 40, 40, 1).at(gs.Pose((x, 50, level + 0.5)))


def test_only_pieces_above_each_other_count_as_a_stack():
    check_stacks([plate(number, 50 + number // 30 * 40, number % 30) for number in range(90)])
    with pytest.raises(gs.PlacementError, match="plate-30 would make a stack higher than the limit of 30"):
        check_stacks([plate(number, 50 + number, number) for number in reversed(range(31))])


def tower(height):
    places = ['at = "C3"', *(f'on = "b{number}"' for number in range(height))]
    return "".join(f'[[furniture]]\nname = "b{n}"\nbox = [40, 40, 0.5]\n{places[n]}\n' for n in range(height))


@pytest.mark.slow
def test_a_tower_at_the_limit_stands_and_a_higher_one_is_refused(write):
    assert gs.load(write(tower(30))).hall["b29"].pose.centre == pytest.approx((112.5, 112.5, 14.75), abs=0.1)
    with pytest.raises(gs.InputError, match=r"furniture 31 \(b30\)"):
        gs.load(write(tower(200)))


def test_pushes_that_are_too_long_together_are_refused(write):
    with pytest.raises(gs.InputError, match="add up to 6000 mm, and the limit is 5000"):
        gs.load(write(tower(1) + '[[push]]\npiece = "b0"\ntoward = "east"\nheight = 0.2\ndistance = 1000\n' * 6))
