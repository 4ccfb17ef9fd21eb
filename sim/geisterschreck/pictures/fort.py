"""A fort as a picture to build from: a plan with rulers, a view in 3D, and the steps with their measures."""

import math
from collections.abc import Iterable, Iterator, Mapping
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from geisterschreck.filesystem import PathLike, check_output, write_whole
from geisterschreck.hall import Array, Hall, Piece
from geisterschreck.pictures.canvas import (
    BADGE_RADIUS,
    FAINT,
    FOOTER,
    HIDDEN,
    INK,
    MARGIN,
    PAPER,
    SEEN,
    WIDTH,
    Canvas,
    closed,
    with_warnings,
)
from geisterschreck.pictures.pen import png
from geisterschreck.pictures.views.floor_plan import SIZE, footprint_of, photo_from_above
from geisterschreck.pictures.views.verdict import note_on_sizes
from geisterschreck.scene.camera import Camera, Shot
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scene import scene_of
from geisterschreck.strategy.search.forts import Fort
from geisterschreck.text.forts import doors_counted, how_placed, weaknesses, wishes
from geisterschreck.text.hiding import whereabouts
from geisterschreck.text.language import Language, LanguageCode, capitalised
from geisterschreck.text.verdicts import house_rules

_TOP, _ROW, _RULER = 148, 34, 48
_VIEW_LEFT = MARGIN + _RULER + SIZE + 32
_MARKS_LEFT, _MARK_WIDTH = 860, 280
_FOOT_MM, _AROUND_MM = 0.5, 16
_MARK, _MARK_RADIUS, _ON_THE_FIELDS = "#9fe4ff", 10, "#5e4e3a"


class _Step(NamedTuple):
    piece: Piece
    how: str
    marks: dict[str, Array]
    """The points to measure, by their letters."""
    score: float | None


def draw_fort(
    fort: Fort, path: PathLike, *, title: str = "", lang: LanguageCode = "en", warnings: Iterable[str] = ()
) -> None:
    """Write a .png to build the fort from."""
    output = check_output(path, [".png"])
    write_whole(output, fort_png(fort, Language(lang), title, warnings))


def fort_png(fort: Fort, say: Language, title: str = "", warnings: Iterable[str] = ()) -> bytes:
    steps, notes, goal = list(_steps(fort, say)), weaknesses(fort, say), fort.goal
    list_top = _TOP + SIZE + 76
    notes_top = list_top + (len(steps) + 1) * _ROW + 12
    page = Canvas(notes_top + len(notes) * 28 + FOOTER)
    summary = say("fort-summary", goals=wishes(goal.cover, goal.expose, say), score=fort.score)
    summary += f" {doors_counted(fort, say)}"
    page.heading(title or say("fort-title"), f"{summary}  {house_rules(goal.rules, say)}")

    named = {say.name(name): fort.hall[name] for name in goal.names if name in fort.hall}
    shown = [*(step.piece for step in steps), *named.values()]
    corners = np.vstack([piece.bounds for piece in shown])
    low, high = corners.min(axis=0), corners.max(axis=0)
    page.text(MARGIN + _RULER, _TOP - 18, say("fort-from-above"), 20, INK, bold=True)
    plan = _Plan(fort, (low + high)[:2] / 2, max((high - low)[:2]) + 2 * _AROUND_MM)
    plan.add_fields(fort.hall)
    plan.add_steps(steps, named)
    page.paste(MARGIN + _RULER, _TOP, plan.image)
    _draw_rulers(page, plan, fort)
    page.text(_VIEW_LEFT, _TOP - 18, say("fort-from-the-south"), 20, INK, bold=True)
    page.paste(_VIEW_LEFT, _TOP, _view(fort, steps, low, high, say).image)

    _draw_list(page, list_top, steps, say)
    for row, note in enumerate(notes):
        page.text(MARGIN, notes_top + row * 28, note, 18, INK, room=WIDTH - 2 * MARGIN)
    page.footer([say("fort-note"), note_on_sizes(fort.hall.edition, say)], say)
    return png(with_warnings(page, warnings, say))


def _steps(fort: Fort, say: Language) -> Iterator[_Step]:
    letters = (letter + "′" * round for round in range(len(fort.hall.pieces)) for letter in ascii_lowercase)
    for each in fort.moves:
        piece, how = fort.hall[each.move.piece], how_placed(each.move, say)
        yield _Step(piece, how, {next(letters): corner for corner in _foot_corners(piece)}, each.score)
    for name, spot in fort.ghosts.items():
        yield _Step(
            fort.hall[name], f"{spot.field}, {whereabouts(spot, say)}", {next(letters): np.array(spot.at)}, None
        )


def _foot_corners(piece: Piece) -> list[Array]:
    """Give the two points of its foot that are farthest apart, the western one first. They fix place and turn."""
    foot = piece.hull[piece.hull[:, 2] < piece.bounds[0, 2] + _FOOT_MM, :2]
    distances = np.linalg.norm(foot[:, None] - foot, axis=2)
    return sorted(foot[sorted({*np.unravel_index(distances.argmax(), distances.shape)})], key=lambda point: point[0])


class _Plan(Canvas):
    """The square of the hall about `middle` that is `span` millimetres wide."""

    def __init__(self, fort: Fort, middle: Array, span: float) -> None:
        super().__init__(SIZE, SIZE)
        self.low, self.high = middle - span / 2, middle + span / 2
        self.image = photo_from_above(fort.hall, fort.goal.rules, (middle[0], middle[1]), span).copy()

    def place_of(self, points: ArrayLike) -> Array:
        shares = (np.asarray(points)[..., :2] - self.low) / (self.high - self.low)
        return np.asarray((shares * (1, -1) + (0, 1)) * SIZE)

    def add_fields(self, hall: Hall) -> None:
        covered = [self.place_of(piece.bounds) for piece in hall.pieces]
        for name, cell in hall.board.cells.items() if hall.board.fields <= 12 else ():
            x, y = place = self.place_of(np.multiply(cell, hall.board.field)) + np.array([16, -12])
            is_covered = any(((box.min(axis=0) - 12 < place) & (place < box.max(axis=0) + 12)).all() for box in covered)
            if 14 < x < SIZE - 14 and 10 < y < SIZE - 10 and not is_covered:
                self.text(x, y, name, 15, _ON_THE_FIELDS, at="m")

    def add_steps(self, steps: list[_Step], named: Mapping[str, Piece]) -> None:
        """Each mark goes where it has most room. The `named` ghosts are those of the wish that are in the hall."""
        points = [self.place_of(point) for step in steps for point in step.marks.values()]
        taken = list(points)
        for step in steps:
            self.haloed_line(closed(self.place_of(footprint_of(step.piece))), HIDDEN, 1.2, (4, 3))
        for number, step in enumerate(steps, start=1):
            middle = self.place_of(step.piece.pose.centre)
            if min(math.dist(middle, other) for other in taken) < 2 * BADGE_RADIUS:
                reach = np.ptp(self.place_of(step.piece.bounds), axis=0).min() / 2
                middle = _beside(middle, max(0.75 * reach, 2 * BADGE_RADIUS), taken)
            taken.append(middle)
            self.badge(middle[0], middle[1], str(number), seen=True)
        for name, ghost in named.items():
            self.haloed_line(closed(outline := self.place_of(footprint_of(ghost))), SEEN, 1.6)
            x, y = np.clip((outline[:, 0].mean(), outline[:, 1].max() + 13), (60, 12), (SIZE - 60, SIZE - 12))
            taken.append(np.array([x, y]))
            self.label(x, y, name, 15, SEEN)
        for letter, point in zip((letter for step in steps for letter in step.marks), points, strict=True):
            taken.append(label := _beside(point, 2.4 * _MARK_RADIUS, taken))
            self.haloed_line([point, label], _MARK, 1.5)
            self.disc(point[0], point[1], 4, _MARK, PAPER, 1)
            _draw_mark(self, label[0], label[1], letter)


def _beside(point: Array, distance: float, taken: list[Array]) -> Array:
    angles = np.radians(np.arange(0, 360, 30))
    places = np.clip(point + distance * np.column_stack([np.cos(angles), np.sin(angles)]), 14, SIZE - 14)
    others = np.array([each for each in taken if not np.array_equal(each, point)]).reshape(-1, 1, 2)
    return np.asarray(places[np.linalg.norm(others - places, axis=2).min(axis=0, initial=SIZE).argmax()])


def _draw_mark(page: Canvas, x: float, y: float, letter: str) -> None:
    page.square(x, y, 2 * _MARK_RADIUS + 1, _MARK, PAPER)
    page.text(x, y - 1, letter, 15, PAPER, bold=True, at="m")


def _draw_rulers(page: Canvas, plan: _Plan, fort: Fort) -> None:
    """They count from the fields' south-west corner."""
    board, left, bottom = fort.hall.board, MARGIN + _RULER, _TOP + SIZE
    pitch = 10 * math.ceil((plan.high - plan.low)[0] / 150)
    for mm in range(0, int(board.width) + 1, pitch):
        x, y = plan.place_of((mm, mm))
        if 0 <= x <= SIZE:
            page.line([(left + x, bottom), (left + x, bottom + 7)], FAINT, 1.2)
            page.text(left + x, bottom + 20, str(mm), 15, FAINT, at="m")
        if 0 <= y <= SIZE:
            page.line([(left - 7, _TOP + y), (left, _TOP + y)], FAINT, 1.2)
            page.text(left - 11, _TOP + y, str(mm), 15, FAINT, at="r")


def _view(fort: Fort, steps: list[_Step], low: Array, high: Array, say: Language) -> Canvas:
    width, (x, y, z), across = WIDTH - MARGIN - _VIEW_LEFT, (low + high) / 2, float(np.linalg.norm(high - low))
    camera = Camera.of(Shot(x, y, z, 2.6 * across, 75, -52, 0.4), width, SIZE)
    view = Canvas(SIZE, width)
    view.paste(0, 0, Renderer(scene_of(fort.hall, fort.goal.rules, say)).render(camera, see_covered=True).image())
    for number, step in enumerate(steps, start=1):
        if (pixel := camera.pixels((*step.piece.pose.centre[:2], step.piece.bounds[1, 2]))) is not None:
            view.badge(pixel[0], pixel[1], str(number), seen=True)
    return view


def _draw_list(page: Canvas, top: float, steps: list[_Step], say: Language) -> None:
    page.text(MARGIN, top, say("fort-steps"), 17, FAINT)
    page.text(_MARKS_LEFT, top, say("fort-measures"), 17, FAINT, room=2 * _MARK_WIDTH)
    page.text(WIDTH - MARGIN, top, say("fort-score-then"), 17, FAINT, at="r")
    for number, step in enumerate(steps, start=1):
        y = top + number * _ROW
        page.badge(MARGIN + 14, y, str(number), seen=True)
        page.text(MARGIN + 42, y, capitalised(say.name(step.piece.name)), 18, INK, bold=True, room=170)
        page.text(MARGIN + 222, y, step.how, 18, INK, room=_MARKS_LEFT - MARGIN - 236)
        for column, (letter, (east, north)) in enumerate(step.marks.items()):
            _draw_mark(page, left := _MARKS_LEFT + column * _MARK_WIDTH + _MARK_RADIUS, y, letter)
            page.text(left + 22, y, say("fort-measure", x=east, y=north), 18, INK, room=_MARK_WIDTH - 44)
        if step.score is not None:
            page.text(WIDTH - MARGIN, y, say.percent(step.score), 18, SEEN, bold=True, at="r")
