"""The scoreboard's tiles, the caption, and what is shown over the hall: cards, dice and the result."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from geisterschreck.pictures.canvas import FAINT, INK, PAPER, SEEN
from geisterschreck.pictures.pen import Ink, Pen, text_width, wrapped
from geisterschreck.replay.timeline.overlay import Dice, FinalScore, LookSummary, MidnightCard, MovementCard, Seat
from geisterschreck.scene.colours import Colour
from geisterschreck.scene.mesh import circle
from geisterschreck.text.language import Language

WIDTH = 288
"""Each tile of the scoreboard is this wide."""

PLATE, NIGHT, MOON, CARD, WARNING = "#262336", "#27306b", "#c9d4ff", "#f7f0dd", "#7a2e1d"

_GHOST_HEIGHTS = {"small": 17, "medium": 22, "large": 27}
_GHOST = np.vstack(
    [
        circle(0.36, 16)[8:] + np.array([0, -0.64]),
        [(0.36, -0.64), (0.4, 0), (0.2, -0.12), (0, 0), (-0.2, -0.12), (-0.4, 0)],
    ]
)
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def heading(text: str, scale: float) -> Image.Image:
    lines = wrapped(text[:200], 30, WIDTH * 1.2, bold=True)[:3]
    pen = Pen(WIDTH, 14 + 38 * len(lines), scale)
    pen.lines(6, 26, lines, 30, INK, bold=True)
    return pen.image


def seat(player: Seat, say: Language, scale: float) -> Image.Image:
    pen = Pen(WIDTH, 108, scale)
    pen.background(PLATE, player.colour if player.is_active else None)
    pen.text(14, 24, player.name, 26, _lighter(player.colour), bold=True, room=112)
    left = 24 + min(text_width(player.name, 26, bold=True), 112)
    pen.text(left, 26, player.detail, 16, FAINT, room=WIDTH - 58 - left)
    pen.text(WIDTH - 14, 27, str(player.score), 38, INK, bold=True, at="r", room=44)
    groups = {place: [size for size, at in player.ghosts if at == place] for place in ("supply", "hall", "out")}
    needs = {
        place: max(sum(0.9 * _GHOST_HEIGHTS[size] for size in sizes), text_width(say(f"label-{place}"), 15))
        for place, sizes in groups.items()
    }
    x, gap = 14.0, min((WIDTH - 28 - sum(needs.values())) / 2, 40)
    for place, sizes in groups.items():
        pen.text(x, 92, say(f"label-{place}"), 15, FAINT)
        ghost_left = x
        for height in (_GHOST_HEIGHTS[size] for size in sizes):
            fill = _mixed(player.colour, (38, 35, 54), 0.5) if place == "supply" else player.colour
            pen.polygon(_GHOST * height + (ghost_left + 0.4 * height, 79), fill, INK if place == "out" else None, 1.5)
            ghost_left += 0.9 * height
        x += needs[place] + gap
    return pen.image


def midnight(card: MidnightCard, scale: float) -> Image.Image:
    lines = wrapped(card.effect, 18, WIDTH - 28)
    pen = Pen(WIDTH, 58 + 22.5 * len(lines), scale)
    pen.background(NIGHT)
    _moon(pen, 26, 26, 13)
    pen.text(48, 26, card.title, 24, INK, bold=True, room=WIDTH - 58)
    pen.lines(14, 59, lines, 18, MOON)
    return pen.image


def look_summary(verdict: LookSummary, say: Language, scale: float, most_lines: int) -> Image.Image:
    lines: list[tuple[str, Ink, bool]] = [(verdict.heading, INK, True)]
    for key, names, ink in (("label-seen", verdict.seen, SEEN), ("label-hidden", verdict.hidden, INK)):
        lines += [(say(key), FAINT, False), *((f"  {name}", ink, False) for name in names or [say("label-nobody")])]
    pitch = 28 * min(1, most_lines / len(lines))
    pen = Pen(WIDTH, 20 + pitch * len(lines), scale)
    pen.background(PLATE)
    for index, (text, colour, bold) in enumerate(lines):
        pen.text(14, 10 + (index + 0.5) * pitch, text, 0.72 * pitch, colour, bold=bold, room=WIDTH - 26)
    return pen.image


def caption(text: str, caption_colour: Colour | None, room: float, scale: float) -> Image.Image:
    indent = 22 if caption_colour is None else 50
    size = 26 if text_width(text, 26) <= room - indent - 22 else 22
    lines = wrapped(text, size, room - indent - 22)[:3]
    width = min(max(text_width(line, size) for line in lines) + indent + 22, room)
    pen = Pen(width, 20 + 1.25 * size * len(lines), scale)
    pen.background((14, 12, 22, 232))
    if caption_colour is not None:
        pen.polygon(_GHOST * 28 + (27, pen.height / 2 + 14), caption_colour)
    pen.lines(indent, 10 + 0.625 * size, lines, size, INK)
    return pen.image


def warnings(texts: tuple[str, ...], room: float, most: int, say: Language, scale: float) -> Image.Image:
    shown = texts if len(texts) <= most else (*texts[: most - 1], say("more-warnings", count=len(texts) - most + 1))
    lines = [line for text in shown for line in wrapped(text, 20, room - 28)]
    pen = Pen(room, 16 + 25 * len(lines), scale)
    pen.background(WARNING)
    pen.lines(14, 20, lines, 20, INK)
    return pen.image


def label(text: str, scale: float) -> Image.Image:
    pen = Pen(min(text_width(text, 24, bold=True), 400) + 28, 42, scale)
    pen.background(SEEN)
    pen.text(pen.width / 2, 21, text, 24, PAPER, bold=True, at="m", room=400)
    return pen.image


def ring(scale: float) -> Image.Image:
    pen = Pen(220, 220, scale)
    pen.disc(110, 110, 108, None, SEEN, 4)
    return pen.image


def movement_card(card: MovementCard, portrait: Callable[[str], Image.Image], scale: float) -> Image.Image:
    pen = Pen(168, 140 + 48 * len(card.furniture[:2]), scale)
    pen.background(CARD, card.colour, 7)
    pen.text(84, 48, str(card.steps), 60, PAPER, bold=True, at="m", room=140)
    pen.text(84, 90, card.steps_word, 20, PAPER, at="m")
    count = min(card.steps, 20)
    for step in range(count):
        pitch = 136 / max(count, 10)
        fill = None if step < card.steps_used else card.colour
        pen.disc(84 + (step - (count - 1) / 2) * pitch, 115, 0.4 * pitch, fill, card.colour, 1.2)
    for index, (piece, name) in enumerate(card.furniture[:2]):
        pen.fit(portrait(piece), (10, 128 + 48 * index, 58, 176 + 48 * index))
        pen.text(61, 152 + 48 * index, name, 19, PAPER, room=97)
    return pen.image


def midnight_card(card: MidnightCard, say: Language, scale: float) -> Image.Image:
    lines = wrapped(card.effect, 25, 330)
    pen = Pen(380, 290 + 31 * len(lines), scale)
    pen.background(NIGHT, MOON, 5)
    pen.text(190, 38, say("midnight"), 21, MOON, at="m")
    _moon(pen, 190, 128, 52)
    for x, y, radius in ((70, 96, 3), (104, 160, 2), (236, 104, 3), (292, 84, 2), (312, 150, 3.5)):
        pen.disc(x, y, radius, INK)
    pen.text(190, 222, card.title, 36, INK, bold=True, at="m", room=340)
    pen.lines(190, 274, lines, 25, MOON, at="m")
    return pen.image


def dice(rolled: Dice, scale: float) -> Image.Image:
    pen = Pen(84, 92 * len(rolled.rolls), scale)
    for index, (colour, number) in enumerate(rolled.rolls):
        top = 92 * index
        pen.plate((0, top, 84, top + 84), 16, CARD, colour, 6)
        for row, column in (divmod(int(pip), 3) for pip in _PIPS.get(number, "")):
            pen.disc(23 + 19 * column, top + 23 + 19 * row, 7, PAPER)
        if number not in _PIPS:
            pen.text(42, top + 42, str(number), 40, PAPER, bold=True, at="m")
    return pen.image


def result(outcome: FinalScore, scale: float) -> Image.Image:
    headline = wrapped(outcome.headline, 46, 540, bold=True)
    notes = wrapped(outcome.remark, 20, 540) if outcome.remark else []
    below = 30 + 57.5 * len(headline)
    pen = Pen(590, below + 76 + 25 * len(notes), scale)
    pen.background((14, 12, 22, 236), SEEN, 4)
    pen.lines(295, 56, headline, 46, SEEN, bold=True, at="m")
    pen.text(295, below + 26, outcome.scores, 30, INK, at="m", room=550)
    pen.lines(295, below + 68, notes, 20, FAINT, at="m")
    return pen.image


def _moon(pen: Pen, x: float, y: float, radius: float) -> None:
    pen.disc(x, y, radius, SEEN)
    pen.disc(x + 0.5 * radius, y - 0.25 * radius, 0.85 * radius, NIGHT)


def _mixed(colour: Colour, other: Colour, share: float) -> tuple[int, ...]:
    return tuple(round(own + share * (theirs - own)) for own, theirs in zip(colour, other, strict=True))


def _lighter(colour: Colour) -> tuple[int, ...]:
    return _mixed(colour, (255, 255, 255), 0.2)
