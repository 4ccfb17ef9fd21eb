"""The hotel around the pieces. All of it lies below the floor's level or beyond the pieces, so it hides none."""

import math
from collections.abc import Iterator

import numpy as np

from geisterschreck.hall import Board, Pose
from geisterschreck.hall.board import INWARD, SIDES, field_name
from geisterschreck.hall.pose import UP, facing
from geisterschreck.scene import room
from geisterschreck.scene.colours import FIELD_COLOURS
from geisterschreck.scene.lettering import lettering
from geisterschreck.scene.mesh import Mesh, circle, joined, polygon, rectangle
from geisterschreck.text.language import Language

# Heights of the floor's layers, in millimetres.
CARPET, JOINTS, TILES, ON_THE_TILES, WRITING, MARKS = -0.6, -0.5, -0.4, -0.3, -0.2, -0.1

_FIELD_NAME, _CARPET_WRITING = (158, 140, 112), (226, 200, 190)
_DOOR_PANEL = (98, 90, 110)
_UPRIGHT = Pose().rotated((1, 0, 0), 90)


def unit_of(board: Board) -> float:
    """The scenery grows with the fields."""
    return board.field / 45


def margin_of(board: Board) -> float:
    """From the hall's edge to the walls."""
    return board.eye_outside + 17 * unit_of(board)


def from_side(board: Board, side: str) -> Pose:
    """Takes what is built for the south side, around the hall's middle, to this side."""
    return Pose((board.width / 2, board.width / 2, 0)).rotated(UP, facing(*INWARD[side]) + 180)


def scenery(board: Board, say: Language, overhang: float = 0) -> Mesh:
    """Walls show only from within, so a camera outside looks in as into a doll's house."""
    reach = board.width / 2 + max(margin_of(board), overhang + 5)
    walls = [
        joined(*_wall(board, side, reach)).at(from_side(board, side) @ Pose((0, -reach, 0)).rotated(UP, 180) @ _UPRIGHT)
        for side in SIDES
    ]
    low, high = board.width / 2 - reach, board.width / 2 + reach
    carpet = rectangle(low, low, high, high, room.CARPET, CARPET)
    return joined(*_fields(board), *_door_marks(board, say), carpet, *walls)


def _fields(board: Board) -> Iterator[Mesh]:
    unit = unit_of(board)
    for column, row in board.cells.values():
        x, y, joint = column * board.field, row * board.field, 0.35 * unit
        colour = FIELD_COLOURS[(column + row) % 2]
        yield rectangle(x + joint, y + joint, x + board.field - joint, y + board.field - joint, colour, TILES)
        yield lettering(field_name(column, row), (x + 8 * unit, y + 5.5 * unit, WRITING), 5 * unit, _FIELD_NAME)
    yield rectangle(-unit, -unit, board.width + unit, board.width + unit, room.JOINT, JOINTS)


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


def _wall(board: Board, side: str, reach: float) -> Iterator[Mesh]:
    """Lying flat, as seen from within: x runs to the right, y up, and z toward the hall."""
    unit = unit_of(board)
    top = 96 * unit
    yield rectangle(-reach, CARPET, reach, top, room.WALLPAPER)
    stripes = math.floor(reach / (9 * unit) - 0.25)
    for middle in (np.arange(-stripes, stripes + 1) * 9 * unit).tolist():
        yield rectangle(middle - 2 * unit, 0, middle + 2 * unit, top, room.STRIPE, 0.1)
    yield rectangle(-reach, CARPET, reach, 22 * unit, room.PANELLING, 0.2)
    yield rectangle(-reach, top - 4 * unit, reach, top, room.PANELLING, 0.2)
    for number in range(1, board.fields + 1):
        middle = ((number - 0.5) * board.field - board.width / 2) * (1 if side in ("north", "west") else -1)
        yield joined(*_door(number)).at(Pose((middle, CARPET, 0.3)), unit)


def _door(number: int) -> Iterator[Mesh]:
    yield rectangle(-16, 0, 16, 78, room.DOOR_FRAME)
    yield rectangle(-14, 0, 14, 76, room.DOOR, 0.1)
    yield rectangle(-10, 5, 10, 27, _DOOR_PANEL, 0.2)
    yield rectangle(-10, 38, 10, 71, _DOOR_PANEL, 0.2)
    yield polygon(circle(1.5, 10) + np.array([10.5, 32.5]), room.PLATE, 0.3)
    yield lettering(str(number), (0, 60, 0.3), 10, room.PLATE)
