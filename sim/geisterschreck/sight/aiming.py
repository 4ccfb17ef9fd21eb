"""Aiming the keyhole's camera at a ghost, directly and by way of the mirror.

One fixed picture would be too coarse or have blind corners, so each ghost gets pixel grids that just hold it.
"""

import cmath
import math
from collections.abc import Iterator, Sequence

import numpy as np

from geisterschreck.hall import Array, Door, Piece
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.glass import Glass
from geisterschreck.hall.pixel_grid import PixelGrid
from geisterschreck.sight.verdict import DIRECT, Shift, Way

PIXEL_MM = 0.25
"""The most that a pixel measures at the ghost."""

_NEAR_MM = 0.01
_OFF_THE_GLASS_MM = 0.005
_LEAST_DISTANCE_FROM_GLASS_MM = 0.05
# Where in its pixel the first ray lies. It is no round fraction, so that in a symmetric hall no ray
# runs exactly along the joint of two pieces that touch.
_PHASE = (3 - math.sqrt(5)) / 2
_CUBE_FACES = [np.roll(np.eye(3), turn, axis=0) * sign for turn in range(3) for sign in (1, -1)]

Window = tuple[float, float, float, float]
"""Left, bottom, right and top, as offsets from forward at a depth of one."""


def grids_by(way: Way, glass: Glass | None, eye: Array, ghost: Piece, pixel_mm: float = PIXEL_MM) -> list[PixelGrid]:
    return direct_grids(eye, ghost, pixel_mm) if way == DIRECT else mirror_grids(glass, eye, ghost, pixel_mm)


def direct_grids(eye: Array, ghost: Piece, pixel_mm: float = PIXEL_MM) -> list[PixelGrid]:
    """One grid, or for a ghost that is too close for that, the faces of a cube around the eye."""
    axes = _facing(*(ghost.pose.centre - eye).tolist())
    points = axes @ (ghost.hull - eye).T
    pitch = pixel_mm / _farthest(points)
    if points[2].min() > 0 and max(map(abs, window := _window_around(points))) <= 1:
        return [_grid(eye, axes, window, pitch, _NEAR_MM)]
    windows = [(face @ axes, _within_cube_face(face @ points)) for face in _CUBE_FACES]
    return [_grid(eye, face, window, pitch, _NEAR_MM) for face, window in windows if window]


def mirror_grids(glass: Glass | None, eye: Array, ghost: Piece, pixel_mm: float = PIXEL_MM) -> list[PixelGrid]:
    """The grids run from the reflected eye through the glass, which is their near plane."""
    if glass is None:
        return []
    x, y, distance = (glass.axes @ (eye - glass.corners[0])).tolist()
    if distance < _LEAST_DISTANCE_FROM_GLASS_MM:
        return []
    reflected = eye - 2 * distance * glass.normal
    points = glass.axes @ (ghost.hull - reflected).T
    if points[2].max() <= distance:
        return []
    angle = pixel_mm / _farthest(points)
    if points[2].min() < distance:  # it reaches behind the glass's plane: its cut lies within its footprint
        points = np.hstack([points[:, points[2] > distance], [*points[:2], np.full_like(points[2], distance)]])
    width, height = glass.size.tolist()
    frame = (-x / distance, -y / distance, (width - x) / distance, (height - y) / distance)
    window = _overlap(frame, _window_around(points))
    return [
        _grid(reflected, glass.axes, tile, angle * length, distance + _OFF_THE_GLASS_MM)
        for tile, length in (_even_tiles(window) if window else ())
    ]


def grid_around(glass: Glass | None, eye: Array, point: Array, pixel_mm: float, pixels: int) -> PixelGrid:
    """Give an odd number of pixels each way, with the middle one on a point: directly, or else by way of the glass."""
    camera = eye if glass is None else glass.reflect(eye)
    axes = _facing(*(point - eye).tolist()) if glass is None else glass.axes
    near = _NEAR_MM if glass is None else float(glass.local(eye)[2]) + _OFF_THE_GLASS_MM
    x, y, depth = (axes @ (point - camera)).tolist()
    pitch, half = pixel_mm / depth, pixels // 2
    return PixelGrid(camera, axes, x / depth - half * pitch, y / depth - half * pitch, pitch, pixels, pixels, near)


def shifted_eye(door: Door, right: float, up: float) -> Array:
    return np.asarray(shifted_eyes(door, [(right, up)])[0])


def shifted_eyes(door: Door, shifts: Sequence[Shift]) -> Array:
    east, north = INWARD[door.side]
    return np.asarray(door.eye + np.array(shifts, dtype=float).reshape(-1, 2) @ [(north, -east, 0), (0, 0, 1)])


def ring_of(radius: float, count: int) -> list[Shift]:
    """Give so many shifts around the middle, in whole hundredths and never beyond the radius."""
    turns = [cmath.rect(100 * radius, math.tau * step / count) for step in range(count)]
    return [(math.trunc(round(turn.real, 9)) / 100, math.trunc(round(turn.imag, 9)) / 100) for turn in turns]


def grid_to_the_glass(glass: Glass, mirrored: PixelGrid) -> PixelGrid:
    """Give the rays from the real eye to the points of the glass that one of `mirror_grids` runs through."""
    return mirrored._replace(eye=glass.reflect(mirrored.eye), axes=glass.axes * [[1], [1], [-1]], near=_NEAR_MM)


def _facing(x: float, y: float, z: float) -> Array:
    heading, rise = math.atan2(y, x), math.atan2(z, math.hypot(x, y))
    east, north, level, up = math.cos(heading), math.sin(heading), math.cos(rise), math.sin(rise)
    return np.array([[north, -east, 0], [-east * up, -north * up, level], [east * level, north * level, up]])


def _farthest(points: Array) -> float:
    return math.sqrt((points * points).sum(axis=0).max())


def _window_around(points: Array) -> Window:
    offsets = points[:2] / points[2]
    (left, bottom), (right, top) = offsets.min(axis=1).tolist(), offsets.max(axis=1).tolist()
    return left, bottom, right, top


def _within_cube_face(points: Array) -> Window | None:
    whole = (-1, -1, 1, 1)
    if points[2].min() > 0:
        return _overlap(whole, _window_around(points))
    beyond_one_side = (np.vstack([points[:2], -points[:2]]) > points[2]).all(axis=1).any()
    return None if beyond_one_side or points[2].max() <= 0 else whole


def _overlap(first: Window, second: Window) -> Window | None:
    left, bottom = max(first[0], second[0]), max(first[1], second[1])
    right, top = min(first[2], second[2]), min(first[3], second[3])
    return (left, bottom, right, top) if left < right and bottom < top else None


def _even_tiles(window: Window) -> Iterator[tuple[Window, float]]:
    """Parts of a window whose rays are of similar length, each with its shortest.

    Long rays lie closer together in angle, so their pitch can be wider.
    """
    left, bottom, right, top = window
    shortest = math.hypot(1, max(left, -right, 0), max(bottom, -top, 0))
    longest = math.hypot(1, max(-left, right), max(-bottom, top))
    if longest <= 2 * shortest:
        yield window, shortest
    elif right - left > top - bottom:
        yield from _even_tiles((left, bottom, (left + right) / 2, top))
        yield from _even_tiles(((left + right) / 2, bottom, right, top))
    else:
        yield from _even_tiles((left, bottom, right, (bottom + top) / 2))
        yield from _even_tiles((left, (bottom + top) / 2, right, top))


def _grid(eye: Array, axes: Array, window: Window, pitch: float, near: float) -> PixelGrid:
    left, bottom, right, top = window
    columns, rows = math.ceil((right - left) / pitch), math.ceil((top - bottom) / pitch)
    # Less than a pixel is left over at both ends together, so that no gap opens between two tiles.
    first_column = left + _PHASE * (right - left - (columns - 1) * pitch)
    first_row = bottom + _PHASE * (top - bottom - (rows - 1) * pitch)
    return PixelGrid(eye, axes, first_column, first_row, pitch, columns, rows, near)
