"""A hall's lines, as the camera of a photo sees them."""

import numpy as np
import pytest

from geisterschreck.scene.backdrop import lines_of
from geisterschreck.scene.camera import Camera
from helpers import hall_of

CAMERA = Camera.facing((100, -4900, 15), (0, 1, 0), 1 / 20_000, (200, 200), (400, 400))
"""From far in the south, with four pixels to the millimetre."""


def length(ends):
    return np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1).sum() / 4


def test_a_box_from_the_front_is_a_rectangle():
    lines = lines_of(hall_of(crate={"box": (40, 2, 30), "at": (100, 100)}), CAMERA)["crate"]
    assert (length(lines.outline), length(lines.creases), length(lines.hidden)) == pytest.approx((140, 0, 0), abs=2)
    assert (*lines.outline.min(axis=(0, 1)), *lines.outline.max(axis=(0, 1))) == pytest.approx(
        (120, 140, 280, 260), abs=2
    )


def test_what_another_piece_covers_is_hidden():
    hall = hall_of(crate={"box": (40, 2, 30), "at": (100, 100)}, wall={"box": (40, 2, 50), "at": (120, 90)})
    lines = lines_of(hall, CAMERA)
    assert length(lines["crate"].hidden) == pytest.approx(20 + 30 + 20, abs=21)  # its foot is level with the wall's
    assert lines["crate"].hidden[..., 0].min() == pytest.approx(200, abs=3)
    assert length(lines["wall"].hidden) == 0
