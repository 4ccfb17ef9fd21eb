"""Rays from each eye to the points of a ghost's outline, on each of many spots."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from geisterschreck.compiling import compiled, inlined
from geisterschreck.hall import Array, Flags, Point
from geisterschreck.sight.estimates.cells import cell_of
from geisterschreck.sight.geometry.cover import CENTRE, NO_BODY, Cover
from geisterschreck.sight.geometry.lines import NO_PART, Growth, Line, blocker, in_own_frame, meets, store_line
from geisterschreck.sight.geometry.reflection import (
    FROM_THE_GLASS,
    TO_THE_GLASS,
    leg_of,
    may_show,
    reflected,
    ways_to_miss,
)
from geisterschreck.sight.geometry.vectors import along, minus, times_columns, times_rows, vector_at

_OFF_THE_GLASS_MM = 0.01

Suspect = tuple[int, int]
"""The body and the part that blocked the last ray. They mostly block the next one too."""


class Question(NamedTuple):
    spots: Array
    """Each row begins as one of `Cover.frames`."""
    radius: float
    skipped: int
    """The ghost's own body, if it is in the hall."""
    eyes: Array
    """For each door, a row for each position of the eye. The first chooses the outline."""
    pane: Array


class Tally(NamedTuple):
    """The points from `first` to before `last` are tried, until more than `enough` shows."""

    points: NDArray[np.float32]
    first: int
    last: int
    weights: Array
    """What one point counts, for each cell."""
    enough: float


@compiled
def mark_cells(question: Question, needed: Flags) -> None:
    for door in range(len(question.eyes)):
        eye = vector_at(question.eyes[door], 0, 0)
        for spot in range(len(question.spots)):
            needed[_cell(question, spot, eye)] = True
            if _is_near_the_glass(question, spot, question.eyes[door]):
                needed[_cell(question, spot, reflected(question.pane, eye))] = True


@compiled
def add_up_shown(cover: Cover, question: Question, tally: Tally, lines: Array, shown: Array) -> None:
    """Write for each spot and door how much the best eye sees, by both ways together."""
    pane, suspect, mirror_suspect = question.pane, (NO_BODY, NO_PART), (NO_BODY, NO_PART)
    for door in range(len(question.eyes)):
        eyes = question.eyes[door]
        for spot in range(len(question.spots)):
            cell, most = _cell(question, spot, vector_at(eyes, 0, 0)), 0.0
            mirror_cell = -1
            if _is_near_the_glass(question, spot, eyes):
                mirror_cell = _cell(question, spot, reflected(pane, vector_at(eyes, 0, 0)))
            for row in range(len(eyes)):
                eye, total = vector_at(eyes, row, 0), 0.0
                for index in range(tally.first, tally.last):
                    line = Line(eye, minus(_point(question, tally, spot, cell, index), eye), 0.0, 1.0)
                    is_clear, suspect = _is_clear(cover, line, question.skipped, suspect, lines)
                    total += is_clear * tally.weights[cell]
                    if mirror_cell >= 0 and total <= tally.enough:
                        point = _point(question, tally, spot, mirror_cell, index)
                        is_clear = ways_to_miss(pane, eye, point) == 0
                        for leg in range(TO_THE_GLASS, FROM_THE_GLASS + 1):
                            if is_clear:
                                line = leg_of(pane, leg, eye, point, _OFF_THE_GLASS_MM)
                                is_clear, mirror_suspect = _is_clear(
                                    cover, line, question.skipped, mirror_suspect, lines
                                )
                        total += is_clear * tally.weights[mirror_cell]
                    if total > tally.enough:
                        break
                most = max(most, total)
                if most > tally.enough:
                    break
            shown[spot, door] = most


@inlined
def _cell(question: Question, spot: int, eye: Point) -> int:
    return cell_of(times_rows(question.spots, spot, minus(vector_at(question.spots, spot, CENTRE), eye)))


@inlined
def _is_near_the_glass(question: Question, spot: int, eyes: Array) -> bool:
    for row in range(len(eyes) if len(question.pane) else 0):
        if may_show(question.pane, vector_at(eyes, row, 0), vector_at(question.spots, spot, CENTRE), question.radius):
            return True
    return False


@inlined
def _point(question: Question, tally: Tally, spot: int, cell: int, index: int) -> Point:
    points = tally.points
    own = float(points[cell, index, 0]), float(points[cell, index, 1]), float(points[cell, index, 2])
    return along(vector_at(question.spots, spot, CENTRE), times_columns(question.spots, spot, own), 1.0)


@inlined
def _is_clear(cover: Cover, line: Line, skipped: int, suspect: Suspect, lines: Array) -> tuple[bool, Suspect]:
    exactly = Growth(0.0, 0.0, False)
    if suspect[0] != NO_BODY and meets(cover, suspect[1], in_own_frame(cover, suspect[0], line), exactly):
        return False, suspect
    store_line(lines, 0, line)
    found = blocker(cover, lines, 1, exactly, (skipped, NO_BODY))
    return found[0] == NO_BODY, suspect if found[0] == NO_BODY else found
