"""The search for an open line from anywhere in the keyhole to anywhere on a ghost.

A beam is all lines from a rectangle of eyes to a triangle on the ghost. Each beam is shown to be blocked, or one of its
lines is open, or it is halved. If no beam is left, no line is open.
"""

import math
from typing import NamedTuple

import numpy as np

from geisterschreck.compiling import compiled, inlined, subroutine
from geisterschreck.hall import Array, Point
from geisterschreck.physics.vectors import along, cross, dot, length, minus, scaled, store, unit, vector_at
from geisterschreck.sight.geometry.caps import POLYGONS, SEAL_MM, is_capped
from geisterschreck.sight.geometry.cover import IS_MESH, NO_BODY, Cover
from geisterschreck.sight.geometry.lines import LINE_COLUMNS, NO_PART, Growth, all_meet, blocker, first_met, store_line
from geisterschreck.sight.geometry.polygons import POLYGON_SHAPE, clip, corner_count, set_rectangle
from geisterschreck.sight.geometry.reflection import (
    FROM_THE_GLASS,
    STRAIGHT,
    TO_THE_GLASS,
    leg_of,
    reflected,
    ways_to_miss,
)
from geisterschreck.sight.geometry.solids import WholeNumbers

BLOCKED, OPEN, UNDECIDED = range(3)

LEFT, RIGHT, BOTTOM, TOP, TRIANGLE = range(5)
BEAM_COLUMNS = TRIANGLE + 9
"""A beam is a row: its eyes' rectangle, in millimetres from the keyhole's middle, and its triangle's corners."""

FIRST, WAITING, JUDGED, SUSPECT, SUSPECT_PART = range(5)
"""The entries of `BeamSearch.counts`."""

_OFF_THE_GLASS_MM = SEAL_MM + 0.001  # or the glass would block what it reflects
_THIN_MM = 0.05
_ROOM_TO_FINISH = 256  # beams; a search that goes depth first needs no more


class Keyhole(NamedTuple):
    middle: Point
    right: Point
    radius: float


class AreaWanted(NamedTuple):
    centre: Point
    """The ghost's, at whose distance the area is taken."""
    finest: float
    """Triangles are halved until no edge is longer than this."""
    is_bound: bool
    """With this, all that is not shown to be blocked counts. Without, one line decides for each triangle."""
    enough: float


class BeamSearch(NamedTuple):
    beams: Array
    """A ring of those that wait."""
    counts: WholeNumbers
    """Where the ring begins, how many wait, and how many have been judged; and what last blocked a beam."""
    probe: Array
    """The last line that was tried: its eye as right, up and 0, and its end."""
    lines: Array
    eyes: Array
    polygons: Array


def new_search(most_beams: int) -> BeamSearch:
    beams, counts = (
        np.empty((most_beams + 2 * _ROOM_TO_FINISH, BEAM_COLUMNS)),
        np.array([0, 0, 0, NO_BODY, NO_PART], dtype=np.int64),
    )
    eyes, polygons = np.empty((2, *POLYGON_SHAPE)), np.empty((POLYGONS, *POLYGON_SHAPE))
    return BeamSearch(beams, counts, np.empty((2, 3)), np.empty((1 + 5 * 3, LINE_COLUMNS)), eyes, polygons)


@compiled
def find_open_line(cover: Cover, ghost: int, keyhole: Keyhole, pane: Array, search: BeamSearch, budget: int) -> int:
    """Go on until a line is OPEN, all are BLOCKED, or `budget` beams have been judged. With a pane, go by the mirror.

    Wide beams come first, so that a wide opening is found before the search loses itself in a narrow one.
    """
    counts, size = search.counts, len(search.beams)
    while counts[WAITING]:
        if counts[JUDGED] >= budget:
            return UNDECIDED
        row = (counts[FIRST] + counts[WAITING] - 1) % size
        if counts[WAITING] < size - _ROOM_TO_FINISH:
            row = (row + 1) % size
            _copy_beam(search.beams, counts[FIRST], row)
            counts[FIRST] = (counts[FIRST] + 1) % size
        outcome, blocked_at = _judge(cover, ghost, keyhole, pane, search, row)
        if outcome == BLOCKED:
            counts[WAITING] -= 1
            continue
        if counts[WAITING] == size:
            return UNDECIDED
        _halve(search.beams, row, (row + 1) % size, min(max(blocked_at, 0.15), 0.85))
        counts[WAITING] += 1
        if outcome == OPEN:
            return OPEN
    return BLOCKED


@compiled
def area_seen(cover: Cover, ghost: int, keyhole: Keyhole, pane: Array, search: BeamSearch, wanted: AreaWanted) -> float:
    """Add up the apparent area that the eyes of the waiting beams see."""
    counts, beams, area = search.counts, search.beams, 0.0
    while counts[WAITING] and area < wanted.enough:
        row = counts[WAITING] - 1
        outcome = _judge(cover, ghost, keyhole, pane, search, row)[0]
        if outcome != BLOCKED and _longest_edge(beams, row)[1] > wanted.finest and row + 1 < len(beams):
            _halve(beams, row, row + 1, 1.0)
            counts[WAITING] += 1
            continue
        if outcome == OPEN or (outcome == UNDECIDED and wanted.is_bound):
            corner, normal, largest = vector_at(beams, row, TRIANGLE), _normal(beams, row), 0.0
            for index in range(corner_count(search.eyes[0])):
                eye = _camera(keyhole, pane, vector_at(search.eyes[0], index, 0))
                distance = max(length(minus(corner, eye)) - wanted.finest * wanted.is_bound, 1e-3)
                facing = abs(dot(normal, minus(corner, eye))) / 2
                largest = max(largest, facing * length(minus(wanted.centre, eye)) ** 2 / distance**3)
            area += largest
        counts[WAITING] -= 1
    return area


@subroutine
def _judge(cover: Cover, ghost: int, keyhole: Keyhole, pane: Array, search: BeamSearch, row: int) -> tuple[int, float]:
    """Give the outcome, and how far along its way the beam's probe is blocked, from 0 to 1."""
    beams, lines, eyes = search.beams, search.lines, search.eyes[0]
    search.counts[JUDGED] += 1
    if not _outline_eyes(beams, row, keyhole.radius, search.eyes):
        return BLOCKED, 0.0
    if _is_out_of_sight(keyhole, pane, search, row, not cover.bodies[ghost, IS_MESH]):
        return BLOCKED, 0.0
    _choose_probe(search, row, keyhole.radius)
    eye, target = _eye_at(keyhole, vector_at(search.probe, 0, 0)), vector_at(search.probe, 1, 0)
    is_open, blocked_at = not (len(pane) and ways_to_miss(pane, eye, target)), 0.5

    for leg in range(TO_THE_GLASS, FROM_THE_GLASS + 1) if len(pane) else range(STRAIGHT, STRAIGHT + 1):
        skipped, count = NO_BODY if leg == TO_THE_GLASS else ghost, 1
        probe = leg_of(pane, leg, eye, target, _OFF_THE_GLASS_MM)
        store_line(lines, 0, probe)
        for index in range(corner_count(eyes)):
            for corner in range(3):
                ends = _eye_at(keyhole, vector_at(eyes, index, 0)), vector_at(beams, row, TRIANGLE + 3 * corner)
                store_line(lines, count, leg_of(pane, leg, ends[0], ends[1], _OFF_THE_GLASS_MM))
                count += 1
        body, part = search.counts[SUSPECT], search.counts[SUSPECT_PART]
        if (
            body != NO_BODY
            and body != skipped
            and all_meet(cover, body, part, lines, count, Growth(0.0, SEAL_MM, True))
        ):
            return BLOCKED, 0.0
        body, enters, _, _ = first_met(cover, probe, Growth(SEAL_MM, 0.0, True), skipped)
        if body == NO_BODY:
            continue
        if _is_blocked(cover, search, count, skipped, 1.0) or is_capped(cover, lines, count, skipped, search.polygons):
            return BLOCKED, 0.0
        # A line that grazes cover is accepted only late, when a cap has had its chance to seal the crack that it is in.
        is_thin = max(_eye_span(beams, row), _longest_edge(beams, row)[1]) < _THIN_MM
        is_open, blocked_at = is_open and is_thin and not _is_blocked(cover, search, 1, skipped, 0.7), enters
    return OPEN if is_open else UNDECIDED, blocked_at


@subroutine
def _is_blocked(cover: Cover, search: BeamSearch, count: int, skipped: int, leniency: float) -> bool:
    """Say whether the lines all meet one part, or all pass very near two pieces.

    Beside one piece, the margin shrinks toward the eye. There, a hair's breadth would hide much of the ghost.
    """
    growth = Growth(SEAL_MM * leniency, 0.0, True)
    skipped_too = NO_BODY
    for attempt in range(3):
        chosen = Growth(0.0, growth.base, True) if attempt == 0 else growth
        body, part = blocker(cover, search.lines, count, chosen, (skipped, skipped_too))
        if attempt != 1 and body != NO_BODY:
            search.counts[SUSPECT], search.counts[SUSPECT_PART] = body, part
            return True
        if attempt == 1 and body == NO_BODY:
            return False
        skipped_too = body
    return False


@inlined
def _eye_at(keyhole: Keyhole, shift: Point) -> Point:
    return along(along(keyhole.middle, keyhole.right, shift[0]), (0.0, 0.0, 1.0), shift[1])


@inlined
def _camera(keyhole: Keyhole, pane: Array, shift: Point) -> Point:
    """Give the point from which the ghost appears: the eye, or its reflection."""
    return reflected(pane, _eye_at(keyhole, shift)) if len(pane) else _eye_at(keyhole, shift)


@inlined
def _outline_eyes(beams: Array, row: int, radius: float, eyes: Array) -> bool:
    """Write a polygon around those of the beam's eyes that are within the keyhole, and say whether there are any."""
    left, right, bottom, top = beams[row, LEFT], beams[row, RIGHT], beams[row, BOTTOM], beams[row, TOP]
    middle = ((left + right) / 2, (bottom + top) / 2, 0.0)
    set_rectangle(eyes[1], middle, ((right - left) / 2, 0.0, 0.0), (0.0, (top - bottom) / 2, 0.0))
    if left == right and bottom == top:
        eyes[1, -1, 0] = 1
    return clip(eyes[1], unit(middle), -radius, eyes[0]) > 0


@inlined
def _is_out_of_sight(keyhole: Keyhole, pane: Array, search: BeamSearch, row: int, is_solid: bool) -> bool:
    """Say whether all lines miss the glass, or come to the triangle from within the ghost, whose front they met."""
    eyes, normal, reasons = search.eyes[0], _normal(search.beams, row), -1 if len(pane) else 0
    faces_away = is_solid
    for index in range(corner_count(eyes)):
        shift = vector_at(eyes, index, 0)
        faces_away &= dot(normal, minus(_camera(keyhole, pane, shift), vector_at(search.beams, row, TRIANGLE))) <= 0
        for corner in range(3 if reasons else 0):
            reasons &= ways_to_miss(pane, _eye_at(keyhole, shift), vector_at(search.beams, row, TRIANGLE + 3 * corner))
    return faces_away or reasons != 0


@inlined
def _choose_probe(search: BeamSearch, row: int, radius: float) -> None:
    """Take a line near the beam's middle. A regular choice could miss a straight slit at every scale."""
    beams, turn = search.beams, search.counts[JUDGED]
    right = beams[row, LEFT] + (beams[row, RIGHT] - beams[row, LEFT]) * _share(turn, 0.8566748839)
    up = beams[row, BOTTOM] + (beams[row, TOP] - beams[row, BOTTOM]) * _share(turn, 0.7338918566)
    inward = min(radius / max(math.sqrt(right * right + up * up), 1e-30) * (1 - 1e-12), 1.0)
    store(search.probe, 0, 0, (right * inward, up * inward, 0.0))
    a, b, c = _corners(beams, row)
    on_an_edge = along(b, minus(c, b), _share(turn, 0.6287067210))
    store(search.probe, 1, 0, along(a, minus(on_an_edge, a), math.sqrt(_share(turn, 0.5385972572))))


@inlined
def _share(turn: int, step: float) -> float:
    """A number between 0.1 and 0.9. The four steps are those of the R4 sequence."""
    return 0.1 + 0.8 * (turn * step - math.floor(turn * step))


@inlined
def _corners(beams: Array, row: int) -> tuple[Point, Point, Point]:
    return vector_at(beams, row, TRIANGLE), vector_at(beams, row, TRIANGLE + 3), vector_at(beams, row, TRIANGLE + 6)


@inlined
def _normal(beams: Array, row: int) -> Point:
    a, b, c = _corners(beams, row)
    return cross(minus(b, a), minus(c, a))


@inlined
def _eye_span(beams: Array, row: int) -> float:
    return float(max(beams[row, RIGHT] - beams[row, LEFT], beams[row, TOP] - beams[row, BOTTOM]))


@inlined
def _longest_edge(beams: Array, row: int) -> tuple[int, float]:
    """Give the corner at which the triangle's longest edge begins, and that edge's length."""
    first, longest = 0, 0.0
    for corner in range(3):
        start, end = TRIANGLE + 3 * corner, TRIANGLE + 3 * ((corner + 1) % 3)
        edge = minus(vector_at(beams, row, end), vector_at(beams, row, start))
        if length(edge) > longest:
            first, longest = corner, length(edge)
    return first, longest


@inlined
def _copy_beam(beams: Array, source: int, target: int) -> None:
    for column in range(BEAM_COLUMNS):
        beams[target, column] = beams[source, column]


@inlined
def _halve(beams: Array, row: int, other: int, blocked_at: float) -> None:
    """Halve the eyes or the triangle, whichever makes the beam wider at the place where it is blocked."""
    _copy_beam(beams, row, other)
    corner, longest = _longest_edge(beams, row)
    if _eye_span(beams, row) * (1 - blocked_at) > longest * blocked_at:
        side = LEFT if beams[row, RIGHT] - beams[row, LEFT] >= beams[row, TOP] - beams[row, BOTTOM] else BOTTOM
        beams[row, side + 1] = beams[other, side] = (beams[row, side] + beams[row, side + 1]) / 2
    else:
        start, end = TRIANGLE + 3 * corner, TRIANGLE + 3 * ((corner + 1) % 3)
        middle = scaled(along(vector_at(beams, row, start), vector_at(beams, row, end), 1.0), 0.5)
        store(beams, row, end, middle)
        store(beams, other, start, middle)
