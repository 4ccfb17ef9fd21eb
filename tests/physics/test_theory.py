"""The simulation against statics worked out by hand."""

import math
from dataclasses import replace

import pytest
from scipy.optimize import brentq

import geisterschreck as gs
from geisterschreck import physics
from geisterschreck.hall import Friction
from geisterschreck.physics import Placement
from helpers import hall_of, threshold


@pytest.mark.parametrize(("depth", "height"), [(20, 60), (12, 60), (30, 50)])
@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.slow
def test_a_block_topples_once_its_centre_is_past_its_edge(depth, height, way):
    def topples(tilt):
        hall = hall_of(block={"box": (60, depth, height), "at": "C3", "tilt": way * tilt})
        return hall["block"].pose.slant > 45

    assert threshold(topples, 5, 44) == pytest.approx(math.degrees(math.atan(depth / height)), abs=0.5)


@pytest.mark.parametrize(("floor", "wall"), [(0.5, 0.5), (0.3, 0.5), (0.4, 0.2)])
def test_a_leaning_plank_slips_when_friction_gives_out(empty, floor, wall):
    length, thickness = 60, 2
    hall = gs.empty_hall(replace(empty.edition, friction=Friction(floor, wall)))
    hall = gs.place(hall, gs.box("wall", 200, 100, 100), (135, 200))

    def slips(degrees):
        angle = math.radians(degrees)
        y = 150 - length / 2 * math.sin(angle) - thickness / 2 * math.cos(angle)
        plank = Placement(gs.box("plank", 30, thickness, length), (135, y), tilt=degrees)
        return physics.arrange(hall, [plank]).hall["plank"].pose.slant > degrees + 1

    def moment_about_the_foot(angle):
        """With both contacts about to slide. The plank touches with the two edges of its back face."""
        wall_force = floor / (1 + floor * wall)
        weight_arm = length / 2 * math.sin(angle) - thickness / 2 * math.cos(angle)
        return wall_force * length * (math.cos(angle) + wall * math.sin(angle)) - weight_arm

    assert threshold(slips, 15, 70, steps=9) == pytest.approx(
        math.degrees(brentq(moment_about_the_foot, 0, 1.5)), abs=1
    )


@pytest.mark.parametrize(("count", "limit"), [(1, 30), (2, 30 + 15), (3, 30 + 15 + 10)])
@pytest.mark.slow
def test_a_stack_overhangs_by_half_the_harmonic_series(count, limit):
    hall = hall_of(base={"box": (120, 60, 20), "at": (60, 135)})

    def falls(overhang):
        placements, end, below = [], 120, "base"
        for level in range(count, 0, -1):
            # Each upper block is 0.2 mm short of its own limit; the lowest takes up the rest.
            above = sum(30 / higher - 0.2 for higher in range(1, level))
            end = 120 + overhang - above
            placements.append(Placement(gs.box(f"block-{level}", 60, 30, 8), (end - 30, 135), on=below))
            below = f"block-{level}"
        return physics.arrange(hall, placements).hall["block-1"].pose.slant > 1

    assert threshold(falls, limit - 5, limit + 5, steps=8) == pytest.approx(limit, abs=0.5)


def test_a_piece_falls_as_fast_as_gravity_has_it():
    hall = hall_of(post={"box": (20, 20, 200), "at": "C3"}, red_small_1={"on": "post"})
    motion = physics.remove(hall, "post").motion
    height = motion.poses["red-small-1"][motion.times.index(0.15)].centre[2]
    assert 211 - height == pytest.approx(9810 * 0.15**2 / 2, rel=0.01)


def test_a_push_topples_a_block_only_above_the_height_where_it_would_slide():
    hall = hall_of(block={"box": (60, 20, 60), "at": "C2"})

    def topples(height):
        return gs.push(hall, "block", "north", height=height, distance=30)["block"].pose.slant > 45

    # Sliding takes half the weight. Tipping takes the weight times 10 mm, and at most the finger's
    # friction times 20 mm on top: so between 20 and 30 mm.
    assert not topples(19)
    assert topples(31)
