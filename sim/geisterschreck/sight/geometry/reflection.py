"""Lines of sight by way of the mirror. `pane` comes from `pane_of`.

Such a line is straight from the reflected eye to the ghost, and from the eye to the reflected ghost. Of each, only the
leg before the glass is real.
"""

from geisterschreck.compiling import inlined
from geisterschreck.hall import Array, Point
from geisterschreck.physics.vectors import along, cross, dot, length, minus, vector_at
from geisterschreck.sight.geometry.lines import Line

STRAIGHT, TO_THE_GLASS, FROM_THE_GLASS = range(3)
"""The legs. The first is a direct line's only one."""


@inlined
def height_over(pane: Array, point: Point) -> float:
    return dot(minus(point, vector_at(pane, 0, 0)), vector_at(pane, 4, 0))


@inlined
def reflected(pane: Array, point: Point) -> Point:
    return along(point, vector_at(pane, 4, 0), -2 * height_over(pane, point))


@inlined
def ways_to_miss(pane: Array, eye: Point, target: Point) -> int:
    """Give a bit for each reason why the glass does not show the target to the eye; 0 if it does.

    Each reason is linear in the eye and in the target. So one that holds between all corners of two polygons holds
    between all their points.
    """
    reasons = int(height_over(pane, eye) <= 0) + 2 * int(height_over(pane, target) <= 0)
    behind = reflected(pane, eye)
    for edge in range(4):
        reasons += int(dot(_inward(pane, edge, behind), minus(target, behind)) <= 0) << (edge + 2)
    return reasons


@inlined
def may_show(pane: Array, eye: Point, centre: Point, radius: float) -> bool:
    """Give False if a ball lies wholly outside what the glass shows to the eye."""
    if height_over(pane, eye) <= 0 or height_over(pane, centre) <= -radius:
        return False
    behind = reflected(pane, eye)
    for edge in range(4):
        inward = _inward(pane, edge, behind)
        if dot(inward, minus(centre, behind)) <= -radius * length(inward):
            return False
    return True


@inlined
def _inward(pane: Array, edge: int, behind: Point) -> Point:
    return cross(minus(vector_at(pane, edge, 0), behind), minus(vector_at(pane, (edge + 1) % 4, 0), behind))


@inlined
def leg_of(pane: Array, leg: int, eye: Point, target: Point, off_the_glass: float) -> Line:
    """The leg keeps so many millimetres before the glass. If nothing is left of it, it ends before it begins."""
    if leg == STRAIGHT:
        return Line(eye, minus(target, eye), 0.0, 1.0)
    start, end = (eye, reflected(pane, target)) if leg == TO_THE_GLASS else (reflected(pane, eye), target)
    first, last = height_over(pane, start) - off_the_glass, height_over(pane, end) - off_the_glass
    near, far = 0.0, 1.0
    if first < 0 and last < 0:
        near, far = far, near
    elif first < 0:
        near = first / (first - last)
    elif last < 0:
        far = first / (first - last)
    return Line(start, minus(end, start), near, far)
