"""The page that shows a look: panorama, plan and close-ups; or for many doors, a plan and a grid."""

import math
from collections.abc import Iterable, Sequence

from geisterschreck.errors import InputError
from geisterschreck.filesystem import PathLike, check_output, write_whole
from geisterschreck.hall import Edition
from geisterschreck.messages import Message
from geisterschreck.pictures.canvas import FAINT, FOOTER, INK, MARGIN, PAPER, SEEN, WIDTH, Canvas, with_warnings
from geisterschreck.pictures.pen import png, text_width
from geisterschreck.pictures.views import closeup, floor_plan
from geisterschreck.pictures.views.floor_plan import FloorPlan
from geisterschreck.pictures.views.panorama import draw_panorama
from geisterschreck.scene.panorama import PanoramicCamera
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scene import scene_of
from geisterschreck.sight import Verdict
from geisterschreck.sight.verdict import DIRECT, MIRROR, gives_cover
from geisterschreck.text.language import Language, LanguageCode
from geisterschreck.text.verdicts import headline, house_rules, reason

_HEADER, _ROW = 104, 34
_RIGHT = MARGIN + floor_plan.SIZE + 30
_CLOSEUPS_PER_ROW = (WIDTH - MARGIN - _RIGHT) // closeup.WIDTH


def draw(
    verdict: Verdict | Sequence[Verdict],
    path: PathLike,
    *,
    title: str = "",
    lang: LanguageCode = "en",
    warnings: Iterable[str] = (),
) -> None:
    """Write a .png of one verdict, or of several looks into the same hall. `warnings` go below the verdict."""
    output = check_output(path, [".png"])
    verdicts = [verdict] if isinstance(verdict, Verdict) else list(verdict)
    if len({(each.hall, each.rules) for each in verdicts}) != 1:
        raise InputError(Message("picture-of-several-halls"))
    write_whole(output, verdicts_png(verdicts, Language(lang), title, warnings))


def verdicts_png(verdicts: list[Verdict], say: Language, title: str = "", warnings: Iterable[str] = ()) -> bytes:
    page = _one_look(verdicts[0], title, say) if len(verdicts) == 1 else _many_looks(verdicts, title, say)
    return png(with_warnings(page, warnings, say))


def note_on_sizes(edition: Edition, say: Language) -> str:
    return say("picture-edition-note", name=edition.name) if edition.is_measured else say("picture-sizes-assumed")


def _one_look(verdict: Verdict, title: str, say: Language) -> Canvas:
    hall = verdict.hall
    marks = {name: str(number) for number, name in enumerate(verdict.seen + verdict.hidden, start=1)}
    camera = PanoramicCamera.holding(hall, verdict.door, WIDTH - 2 * MARGIN)
    top = _HEADER + camera.height + 24
    closeups_bottom = top + math.ceil(len(verdict.seen) / _CLOSEUPS_PER_ROW) * closeup.HEIGHT
    # The list of hidden ghosts goes below whichever is shorter.
    hidden_top, hidden_left = min((closeups_bottom, _RIGHT), (top + floor_plan.SIZE, MARGIN))
    bottom = max(top + floor_plan.SIZE, closeups_bottom, hidden_top + (len(verdict.hidden) + 1) * _ROW)
    page = _framed(bottom, title, headline(verdict, say), verdict, say)

    plan = FloorPlan(hall, verdict.rules, say)
    plan.add_labels(marks, verdict)
    page.paste(MARGIN, top, plan.image)
    renderer = Renderer(scene_of(hall, verdict.rules, say, verdict.door))
    draw_panorama(page, _HEADER, renderer, camera, verdict, say)
    for index, name in enumerate(verdict.seen):
        row, column = divmod(index, _CLOSEUPS_PER_ROW)
        x, y = _RIGHT + column * closeup.WIDTH, top + row * closeup.HEIGHT + 4
        closeup.draw_closeup(page, x, y, renderer, hall[name], verdict[name], say)
        page.badge(x + 20, y + 10, marks[name], seen=True)
    for index, name in enumerate(verdict.hidden):
        y = round(hidden_top + (index + 0.8) * _ROW)
        page.badge(hidden_left + 20, y, marks[name], seen=False)
        page.text(hidden_left + 46, y, say.name(name), 18, INK, bold=True, room=195)
        room = (WIDTH - MARGIN if hidden_left == _RIGHT else _RIGHT) - hidden_left - 250
        page.text(hidden_left + 250, y, say("picture-hidden", reason=reason(verdict[name], say)), 17, FAINT, room=room)
    return page


def _many_looks(verdicts: list[Verdict], title: str, say: Language) -> Canvas:
    hall = verdicts[0].hall
    marks = {ghost.name: str(number) for number, ghost in enumerate(hall.ghosts, start=1)}
    first_row, first_column = _HEADER + 74, _RIGHT + 216
    legend = first_row + (len(marks) + 0.2) * _ROW
    bottom = max(_HEADER + floor_plan.SIZE, round(legend + _ROW))
    page = _framed(bottom, title, say("picture-many-doors", count=len(verdicts)), verdicts[0], say)
    plan = FloorPlan(hall, verdicts[0].rules, say)
    plan.add_labels(marks)
    page.paste(MARGIN, _HEADER, plan.image)

    for row, (name, mark) in enumerate(marks.items()):
        page.badge(_RIGHT + 6, first_row + row * _ROW, mark, seen=False)
        page.text(_RIGHT + 28, first_row + row * _ROW, say.name(name), 17, INK, bold=True, room=180)
    sides = list(dict.fromkeys(verdict.door.side for verdict in verdicts))
    pitch = min((WIDTH - MARGIN - first_column) / (len(verdicts) + 0.6 * (len(sides) - 1)), _ROW)
    previous_side = None
    for column, verdict in enumerate(sorted(verdicts, key=lambda verdict: sides.index(verdict.door.side))):
        x = first_column + (column + 0.5 + 0.6 * sides.index(verdict.door.side)) * pitch
        if verdict.door.side != previous_side:
            page.text(x - 6, _HEADER + 14, say.name(verdict.door.side), 17, INK)
        previous_side = verdict.door.side
        page.text(x, _HEADER + 42, str(verdict.door.number), min(15, 0.72 * pitch), FAINT, at="m")
        for row, sighting in enumerate(verdict.ghosts):
            _cell(page, x, first_row + row * _ROW, sighting.via, 0.84 * pitch, say)
            if sighting.undecided:
                page.label(x, first_row + row * _ROW, "?", 0.6 * pitch)
    x = first_column + 13
    for via, key in (((DIRECT,), "picture-key-seen"), ((MIRROR,), "picture-key-mirror"), ((), "picture-key-hidden")):
        _cell(page, x, legend, via, 21, say)
        page.text(x + 19, legend, say(key), 16, FAINT)
        x += text_width(say(key), 16) + 66
    return page


def _cell(page: Canvas, x: float, y: float, via: tuple[str, ...], size: float, say: Language) -> None:
    if not via:
        page.disc(x, y, 2, FAINT)
        return
    page.square(x, y, size, SEEN)
    if DIRECT not in via:
        page.text(x, y, say.label("mirror")[0], 0.68 * size, PAPER, bold=True, at="m")


def _framed(bottom: int, title: str, summary: str, verdict: Verdict, say: Language) -> Canvas:
    page = Canvas(bottom + FOOTER)
    page.heading(title or say("picture-title"), f"{summary}  {house_rules(verdict.rules, say)}")
    has_sheer = not all(gives_cover(ghost, verdict.rules) for ghost in verdict.hall.ghosts)
    page.footer([*[say("picture-see-through")] * has_sheer, note_on_sizes(verdict.hall.edition, say)], say)
    return page
