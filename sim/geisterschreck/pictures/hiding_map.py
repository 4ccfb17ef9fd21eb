"""A hiding map as a picture: the chances over the plan, and the best spots."""

import numpy as np
from matplotlib import colormaps
from matplotlib.collections import PolyCollection
from matplotlib.patches import Rectangle
from scipy.spatial import ConvexHull

from geisterschreck.filesystem import PathLike, check_output, write_whole
from geisterschreck.hall import Array
from geisterschreck.hall.board import SIDES
from geisterschreck.pictures.canvas import FAINT, INK, MARGIN, PAPER, SEEN, WIDTH, Canvas, own_style
from geisterschreck.pictures.views import floor_plan
from geisterschreck.pictures.views.floor_plan import FloorPlan
from geisterschreck.scene.tracing import Tracer
from geisterschreck.strategy.hiding.map import HidingMap
from geisterschreck.text import verdicts
from geisterschreck.text.hiding import headline, whereabouts
from geisterschreck.text.language import ENGLISH, LanguageCode

_COLOURS = colormaps["viridis"]
_VEIL = "#8a8690b8"  # over furniture, whose colours would pass for chances
_HEADER, _CAPTION, _ROW, _FOOTER = 112, 36, 36, 56
_LEFTS = (MARGIN, MARGIN + floor_plan.SIZE + 24)
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_DOORS_LEFT, _DOOR_PITCH = 760, 27


def draw_map(hiding: HidingMap, path: PathLike, *, title: str = "", lang: LanguageCode = "en") -> None:
    """Write a .png."""
    output = check_output(path, [".png"])
    write_whole(output, heat_map_png(hiding, title))


def heat_map_png(hiding: HidingMap, title: str = "") -> bytes:
    with own_style():
        return _sheet(hiding, title).png()


def _sheet(hiding: HidingMap, title: str) -> Canvas:
    top = _HEADER + _CAPTION
    list_top = top + floor_plan.SIZE + 34
    bottom = list_top + (len(hiding.best) + 1) * _ROW if hiding.best else top + floor_plan.SIZE
    sheet, tracer = Canvas(bottom + _FOOTER), Tracer(hiding.hall, hiding.rules)
    sheet.text(MARGIN, 38, title or "Where to hide", 32, weight="bold", room=WIDTH - 260)
    sheet.text(MARGIN, 78, f"{headline(hiding, ENGLISH)}  {verdicts.house_rules(hiding.rules, ENGLISH)}", 20, SEEN)
    captions = {"chance": "Against a random side", "chance_worst": "Against the worst side"}
    for left, (key, caption) in zip(_LEFTS, captions.items(), strict=True):
        sheet.text(left, top - _CAPTION / 2, caption, 20, weight="bold")
        panel = FloorPlan(sheet, left, top, hiding.hall)
        _draw_heat(sheet, panel, hiding, key)
        for number, spot in enumerate(hiding.best, start=1):
            panel.mark(np.array(spot.at), str(number))
        panel.draw(tracer, {})
    _draw_scale(sheet, _LEFTS[1] + floor_plan.SIZE + 44, top)
    if hiding.best:
        _draw_list(sheet, list_top, hiding)
    edition = hiding.hall.edition
    sizes = f"Edition: {edition.name}." if edition.is_measured else "Sizes are assumed, not measured."
    note = f"A square is where the ghost's middle goes; of spots above each other, the best is shown.  {sizes}"
    sheet.text(MARGIN, bottom + _FOOTER / 2, note, 15, FAINT, room=1260)
    sheet.text(WIDTH - MARGIN, bottom + _FOOTER / 2, "Geisterschreck, an unofficial simulator", 15, FAINT, ha="right")
    return sheet


def _draw_heat(sheet: Canvas, panel: FloorPlan, hiding: HidingMap, key: str) -> None:
    spots = sorted(hiding.spots, key=lambda spot: getattr(spot, key))  # the best is drawn last
    squares = panel.pixels(np.array([spot.at for spot in spots]).reshape(-1, 1, 2) + _SQUARE * hiding.grid)
    colours = _COLOURS(np.array([getattr(spot, key) for spot in spots], dtype=float))
    sheet.axes.add_collection(PolyCollection(list(squares), fc=colours, lw=0, antialiased=False, zorder=1))
    for piece in hiding.hall.furniture:
        outline = _around(panel.pixels(piece.hull))
        sheet.axes.fill(*outline.T, fc=_VEIL, zorder=0)
        sheet.line(outline, INK, width=1)


def _around(points: Array) -> Array:
    corners = ConvexHull(points).vertices
    return points[[*corners, corners[0]]]


def _draw_scale(sheet: Canvas, left: float, top: float) -> None:
    height, top = 420, top + 70
    sheet.text(left, top - 56, "Chance of", 18)
    sheet.text(left, top - 32, "staying hidden", 18)
    ramp = _COLOURS(np.linspace(1, 0, height), bytes=True)[:, None, :3]
    sheet.image(left, top, np.repeat(ramp, 30, axis=1))
    for share in np.linspace(0, 1, 5).tolist():
        sheet.text(left + 40, top + (1 - share) * height, f"{share:.0%}", 17, FAINT)


def _draw_list(sheet: Canvas, top: float, hiding: HidingMap) -> None:
    board = hiding.hall.board
    present = hiding.door and board.door(hiding.door).side
    pitch = min(_DOOR_PITCH, (WIDTH - MARGIN - _DOORS_LEFT) / (len(board.doors) + len(SIDES)))
    lefts = {door: _DOORS_LEFT + (i + SIDES.index(door.side)) * pitch for i, door in enumerate(board.doors)}
    sheet.text(MARGIN, top, "Best spots, by the referee: hidden from the filled doors", 17, FAINT)
    sheet.text(640, top, "random", 17, FAINT, ha="right")
    sheet.text(720, top, "worst", 17, FAINT, ha="right")
    for door in (door for door in board.doors if door.number == 1):
        sheet.text(lefts[door], top, door.side + " (keyhole)" * (door.side == present), 17, FAINT)
    for number, spot in enumerate(hiding.best, start=1):
        y = top + number * _ROW
        sheet.badge(MARGIN + 14, y, str(number), seen=False)
        sheet.text(MARGIN + 42, y, spot.field, 18, weight="bold")
        sheet.text(MARGIN + 90, y, "{:.1f}, {:.1f}".format(*spot.at), 18, FAINT)
        sheet.text(MARGIN + 240, y, whereabouts(spot, ENGLISH), 18, room=270)
        sheet.text(640, y, f"{spot.chance:.0%}", 18, ha="right", weight="bold")
        sheet.text(720, y, f"{spot.chance_worst:.0%}", 18, ha="right")
        for door, left in lefts.items():
            is_hidden, colour = door.name in spot.hidden_from, FAINT if door.side == present else INK
            box = Rectangle((left, y - 11), pitch - 5, 22, fc=colour if is_hidden else "none", ec=colour, lw=0.8)
            sheet.axes.add_patch(box)
            sheet.text(left + pitch / 2 - 2.5, y, str(door.number), 13, PAPER if is_hidden else FAINT, ha="center")
