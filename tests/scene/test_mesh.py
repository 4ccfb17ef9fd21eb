import numpy as np
import pytest

from geisterschreck.scene.mesh import block, rod


def volume(mesh):
    """It is right only for a closed surface that faces outward."""
    return np.linalg.det(mesh.corners + 7).sum() / 6


def test_a_block_and_a_rod_are_closed_and_face_outward():
    assert volume(block((1, 2, 3), (3, 5, 7), (0, 0, 0))) == pytest.approx(2 * 3 * 4)
    for end in ((1, 1, 6), (1, -4, 1), (4, 5, 1)):
        assert volume(rod((1, 1, 1), end, 2, (0, 0, 0))) == pytest.approx(6 * np.sqrt(3) * 5)
