import numpy as np
import pytest

import prepare
from geisterschreck.hall.prepared import read_archive


def test_the_archive_holds_what_would_be_worked_out():
    """If this fails, run `python models/prepare.py`. Other libraries may order rows or choose signs otherwise."""
    stored, fresh = read_archive(), prepare.results()
    assert stored.keys() == fresh.keys()
    for key, matrices in fresh.items():
        for kept, matrix in zip(stored[key], matrices, strict=True):
            if key.startswith("read_model"):
                assert np.array_equal(kept, matrix), key
            assert np.sort(abs(kept), axis=0) == pytest.approx(np.sort(abs(matrix), axis=0), abs=1e-9), key
