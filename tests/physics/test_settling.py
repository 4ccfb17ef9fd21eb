import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import geisterschreck as gs
from geisterschreck import physics
from geisterschreck.physics.contact import gap
from helpers import (
    FURNITURE,
    GHOSTS,
    ROOT,
    clearance,
    dropped,
    hall_of,
    overlap_is_within,
    random_hall,
    solid,
)


def heap(seed):
    random = np.random.default_rng(seed)
    hall = gs.empty_hall()
    for name in FURNITURE + GHOSTS:
        x, y = random.normal(135, 15, 2).tolist()
        hall = dropped(hall, name, x, y, Rotation.from_quat(random.normal(size=4))).hall
    return hall


def poses(hall):
    return [piece.pose for piece in hall.pieces]


@pytest.mark.parametrize("hall_from", [heap, random_hall])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_pieces_at_rest_neither_float_nor_sink(hall_from, seed):
    hall = hall_from(seed)
    for piece in hall.pieces:
        assert -0.05 < clearance(piece, hall) < 0.05, piece.name
    for first, second in combinations(hall.pieces, 2):
        assert gap(first, second) > -0.05
        assert overlap_is_within(first, second, 0.05)


def test_distances_are_those_between_the_drawn_surfaces():
    pairs = list(combinations(random_hall(0).pieces, 2))
    measured = [min(max(gap(first, second, 40), 0), 40) for first, second in pairs]
    assert measured == pytest.approx([solid(a).min_gap(solid(b), 40) for a, b in pairs], abs=0.02)


@pytest.mark.slow
def test_the_same_input_gives_the_same_bits_whatever_ran_before():
    first = heap(7)
    gs.look(heap(8), "south-1")
    assert heap(7) == first
    program = "from physics.test_settling import *; print(poses(heap(7)))"
    fresh = subprocess.run([sys.executable, "-c", program], cwd=ROOT / "tests", capture_output=True, text=True)
    assert fresh.stdout.strip() == str(poses(first)), fresh.stderr


@pytest.mark.slow
def test_the_users_own_pybullet_world_does_not_interfere():
    import pybullet

    before = heap(7)
    client = pybullet.connect(pybullet.DIRECT)
    pybullet.setPhysicsEngineParameter(contactBreakingThreshold=0.5, physicsClientId=client)
    assert heap(7) == before
    assert pybullet.getNumBodies(physicsClientId=client) == 0
    pybullet.disconnect(client)


@pytest.mark.slow
def test_several_halls_can_be_worked_on_at_once():
    def work(seed):
        hall = gs.push(hall_of(piano="C3", red_small_1="C4"), "piano", 80 + seed, height=55, distance=30)
        return hall, gs.look(hall, "north-3")

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(work, range(4))) == [work(seed) for seed in range(4)]


def test_a_neighbour_coming_and_going_moves_nothing():
    hall = before = gs.lean(hall_of(piano="C3", blue_small_1={"on": "piano"}), "mirror", "piano", at=(112.5, 78))
    for _ in range(10):
        hall = gs.remove(gs.place(hall, "red-small-1", (96, 118), on="piano"), "red-small-1")
    assert hall == before
    assert physics.settle(hall).hall == before


@pytest.mark.parametrize("lie", [None, "back", "front", "left", "top"])
def test_what_is_spared_the_simulation_would_not_have_moved(empty, lie):
    for name in FURNITURE + GHOSTS:
        hall = gs.place(empty, name, "C3", turn=33, lie=lie)
        assert physics.settle(hall).hall == hall


def test_settling_is_bounded_and_says_what_still_moves(empty):
    falling = empty.with_pieces(empty.edition.piece("red-small-1").at(gs.Pose((100.0, 100.0, 500.0))))
    outcome = physics.settle(falling, time_limit=0.1)
    assert outcome.still_moving == ("red-small-1",)
    assert outcome.motion.times[-1] == 0.1
    assert "still moving" in outcome.warnings[0]
