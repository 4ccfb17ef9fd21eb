"""One page with a row for each look: the hall with its lines of sight, each seen ghost in a keyhole, and the score."""

import io
import math

from PIL import Image

from geisterschreck.pictures.canvas import FAINT, INK, MARGIN, SEEN, WIDTH
from geisterschreck.replay.outputs.footage import Footage, keyhole_frame
from geisterschreck.replay.outputs.overlay_tiles import MOON, PLATE
from geisterschreck.replay.outputs.pen import Pen, text_width, wrapped
from geisterschreck.replay.timeline.overlay import FinalScore, Overlay
from geisterschreck.replay.timeline.timeline import Closeup, TimedLook, Timeline
from geisterschreck.scene import camera
from geisterschreck.scene.camera import Camera
from geisterschreck.scene.renderer import BACKDROP
from geisterschreck.text.language import Language

_HEADER, _FOOTER, _ROW = 112, 48, 420
_HALL_WIDTH = 560
_TEXT = MARGIN + _HALL_WIDTH + 20
_ROOM = WIDTH - MARGIN - _TEXT
_KEYHOLES_TOP, _KEYHOLES_HEIGHT, _NAME_HEIGHT = 100, 256, 40


def storyboard(script: Timeline, samples: int, say: Language, width: int) -> Image.Image:
    scale, footage = width / WIDTH, Footage(script, samples)
    looks = script.looks or [TimedLook(script.closing, (), script.closing)]
    rows = [_header(script, scale), *(_row(script, look, footage, say, scale) for look in looks), _footer(say, scale)]
    page, top = Image.new("RGB", (width, sum(row.height for row in rows)), BACKDROP), 0
    for row in rows:
        page.paste(row, (0, top), row)
        top += row.height
    return page


def png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, format="png")
    return file.getvalue()


def _header(script: Timeline, scale: float) -> Image.Image:
    pen, ending = Pen(WIDTH, _HEADER, scale), script.notice_at(script.end)
    pen.text(MARGIN, 40, script.title, 34, INK, bold=True, room=WIDTH - 2 * MARGIN)
    result = ending.exhibit
    summary = (
        f"{result.headline}   {result.scores}   {result.remark}" if isinstance(result, FinalScore) else ending.caption
    )
    pen.text(MARGIN, 84, summary, 24, SEEN, room=WIDTH - 2 * MARGIN)
    return pen.tile()


def _footer(say: Language, scale: float) -> Image.Image:
    pen = Pen(WIDTH, _FOOTER, scale)
    pen.text(WIDTH - MARGIN, _FOOTER / 2, say("footer"), 15, FAINT, at="r")
    return pen.tile()


def _row(script: Timeline, look: TimedLook, footage: Footage, say: Language, scale: float) -> Image.Image:
    pen, notice = Pen(WIDTH, _ROW, scale), script.notice_at(look.time)
    pen.plate((MARGIN, 0, WIDTH - MARGIN, 2), 0, PLATE)
    shot = camera.overview(script.board)
    lens = Camera.of(shot, round(_HALL_WIDTH * scale), round((_ROW - 16) * scale))
    hall = footage.picture(look.time, shot, lens, notice.marked, max(2 * scale, 1))
    pen.picture(hall.convert("RGBA"), (MARGIN, 10, MARGIN + _HALL_WIDTH, _ROW - 6))

    taken = _scores(pen, script.notice_at(look.scored))
    parts = [notice.heading] * bool(notice.seats) + ([notice.ruling.heading] if notice.ruling else [])
    pen.text(_TEXT, 34, "  ·  ".join(parts), 26, INK, bold=True, room=_ROOM - taken)
    if notice.midnight is not None:
        pen.text(
            _TEXT, 72, f"{say('midnight')}: {notice.midnight.title}. {notice.midnight.effect}", 19, MOON, room=_ROOM
        )
    if notice.ruling is not None:
        _keyholes(pen, look.glances, footage, say, scale)
        hidden = ", ".join(notice.ruling.hidden) or say("label-nobody")
        pen.lines(
            _TEXT,
            _ROW - 44,
            wrapped(f"{say('label-hidden')}: {hidden}.  {notice.ruling.house_rules}", 19, _ROOM)[:2],
            19,
            FAINT,
        )
    return pen.tile()


def _scores(pen: Pen, notice: Overlay) -> float:
    """At the top right. Gives the width that they take."""
    right = WIDTH - MARGIN
    left = float(right)
    for seat in notice.seats[::-1]:
        pen.text(left, 34, f"{seat.name} {seat.score}", 20, seat.colour, bold=True, at="r")
        left -= text_width(f"{seat.name} {seat.score}", 20, bold=True) + 18
    return right - left


def _keyholes(pen: Pen, glances: tuple[Closeup, ...], footage: Footage, say: Language, scale: float) -> None:
    if not glances:
        pen.text(_TEXT, _KEYHOLES_TOP + _KEYHOLES_HEIGHT / 2, f"{say('label-seen')}: {say('label-nobody')}", 26, SEEN)
        return
    rows = 1 if len(glances) <= 9 else 2
    columns = math.ceil(len(glances) / rows)
    pitch = _ROOM / max(columns, 5)
    height = min(_KEYHOLES_HEIGHT / rows - _NAME_HEIGHT, 1.42 * pitch)
    width = height / 1.5
    for index, glance in enumerate(glances):
        row, column = divmod(index, columns)
        middle, top = _TEXT + (column + 0.5) * pitch, _KEYHOLES_TOP + row * _KEYHOLES_HEIGHT / rows
        size = max(round(2 * width * scale), 8), max(round(2 * height * scale), 12)
        shot = glance.shot._replace(spread=0.6 * glance.shot.spread)
        view = footage.picture(glance.time, shot, Camera.of(shot, *size, 1 / 3), (glance.ghost,), max(3 * scale, 1))
        frame = keyhole_frame(*size, 1 / 3, 0.48 * size[0], (*BACKDROP, 255))
        view.paste(frame, mask=frame)
        pen.picture(view.convert("RGBA"), (middle - width / 2, top, middle + width / 2, top + height))
        for line, words in enumerate(glance.label.replace(" (", "\n(").split("\n")):
            pen.text(middle, top + height + 12 + 17 * line, words, 16, FAINT if line else SEEN, at="m", room=pitch - 4)
