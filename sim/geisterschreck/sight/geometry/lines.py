"""Which convex parts a line of sight meets. A part is named by its body, and by its node among `Cover.nodes`."""

from typing import NamedTuple

from geisterschreck.compiling import inlined
from geisterschreck.hall import Array, Point
from geisterschreck.physics.vectors import (
    along,
    dot,
    minus,
    scaled,
    store,
    times_columns,
    times_rows,
    vector_at,
)
from geisterschreck.sight.geometry.cover import CENTRE, NO_BODY, RADIUS, ROOT, Cover

NO_PART = NO_PLANE = -1
LINE_COLUMNS = 8

_ROUNDING_MM = 1e-9  # or a triangle, which has no thickness, could be missed


class Line(NamedTuple):
    """The points start + t × way, for t from `near` to `far`."""

    start: Point
    way: Point
    near: float
    far: float


class Growth(NamedTuple):
    """By how many millimetres each part's planes move outward: `base` + t × `rate`."""

    base: float
    rate: float
    at_most: bool
    """With this, sharp corners move no farther than that either, and so the planes move less."""


@inlined
def line_at(lines: Array, row: int) -> Line:
    return Line(vector_at(lines, row, 0), vector_at(lines, row, 3), lines[row, 6], lines[row, 7])


@inlined
def store_line(lines: Array, row: int, line: Line) -> None:
    store(lines, row, 0, line.start)
    store(lines, row, 3, line.way)
    lines[row, 6], lines[row, 7] = line.near, line.far


@inlined
def point_as_line(point: Point) -> Line:
    return Line(point, (0.0, 0.0, 0.0), 0.0, 0.0)


@inlined
def in_own_frame(cover: Cover, body: int, line: Line) -> Line:
    start = times_rows(cover.frames, body, minus(line.start, vector_at(cover.frames, body, CENTRE)))
    return Line(start, times_rows(cover.frames, body, line.way), line.near, line.far)


@inlined
def plane_in_the_hall(cover: Cover, body: int, plane: int) -> tuple[Point, float]:
    normal = times_columns(cover.frames, body, vector_at(cover.planes, plane, 0))
    return normal, cover.planes[plane, 3] - dot(normal, vector_at(cover.frames, body, CENTRE))


@inlined
def comes_near(cover: Cover, body: int, line: Line, within: float) -> bool:
    """Say whether a body gives cover, and the line comes so near the ball around it."""
    radius, to_centre = cover.frames[body, RADIUS], minus(vector_at(cover.frames, body, CENTRE), line.start)
    nearest = min(max(dot(to_centre, line.way) * (1 / (dot(line.way, line.way) + 1e-30)), line.near), line.far)
    aside = minus(to_centre, scaled(line.way, nearest))
    return bool(radius > 0 and dot(aside, aside) <= (radius + within + 0.1) ** 2)  # a thinned hull is a little small


@inlined
def next_part(cover: Cover, body: int, line: Line, within: float, previous: int) -> int:
    """Give the body's next part whose box a line in its own frame comes so near. The first is that after NO_PART."""
    root, is_done = cover.bodies[body, ROOT], previous != NO_PART
    node = previous - root if is_done else 1
    inverse = (_inverse(line.way[0]), _inverse(line.way[1]), _inverse(line.way[2]))
    while True:
        if is_done:
            node += 1
            while node & 1 == 0:
                node >>= 1
            if node == 1:
                return NO_PART
        near, far = line.near, line.far
        for axis in range(3):
            low = (cover.nodes[root + node, axis] - within - 1e-6 - line.start[axis]) * inverse[axis]
            high = (cover.nodes[root + node, axis + 3] + within + 1e-6 - line.start[axis]) * inverse[axis]
            near, far = max(near, min(low, high)), min(far, max(low, high))
        is_done = near > far
        if not is_done:
            if cover.spans[root + node, 0] < cover.spans[root + node, 1]:
                return int(root + node)
            node *= 2


@inlined
def _inverse(rate: float) -> float:
    return 1 / rate if abs(rate) > 1e-20 else 1e20


@inlined
def chord(cover: Cover, part: int, line: Line, growth: Growth) -> tuple[float, float, int]:
    """Give where a line in the part's frame enters and leaves it, and by which plane it enters. A miss enters last."""
    share = cover.nodes[part, 6] if growth.at_most else 1.0
    base, rate = growth.base * share + _ROUNDING_MM, growth.rate * share
    enters, leaves, entrance = line.near, line.far, NO_PLANE
    for plane in range(cover.spans[part, 0], cover.spans[part, 1]):
        normal = vector_at(cover.planes, plane, 0)
        height, slope = dot(normal, line.start) + cover.planes[plane, 3] - base, dot(normal, line.way) - rate
        starts_outside, ends_outside = height + slope * enters > 0, height + slope * leaves > 0
        if starts_outside and ends_outside:
            return 1.0, 0.0, NO_PLANE
        if starts_outside:
            enters, entrance = -height / slope, plane
        elif ends_outside:
            leaves = -height / slope
    return enters, leaves, entrance


@inlined
def meets(cover: Cover, part: int, line: Line, growth: Growth) -> bool:
    enters, leaves, _ = chord(cover, part, line, growth)
    return enters <= leaves


@inlined
def all_meet(cover: Cover, body: int, part: int, lines: Array, count: int, growth: Growth) -> bool:
    met = 0
    while met < count and meets(cover, part, in_own_frame(cover, body, line_at(lines, met)), growth):
        met += 1
    return met == count


@inlined
def blocker(cover: Cover, lines: Array, count: int, growth: Growth, skipped: tuple[int, int]) -> tuple[int, int]:
    """Give a body and a part of it that all of the first lines meet, or NO_BODY. Two bodies can be left out.

    The lines that meet a convex part are a convex set in their start, and in their end. So if these run between the
    corners of two polygons, the part blocks every line between those polygons.
    """
    first = line_at(lines, 0)
    within = max(growth.base + growth.rate * first.far, 0.0)
    for body in range(len(cover.frames)):
        if body == skipped[0] or body == skipped[1] or not comes_near(cover, body, first, within):
            continue
        own, part = in_own_frame(cover, body, first), NO_PART
        while True:
            part = next_part(cover, body, own, within, part)
            if part == NO_PART:
                break
            if all_meet(cover, body, part, lines, count, growth):
                return body, part
    return NO_BODY, NO_PART


@inlined
def first_met(cover: Cover, line: Line, growth: Growth, skipped: int) -> tuple[int, float, float, int]:
    """Give the first body along the line or NO_BODY, and the `chord` of its part."""
    found, within = (NO_BODY, line.far, line.far, NO_PLANE), growth.base + growth.rate * line.far
    for body in range(len(cover.frames)):
        if body == skipped or not comes_near(cover, body, line, within):
            continue
        own, part = in_own_frame(cover, body, line), NO_PART
        while True:
            part = next_part(cover, body, own, within, part)
            if part == NO_PART:
                break
            enters, leaves, entrance = chord(cover, part, own, growth)
            if enters <= leaves and enters < found[1]:
                found = (body, enters, leaves, entrance)
    return found


@inlined
def point_on(line: Line, t: float) -> Point:
    return along(line.start, line.way, t)
