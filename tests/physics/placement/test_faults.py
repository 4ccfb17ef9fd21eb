import pytest

from geisterschreck.physics.placement.faults import all_faults
from helpers import hall_of


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ({"piano": (36, 18), "red_small_1": (97.5, 127.5)}, []),
        ({"piano": (30, 18)}, ["the piano sticks out 6.0 mm over the hall's edge."]),
        ({"red_small_1": (97, 112.5)}, ["red small 1 is not wholly within one field."]),
        ({"red_small_1": {"at": "C3", "lie": "left"}}, ["red small 1 is not upright."]),
        ({"red_large_1": "C3", "red_small_1": {"on": "red-large-1"}}, ["red small 1 stands on red large 1."]),
        ({"table": "C3", "red_small_1": {"on": "table"}}, []),
    ],
)
def test_breaches(places, expected):
    assert all_faults(hall_of(**places)) == expected
