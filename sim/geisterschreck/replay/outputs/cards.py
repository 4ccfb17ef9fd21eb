"""The cards beside the footage. Each takes as much of its pen's height as it needs."""

from collections.abc import Callable, Sequence

from PIL import Image

from geisterschreck.pictures.canvas import INK, PAPER, SEEN
from geisterschreck.pictures.pen import Ink, Pen
from geisterschreck.replay.outputs.overlay_tiles import PLATE, fitted, paragraph
from geisterschreck.replay.timeline.overlay import Banner, Dice, DotMap, LookSummary, MidnightCard, MovementCard
from geisterschreck.text.language import Language, capitalised

NIGHT, MOON, CARD, WARNING = "#27306b", "#c9d4ff", "#f7f0dd", "#7a2e1d"

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def movement(pen: Pen, card: MovementCard, portrait: Callable[[str], Image.Image]) -> None:
    height, pieces = min(pen.height, 124), card.furniture[:2]
    middle, count = 58 if pieces else pen.width / 2, min(card.steps, 20)
    pen.plate((0, 0, pen.width, height), 12, CARD, card.colour, 6)
    pen.text(middle, 0.33 * height, str(card.steps), 50, PAPER, bold=True, at="m", room=90)
    pen.text(middle, 0.62 * height, card.steps_word, 18, PAPER, at="m", room=90)
    for step in range(count):
        pitch, fill = min((pen.width - 36) / count, 19), None if step < card.steps_used else card.colour
        pen.disc(pen.width / 2 + (step - (count - 1) / 2) * pitch, height - 19, 0.36 * pitch, fill, card.colour, 1.4)
    for index, (piece, name) in enumerate(pieces):
        side = (height - 38) / 2
        top = 8 + side * (index + 1 - len(pieces) / 2)
        pen.fit(portrait(piece), (106, top, 106 + side, top + side))
        pen.text(110 + side, top + side / 2, name, 19, PAPER, room=pen.width - 122 - side)


def midnight(pen: Pen, card: MidnightCard, is_new: bool) -> None:
    height = min(pen.height, 150 if is_new else 116)
    pen.plate((0, 0, pen.width, height), 12, NIGHT, MOON if is_new else None, 4)
    pen.disc(28, 25, 13, SEEN)
    pen.disc(34.5, 22, 11, NIGHT)
    pen.text(50, 25, card.title, 24, INK, bold=True, room=pen.width - 62)
    paragraph(pen, (14, 42, pen.width - 12, height - 7), card.effect, 21 if is_new else 18, MOON)


def dice(pen: Pen, rolled: Dice) -> None:
    side = min(84, pen.height, pen.width / len(rolled.rolls) - 6)
    for index, (colour, number) in enumerate(rolled.rolls):
        left = pen.width / 2 + (index - len(rolled.rolls) / 2) * (side + 6) + 3
        pen.plate((left, 0, left + side, side), side / 5, CARD, colour, 6)
        for row, column in (divmod(int(pip), 3) for pip in _PIPS.get(number, "")):
            pen.disc(left + side * (0.28 + 0.22 * column), side * (0.28 + 0.22 * row), side / 12, PAPER)
        if number not in _PIPS:
            pen.text(left + side / 2, side / 2, str(number), side / 2, PAPER, bold=True, at="m")


def banner(pen: Pen, card: Banner) -> None:
    height, right = min(pen.height, 230), pen.width - 14
    pen.plate((0, 0, pen.width, height), 12, (14, 12, 22, 255), SEEN, 4)
    paragraph(pen, (14, 8, right, 0.44 * height), card.headline, 40, SEEN, bold=True, at="m")
    paragraph(pen, (14, 0.44 * height, right, height - 10), f"{card.detail}\n{card.remark}".strip(), 24, INK, at="m")


def dot_map(pen: Pen, card: DotMap) -> None:
    is_tall = pen.height > 0.8 * pen.width
    side = min(pen.width, pen.height - 64) if is_tall else pen.height
    x, radius = (pen.width if is_tall else side) / 2, 0.4 * side
    pen.plate((0, 0, pen.width, side + 64 * is_tall), 12, PLATE)
    for index, dot in enumerate(card.dots):
        place = x + radius * dot.x, side / 2 - radius * dot.y
        pen.disc(*place, side / 38, SEEN if dot.is_lit else (84, 80, 104, 255))
        if index == card.ringed:
            pen.disc(*place, side / 17, None, INK, 2.5)
    box = (12, side - 6, pen.width - 12, side + 58) if is_tall else (side + 2, 6, pen.width - 8, side - 6)
    paragraph(pen, box, card.label, 22, INK, at="m")


def look_summary(pen: Pen, verdict: LookSummary, say: Language) -> None:
    nobody, top = [say("label-nobody")], 8.0
    parts: tuple[tuple[str, tuple[str, ...], Ink], ...] = (
        ("label-seen", verdict.seen, SEEN),
        ("label-hidden", verdict.hidden, INK),
    )
    texts = [f"{say(key)}: {', '.join(names or nobody)}" for key, names, _ in parts]
    size, lines = fitted("\n".join(texts), pen.width - 26, pen.height - 22, 22)
    pen.plate((0, 0, pen.width, 1.25 * size * len(lines) + 22), 12, PLATE)
    for text, (_, _, ink) in zip(texts, parts, strict=True):
        share = min(len(text) / sum(map(len, texts)) + 0.2, 1) if size <= 12 and top == 8 else 1
        height = 1.25 * size * len(fitted(text, pen.width - 26, share * (pen.height - top - 8), size)[1]) + 0.1
        paragraph(pen, (13, top, pen.width - 13, top + height), capitalised(text), size, ink)
        top += height + 6


def warnings(pen: Pen, texts: Sequence[str]) -> None:
    size, lines = fitted("\n".join(texts), pen.width - 26, pen.height - 16, 20)
    height = 1.25 * size * len(lines) + 16.1
    pen.plate((0, 0, pen.width, height), 12, WARNING)
    paragraph(pen, (13, 8, pen.width - 13, height - 8), "\n".join(lines), size, INK)
