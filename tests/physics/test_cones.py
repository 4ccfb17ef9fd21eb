import numpy as np
import pytest
from scipy.optimize import nnls

from geisterschreck.physics.cones import is_in_cone


@pytest.mark.parametrize(("load", "is_held"), [((0, 1), True), ((0.5, 1), True), ((0.501, 1), False), ((0, -1), False)])
def test_friction_holds_a_load_within_its_cone(load, is_held):
    assert is_in_cone(np.array([(0.5, -0.5, 0.5), (1, 1, 1)]), np.array(load)) == is_held


def test_it_agrees_with_scipy():
    random = np.random.default_rng(0)
    cases = [(random.normal(size=(6, count)), random.normal(size=6)) for count in random.integers(4, 20, 300)]
    answers = [is_in_cone(*case) for case in cases]
    assert answers == [nnls(*case)[1] < 1e-6 for case in cases]
    assert 50 < sum(answers) < 250
