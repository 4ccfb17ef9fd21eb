"""Whether two shapes overlap, for many places of one of them: Minkowski portal refinement on each pair of parts."""

from typing import NamedTuple

from geisterschreck.compiling import compiled, inlined
from geisterschreck.hall import Array, Flags, Point
from geisterschreck.physics.vectors import along, cross, dot, length, minus, scaled, vector_at

_MOST_STEPS = 50
_ROUNDING_MM = 1e-6


class _Pair(NamedTuple):
    """The vectors from a point of the fixed part to one of the moving part. They overlap if one of these is zero."""

    fixed: Array
    moving: Array
    place: Point


@compiled
def strike_overlapping(fixed: Array, moving: Array, places: Array, suspects: Flags, free: Flags) -> None:
    """Make `free` False for each place at which two parts overlap.

    `fixed` and `moving` have the corners of each convex part, the latter about the place. `suspects` says for each
    fixed part and place whether they are worth a look.
    """
    for row in range(len(places)):
        for part in range(len(fixed)):
            for other in range(len(moving) if suspects[part, row] else 0):
                if free[row] and _overlap(_Pair(fixed[part], moving[other], vector_at(places, row, 0))):
                    free[row] = False


@inlined
def _overlap(pair: _Pair) -> bool:
    """Find a triangle that the ray from within to zero passes, and push that outward until zero is behind it or not."""
    within = minus(along(pair.place, _mean(pair.moving), 1.0), _mean(pair.fixed))
    a = _farthest(pair, scaled(within, -1.0))
    if dot(a, within) > 0:
        return False
    normal = cross(a, within)
    if length(normal) < 1e-12:
        return True
    b = _farthest(pair, normal)
    if dot(cross(minus(a, within), minus(b, within)), within) > 0:
        a, b = b, a
    c = a
    for _ in range(_MOST_STEPS):
        normal = cross(minus(a, within), minus(b, within))
        c = _farthest(pair, normal)
        if dot(c, normal) <= 0:
            return False
        if dot(cross(a, c), within) < 0:
            b = c
        elif dot(cross(c, b), within) < 0:
            a = c
        else:
            break
    for _ in range(_MOST_STEPS):
        normal = cross(minus(b, a), minus(c, a))
        if dot(normal, a) >= 0:
            return True
        new = _farthest(pair, normal)
        if min(dot(new, normal), dot(minus(new, a), normal)) <= _ROUNDING_MM * length(normal):
            return False
        across = cross(new, within)
        if dot(a, across) > 0 and dot(b, across) <= 0:
            c = new
        elif dot(a, across) <= 0 and dot(c, across) > 0:
            b = new
        else:
            a = new
    return True


@inlined
def _farthest(pair: _Pair, way: Point) -> Point:
    return minus(along(pair.place, _corner(pair.moving, way), 1.0), _corner(pair.fixed, scaled(way, -1.0)))


@inlined
def _corner(corners: Array, way: Point) -> Point:
    best, most = 0, -1e30
    for row in range(len(corners)):
        reach = dot(vector_at(corners, row, 0), way)
        if reach > most:
            best, most = row, reach
    return vector_at(corners, best, 0)


@inlined
def _mean(corners: Array) -> Point:
    total = (0.0, 0.0, 0.0)
    for row in range(len(corners)):
        total = along(total, vector_at(corners, row, 0), 1 / len(corners))
    return total
