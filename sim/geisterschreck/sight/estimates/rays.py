"""Rays from each eye to the points of a ghost's outline, on each of many spots."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from geisterschreck.compiling import compiled, inlined
from geisterschreck.hall import Array, Flags, Point
from geisterschreck.physics.vectors import along, dot, minus, scaled, times_columns, times_rows, vector_at
from geisterschreck.sight.estimates.cells import cell_of
from geisterschreck.sight.geometry.cover import CENTRE, NO_BODY, Cover
from geisterschreck.sight.geometry.lines import (
    LINE_COLUMNS,
    NO_PART,
    Growth,
    Line,
    blocker,
    in_own_frame,
    meets,
    plane_in_the_hall,
    store_line,
)
from geisterschreck.sight.geometry.reflection import (
    FROM_THE_GLASS,
    TO_THE_GLASS,
    leg_of,
    may_show,
    reflected,
    ways_to_miss,
)

_OFF_THE_GLASS_MM = 0.01
_ONE_BY_ONE, _WORTH_SHADING = 3, 4  # points; most ghosts show at one of their first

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


class Counting(NamedTuple):
    """The points from `first` to before `last` are tried, until more than `enough` shows."""

    points: NDArray[np.float32]
    first: int
    last: int
    weights: Array
    """What one point counts, for each cell."""
    enough: float


class RayScratch(NamedTuple):
    lines: Array
    nearness: NDArray[np.float32]
    """For each point, 1 / the share of the way at which its ray enters a part, and at which it leaves."""
    shaded: Flags


class _View(NamedTuple):
    spot: int
    cell: int
    eye: Point


def ray_scratch(points: int) -> RayScratch:
    return RayScratch(np.empty((1, LINE_COLUMNS)), np.empty((2, points), np.float32), np.empty(points, bool))


@compiled
def mark_cells(question: Question, needed: Flags) -> None:
    for door in range(len(question.eyes)):
        eye = vector_at(question.eyes[door], 0, 0)
        for spot in range(len(question.spots)):
            needed[_cell(question, spot, eye)] = True
            if _is_near_the_glass(question, spot, question.eyes[door]):
                needed[_cell(question, spot, reflected(question.pane, eye))] = True


@compiled
def add_up_shown(cover: Cover, question: Question, counting: Counting, scratch: RayScratch, shown: Array) -> None:
    """Write for each spot and door how much the best eye sees, by both ways together."""
    suspect = (NO_BODY, NO_PART)
    for door in range(len(question.eyes)):
        eyes = question.eyes[door]
        for spot in range(len(question.spots)):
            middle, is_near_the_glass, most = vector_at(eyes, 0, 0), _is_near_the_glass(question, spot, eyes), 0.0
            for row in range(len(eyes)):
                view = _View(spot, _cell(question, spot, middle), vector_at(eyes, row, 0))
                total, suspect = _directly(cover, question, counting, view, suspect, scratch)
                if is_near_the_glass and total <= counting.enough:
                    view = _View(spot, _cell(question, spot, reflected(question.pane, middle)), view.eye)
                    total += _in_the_mirror(cover, question, counting, view, counting.enough - total, scratch.lines)
                most = max(most, total)
                if most > counting.enough:
                    break
            shown[spot, door] = most


@inlined
def _directly(
    cover: Cover, question: Question, counting: Counting, view: _View, suspect: Suspect, scratch: RayScratch
) -> tuple[float, Suspect]:
    total, count = 0.0, counting.last - counting.first
    for index in range(count):
        if index == _ONE_BY_ONE:
            for other in range(count):
                scratch.shaded[other] = False
        if index >= _ONE_BY_ONE and scratch.shaded[index]:
            continue
        line = Line(view.eye, minus(_point(question, counting, view, index), view.eye), 0.0, 1.0)
        is_clear, suspect = _is_clear(cover, line, question.skipped, suspect, scratch.lines)
        if is_clear:
            total += counting.weights[view.cell]
            if total > counting.enough:
                break
        elif index >= _ONE_BY_ONE and count - index > _WORTH_SHADING:
            _shade(cover, question, counting, view, suspect, scratch)
    return total, suspect


@inlined
def _shade(
    cover: Cover, question: Question, counting: Counting, view: _View, blocking: Suspect, scratch: RayScratch
) -> None:
    """Mark all points that one part hides. The inner loops are simple enough for the processor to do eight at once."""
    points, to_centre = counting.points[view.cell], minus(vector_at(question.spots, view.spot, CENTRE), view.eye)
    xs, ys, zs = (
        points[0, counting.first : counting.last],
        points[1, counting.first : counting.last],
        points[2, counting.first : counting.last],
    )
    enters, leaves = scratch.nearness[0], scratch.nearness[1]
    for index in range(len(xs)):
        enters[index], leaves[index] = 1e30, 1
    for plane in range(cover.spans[blocking[1], 0], cover.spans[blocking[1], 1]):
        normal, offset = plane_in_the_hall(cover, blocking[0], plane)
        height = dot(normal, view.eye) + offset
        rates = scaled(normal, -1 / (height if abs(height) > 1e-6 else -1e-6))
        own = times_rows(question.spots, view.spot, rates)
        x, y, z, base = np.float32(own[0]), np.float32(own[1]), np.float32(own[2]), np.float32(dot(rates, to_centre))
        if height > 1e-6:
            for index in range(len(xs)):
                enters[index] = min(enters[index], x * xs[index] + y * ys[index] + z * zs[index] + base)
        else:
            for index in range(len(xs)):
                leaves[index] = max(leaves[index], x * xs[index] + y * ys[index] + z * zs[index] + base)
    for index in range(len(xs)):
        scratch.shaded[index] |= enters[index] * np.float32(1 + 1e-6) >= leaves[index]


@inlined
def _in_the_mirror(
    cover: Cover, question: Question, counting: Counting, view: _View, enough: float, lines: Array
) -> float:
    total, suspect = 0.0, (NO_BODY, NO_PART)
    for index in range(counting.last - counting.first):
        point = _point(question, counting, view, index)
        is_clear = ways_to_miss(question.pane, view.eye, point) == 0
        for leg in range(TO_THE_GLASS, FROM_THE_GLASS + 1):
            if is_clear:
                line = leg_of(question.pane, leg, view.eye, point, _OFF_THE_GLASS_MM)
                is_clear, suspect = _is_clear(cover, line, question.skipped, suspect, lines)
        total += is_clear * counting.weights[view.cell]
        if total > enough:
            break
    return total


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
def _point(question: Question, counting: Counting, view: _View, index: int) -> Point:
    points, column = counting.points[view.cell], counting.first + index
    own = np.float64(points[0, column]), np.float64(points[1, column]), np.float64(points[2, column])
    return along(vector_at(question.spots, view.spot, CENTRE), times_columns(question.spots, view.spot, own), 1.0)


@inlined
def _is_clear(cover: Cover, line: Line, skipped: int, suspect: Suspect, lines: Array) -> tuple[bool, Suspect]:
    exactly = Growth(0.0, 0.0, False)
    if suspect[0] != NO_BODY and meets(cover, suspect[1], in_own_frame(cover, suspect[0], line), exactly):
        return False, suspect
    store_line(lines, 0, line)
    found = blocker(cover, lines, 1, exactly, (skipped, NO_BODY))
    return found[0] == NO_BODY, suspect if found[0] == NO_BODY else found
