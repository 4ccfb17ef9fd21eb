"""Arithmetic on tuples of three numbers, since compiled code may not allocate arrays."""

import math

from geisterschreck.compiling import inlined
from geisterschreck.hall import Array, Point


@inlined
def vector_at(table: Array, row: int, column: int) -> Point:
    return table[row, column], table[row, column + 1], table[row, column + 2]


@inlined
def store(table: Array, row: int, column: int, vector: Point) -> None:
    table[row, column], table[row, column + 1], table[row, column + 2] = vector


@inlined
def minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inlined
def scaled(a: Point, factor: float) -> Point:
    return a[0] * factor, a[1] * factor, a[2] * factor


@inlined
def along(start: Point, way: Point, times: float) -> Point:
    return start[0] + way[0] * times, start[1] + way[1] * times, start[2] + way[2] * times


@inlined
def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@inlined
def length(a: Point) -> float:
    return math.sqrt(dot(a, a))


@inlined
def unit(a: Point) -> Point:
    return scaled(a, 1 / max(length(a), 1e-30))


@inlined
def times_rows(table: Array, row: int, a: Point) -> Point:
    """Multiply by the 3 × 3 matrix that the row begins with."""
    return dot(vector_at(table, row, 0), a), dot(vector_at(table, row, 3), a), dot(vector_at(table, row, 6), a)


@inlined
def times_columns(table: Array, row: int, a: Point) -> Point:
    """Multiply by the transpose of that matrix."""
    first_two = along(scaled(vector_at(table, row, 0), a[0]), vector_at(table, row, 3), a[1])
    return along(first_two, vector_at(table, row, 6), a[2])
