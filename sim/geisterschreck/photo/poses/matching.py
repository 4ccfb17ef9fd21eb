"""Compares poses of a shape with the plates, compiled by numba.

A pose's score is in millimetres of edge. It gains for each edge that a plate shows where the pose has one, and for
covering what is not floor. It loses for each edge that is missing, and for covering the floor.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from geisterschreck.compiling import compiled, inlined
from geisterschreck.hall import Array, Point
from geisterschreck.photo.features.edges import STRENGTH, Floats
from geisterschreck.photo.poses.model import Contours
from geisterschreck.scene.batch import Indices
from geisterschreck.scene.wireframe import OUTLINE

Shorts = NDArray[np.int16]

CELL, SLANTS = 5, 12
"""A coarse map has cells of so many pixels, and a layer for each slant of an edge, then one for the gains."""

SCORE, OUTLINE_MM, FOUND_OUTLINE_MM, FOUND_MM, AREA, GAIN, SQUARES, TALLIES = range(8)
"""The columns of a tally. SQUARES sums the found edges' squared distances."""

FREEDOMS = 9
"""A shift and a turn in the hall, and the logarithm of a stretch along each of the shape's axes."""

MISSED = (0.15, 0.6)
"""What a missing crease and a missing outline cost."""

_ALIGNED = math.cos(math.radians(20))
_WALK_PX = 1.0
_BEHIND_MM = 1.5


class Maps(NamedTuple):
    """What the plates show, and what other pieces leave of that. Each array has a row for each plate."""

    eyes: Array
    projections: Array
    edges: Floats
    nearness: Floats
    """Of the other pieces."""
    gains: Floats
    """For covering a square millimetre there."""
    coarse: Floats


class Poses(NamedTuple):
    matrices: Array
    centres: Array
    views: Indices
    """For each plate, the row of the contours to use."""


@compiled
def compare(
    maps: Maps, contours: Contours, poses: Poses, count: int, slack: float, tallies: Array, equations: Array
) -> None:
    """Tally each pose in each plate, by its first `count` edge points, finding edges within about `slack` millimetres.

    `equations` gets the upper half of the normal equations of a step toward those edges. The right side is the last
    column, and the last row is room to work in.
    """
    for index in range(len(poses.centres)):
        matrix, centre = poses.matrices[index], poses.centres[index]
        for plate in range(len(maps.eyes)):
            view, tally = poses.views[index, plate], tallies[index, plate]
            length, area = contours.extents[view, 0] / count, contours.extents[view, 1] / (count // 2)
            for point in range(count):
                edge = contours.edges[view, point]
                _compare_edge(maps, plate, matrix, centre, edge, length, slack, tally, equations[index])
            for point in range(count // 2):
                spot = contours.surface[view, point]
                x, y, depth = _projected(maps, plate, _turned(matrix, spot, 0), centre)
                if _shows(maps, plate, x, y, depth):
                    tally[AREA] += area
                    tally[GAIN] += area * maps.gains[plate, int(y), int(x)] * (1 - spot[3])
            tally[SCORE] += tally[GAIN]


@inlined
def _compare_edge(
    maps: Maps,
    plate: int,
    matrix: Array,
    centre: Array,
    edge: Array,
    weight: float,
    slack: float,
    tally: Array,
    equations: Array,
) -> None:
    arm, projection = _turned(matrix, edge, 0), maps.projections[plate]
    x, y, depth = _projected(maps, plate, arm, centre)
    if not _shows(maps, plate, x, y, depth):
        return
    across, down = _normal(projection, _turned(matrix, edge, 3), x, y)
    along_the_axis = across * x + down * y
    way = (
        across * projection[0, 0] + down * projection[1, 0] - along_the_axis * projection[2, 0],
        across * projection[0, 1] + down * projection[1, 1] - along_the_axis * projection[2, 1],
        across * projection[0, 2] + down * projection[1, 2] - along_the_axis * projection[2, 2],
    )
    focal = math.sqrt(way[0] ** 2 + way[1] ** 2 + way[2] ** 2)
    way = way[0] / focal, way[1] / focal, way[2] / focal
    found, pixels = _nearest_edge(maps.edges[plate], x, y, across, down, slack * focal / depth)
    distance, missed = pixels * depth / focal, MISSED[1] if edge[6] == OUTLINE else MISSED[0]
    tally[SCORE] += weight * (found * (1 + missed) - missed)
    tally[OUTLINE_MM] += weight * edge[6]
    tally[FOUND_OUTLINE_MM] += weight * edge[6] * found
    tally[FOUND_MM] += weight * found
    tally[SQUARES] += weight * found * distance**2
    if found > 0:
        for axis in range(3):
            equations[FREEDOMS, 6 + axis] = edge[axis] * (
                matrix[0, axis] * way[0] + matrix[1, axis] * way[1] + matrix[2, axis] * way[2]
            )
        equations[FREEDOMS, 0], equations[FREEDOMS, 1], equations[FREEDOMS, 2] = way
        equations[FREEDOMS, 3] = arm[1] * way[2] - arm[2] * way[1]
        equations[FREEDOMS, 4] = arm[2] * way[0] - arm[0] * way[2]
        equations[FREEDOMS, 5] = arm[0] * way[1] - arm[1] * way[0]
        equations[FREEDOMS, FREEDOMS] = distance
        for row in range(FREEDOMS):
            pull = weight * found * (0.5 + 0.5 * edge[6]) * equations[FREEDOMS, row]
            for column in range(row, FREEDOMS + 1):
                equations[row, column] += pull * equations[FREEDOMS, column]


@inlined
def _nearest_edge(edges: Floats, x: float, y: float, across: float, down: float, slack: float) -> tuple[float, float]:
    """Walk both ways along a normal. Give how well the best edge of that slant fits, from 0 to 1, and its distance."""
    best = distance = 0.0
    reach = 2.5 * slack
    for step in range(int(2 * reach / _WALK_PX) + 1):
        walked = (step + 1) // 2 * (_WALK_PX if step % 2 else -_WALK_PX)
        if best > 0.6 and abs(walked) > abs(distance) + 0.5:
            break
        column, row = int(x + walked * across), int(y + walked * down)
        if 0 <= row < edges.shape[0] and 0 <= column < edges.shape[1] and edges[row, column, STRENGTH] > best:
            cosine = edges[row, column, 0] * across + edges[row, column, 1] * down
            if abs(cosine) > _ALIGNED:
                offset = (column + 0.5 - x) * across + (row + 0.5 - y) * down + edges[row, column, 2] * cosine
                fit = edges[row, column, STRENGTH] * max(1 - (offset / reach) ** 2, 0) ** 3
                if fit > best:
                    best, distance = fit, offset
    return best, distance


@compiled
def compare_coarsely(maps: Maps, contours: Contours, poses: Poses, count: int, scores: Array) -> None:
    """Score each pose on the coarse maps, by the first `count` points of its contours."""
    for index in range(len(poses.centres)):
        matrix, centre = poses.matrices[index], poses.centres[index]
        for plate in range(len(maps.eyes)):
            view, coarse = poses.views[index, plate], maps.coarse[plate]
            for edge in contours.edges[view, :count]:
                x, y, depth = _projected(maps, plate, _turned(matrix, edge, 0), centre)
                if _shows(maps, plate, x, y, depth):
                    layer = _slant(_normal(maps.projections[plate], _turned(matrix, edge, 3), x, y))
                    value = coarse[layer, int(y / CELL), int(x / CELL)]
                    scores[index] += contours.extents[view, 0] / count * _coarse_weight(edge) * value
            for spot in contours.surface[view, : count // 2]:
                x, y, depth = _projected(maps, plate, _turned(matrix, spot, 0), centre)
                if _shows(maps, plate, x, y, depth):
                    gain = coarse[SLANTS, int(y / CELL), int(x / CELL)]
                    scores[index] += contours.extents[view, 1] / (count // 2) * gain * (1 - spot[3])


@compiled
def slide(
    maps: Maps, plate: int, contours: Contours, poses: Poses, count: int, near: Shorts, sums: Shorts, best: Array
) -> None:
    """Slide each pose's picture over `near`: a square of one coarse map, in whole numbers, with each layer flat.

    Each pose's centre shows at the square's middle. `best` gets the highest score at which the pose covers that point,
    and the shift there in pixels.
    """
    side = int(math.sqrt(near.shape[1]))
    half = side // 4 - 1
    for index in range(len(poses.centres)):
        matrix, centre, view = poses.matrices[index], poses.centres[index], poses.views[index, plate]
        tap_x, tap_y, _ = _projected(maps, plate, (0.0, 0.0, 0.0), centre)
        low, high = half, -half
        for spot in contours.surface[view]:
            _, y, _ = _projected(maps, plate, _turned(matrix, spot, 0), centre)
            low, high = min(low, round((tap_y - y) / CELL) - 2), max(high, round((tap_y - y) / CELL) + 2)
        low, high = max(low, -half), min(high, half)
        first, length = (side // 2 + low) * side + side // 2 - half, max(high - low + 1, 0) * side
        for cell in range(length):
            sums[cell] = 0
        length_mm, area = contours.extents[view, 0], contours.extents[view, 1]
        for point in range(count + count // 2):
            spot = contours.edges[view, point] if point < count else contours.surface[view, point - count]
            x, y, _ = _projected(maps, plate, _turned(matrix, spot, 0), centre)
            if point < count:
                layer = _slant(_normal(maps.projections[plate], _turned(matrix, spot, 3), x, y))
                weight = np.int16(5 * _coarse_weight(spot) + 0.5)
            else:
                layer, weight = SLANTS, np.int16(min(area / (length_mm + 1), 10) * (1 - spot[3]) + 0.5)
            column, row = round((x - tap_x) / CELL), round((y - tap_y) / CELL)
            if max(abs(column), abs(row)) <= half:
                values = near[layer, first + row * side + column :]
                for cell in range(length):
                    sums[cell] += weight * values[cell]
        highest = -32000
        for spot in contours.surface[view]:
            x, y, _ = _projected(maps, plate, _turned(matrix, spot, 0), centre)
            left, top = round((tap_x - x) / CELL) + half, round((tap_y - y) / CELL) - low
            for row in range(max(top - 1, 0), min(top + 2, high - low + 1)):
                for column in range(max(left - 1, 0), min(left + 2, 2 * half + 1)):
                    if sums[row * side + column] > highest:
                        highest = sums[row * side + column]
                        best[index, 1], best[index, 2] = (column - half) * CELL, (row + low) * CELL
        best[index, 0] = highest * length_mm


@compiled
def spread_edges(edges: Floats, coarse: Floats) -> None:
    """Let each edge count in the cells around it, less with distance, and in the layers of about its slant."""
    for y in range(CELL, len(edges) - CELL):
        for x in range(CELL + y % 2, edges.shape[1] - CELL, 2):
            strength = edges[y, x, STRENGTH]
            if strength > 0.1:
                slant = math.atan2(edges[y, x, 1], edges[y, x, 0]) / math.pi * SLANTS + SLANTS
                for layer in range(int(slant) - 1, int(slant) + 3):
                    turned = strength * min(1.5 - abs(layer - slant), 1)
                    for row in range(y // CELL - 1, y // CELL + 2):
                        for column in range(x // CELL - 1, x // CELL + 2):
                            away = ((row + 0.5) * CELL - y - 0.5) ** 2 + ((column + 0.5) * CELL - x - 0.5) ** 2
                            value = turned * max(1 - away / (1.9 * CELL) ** 2, 0)
                            coarse[layer % SLANTS, row, column] = max(coarse[layer % SLANTS, row, column], value)


@compiled
def claim_edges(maps: Maps, contours: Contours, poses: Poses, slack: float, claims: Array) -> None:
    """Give for the first pose, in each plate, where each of its edges is found: x, y, the normal, and how well."""
    matrix, centre = poses.matrices[0], poses.centres[0]
    for plate in range(len(maps.eyes)):
        for index, edge in enumerate(contours.edges[poses.views[0, plate]]):
            x, y, depth = _projected(maps, plate, _turned(matrix, edge, 0), centre)
            if _shows(maps, plate, x, y, depth):
                across, down = _normal(maps.projections[plate], _turned(matrix, edge, 3), x, y)
                found, pixels = _nearest_edge(maps.edges[plate], x, y, across, down, slack)
                claim = claims[plate, index]
                claim[0], claim[1] = x + pixels * across, y + pixels * down
                claim[2], claim[3], claim[4] = across, down, found


@compiled
def erase_edges(edges: Floats, claims: Array) -> None:
    """An edge that one piece accounts for says nothing about another."""
    for claim in claims:
        if claim[4] > 0.3:
            for row in range(max(int(claim[1]) - 3, 0), min(int(claim[1]) + 4, len(edges))):
                for column in range(max(int(claim[0]) - 3, 0), min(int(claim[0]) + 4, edges.shape[1])):
                    is_along = abs(edges[row, column, 0] * claim[2] + edges[row, column, 1] * claim[3]) > _ALIGNED
                    if is_along and abs((column + 0.5 - claim[0]) * claim[2] + (row + 0.5 - claim[1]) * claim[3]) < 1.3:
                        edges[row, column, STRENGTH] = 0


@inlined
def _coarse_weight(edge: Array) -> float:
    return 1.0 if edge[6] == OUTLINE else 0.6


@inlined
def _turned(matrix: Array, numbers: Any, first: int) -> Point:
    x, y, z = numbers[first], numbers[first + 1], numbers[first + 2]
    return (
        matrix[0, 0] * x + matrix[0, 1] * y + matrix[0, 2] * z,
        matrix[1, 0] * x + matrix[1, 1] * y + matrix[1, 2] * z,
        matrix[2, 0] * x + matrix[2, 1] * y + matrix[2, 2] * z,
    )


@inlined
def _projected(maps: Maps, plate: int, arm: Point, centre: Array) -> Point:
    eyes = maps.eyes
    offset = (
        arm[0] + centre[0] - eyes[plate, 0],
        arm[1] + centre[1] - eyes[plate, 1],
        arm[2] + centre[2] - eyes[plate, 2],
    )
    x, y, depth = _turned(maps.projections[plate], offset, 0)
    depth = max(depth, 1.0)
    return x / depth, y / depth, depth


@inlined
def _shows(maps: Maps, plate: int, x: float, y: float, depth: float) -> bool:
    _, rows, columns = maps.nearness.shape
    return 0 <= x < columns and 0 <= y < rows and maps.nearness[plate, int(y), int(x)] * (depth - _BEHIND_MM) < 1


@inlined
def _normal(projection: Array, direction: Point, x: float, y: float) -> tuple[float, float]:
    """Give the normal, in the plate, of an edge that has this direction in the hall."""
    right, down, deeper = _turned(projection, direction, 0)
    right, down = right - x * deeper, down - y * deeper
    length = math.sqrt(right * right + down * down) + 1e-9
    return -down / length, right / length + 1e-9


@inlined
def _slant(normal: tuple[float, float]) -> int:
    """The nearest layer. A straight line's guess at the arc tangent is good enough for that, and much quicker."""
    across, down = (normal[0], normal[1]) if normal[1] >= 0 else (-normal[0], -normal[1])
    return int((1 - across / (abs(across) + down)) * SLANTS / 2 + 0.5) % SLANTS
