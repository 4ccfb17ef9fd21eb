"""Random prints and paints for `photo_sets.py`, as sRGB from 0 to 1. None is the simulator's own."""

import colorsys
from collections.abc import Iterator

import cv2
import numpy as np

import geisterschreck as gs
from geisterschreck.hall import Array, Board

BORDER_MM = 30
_PIXELS_PER_MM = 6
_GHOST_HUES = {"red": 0.0, "orange": 0.08, "green": 0.35, "blue": 0.6}


def _colour(random: np.random.Generator, darkest: float = 0.3, lightest: float = 0.85) -> Array:
    return np.array(colorsys.hsv_to_rgb(random.random(), random.uniform(0.1, 0.65), random.uniform(darkest, lightest)))


def _clouds(random: np.random.Generator, size: int, across: int, down: int) -> Array:
    coarse = random.normal(0, 1, (down, across))
    return np.asarray(cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)[..., None])


def table_top(random: np.random.Generator) -> Array:
    grain = _colour(random) * (1 + 0.07 * _clouds(random, 1400, 12, 300) + 0.04 * _clouds(random, 1400, 5, 20))
    return np.asarray(np.rot90(grain, int(random.integers(2))).clip(0, 1))


def board_print(board: Board, random: np.random.Generator) -> Array:
    """Fields with dark lines, light lines or only a chequer; plain, or with rings, boards or scribbles on them."""
    border, field = BORDER_MM * _PIXELS_PER_MM, round(board.field * _PIXELS_PER_MM)
    size, floor = 2 * border + board.fields * field, _colour(random, 0.5)
    picture, lines, pattern = np.tile(_colour(random), (size, size, 1)), random.integers(4), random.integers(4)
    chequer = random.uniform(0.7, 0.85) if lines == 0 or random.random() < 0.5 else 1
    for column, row in board.cells.values():
        tile = np.tile(floor * chequer ** ((column + row) % 2), (field, field, 1))
        ink = (tile[0, 0] * random.uniform(0.6, 0.85)).tolist()
        if pattern == 1:
            cv2.circle(tile, (field // 2, field // 2), field // 4, ink, 6)
        elif pattern == 2:
            for step in range(1, 4):
                cv2.line(tile, (0, step * field // 4), (field, step * field // 4), ink, 3)
        elif pattern == 3:
            cv2.polylines(tile, [random.integers(20, field - 20, (4, 2), np.int32)], True, _colour(random).tolist(), 5)
        top, left = border + row * field, border + column * field
        picture[top : top + field, left : left + field] = np.rot90(tile, column + row)
    if lines:
        half, ink = int(random.integers(2, 5)), _colour(random, 0.9, 1) if lines == 1 else _colour(random, 0.1, 0.35)
        for at in range(border, size - border + 1, field):
            picture[at - half : at + half, border:-border] = picture[border:-border, at - half : at + half] = ink
    for number in range(board.fields):
        label = np.zeros((border, field), np.uint8)
        cv2.putText(label, str(number + 1), (field // 2 - 30, border * 3 // 4), cv2.FONT_HERSHEY_SIMPLEX, 3.5, 255, 10)
        for quarter in range(4):
            np.rot90(picture, quarter)[-border:, border + number * field :][:, :field][label > 127] = 0.9, 0.87, 0.7
    return np.asarray((picture * (1 + 0.03 * _clouds(random, size, 40, 40))).clip(0, 1))


def paints(hall: gs.Hall, random: np.random.Generator) -> Iterator[Array]:
    """Give each piece's faces their colours. The furniture is all of one colour, or each of one, or of several."""
    style, common = random.integers(3), _colour(random)
    hues = {name: (hue + random.normal(0, 0.012)) % 1 for name, hue in _GHOST_HUES.items()}
    strength, value = random.uniform(0.7, 0.9), random.uniform(0.65, 0.9)
    for piece in hall.pieces:
        kinds = np.unique(piece.shape.colours, axis=0, return_inverse=True)[1].ravel()
        if piece.colour:
            yield piece.shape.colours / 255 * colorsys.hsv_to_rgb(hues[piece.colour], strength, value)
        elif style == 2:
            yield np.array([_colour(random, 0.2) for _ in range(kinds.max() + 1)])[kinds]
        else:
            yield np.tile(_colour(random) if style else common, (len(kinds), 1))
