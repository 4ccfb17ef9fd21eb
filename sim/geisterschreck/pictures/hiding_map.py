"""A hiding map as a picture: the chances over the plan, and the best spots."""

from collections.abc import Iterable

import numpy as np
from PIL import ImageDraw

from geisterschreck.filesystem import PathLike, check_output, write_whole
from geisterschreck.hall import Array
from geisterschreck.hall.board import SIDES
from geisterschreck.pictures.canvas import FAINT, FOOTER, INK, MARGIN, PAPER, SEEN, WIDTH, Canvas, closed, with_warnings
from geisterschreck.pictures.pen import png, wrapped
from geisterschreck.pictures.views import floor_plan
from geisterschreck.pictures.views.floor_plan import FloorPlan, footprint_of
from geisterschreck.pictures.views.verdict import note_on_sizes
from geisterschreck.scene.colours import chance_colours
from geisterschreck.strategy.hiding.map import HidingMap
from geisterschreck.text.hiding import headline, whereabouts
from geisterschreck.text.language import Language, LanguageCode
from geisterschreck.text.verdicts import house_rules

_VEIL = (138, 134, 144, 184)  # over furniture, whose colours would pass for chances
_TOP, _ROW = 148, 36
_LEFTS = (MARGIN, MARGIN + floor_plan.SIZE + 24)
_DOORS_LEFT, _DOOR_PITCH = 870, 27


def draw_map(
    hiding: HidingMap, path: PathLike, *, title: str = "", lang: LanguageCode = "en", warnings: Iterable[str] = ()
) -> None:
    """Write a .png of the chances to stay hidden, and of the best spots."""
    output = check_output(path, [".png"])
    write_whole(output, hiding_map_png(hiding, Language(lang), title, warnings))


def hiding_map_png(hiding: HidingMap, say: Language, title: str = "", warnings: Iterable[str] = ()) -> bytes:
    list_top = _TOP + floor_plan.SIZE + 34
    page = Canvas((list_top + (len(hiding.best) + 1) * _ROW if hiding.best else _TOP + floor_plan.SIZE) + FOOTER)
    page.heading(title or say("map-title"), f"{headline(hiding, say)}  {house_rules(hiding.rules, say)}")
    heat = hiding.heat
    chances = {"map-random-side": heat.chance, "map-worst-side": heat.chance_worst}
    for left, key in zip(_LEFTS, chances, strict=True):
        page.text(left, _TOP - 18, say(key), 20, INK, bold=True)
        page.paste(left, _TOP, _plan(hiding, chances[key], say).image)
    _draw_scale(page, _LEFTS[1] + floor_plan.SIZE + 44, _TOP + 70, say)
    if hiding.best:
        _draw_list(page, list_top, hiding, say)
    has_marks = any(spot.undecided or spot.hidden_from != spot.hidden_from_any_eye for spot in hiding.best)
    page.footer([say("map-note"), *[say("map-underlined")] * has_marks, note_on_sizes(hiding.hall.edition, say)], say)
    return png(with_warnings(page, warnings, say))


def _plan(hiding: HidingMap, chances: Array, say: Language) -> FloorPlan:
    plan = FloorPlan(hiding.hall, hiding.rules, say)
    outlines = [plan.place_of(footprint_of(piece)) for piece in hiding.hall.furniture]
    for outline in outlines:
        plan.polygon(outline, _VEIL)
    centres = hiding.heat.places[:, None, :2]
    squares = plan.place_of(centres + np.array([(-1, 1), (1, -1)]) * hiding.grid / 2).round().reshape(-1, 4).tolist()
    colours, hard_edged = chance_colours(chances).tolist(), ImageDraw.Draw(plan.image)
    for index in np.argsort(chances, kind="stable"):  # the best is drawn last
        left, top, right, bottom = squares[index]
        hard_edged.rectangle((left, top, max(right - 1, left), max(bottom - 1, top)), tuple(colours[index]))
    for outline in outlines:
        plan.haloed_line(closed(outline), INK, 1)
    plan.add_labels({}, spots={str(number): spot.at for number, spot in enumerate(hiding.best, start=1)})
    return plan


def _draw_scale(page: Canvas, left: float, top: float, say: Language, height: int = 420) -> None:
    page.lines(left, top - 56, wrapped(say("map-scale"), 18, 145), 18, INK)
    page.paste_array(left, top, np.repeat(chance_colours(np.linspace(1, 0, height))[:, None], 30, axis=1))
    for share in np.linspace(0, 1, 5).tolist():
        page.text(left + 40, top + (1 - share) * height, say.percent(share), 17, FAINT)


def _draw_list(page: Canvas, top: float, hiding: HidingMap, say: Language) -> None:
    board = hiding.hall.board
    present, coming = hiding.door and board.door(hiding.door).side, hiding.next_doors.doors
    pitch = min(_DOOR_PITCH, (WIDTH - MARGIN - _DOORS_LEFT) / (len(board.doors) + len(SIDES)))
    lefts = {door: _DOORS_LEFT + (i + SIDES.index(door.side)) * pitch for i, door in enumerate(board.doors)}
    page.text(MARGIN, top, say("map-best-spots"), 17, FAINT, room=510)
    page.text(630, top, say("map-random"), 17, FAINT, at="r")
    page.text(735, top, say("map-worst"), 17, FAINT, at="r", room=95)
    is_middle = hiding.rules.eye == "middle"
    page.text(845, top, say("map-any-eye" if is_middle else "map-middle-eye"), 17, FAINT, at="r", room=100)
    for door in (door for door in board.doors if door.number == 1):
        side = say("map-keyhole-side", side=door.side) if door.side == present else say.name(door.side)
        page.text(lefts[door], top, side, 17, FAINT, room=(board.fields + 0.7) * pitch)
    for number, spot in enumerate(hiding.best, start=1):
        y = top + number * _ROW
        page.badge(MARGIN + 14, y, str(number), seen=False)
        page.text(MARGIN + 42, y, spot.field, 18, INK, bold=True)
        page.text(MARGIN + 90, y, say("map-place", x=spot.at[0], y=spot.at[1]), 18, FAINT)
        page.text(MARGIN + 240, y, whereabouts(spot, say), 18, INK, room=270)
        page.text(630, y, say.percent(spot.chance), 18, INK, bold=True, at="r")
        page.text(735, y, say.percent(spot.chance_worst), 18, INK, at="r")
        page.text(845, y, say.percent(spot.chance_any_eye if is_middle else spot.chance_middle), 18, INK, at="r")
        for door, left in lefts.items():
            is_hidden, ink = door.name in spot.hidden_from, INK if door in coming else FAINT
            page.plate((left, y - 11, left + 0.82 * pitch, y + 11), 0, ink if is_hidden else None, ink, 1)
            if is_hidden and (door.name not in spot.hidden_from_any_eye or door.name in spot.undecided):
                page.plate((left, y + 13, left + 0.82 * pitch, y + 15), 0, SEEN)
            size = min(13, 0.6 * pitch)
            page.text(left + 0.41 * pitch, y, str(door.number), size, PAPER if is_hidden else FAINT, at="m")
