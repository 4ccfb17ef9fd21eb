import numpy as np

import geisterschreck as gs
from geisterschreck.physics.contact import gap
from geisterschreck.physics.placement.clearance import strike_overlapping


def padded_parts(piece):
    most = max(map(len, piece.shape.parts))
    return np.array([np.resize(part, (most, 3)) for part in piece.shape.parts]) @ piece.pose.rotation.T


def test_it_agrees_with_pybullets_distances():
    edition, random = gs.load_edition(), np.random.default_rng(0)
    ghost = edition.piece("red-small-1").at(gs.Pose().rotated((1, 0, 0), 20))
    for piece in edition.furniture:
        places, free = random.uniform(-0.7, 0.7, (150, 3)) * piece.shape.size, np.ones(150, dtype=bool)
        suspects = np.ones((len(piece.shape.parts), 150), dtype=bool)
        strike_overlapping(padded_parts(piece), padded_parts(ghost), places, suspects, free)
        gaps = np.array([gap(ghost.shifted(*place), piece.at(gs.Pose())) for place in places.tolist()])
        is_plain = np.abs(gaps) > 0.03
        assert 0 < free.sum() < 150
        assert (free == (gaps > 0))[is_plain].all()
