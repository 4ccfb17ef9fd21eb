"""Triangles to pixels, compiled by numba. The loops release the interpreter, so bands of a picture run in parallel.

A triangle is held as three weights, each linear in a picture's x and y. It covers the samples where none is negative,
and there they are its barycentric weights divided by the depth. So nothing needs clipping, even behind the eye.
"""

import math
import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from geisterschreck.compiling import compiled, inlined
from geisterschreck.hall import Array
from geisterschreck.scene.batch import Band, Batch, Indices, Nearness, Projected, dot, weight
from geisterschreck.scene.camera import Camera, Rectangle
from geisterschreck.scene.photo import Photo
from geisterschreck.scene.shading import shade_layer

_UNCUT = np.array([0.0, 0.0, 0.0, 1.0])


class _Scratch(threading.local):
    """It saves getting fresh memory for each band. `_paint` leaves the last two as it finds them."""

    def __init__(self) -> None:
        self._arrays = self._new(0)

    def of(self, rows: int, columns: int) -> tuple[Nearness, Nearness, Indices]:
        if len(self._arrays[0]) < rows * columns:
            self._arrays = self._new(rows * columns)
        base, upper, found = (array[: rows * columns].reshape(rows, columns) for array in self._arrays)
        base[:] = 0
        return base, upper, found

    def _new(self, count: int) -> tuple[NDArray[Any], ...]:
        return np.zeros(count, np.float32), np.zeros(count, np.float32), np.full(count, -1, np.int32)


_scratch = _Scratch()


def project(corners: Array, camera: Camera, cut: Array = _UNCUT) -> Projected:
    """`cut` is a plane's normal and offset; only what lies before it is kept."""
    view = Projected(camera.eye, camera.rays, np.empty((len(corners), 4, 3)), np.zeros((len(corners), 4), np.int32))
    _project(corners, view, camera.projection, cut, np.empty((3, 3)))
    return view


def nearness_of(view: Projected, window: Rectangle) -> Nearness:
    left, top, right, bottom = window
    nearness = np.zeros((bottom - top, right - left), np.float32)
    _cover(view, 0, len(view.boxes), left, top, 1, nearness, np.empty(nearness.shape, np.int32))
    return nearness


def draw_window(photo: Photo, window: Rectangle, samples: int, view: Projected, batch: Batch) -> None:
    """Draw the batch's layers over a window of the picture, whose left and top are multiples of `shading.BLOCK`."""
    left, top, right, bottom = window
    _paint(Band(photo, window, samples, *_scratch.of((bottom - top) * samples, (right - left) * samples)), view, batch)


@compiled
def _project(corners: Array, view: Projected, projection: Array, cut: Array, seen: Array) -> None:
    eye, rays, planes, boxes = view
    handedness = math.copysign(1, _volume(projection))
    for triangle in range(len(corners)):
        for corner in range(3):
            for axis in range(3):
                seen[corner, axis] = dot(projection[axis], corners[triangle, corner]) - dot(projection[axis], eye)
        volume = _volume(seen)
        if volume * handedness > -1e-9 or max(seen[0, 2], seen[1, 2], seen[2, 2]) <= 0:
            continue
        for axis in range(3):
            nearness = 0.0
            for corner in range(3):
                planes[triangle, corner, axis] = _cross(seen[(corner + 1) % 3], seen[(corner + 2) % 3], axis) / volume
                nearness += planes[triangle, corner, axis]
            along = cut[0] * rays[0, axis] + cut[1] * rays[1, axis] + cut[2] * rays[2, axis]
            planes[triangle, 3, axis] = along + (dot(cut, eye) + cut[3]) * nearness
        for axis in range(2):
            low, high = -1e6, 1e6
            if min(seen[0, 2], seen[1, 2], seen[2, 2]) > 1e-3:
                a, b, c = seen[0, axis] / seen[0, 2], seen[1, axis] / seen[1, 2], seen[2, axis] / seen[2, 2]
                low, high = max(min(a, b, c, high), low), min(max(a, b, c, low), high)
            boxes[triangle, axis], boxes[triangle, 2 + axis] = math.floor(low), math.floor(high) + 1


@compiled
def _cover(
    view: Projected, first: int, end: int, left: int, top: int, samples: int, nearness: Nearness, found: Indices
) -> tuple[int, int]:
    """Keep the nearest triangle for each sample of a window. Give the range of pixels across that was reached."""
    rows, columns, step = len(nearness), nearness.shape[1], 1 / samples
    right, bottom, leftmost, rightmost = left + columns // samples, top + rows // samples, columns, 0
    for triangle in range(first, end):
        box, planes = view.boxes[np.uint32(triangle)], view.planes[np.uint32(triangle)]
        if (box[3] <= top) | (box[1] >= bottom) | (box[2] <= left) | (box[0] >= right):
            continue
        for row in range(max((box[1] - top) * samples, 0), min((box[3] - top) * samples, rows)):
            y = top + (row + 0.5) * step
            start, stop = _span(planes, y, left, samples, columns)
            if start >= stop:
                continue
            leftmost, rightmost = min(leftmost, start), max(rightmost, stop)
            # In single precision and with a 32-bit index, the processor takes eight samples at once.
            x = left + (start + 0.5) * step
            base = np.float32(weight(planes, 0, x, y) + weight(planes, 1, x, y) + weight(planes, 2, x, y))
            slope = np.float32((planes[0, 0] + planes[1, 0] + planes[2, 0]) * step)
            nearest, owners = nearness[row, start:stop], found[row, start:stop]
            for index in range(len(nearest)):
                near = base + slope * np.float32(np.int32(index))
                owners[index] = np.int32(triangle) if near > nearest[index] else owners[index]
                nearest[index] = max(near, nearest[index])
    return leftmost // samples, (rightmost + samples - 1) // samples


@compiled
def _paint(band: Band, view: Projected, batch: Batch) -> None:
    _, (left, top, _, _), samples, base, upper, found = band
    starts = batch.layers.starts
    for layer in range(len(starts) - 1):
        start, stop = _cover(
            view, starts[layer], starts[layer + 1], left, top, samples, upper if layer else base, found
        )
        shade_layer(band, view, batch, layer, start, stop)
        for row in range(len(found)):
            for column in range(np.uint32(start * samples), np.uint32(max(start, stop) * samples)):
                found[row, column], upper[row, column] = -1, 0


@inlined
def _span(planes: Array, y: float, left: int, samples: int, columns: int) -> tuple[int, int]:
    """Give the samples of a row at which no plane is negative."""
    low, high = 0.0, float(columns)
    for plane in range(4):
        slope, level = planes[plane, 0], weight(planes, plane, 0.0, y)
        if abs(slope) < 1e-18:
            high = high if level >= 0 else 0.0
        elif slope > 0:
            low = max(low, (-level / slope - left) * samples - 0.5 - 1e-6)
        else:
            high = min(high, (-level / slope - left) * samples + 0.5 + 1e-6)
    return (math.ceil(low), int(high)) if low < high else (0, 0)


@inlined
def _cross(a: Array, b: Array, axis: int) -> float:
    component: float = a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3]
    return component


@inlined
def _volume(rows: Array) -> float:
    return dot(rows[0], (_cross(rows[1], rows[2], 0), _cross(rows[1], rows[2], 1), _cross(rows[1], rows[2], 2)))
