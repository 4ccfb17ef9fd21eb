"""Where the footage, the scoreboard, the cards and the caption go in a frame. None of them covers another."""

import math
from typing import NamedTuple

GAP = 10

_COLUMN, _WIDE = 308, 1.3


class Slot(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class FrameLayout(NamedTuple):
    """The footage is in pixels, and all else in units of `scale` pixels."""

    size: tuple[int, int]
    scale: float
    footage: tuple[int, int, int, int]
    """Left, top, width and height, all of them even."""
    heading: Slot
    seats: list[Slot]
    cards: list[Slot]
    caption: Slot
    caption_alone: Slot
    """For when there is no card."""

    @property
    def aspect(self) -> float:
        return self.footage[2] / self.footage[3]


def layout_of(size: tuple[int, int], seats: int, has_a_title: bool) -> FrameLayout:
    return (_side_by_side if size[0] >= _WIDE * size[1] else _stacked)(size, seats, has_a_title)


def _side_by_side(size: tuple[int, int], seats: int, has_a_title: bool) -> FrameLayout:
    scale = min(size[0] / 1100, size[1] / 720)
    width, height, inner = size[0] / scale, size[1] / scale, _COLUMN - 2 * GAP
    heading = Slot(GAP, 6, inner, (92 if seats else 112) if has_a_title else 46)
    top, pitch = heading.top + heading.height + 4, 104 if seats < 4 else 92
    places = [Slot(GAP, top + pitch * row, inner, pitch - 6) for row in range(seats)]
    top += pitch * seats
    room = height - top - GAP
    first = min(0.42 * room, 130) if seats else room / 2
    cards = [Slot(GAP, top, inner, first - 6), Slot(GAP, top + first, inner, room - first)]
    caption = Slot(_COLUMN, height - 76, width - _COLUMN - GAP, 72)
    footage = _pixels(Slot(_COLUMN, 0, width - _COLUMN, height - 80), scale, size)
    return FrameLayout(size, scale, footage, heading, places, cards, caption, caption)


def _stacked(size: tuple[int, int], seats: int, has_a_title: bool) -> FrameLayout:
    """A square has one row of scores. An upright picture has room for the ghosts too, and is read on a phone."""
    scale = min(size[0] / 600, size[1] / 800)
    width, height = size[0] / scale, size[1] / scale
    is_upright, inner = height > 1.4 * width, width - 2 * GAP
    columns, pitch = (2, 94) if is_upright else (max(seats, 1), 54)
    across = (inner + 6) / columns
    places = [
        Slot(GAP + across * (seat % columns), 56 + pitch * (seat // columns), across - 6, pitch - 6)
        for seat in range(seats)
    ]
    top, below = (
        58 + pitch * math.ceil(seats / columns),
        224 if is_upright and not seats else 150 if is_upright else 124,
    )
    alone = Slot(GAP, height - below + 6, inner, below - 6 - GAP)
    if is_upright and not seats:
        caption, card = alone._replace(height=84), alone._replace(top=alone.top + 90, height=alone.height - 90)
    else:
        card_width = 0.46 * inner
        caption, card = (
            alone._replace(width=inner - card_width - 6),
            alone._replace(left=width - GAP - card_width, width=card_width),
        )
    footage = _pixels(Slot(0, top, width, height - top - below), scale, size)
    return FrameLayout(size, scale, footage, Slot(GAP, 6, inner, 46), places, [card], caption, alone)


def _pixels(slot: Slot, scale: float, size: tuple[int, int]) -> tuple[int, int, int, int]:
    left, top, width, height = (2 * round(length * scale / 2) for length in slot)
    return left, top, min(width, (size[0] - left) // 2 * 2), height
