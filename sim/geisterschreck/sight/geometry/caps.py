"""Beams that several parts block together.

No one part blocks the lines along a joint, however thin the beam. But if a flat cap across the whole beam lies within
the parts, all its lines are blocked. A beam is given as lines: any line near its middle, and then its corners' lines.
"""

from geisterschreck.compiling import inlined, subroutine
from geisterschreck.hall import Array, Point
from geisterschreck.physics.vectors import along, cross, dot, length, minus, scaled, unit, vector_at
from geisterschreck.sight.geometry.cover import FIRST_EDGE, IS_MESH, LAST_EDGE, NO_BODY, Cover
from geisterschreck.sight.geometry.lines import (
    NO_PART,
    NO_PLANE,
    Growth,
    Line,
    comes_near,
    first_met,
    in_own_frame,
    line_at,
    meets,
    next_part,
    plane_in_the_hall,
    point_as_line,
    point_on,
)
from geisterschreck.sight.geometry.polygons import ball_around, clip, copy_polygon, corner_count, set_rectangle

SEAL_MM = 0.0245
"""A line that comes this near to cover may count as blocked. It is just under half of the least opening."""

POLYGONS = 48
_WORKING, _SPARE, _FIRST_WAITING = range(3)  # the slots among them
_PLACES = 3  # along the beam, at which a cap is tried
_MOST_CUTS = 24


@subroutine
def is_capped(cover: Cover, lines: Array, count: int, skipped: int, polygons: Array) -> bool:
    probe, seal = line_at(lines, 0), Growth(SEAL_MM, 0.0, True)
    for _ in range(_PLACES):
        body, enters, leaves, entrance = first_met(cover, probe, seal, skipped)
        if body == NO_BODY:
            return False
        probe = Line(probe.start, probe.way, leaves + 1e-9, probe.far)
        if cover.bodies[body, IS_MESH]:  # its inside begins behind the triangle
            enters, leaves = leaves, first_met(cover, probe, seal, skipped)[1]
        middle = point_on(probe, (enters + leaves) / 2)
        # A thin wall holds only a cap that is parallel to it.
        for is_parallel in range(int(entrance != NO_PLANE), -1, -1):
            normal = unit(plane_in_the_hall(cover, body, entrance)[0] if is_parallel else probe.way)
            reach = _span_cap(lines, count, middle, normal, polygons[_FIRST_WAITING])
            if reach > 0 and _is_covered(cover, line_at(lines, 0), middle, reach, skipped, polygons):
                return True
    return False


@inlined
def _span_cap(lines: Array, count: int, middle: Point, normal: Point, cap: Array) -> float:
    """Write a rectangle in this plane that all lines cross. Give 0 if there is none.

    Otherwise, give how far any line strays from the middle one before the cap, at most.
    """
    across = unit(cross(normal, (0.0, 0.0, 1.0) if abs(normal[2]) < 0.9 else (0.0, 1.0, 0.0)))
    up, probe = cross(normal, across), line_at(lines, 0)
    left = right = bottom = top = at_the_start = 0.0
    for row in range(1, count):
        line = line_at(lines, row)
        ahead, rate = dot(normal, minus(middle, line.start)), dot(normal, line.way)
        if rate * dot(normal, probe.way) <= 1e-12 or not line.near <= ahead / rate <= line.far:
            return 0.0
        aside = minus(point_on(line, ahead / rate), middle)
        x, y = dot(aside, across), dot(aside, up)
        left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
        at_the_start = max(at_the_start, length(minus(point_on(line, line.near), point_on(probe, probe.near))))
    # The cap is larger by what the parts grow, so that only gaps between them close, and no outline swells.
    width, height = (right - left) / 2 + SEAL_MM, (top - bottom) / 2 + SEAL_MM
    centre = along(along(middle, across, (left + right) / 2), up, (bottom + top) / 2)
    set_rectangle(cap, centre, scaled(across, width), scaled(up, height))
    return max(at_the_start, length((max(-left, right), max(-bottom, top), 0.0)) + 2 * SEAL_MM)


@inlined
def _is_covered(cover: Cover, probe: Line, middle: Point, reach: float, skipped: int, polygons: Array) -> bool:
    """Cut one part after another out of the cap, until nothing is left or a shred lies in the open."""
    waiting, shred, spare = _FIRST_WAITING + 1, polygons[_WORKING], polygons[_SPARE]
    for _ in range(_MOST_CUTS):
        waiting -= 1
        copy_polygon(polygons[waiting], shred)
        centre, radius = ball_around(shred)
        body, part = _part_in(cover, shred, centre, radius, skipped, spare, polygons[waiting])
        if body == NO_BODY:
            if not _is_behind_a_mesh(cover, point_on(probe, probe.near), centre, middle, reach, skipped):
                return False
        else:
            for plane in range(cover.spans[part, 0], cover.spans[part, 1]):
                normal, offset = plane_in_the_hall(cover, body, plane)
                offset -= SEAL_MM * cover.nodes[part, 6]
                if clip(shred, scaled(normal, -1.0), -offset, polygons[waiting]) > 0:
                    waiting += 1
                    if waiting == POLYGONS:
                        return False
                    clip(shred, normal, offset, spare)
                    copy_polygon(spare, shred)
        if waiting == _FIRST_WAITING:
            return True
    return False


@inlined
def _part_in(
    cover: Cover, shred: Array, centre: Point, radius: float, skipped: int, spare: Array, other_spare: Array
) -> tuple[int, int]:
    """Give a convex part that holds the shred's centre, or a triangle that cuts the shred.

    It grows less here than when it is cut out, so that what remains never finds it again.
    """
    growth, point = Growth(SEAL_MM * 0.9, 0.0, True), point_as_line(centre)
    for body in range(len(cover.frames)):
        is_mesh = cover.bodies[body, IS_MESH]
        within = SEAL_MM + (radius if is_mesh else 0.0)
        if body == skipped or not comes_near(cover, body, point, within):
            continue
        own, part = in_own_frame(cover, body, point), NO_PART
        while True:
            part = next_part(cover, body, own, within, part)
            if part == NO_PART:
                break
            if is_mesh:
                copy_polygon(shred, spare)
                for plane in range(cover.spans[part, 0], cover.spans[part, 1]):
                    normal, offset = plane_in_the_hall(cover, body, plane)
                    clip(spare, normal, offset - growth.base * cover.nodes[part, 6] - 1e-9, other_spare)
                    copy_polygon(other_spare, spare)
            if corner_count(spare) > 0 if is_mesh else meets(cover, part, own, growth):
                return body, part
    return NO_BODY, NO_PART


@inlined
def _is_behind_a_mesh(cover: Cover, start: Point, centre: Point, middle: Point, reach: float, skipped: int) -> bool:
    """Say whether all of the beam's lines cross one mesh on their way to a shred that no triangle cuts.

    Whether a line crosses an odd number of triangles changes only where it passes an open edge, or where one of its
    ends passes a triangle.
    """
    to_the_shred, axis = Line(start, minus(centre, start), 0.0, 1.0), Line(start, minus(middle, start), 0.0, 1.0)
    for body in range(len(cover.frames)):
        if body == skipped or not cover.bodies[body, IS_MESH] or not comes_near(cover, body, to_the_shred, 0.0):
            continue
        own_axis = in_own_frame(cover, body, axis)
        is_sound = _count_met(cover, body, in_own_frame(cover, body, to_the_shred), 0.0) % 2 == 1
        is_sound = is_sound and _count_met(cover, body, point_as_line(own_axis.start), reach) == 0
        for edge in range(cover.bodies[body, FIRST_EDGE], cover.bodies[body, LAST_EDGE] if is_sound else 0):
            one_end, other_end = vector_at(cover.open_edges, edge, 0), vector_at(cover.open_edges, edge, 3)
            is_sound = is_sound and _passes_by(own_axis, one_end, other_end, reach)
        if is_sound:
            return True
    return False


@inlined
def _count_met(cover: Cover, body: int, line: Line, within: float) -> int:
    count, part = 0, NO_PART
    while True:
        part = next_part(cover, body, line, within, part)
        if part == NO_PART:
            break
        count += meets(cover, part, line, Growth(within, 0.0, False))
    return count


@inlined
def _passes_by(axis: Line, one_end: Point, other_end: Point, reach: float) -> bool:
    """Give True only if an edge is more than `reach` from the axis: beside it, or beyond its end."""
    ahead, first, last = unit(axis.way), minus(one_end, axis.start), minus(other_end, axis.start)
    if min(dot(first, ahead), dot(last, ahead)) > length(axis.way) + reach:
        return True
    first, last = along(first, ahead, -dot(first, ahead)), along(last, ahead, -dot(last, ahead))
    edge = minus(last, first)
    return length(along(first, edge, min(max(-dot(first, edge) / (dot(edge, edge) + 1e-30), 0.0), 1.0))) > reach
