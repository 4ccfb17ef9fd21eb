"""The heading, the seats, the caption and the labels of a frame. Each is drawn into the room that it is given."""

import numpy as np
from PIL import Image

from geisterschreck.pictures.canvas import FAINT, HIDDEN, INK, PAPER, SEEN
from geisterschreck.pictures.pen import Alignment, Box, Ink, Pen, text_width, wrapped
from geisterschreck.replay.timeline.overlay import Seat
from geisterschreck.scene.colours import Colour
from geisterschreck.scene.mesh import circle
from geisterschreck.text.language import Language

PLATE = "#262336"

_GHOST_HEIGHTS = {"small": 16, "medium": 21, "large": 26}
_GHOST = np.vstack(
    [
        circle(0.36, 16)[8:] + np.array([0, -0.64]),
        [(0.36, -0.64), (0.4, 0), (0.2, -0.12), (0, 0), (-0.2, -0.12), (-0.4, 0)],
    ]
)
_SMALLEST, _LEADING = 12, 1.25


def fitted(text: str, width: float, height: float, largest: int, bold: bool = False) -> tuple[int, list[str]]:
    """Give the largest size at which the text fits, and its lines. What does not fit at any size ends in dots."""
    for size in range(largest, _SMALLEST - 1, -1):
        lines = [line for part in text[:2000].split("\n") for line in wrapped(part, size, width, bold)]
        if len(lines) * size * _LEADING <= height and all(text_width(line, size, bold) <= width for line in lines):
            return size, lines
    most = max(int(height / _SMALLEST / _LEADING), 1)
    return _SMALLEST, lines if len(lines) <= most else [*lines[: most - 1], f"{lines[most - 1]} …"]


def paragraph(
    pen: Pen, box: Box, text: str, largest: int, ink: Ink, *, bold: bool = False, at: Alignment = "l"
) -> None:
    """Write it halfway down the box."""
    left, top, right, bottom = box
    size, lines = fitted(text, right - left, bottom - top, largest, bold)
    x, y = (left + right) / 2 if at == "m" else left, (top + bottom - (len(lines) - 1) * size * _LEADING) / 2
    for row, line in enumerate(lines):
        pen.text(x, y + row * size * _LEADING, line, size, ink, bold=bold, at=at, room=right - left)


def heading(pen: Pen, title: str, stage: str) -> None:
    """The stage, such as the round, goes below a title, or in a single line to its right."""
    if not (title and stage):
        paragraph(pen, (4, 0, pen.width, pen.height), title or stage, 30, INK, bold=True)
    elif pen.height > 60:
        paragraph(pen, (4, 0, pen.width, pen.height - 28), title, 28, INK, bold=True)
        pen.text(4, pen.height - 15, stage, 20, FAINT)
    else:
        paragraph(pen, (4, 0, pen.width - text_width(stage, 20) - 20, pen.height), title, 28, INK, bold=True)
        pen.text(pen.width - 4, pen.height / 2, stage, 20, FAINT, at="r")


def seat(pen: Pen, player: Seat, say: Language) -> None:
    has_ghosts, width = pen.height > 60, pen.width
    y, room = 22 if has_ghosts else pen.height / 2, width - 72
    pen.background(PLATE, player.colour if player.is_active else None)
    pen.text(12, y, player.name, 24, _mixed(player.colour, (255, 255, 255), 0.2), bold=True, room=room)
    pen.text(width - 12, y + 1, str(player.score), 34, INK, bold=True, at="r", room=44)
    if (left := 22 + text_width(player.name, 24, bold=True)) + 0.75 * text_width(player.detail, 15) < room + 14:
        pen.text(left, y + 2, player.detail, 15, FAINT, room=room + 14 - left)
    if not has_ghosts:
        return
    groups = {place: [size for size, at in player.ghosts if at == place] for place in ("supply", "hall", "out")}
    needs = {
        place: max(sum(0.9 * _GHOST_HEIGHTS[size] for size in sizes), text_width(say(f"label-{place}"), 14))
        for place, sizes in groups.items()
    }
    x, gap, base = 12.0, min((width - 24 - sum(needs.values())) / 2, 40), pen.height - 22
    for place, sizes in groups.items():
        pen.text(x, base + 10, say(f"label-{place}"), 14, FAINT)
        ghost_left = x
        for height in (_GHOST_HEIGHTS[size] for size in sizes):
            fill = _mixed(player.colour, (38, 35, 54), 0.5) if place == "supply" else player.colour
            pen.polygon(_GHOST * height + (ghost_left + 0.4 * height, base), fill, INK if place == "out" else None, 1.5)
            ghost_left += 0.9 * height
        x += needs[place] + gap


def caption(pen: Pen, text: str, colour: Colour | None) -> None:
    indent = 0 if colour is None else 36
    size, lines = fitted(text, pen.width - indent - 12, pen.height, 26)
    width = min(max(text_width(line, size) for line in lines) + 1, pen.width - indent - 11)
    left = (pen.width - width + indent) / 2
    if colour is not None:
        pen.polygon(_GHOST * 28 + (left - 22, pen.height / 2 + 14), colour)
    paragraph(pen, (left, 0, left + width, pen.height), "\n".join(lines), size, INK, at="l" if indent else "m")


def label(text: str, is_seen: bool, scale: float) -> Image.Image:
    pen = Pen(min(text_width(text, 22, bold=True), 480) + 28, 40, scale)
    pen.background(SEEN if is_seen else HIDDEN)
    pen.text(pen.width / 2, 20, text, 22, PAPER, bold=True, at="m", room=480)
    return pen.image


def ring(radius: float, is_seen: bool, scale: float) -> Image.Image:
    pen = Pen(2 * radius + 4, 2 * radius + 4, scale)
    pen.disc(radius + 2, radius + 2, radius, None, SEEN if is_seen else HIDDEN, 4)
    return pen.image


def _mixed(colour: Colour, other: Colour, share: float) -> tuple[int, ...]:
    return tuple(round(own + share * (theirs - own)) for own, theirs in zip(colour, other, strict=True))
