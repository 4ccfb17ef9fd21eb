import numpy as np
import pytest
from PIL import Image

from geisterschreck.pictures.canvas import ALARM

TWO_BOXES = """door = "south-3"
[[furniture]]
name = "first"
box = [60, 40, 30]
at = [110, 135]
[[furniture]]
name = "second"
box = [60, 40, 30]
at = [160, 135]
"""


def test_look_draws_where_two_pieces_overlap_and_still_fails(cli, write, tmp_path):
    run = cli("look", str(write(TWO_BOXES)), "-o", "view.png")
    assert run.status == 2
    assert "overlaps" in run.err
    assert "view.png" in run.err
    rows, columns = np.nonzero((np.asarray(Image.open(tmp_path / "view.png").convert("RGB")) == ALARM).all(axis=2))
    # They share x from 130 to 140, around the hall's middle. The plan is 640 pixels wide, at (32, 80).
    assert (columns.min() + columns.max()) / 2 == pytest.approx(32 + 320, abs=15)
    assert np.ptp(columns) < 50
    assert 80 + 320 - 60 < rows.min() < rows.max() < 80 + 320 + 60
