"""Halls for tests, and measurements that share no code with the product."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
from manifold3d import Manifold, Mesh64
from scipy.spatial.transform import Rotation

import geisterschreck as gs
from geisterschreck import physics
from geisterschreck.hall.pose import DOWN
from geisterschreck.physics.contact import advance, at_height
from geisterschreck.sight.engines import embree

ROOT = Path(__file__).parent.parent
FURNITURE = ("mirror", "piano", "armchair", "desk", "trolley", "table")
GHOSTS = ("red-small-1", "blue-medium-1", "green-large-1")

needs_embree = pytest.mark.skipif(not embree.is_installed(), reason="embreex is not installed")


def hall_of(**places):
    """hall_of(piano="C3", red_small_1={"at": "C4", "turn": 90}), set down in this order."""
    hall = gs.empty_hall()
    for key, place in places.items():
        options = dict(place) if isinstance(place, dict) else {"at": place}
        name = key.replace("_", "-")
        hall = gs.place(hall, gs.box(name, *options.pop("box")) if "box" in options else name, **options)
    return hall


def dropped(hall, name, x, y, rotation):
    """The outcome of letting go of a piece just where it touches whatever is below it."""
    piece = hall.edition.piece(name).at(gs.Pose((x, y, 900.0), tuple(rotation.as_quat().tolist())))
    stops = [at_height(piece, 0), *(stop for other in hall.pieces if (stop := advance(piece, DOWN, other)))]
    highest = max(stops, key=lambda stop: stop.pose.centre[2])
    return physics.arrange(hall, [physics.Placement(piece, pose=highest.pose)])


@cache
def random_hall(seed):
    """All furniture and eight ghosts: standing, lying, leaning and heaped as they fell."""
    random = np.random.default_rng(seed)
    hall = gs.empty_hall()
    ghosts = [*GHOSTS, "red-large-1", "red-medium-1", "blue-small-1", "green-small-1", "orange-small-1"]
    for name in [*FURNITURE[::-1], *ghosts]:
        tumbles = random.random() < 0.3
        rotation = Rotation.from_quat(random.normal(size=4) * (1 if tumbles else (0, 0, 1, 1)))
        hall = dropped(hall, name, *random.uniform(25, 245, 2).tolist(), rotation).hall
    return hall


def solid(piece):
    """The surface that is drawn, not the parts that collide."""
    vertices = np.ascontiguousarray(piece.pose.apply(piece.shape.vertices))
    return Manifold(Mesh64(vertices, piece.shape.faces.astype(np.uint64)))


def overlap_is_within(first, second, depth):
    """Whether what two pieces share is thinner than `depth`: a film's volume is half its area times that."""
    shared = solid(first) ^ solid(second)
    return all(part.volume() <= part.surface_area() / 2 * depth + 1e-9 for part in shared.decompose())


def clearance(piece, hall):
    """From the floor or the nearest other piece, up to 1 mm."""
    gaps = [solid(piece).min_gap(solid(other), 1) for other in hall.pieces if other is not piece]
    return min([piece.bounds[0, 2], *gaps])


def threshold(happens, low, high, steps=12):
    """The value between low and high at which something begins to happen."""
    assert not happens(low)
    assert happens(high)
    for _ in range(steps):
        middle = (low + high) / 2
        low, high = (low, middle) if happens(middle) else (middle, high)
    return (low + high) / 2


def assert_rests(hall, name, touching=()):
    """On the drawn surfaces: it overlaps nothing, touches these, and stays when all is let go again."""
    piece = hall[name]
    assert piece.bounds[0, 2] > -0.05
    assert all(overlap_is_within(piece, other, 0.05) for other in hall.pieces if other is not piece)
    assert clearance(piece, hall) < 0.05
    for other in touching:
        assert solid(piece).min_gap(solid(hall[other]), 1) < 0.05, other
    again = physics.settle(hall, hall.names)
    assert not again.still_moving
    assert np.abs(again.hall[name].hull - piece.hull).max() < 0.5
