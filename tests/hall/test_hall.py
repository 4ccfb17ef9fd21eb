import pickle

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import geisterschreck as gs
from helpers import hall_of


def test_a_hall_is_a_value():
    first, second = hall_of(piano="C3", desk="E5"), hall_of(desk="E5", piano="C3")
    assert first == second
    assert hash(first) == hash(second)
    assert first != hall_of(piano="C3", desk="E4")
    assert pickle.loads(pickle.dumps(first)) == first


def test_an_action_leaves_the_old_hall_alone():
    hall = hall_of(piano="C3")
    gs.place(hall, "piano", "A1", turn=90)
    assert hall["piano"].pose == gs.Pose((112.5, 112.5, 30))


def test_a_missing_piece_gets_a_suggestion():
    with pytest.raises(gs.InputError, match='Did you mean "piano"'):
        hall_of(piano="C3")["pinao"]


def test_poses_follow_scipys_conventions():
    random = np.random.default_rng(1)
    turns = [Rotation.from_quat(random.normal(size=4)) for _ in range(2)]
    outer, inner = (gs.Pose((1.0, 2.0, 3.0), tuple(turn.as_quat())) for turn in turns)
    point = np.array([4.0, -5.0, 6.0])
    expected = turns[0].apply(turns[1].apply(point) + inner.centre) + outer.centre
    assert (outer @ inner).apply(point) == pytest.approx(expected)
    assert outer.inverse().apply(outer.apply(point)) == pytest.approx(point)


@pytest.mark.parametrize("lie", [None, "back", "front", "left", "right"])
def test_a_pose_remembers_its_turn(lie):
    assert hall_of(desk={"at": "C3", "turn": 40, "lie": lie})["desk"].pose.turn == pytest.approx(40)
