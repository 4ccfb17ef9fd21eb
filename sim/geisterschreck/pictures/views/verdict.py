"""The page that shows a look: panorama, plan and close-ups; or for many doors, a table."""

import math
from collections.abc import Sequence

from geisterschreck.errors import InputError
from geisterschreck.filesystem import PathLike, check_output, write_whole
from geisterschreck.pictures.canvas import FAINT, MARGIN, PAPER, SEEN, WIDTH, Canvas, own_style
from geisterschreck.pictures.views import closeup, floor_plan
from geisterschreck.pictures.views.floor_plan import FloorPlan
from geisterschreck.pictures.views.panorama import Panorama
from geisterschreck.scene.tracing import Tracer
from geisterschreck.sight import Verdict
from geisterschreck.sight.verdict import DIRECT, gives_cover
from geisterschreck.text import verdicts
from geisterschreck.text.language import ENGLISH, LanguageCode

_HEADER, _FOOTER, _ROW = 104, 52, 34
_RIGHT = MARGIN + floor_plan.SIZE + 30
_CLOSEUPS_PER_ROW = (WIDTH - MARGIN - _RIGHT) // closeup.WIDTH


def draw(verdict: Verdict | Sequence[Verdict], path: PathLike, *, title: str = "", lang: LanguageCode = "en") -> None:
    """Write a .png of one verdict, or of several looks into the same hall."""
    output = check_output(path, [".png"])
    verdicts = [verdict] if isinstance(verdict, Verdict) else list(verdict)
    if len({(each.hall, each.rules) for each in verdicts}) != 1:
        raise InputError("a picture shows one hall. Give verdicts that share their hall and rules.")
    write_whole(output, page_of(verdicts, title))


def page_of(verdicts: list[Verdict], title: str = "") -> bytes:
    with own_style():
        return (_one_look(verdicts[0], title) if len(verdicts) == 1 else _many_looks(verdicts, title)).png()


def _one_look(verdict: Verdict, title: str) -> Canvas:
    marks = {name: str(number) for number, name in enumerate(verdict.seen + verdict.hidden, start=1)}
    panorama, tracer = Panorama(verdict), Tracer(verdict.hall, verdict.rules)
    top = _HEADER + panorama.height + 24
    closeups_bottom = top + math.ceil(len(verdict.seen) / _CLOSEUPS_PER_ROW) * closeup.HEIGHT
    # The list of hidden ghosts goes below whichever is shorter.
    hidden_top, hidden_left = min((closeups_bottom, _RIGHT), (top + floor_plan.SIZE, MARGIN))
    bottom = max(top + floor_plan.SIZE, closeups_bottom, hidden_top + (len(verdict.hidden) + 1) * _ROW)
    sheet = _framed(bottom, title, verdicts.headline(verdict, ENGLISH), verdict)

    panorama.draw(sheet, _HEADER, tracer, marks)
    FloorPlan(sheet, MARGIN, top, verdict.hall).draw(tracer, marks, verdict)
    for index, name in enumerate(verdict.seen):
        row, column = divmod(index, _CLOSEUPS_PER_ROW)
        left = _RIGHT + column * closeup.WIDTH
        closeup.draw_closeup(sheet, left, top + row * closeup.HEIGHT + 4, tracer, verdict, verdict[name], marks[name])
    for index, name in enumerate(verdict.hidden):
        y = hidden_top + (index + 0.8) * _ROW
        sheet.badge(hidden_left + 20, y, marks[name], seen=False)
        sheet.text(hidden_left + 46, y, name, 18, weight="bold", room=210)
        room = (WIDTH - MARGIN if hidden_left == _RIGHT else _RIGHT) - hidden_left - 250
        sheet.text(hidden_left + 250, y, f"hidden {verdicts.reason(verdict[name], ENGLISH)}", 17, FAINT, room=room)
    return sheet


def _many_looks(verdicts: list[Verdict], title: str) -> Canvas:
    hall, rules = verdicts[0].hall, verdicts[0].rules
    marks = {ghost.name: str(number) for number, ghost in enumerate(hall.ghosts, start=1)}
    first_row, first_column = _HEADER + 74, _RIGHT + 216
    legend = first_row + (len(marks) + 0.2) * _ROW
    bottom = max(_HEADER + floor_plan.SIZE, round(legend + _ROW))
    sheet = _framed(bottom, title, f"Who is seen from each of {len(verdicts)} doors.", verdicts[0])
    FloorPlan(sheet, MARGIN, _HEADER, hall).draw(Tracer(hall, rules), marks)

    for row, (name, mark) in enumerate(marks.items()):
        sheet.badge(_RIGHT + 6, first_row + row * _ROW, mark, seen=False)
        sheet.text(_RIGHT + 28, first_row + row * _ROW, name, 17, weight="bold", room=190)
    sides = list(dict.fromkeys(verdict.door.side for verdict in verdicts))
    pitch = min((WIDTH - MARGIN - first_column) / (len(verdicts) + 0.6 * (len(sides) - 1)), _ROW)
    previous_side = None
    for column, verdict in enumerate(sorted(verdicts, key=lambda verdict: sides.index(verdict.door.side))):
        x = first_column + (column + 0.5 + 0.6 * sides.index(verdict.door.side)) * pitch
        if verdict.door.side != previous_side:
            sheet.text(x - 6, _HEADER + 14, verdict.door.side, 17)
        previous_side = verdict.door.side
        sheet.text(x, _HEADER + 42, str(verdict.door.number), 15, FAINT, ha="center")
        for row, sighting in enumerate(verdict.ghosts):
            _cell(sheet, x, first_row + row * _ROW, sighting.via, pitch - 4)
    for offset, via, meaning in (
        (0, (DIRECT,), "seen"),
        (110, ("mirror",), "only in the mirror"),
        (320, (), "hidden"),
    ):
        _cell(sheet, first_column + offset + 13, legend, via, 21)
        sheet.text(first_column + offset + 32, legend, meaning, 16, FAINT)
    return sheet


def _cell(sheet: Canvas, x: float, y: float, via: tuple[str, ...], size: float) -> None:
    sheet.axes.plot(x, y, "s" if via else ".", ms=size if via else 7, mew=0, color=SEEN if via else FAINT)
    if via and DIRECT not in via:
        sheet.text(x, y, "M", 0.68 * size, PAPER, ha="center", weight="bold")


def _framed(bottom: int, title: str, summary: str, verdict: Verdict) -> Canvas:
    sheet = Canvas(bottom + _FOOTER)
    sheet.text(MARGIN, 38, title or "Through the keyhole", 32, weight="bold", room=WIDTH - 260)
    sheet.text(MARGIN, 78, f"{summary}  {verdicts.house_rules(verdict.rules, ENGLISH)}", 20, SEEN)
    edition = verdict.hall.edition
    notes = {
        "See-through ghosts give no cover.": not all(gives_cover(g, verdict.rules) for g in verdict.hall.ghosts),
        "Sizes are assumed, not measured.": not edition.is_measured,
        f"Edition: {edition.name}.": edition.is_measured,
    }
    footer = "  ".join(note for note, applies in notes.items() if applies)
    sheet.text(MARGIN, bottom + _FOOTER / 2, footer, 15, FAINT, room=1000)
    sheet.text(WIDTH - MARGIN, bottom + _FOOTER / 2, "Geisterschreck, an unofficial simulator", 15, FAINT, ha="right")
    return sheet
