import pytest

import geisterschreck as gs


@pytest.mark.parametrize(
    ("door", "eye"),
    [
        ("south-3", (112.5, -25, 30)),
        ("north-1", (22.5, 295, 30)),
        ("west-2", (-25, 67.5, 30)),
        ("east-6", (295, 247.5, 30)),
    ],
)
def test_doors_count_from_the_south_west(empty, door, eye):
    assert empty.board.door(door).eye == eye


def test_there_are_24_doors(empty):
    assert len({door.eye for door in empty.board.doors}) == 24


def test_letters_run_east_and_numbers_north(empty):
    assert empty.board.centre_of("B6") == (67.5, 247.5)
    assert empty.board.field_at(67.5, 247.5) == "B6"
    assert empty.board.field_at(-0.1, 10) is None


def test_unknown_names_are_refused(empty):
    with pytest.raises(gs.InputError, match='Did you mean "south-3"'):
        empty.board.door("sout-3")
    with pytest.raises(gs.InputError, match="A1 to F6"):
        empty.board.centre_of("G1")
