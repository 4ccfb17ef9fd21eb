"""Convex polygons in the hall. Each is a slot of an array: its corners as rows, and their number in the last row."""

from geisterschreck.compiling import inlined
from geisterschreck.hall import Array, Point
from geisterschreck.physics.vectors import along, dot, length, minus, scaled, store, vector_at

MOST_CORNERS = 24
POLYGON_SHAPE = (MOST_CORNERS + 1, 3)


@inlined
def corner_count(polygon: Array) -> int:
    return int(polygon[MOST_CORNERS, 0])


@inlined
def set_rectangle(polygon: Array, middle: Point, across: Point, up: Point) -> None:
    """`across` and `up` reach from the middle to the sides."""
    for corner in range(4):
        sideways = along(middle, across, 1.0 if corner in (1, 2) else -1.0)
        store(polygon, corner, 0, along(sideways, up, 1.0 if corner > 1 else -1.0))
    polygon[MOST_CORNERS, 0] = 4


@inlined
def copy_polygon(source: Array, target: Array) -> None:
    for corner in range(corner_count(source)):
        store(target, corner, 0, vector_at(source, corner, 0))
    target[MOST_CORNERS, 0] = source[MOST_CORNERS, 0]


@inlined
def clip(polygon: Array, normal: Point, offset: float, inside: Array) -> int:
    """Write the part where normal · p + offset <= 0, and give the number of its corners.

    A polygon that is full is left whole, which errs toward more to cover.
    """
    count, kept = corner_count(polygon), 0
    if count == MOST_CORNERS:
        copy_polygon(polygon, inside)
        return count
    for corner in range(count):
        start, end = vector_at(polygon, corner, 0), vector_at(polygon, (corner + 1) % count, 0)
        first, last = dot(normal, start) + offset, dot(normal, end) + offset
        if first <= 0 and kept < MOST_CORNERS:
            store(inside, kept, 0, start)
            kept += 1
        if (first <= 0) != (last <= 0) and kept < MOST_CORNERS:
            store(inside, kept, 0, along(start, minus(end, start), first / (first - last)))
            kept += 1
    inside[MOST_CORNERS, 0] = kept
    return kept


@inlined
def ball_around(polygon: Array) -> tuple[Point, float]:
    """Give the mean of its corners, and how far they are from that at most."""
    count, total, radius = corner_count(polygon), (0.0, 0.0, 0.0), 0.0
    for corner in range(count):
        total = along(total, vector_at(polygon, corner, 0), 1.0)
    middle = scaled(total, 1 / count)
    for corner in range(count):
        radius = max(radius, length(minus(vector_at(polygon, corner, 0), middle)))
    return middle, radius
