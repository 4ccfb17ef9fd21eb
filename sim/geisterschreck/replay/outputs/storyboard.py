"""One page with a row for each look: the hall with its lines of sight, each seen ghost in a keyhole, and the score."""

import math
from collections.abc import Iterator

from PIL import Image

from geisterschreck.pictures.canvas import FAINT, INK, MARGIN, SEEN, WIDTH
from geisterschreck.pictures.outlines import with_outline
from geisterschreck.pictures.pen import Pen, text_width
from geisterschreck.replay.outputs.cards import MOON, warnings
from geisterschreck.replay.outputs.footage import Footage, keyhole_frame
from geisterschreck.replay.outputs.overlay_tiles import PLATE, fitted, paragraph
from geisterschreck.replay.timeline.overlay import Banner, Overlay
from geisterschreck.replay.timeline.shots import whole_hall
from geisterschreck.replay.timeline.timeline import Actor, Closeup, TimedLook, Timeline
from geisterschreck.scene.camera import Camera
from geisterschreck.scene.colours import BACKDROP
from geisterschreck.scene.scene import Transform
from geisterschreck.text.language import Language, capitalised

_HEADER, _FOOTER, _ROW = 112, 48, 420
_HALL_WIDTH = 560
_TEXT = MARGIN + _HALL_WIDTH + 20
_ROOM = WIDTH - MARGIN - _TEXT
_KEYHOLES_TOP, _KEYHOLES_HEIGHT, _NAME_HEIGHT = 100, 256, 40


def storyboard(timeline: Timeline, samples: int, say: Language, width: int) -> Image.Image:
    scale, footage, last = width / WIDTH, Footage(timeline, samples, say), timeline.overlay_at(timeline.end)
    looks = timeline.looks or [TimedLook(timeline.result_time, (), timeline.result_time)]
    rows = [row for look in looks for row in _rows(timeline, look, footage, say, scale)]
    page, end = Pen(WIDTH, _HEADER + sum(height for _, _, height in rows) + _FOOTER, scale, BACKDROP), last.card
    summary = f"{end.headline}   {end.detail}   {end.remark}" if isinstance(end, Banner) else last.caption
    page.text(MARGIN, 40, timeline.title, 34, INK, bold=True, room=WIDTH - 2 * MARGIN)
    page.text(MARGIN, 84, summary, 24, SEEN, room=WIDTH - 2 * MARGIN)
    top = float(_HEADER)
    for picture, left, height in rows:
        page.paste(left, top, picture)
        top += height
    page.text(WIDTH - MARGIN, page.height - _FOOTER / 2, say("footer"), 15, FAINT, at="r")
    return page.image


def _rows(
    timeline: Timeline, look: TimedLook, footage: Footage, say: Language, scale: float
) -> Iterator[tuple[Image.Image, float, float]]:
    """Give a look's picture and then that of its warnings, each with its left edge and its height."""
    yield _row(timeline, look, footage, say, scale), 0, _ROW
    if texts := timeline.overlay_at(look.time).warnings:
        lines = fitted("\n".join(texts), WIDTH - 2 * MARGIN - 26, math.inf, 20)[1]
        warnings(pen := Pen(WIDTH - 2 * MARGIN, 25 * len(lines) + 17, scale), texts)
        yield pen.image, MARGIN, pen.height + 12


def _row(timeline: Timeline, look: TimedLook, footage: Footage, say: Language, scale: float) -> Image.Image:
    pen, overlay = Pen(WIDTH, _ROW, scale), timeline.overlay_at(look.time)
    pen.plate((MARGIN, 0, WIDTH - MARGIN, 2), 0, PLATE)
    shot, transforms = (
        whole_hall(timeline.board, 90, _HALL_WIDTH / (_ROW - 16), None),
        timeline.transforms_at(look.time),
    )
    camera = Camera.of(shot, round(_HALL_WIDTH * scale), round((_ROW - 16) * scale))
    hall = with_outline(footage.photo(transforms, shot, camera, overlay.marked), max(2 * scale, 1))
    pen.fit(hall, (MARGIN, 10, MARGIN + _HALL_WIDTH, _ROW - 6))

    taken = _scores(pen, timeline.overlay_at(look.scored))
    parts = [overlay.heading] * bool(overlay.seats) + ([overlay.look_summary.heading] if overlay.look_summary else [])
    pen.text(_TEXT, 34, "  ·  ".join(parts), 26, INK, bold=True, room=_ROOM - taken)
    if overlay.midnight is not None:
        card = f"{say('midnight')}: {overlay.midnight.title}. {overlay.midnight.effect}"
        pen.text(_TEXT, 72, card, 19, MOON, room=_ROOM)
    if overlay.look_summary is not None:
        _keyholes(pen, look.closeups, transforms, footage, say, scale)
        hidden = ", ".join(overlay.look_summary.hidden) or say("label-nobody")
        notes = f"{overlay.look_summary.note} {say('label-hidden')}: {hidden}."
        paragraph(pen, (_TEXT, _ROW - 54, _TEXT + _ROOM, _ROW - 4), notes, 19, FAINT)
    return pen.image


def _scores(pen: Pen, overlay: Overlay) -> float:
    """Write them at the top right, and give the width that they take."""
    right = WIDTH - MARGIN
    left = float(right)
    for seat in overlay.seats[::-1]:
        pen.text(left, 34, f"{seat.name} {seat.score}", 20, seat.colour, bold=True, at="r")
        left -= text_width(f"{seat.name} {seat.score}", 20, bold=True) + 18
    return right - left


def _keyholes(
    pen: Pen,
    closeups: tuple[Closeup, ...],
    transforms: dict[Actor, Transform],
    footage: Footage,
    say: Language,
    scale: float,
) -> None:
    if not closeups:
        pen.text(_TEXT, _KEYHOLES_TOP + _KEYHOLES_HEIGHT / 2, f"{say('label-seen')}: {say('label-nobody')}", 26, SEEN)
        return
    rows = 1 if len(closeups) <= 9 else 2
    columns = math.ceil(len(closeups) / rows)
    pitch = _ROOM / max(columns, 5)
    height = min(_KEYHOLES_HEIGHT / rows - _NAME_HEIGHT, 1.42 * pitch)
    width = height / 1.5
    for index, closeup in enumerate(closeups):
        row, column = divmod(index, columns)
        middle, top = _TEXT + (column + 0.5) * pitch, _KEYHOLES_TOP + row * _KEYHOLES_HEIGHT / rows
        size = max(round(2 * width * scale), 8), max(round(2 * height * scale), 12)
        shot = closeup.shot._replace(spread=0.6 * closeup.shot.spread)
        photo = footage.photo(transforms, shot, footage.camera(shot, *size, 1 / 3), (closeup.ghost,))
        view = with_outline(photo, max(3 * scale, 1))
        frame = keyhole_frame(*size, 1 / 3, 0.48 * size[0], (*BACKDROP, 255))
        view.paste(frame, mask=frame)
        pen.fit(view, (middle - width / 2, top, middle + width / 2, top + height))
        below = top + min(_KEYHOLES_HEIGHT / rows + 4, height + 66)
        box = (middle - pitch / 2 + 3, top + height + 2, middle + pitch / 2 - 3, below)
        paragraph(pen, box, capitalised(closeup.label), 16, SEEN, at="m")
