"""What a mask would show, without rendering it. Wherever an engine's rounding could matter, the answer is UNSURE."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from geisterschreck.compiling import compiled, inlined
from geisterschreck.hall import Array, Flags, Point
from geisterschreck.hall.pixel_grid import PixelGrid
from geisterschreck.physics.vectors import along, dot, length, minus, scaled, store, times_columns, vector_at
from geisterschreck.sight.aiming import PIXEL_MM
from geisterschreck.sight.geometry.cover import CENTRE, END, NO_BODY, ROOT, Cover
from geisterschreck.sight.geometry.lines import (
    LINE_COLUMNS,
    Growth,
    Line,
    blocker,
    line_at,
    plane_in_the_hall,
    store_line,
)
from geisterschreck.sight.geometry.reflection import (
    FROM_THE_GLASS,
    STRAIGHT,
    TO_THE_GLASS,
    leg_of,
    may_show,
    reflected,
    ways_to_miss,
)

HIDDEN, UNSURE, SEEN = range(3)

PIXEL_REACH_MM = 1.5 * PIXEL_MM
"""Every line to a ghost has a pixel's ray within this distance, which is more than a pixel's diagonal."""

# Each of these is far more than either engine's rounding.
_EDGE_PIXELS = 0.04
_EDGE_MM = 0.01
_DEPTH_MM = 0.03

_JOINT_MM = 1e-4  # the parts of one shape meet no more exactly than this
_MOST_TILES = 4000  # behind a finely divided mesh, rendering is quicker
_TILES = 64  # each halving adds one


class PixelScratch(NamedTuple):
    nearness: Array
    """For each plane of a ghost's part, 1 / depth at which a pixel's ray crosses it: a × column + b × row + c.

    The fourth column is 1 if rays enter by that plane.
    """
    tiles: NDArray[np.int64]
    ends: Array
    lines: Array


def pixel_scratch(most_planes: int) -> PixelScratch:
    tiles = np.empty((_TILES, 4), dtype=np.int64)
    return PixelScratch(np.empty((most_planes + 1, 4)), tiles, np.empty((5, 3)), np.empty((10, LINE_COLUMNS)))


@compiled
def glance(
    cover: Cover, ghost: int, radius: float, eyes: Array, points: Array, pane: Array, lines: Array, marks: Flags
) -> None:
    """Mark in the first row each eye whose direct mask surely shows the ghost; in the second, each whose mirror might.

    The points lie at least PIXEL_REACH_MM deep in the ghost, in its own frame. If a line to one has that much room
    around it, any grid has a pixel there.
    """
    room, centre = Growth(_EDGE_MM, PIXEL_REACH_MM, False), vector_at(cover.frames, ghost, CENTRE)
    for row in range(len(eyes)):
        eye = vector_at(eyes, row, 0)
        marks[1, row] = len(pane) > 0 and may_show(pane, eye, centre, radius + 0.1)
        for point in range(len(points)):
            way = along(minus(centre, eye), times_columns(cover.frames, ghost, vector_at(points, point, 0)), 1.0)
            store_line(lines, 0, Line(eye, way, 0.0, 1.0))
            if blocker(cover, lines, 1, room, (ghost, NO_BODY))[0] == NO_BODY:
                marks[0, row] = True
                break


@compiled
def foretell(cover: Cover, ghost: int, grid: PixelGrid, pane: Array, scratch: PixelScratch) -> int:
    """Say whether any pixel shows a ghost that fills its parts. With a pane, the grid is one of `mirror_grids`."""
    verdict, tiles, judged = HIDDEN, scratch.tiles, 0
    for part in range(cover.bodies[ghost, ROOT], cover.bodies[ghost, END]):
        if cover.spans[part, 0] == cover.spans[part, 1]:
            continue
        planes, waiting = _project(cover, ghost, part, grid, scratch.nearness), 1
        tiles[0, 0], tiles[0, 1], tiles[0, 2], tiles[0, 3] = 0, grid.columns - 1, 0, grid.rows - 1
        while waiting:
            waiting, judged = waiting - 1, judged + 1
            if judged > _MOST_TILES:
                return UNSURE
            tile = left, right, bottom, top = tiles[waiting, 0], tiles[waiting, 1], tiles[waiting, 2], tiles[waiting, 3]
            found = _judge_tile(cover, ghost, grid, pane, tile, planes, scratch)
            if found == SEEN:
                return SEEN
            if found == UNSURE and left == right and bottom == top:
                verdict = UNSURE
            elif found == UNSURE:
                side = 0 if right - left > top - bottom else 2
                for column in range(4):
                    tiles[waiting + 1, column] = tiles[waiting, column]
                middle = (tiles[waiting, side] + tiles[waiting, side + 1]) // 2
                tiles[waiting, side + 1], tiles[waiting + 1, side] = middle, middle + 1
                waiting += 2
    return verdict


@inlined
def _ray(grid: PixelGrid, column: float, row: float) -> Point:
    across = along(vector_at(grid.axes, 2, 0), vector_at(grid.axes, 0, 0), grid.left + grid.pitch * column)
    return along(across, vector_at(grid.axes, 1, 0), grid.bottom + grid.pitch * row)


@inlined
def _eye_of(grid: PixelGrid) -> Point:
    return grid.eye[0], grid.eye[1], grid.eye[2]


@inlined
def _project(cover: Cover, ghost: int, part: int, grid: PixelGrid, nearness: Array) -> int:
    """Fill in `PixelScratch.nearness`, the grid's near plane first, and give the number of its rows."""
    store(nearness, 0, 0, (0.0, 0.0, 1 / grid.near))
    nearness[0, 3], count = 1, 1
    for plane in range(cover.spans[part, 0], cover.spans[part, 1]):
        normal, offset = plane_in_the_hall(cover, ghost, plane)
        height = dot(normal, _eye_of(grid)) + offset
        rates = scaled(normal, -1 / (height if abs(height) > 1e-9 else -1e-9))
        across, up = dot(rates, vector_at(grid.axes, 0, 0)), dot(rates, vector_at(grid.axes, 1, 0))
        store(nearness, count, 0, (across * grid.pitch, up * grid.pitch, dot(rates, _ray(grid, 0.0, 0.0))))
        nearness[count, 3], count = height > 1e-9, count + 1
    return count


@inlined
def _entrance(nearness: Array, planes: int, pixel: Point) -> tuple[Point, Point]:
    """Give the planes' rows by which the pixel's ray enters the part and leaves it. A miss leaves first."""
    enters_by, leaves_by = vector_at(nearness, 0, 0), (0.0, 0.0, 0.0)
    enters, leaves = enters_by[2], 0.0
    for plane in range(1, planes):
        row = vector_at(nearness, plane, 0)
        crosses = dot(row, pixel)
        if nearness[plane, 3] and crosses < enters:
            enters, enters_by = crosses, row
        elif not nearness[plane, 3] and crosses > leaves:
            leaves, leaves_by = crosses, row
    return enters_by, leaves_by


@inlined
def _sample(tile: tuple[int, int, int, int], index: int) -> Point:
    """The tile's middle pixel, and then its four corners, a little farther out."""
    left, right, bottom, top = tile
    if index == 0:
        return float((left + right) // 2), float((bottom + top) // 2), 1.0
    column = left - _EDGE_PIXELS if index % 2 else right + _EDGE_PIXELS
    return column, bottom - _EDGE_PIXELS if index < 3 else top + _EDGE_PIXELS, 1.0


@inlined
def _judge_tile(
    cover: Cover,
    ghost: int,
    grid: PixelGrid,
    pane: Array,
    tile: tuple[int, int, int, int],
    planes: int,
    scratch: PixelScratch,
) -> int:
    """HIDDEN holds for all of the tile's pixels, SEEN for its middle one."""
    enters_by, leaves_by = _entrance(scratch.nearness, planes, _sample(tile, 0))
    missing, have_ends = 0, True
    for index in range(5):
        pixel = _sample(tile, index)
        enters = dot(enters_by, pixel)
        missing += enters < dot(leaves_by, pixel)
        have_ends &= enters > 1e-6
        store(scratch.ends, index, 0, along(_eye_of(grid), _ray(grid, pixel[0], pixel[1]), 1 / max(enters, 1e-6)))
    if missing == 5:
        return HIDDEN

    # All of the ghost's part lies behind the plane that the rays end on.
    eye = reflected(pane, _eye_of(grid)) if len(pane) else _eye_of(grid)
    is_pixel, lines = tile[0] == tile[1] and tile[2] == tile[3], scratch.lines
    shows = _is_well_within(scratch.nearness, planes, _sample(tile, 0), enters_by, leaves_by)
    shows = shows and not (len(pane) and ways_to_miss(pane, eye, vector_at(scratch.ends, 0, 0)))
    for leg in range(TO_THE_GLASS, FROM_THE_GLASS + 1) if len(pane) else range(STRAIGHT, STRAIGHT + 1):
        skipped = (NO_BODY if leg == TO_THE_GLASS else ghost, NO_BODY)
        for index in range(5):
            line = leg_of(pane, leg, eye, vector_at(scratch.ends, index, 0), _DEPTH_MM)
            store_line(lines, index, _longer(line, -_DEPTH_MM))
        if have_ends and blocker(cover, lines, 5, Growth(_JOINT_MM, 0.0, True), skipped)[0] != NO_BODY:
            return HIDDEN
        if have_ends and is_pixel and _is_behind_a_joint(cover, lines, skipped):
            return HIDDEN
        line = leg_of(pane, leg, eye, vector_at(scratch.ends, 0, 0), 1.2 * _EDGE_MM)
        store_line(lines, 0, line if leg == TO_THE_GLASS else _longer(line, _DEPTH_MM))
        shows = shows and blocker(cover, lines, 1, Growth(_EDGE_MM, 0.0, False), skipped)[0] == NO_BODY
    return SEEN if shows else UNSURE


@inlined
def _longer(line: Line, millimetres: float) -> Line:
    return Line(line.start, line.way, line.near, line.far + millimetres / max(length(line.way), 1e-9))


@inlined
def _is_well_within(nearness: Array, planes: int, pixel: Point, enters_by: Point, leaves_by: Point) -> bool:
    """Say whether the middle of the ray's way through the part stays within it when the ray moves a little."""
    middle = (dot(enters_by, pixel) + dot(leaves_by, pixel)) / 2
    for plane in range(planes):
        row = vector_at(nearness, plane, 0)
        if (dot(row, pixel) - middle) * (2 * nearness[plane, 3] - 1) <= _EDGE_PIXELS * (abs(row[0]) + abs(row[1])):
            return False
    return True


@inlined
def _is_behind_a_joint(cover: Cover, lines: Array, skipped: tuple[int, int]) -> bool:
    """Say whether one piece blocks all five lines of a pixel, each by whichever part."""
    piece = NO_BODY
    for index in range(5):
        store_line(lines, 5, line_at(lines, index))
        body, _ = blocker(cover, lines[5:], 1, Growth(_JOINT_MM, 0.0, True), skipped)
        if body == NO_BODY or (index and body != piece):
            return False
        piece = body
    return True
