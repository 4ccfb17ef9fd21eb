"""The hotel around the pieces. All of it lies below the floor's level or beyond the pieces, so it hides none."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from geisterschreck.hall import Board, Pose
from geisterschreck.hall.board import INWARD, SIDES
from geisterschreck.hall.pose import UP, facing
from geisterschreck.scene.colours import FIELD_COLOURS, Colour
from geisterschreck.scene.lettering import lettering
from geisterschreck.scene.mesh import Mesh, band, block, circle, joined, painted, polygon, rectangle
from geisterschreck.text.language import Language

# Heights of the floor's layers, in millimetres.
CARPET, JOINTS, TILES, ON_THE_TILES, WRITING, MARKS = -0.6, -0.5, -0.4, -0.3, -0.2, -0.1

_FIELD_NAME, _CARPET_WRITING = (158, 140, 112), (226, 200, 190)
_CARPET, _JOINT, _TABLE = (96, 52, 66), (150, 132, 108), (52, 38, 40)
_WALLPAPER, _STRIPE, _PANELLING = (74, 88, 112), (80, 95, 120), (56, 62, 84)
_DOOR, _DOOR_FRAME, _DOOR_PANEL, _DOOR_PLATE = (88, 80, 98), (48, 48, 66), (98, 90, 110), (206, 196, 170)
_FACING_NORTH = Pose().rotated((1, 0, 0), 90).rotated(UP, 180)


def unit_of(board: Board) -> float:
    """The scenery grows with the fields."""
    return board.field / 45


def margin_of(board: Board) -> float:
    """Give the distance from the hall's edge to the walls."""
    return board.eye_outside + 17 * unit_of(board)


def span_of(board: Board) -> float:
    """Give the distance from wall to wall."""
    return board.width + 2 * margin_of(board)


def from_side(board: Board, side: str) -> Pose:
    """The pose takes what is built for the south side, around the hall's middle, to this side."""
    return Pose((board.width / 2, board.width / 2, 0)).rotated(UP, facing(*INWARD[side]) + 180)


def reach_of(board: Board, overhang: float) -> float:
    """Give the distance from the hall's middle to the walls."""
    return board.width / 2 + max(margin_of(board), overhang + 5)


@lru_cache(maxsize=4)
def _scenery(board: Board, language: str | None, reach: float, height: float | None) -> Mesh:
    return joined(ground(board, Language(language) if language else None, reach), *walls(board, reach, height).values())


def scenery(
    board: Board, say: Language, overhang: float = 0, *, for_the_keyhole: bool = False, is_bare: bool = False
) -> Mesh:
    """Walls show only from within, so a camera outside looks in as into a doll's house.

    For the keyhole, they are high. Then, and with `is_bare`, nothing is written on the carpet.
    """
    reach = reach_of(board, overhang)
    return _scenery(
        board, None if is_bare or for_the_keyhole else say.code, reach, 3 * reach if for_the_keyhole else None
    )


def film_set(board: Board, say: Language, overhang: float) -> Mesh:
    """High walls and a table around them fill the picture of a camera that is near the floor."""
    reach, middle = reach_of(board, overhang), Pose((board.width / 2, board.width / 2, CARPET))
    square = reach * np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], dtype=float)
    return joined(_scenery(board, say.code, reach, 1.2 * reach), band(square, 8 * square, _TABLE).at(middle))


def ground(board: Board, say: Language | None, reach: float) -> Mesh:
    """Give the floor with what is written on it. Without a language, the carpet is bare."""
    return joined(*_field_names(board), *(_door_marks(board, say) if say else ()), floor(board, reach))


def walls(board: Board, reach: float, height: float | None = None) -> dict[str, Mesh]:
    top, outward = height or 96 * unit_of(board), Pose((0, -reach, 0)) @ _FACING_NORTH
    return {side: joined(*_wall(board, side, reach, top)).at(from_side(board, side) @ outward) for side in SIDES}


def floor(board: Board, reach: float) -> Mesh:
    """The fields lie on a carpet that goes as far as `reach` from the hall's middle."""
    unit, low, high = unit_of(board), board.width / 2 - reach, board.width / 2 + reach
    joints = rectangle(-unit, -unit, board.width + unit, board.width + unit, _JOINT, JOINTS)
    fields = tiles(board, 0.35 * unit).at(Pose((0, 0, TILES)))
    return joined(fields, joints, rectangle(low, low, high, high, _CARPET, CARPET))


def tiles(board: Board, inset: float, colours: tuple[Colour, Colour] = FIELD_COLOURS, thickness: float = 0) -> Mesh:
    """Cover each field with a square at the height 0, or with a block below it."""
    far = board.field - inset
    pair = [
        block((inset, inset, -thickness), (far, far, 0), colour)
        if thickness
        else rectangle(inset, inset, far, far, colour)
        for colour in colours
    ]
    return joined(*(pair[(x + y) % 2].at(Pose((x * board.field, y * board.field, 0))) for x, y in board.cells.values()))


def _field_names(board: Board) -> Iterator[Mesh]:
    unit = unit_of(board)
    for name, (column, row) in board.cells.items():
        centre = (column * board.field + 8 * unit, row * board.field + 5.5 * unit, WRITING)
        yield lettering(name, centre, 5 * unit, _FIELD_NAME)


def _door_marks(board: Board, say: Language) -> Iterator[Mesh]:
    unit = unit_of(board)
    for door in board.doors:
        x, y = np.subtract(board.mark_of(door), np.multiply(INWARD[door.side], 10 * unit))
        yield lettering(str(door.number), (x, y, WRITING), 9 * unit, _CARPET_WRITING)
    for side in SIDES:
        across = board.width / 2 + margin_of(board) - 15 * unit
        x, y = board.width / 2 - np.multiply(INWARD[side], across)
        name = lettering(say.name(side).upper(), (0, 0, WRITING), 7 * unit, _CARPET_WRITING)
        yield name.at(Pose((x, y, 0)).rotated(UP, 90 * abs(INWARD[side][0])))


def _wall(board: Board, side: str, reach: float, top: float) -> Iterator[Mesh]:
    """It lies flat, as seen from within: x runs to the right, y up, and z toward the hall."""
    unit = unit_of(board)
    yield rectangle(-reach, CARPET, reach, top, _WALLPAPER)
    stripes = math.floor(reach / (9 * unit) - 0.25)
    stripe = rectangle(-2 * unit, 0, 2 * unit, top, _STRIPE, 0.1)
    yield painted(
        [stripe.corners + np.array([9 * unit * index, 0, 0]) for index in range(-stripes, stripes + 1)], _STRIPE
    )
    yield rectangle(-reach, CARPET, reach, 22 * unit, _PANELLING, 0.2)
    yield rectangle(-reach, top - 4 * unit, reach, top, _PANELLING, 0.2)
    for number in range(1, board.fields + 1):
        middle = ((number - 0.5) * board.field - board.width / 2) * (1 if side in ("north", "west") else -1)
        yield _door(number).at(Pose((middle, CARPET, 0.3)), unit)


@cache
def _door(number: int) -> Mesh:
    return joined(
        rectangle(-16, 0, 16, 78, _DOOR_FRAME),
        rectangle(-14, 0, 14, 76, _DOOR, 0.1),
        rectangle(-10, 5, 10, 27, _DOOR_PANEL, 0.2),
        rectangle(-10, 38, 10, 71, _DOOR_PANEL, 0.2),
        polygon(circle(1.5, 10) + np.array([10.5, 32.5]), _DOOR_PLATE, 0.3),
        lettering(str(number), (0, 60, 0.3), 10, _DOOR_PLATE),
    )
