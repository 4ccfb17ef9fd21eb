"""Triangles to pixels, compiled by numba. The loops release the interpreter, so bands of a picture run in parallel.

A triangle is held as three weights, each linear in a picture's x and y. It covers the samples where none is negative,
and there they are its barycentric weights divided by the depth. So nothing needs clipping, even behind the eye.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from geisterschreck.compiling import compiled, inlined
from geisterschreck.hall import Array
from geisterschreck.scene.camera import Camera, Rectangle
from geisterschreck.scene.photo import Photo

Bytes = NDArray[np.uint8]
Indices = NDArray[np.int32]
Nearness = NDArray[np.float32]
"""One over the depth; 0 where there is nothing."""

MATT, GHOSTLY, GLOWING, GLASS = range(4)
SOLID, SHEER, COVERED = range(3)
"""How a layer is drawn: as the base, where it is before the base, or where it is behind."""

AMBIENT = (0.50, 0.49, 0.53)
FROM_THE_EYE, GHOSTS_GLOW = 0.17, 0.07
GLASS_TINT = (0.82, 0.87, 0.89)
SHADOW_LIFT = 1.9
"""A surface is tested this many texels above itself, or it would lie in its own shadow."""

_UNCUT = np.array([0.0, 0.0, 0.0, 1.0])


class Triangles(NamedTuple):
    corners: Array
    normals: Array
    paint: Bytes
    """Red, green, blue, the number of its mark from 1 or else 0, and its material."""


class Layers(NamedTuple):
    starts: Indices
    """Each layer's first triangle, and one past the last."""
    kinds: Indices
    opacities: Array


class Lamps(NamedTuple):
    places: Array
    colours: Array
    projections: Array
    texels: Array
    """The width of one in the hall."""
    sizes: Indices
    shadows: Nearness
    """Each lamp's picture is the top left `size` by `size` of its array."""


class Batch(NamedTuple):
    triangles: Triangles
    layers: Layers
    lamps: Lamps
    reflection: Photo
    """What the glass shows, at the same pixels."""


class Projected(NamedTuple):
    eye: Array
    rays: Array
    planes: Array
    """For each triangle its three weights, and a fourth that is negative where the triangle is cut away."""
    boxes: Indices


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


def paint(photo: Photo, window: Rectangle, samples: int, view: Projected, batch: Batch) -> None:
    """Draw the batch's layers over a window of the picture."""
    left, top, right, bottom = window
    size = ((bottom - top) * samples, (right - left) * samples)
    base, upper = np.zeros((2, *size), np.float32)
    _paint(photo, window, samples, view, *batch, base, upper, np.full(size, -1, np.int32))


@compiled
def _project(corners: Array, view: Projected, projection: Array, cut: Array, seen: Array) -> None:
    eye, rays, planes, boxes = view
    handedness = math.copysign(1, _volume(projection))
    for triangle in range(len(corners)):
        for corner in range(3):
            for axis in range(3):
                seen[corner, axis] = _dot(projection[axis], corners[triangle, corner]) - _dot(projection[axis], eye)
        volume = _volume(seen)
        if volume * handedness > -1e-9 or max(seen[0, 2], seen[1, 2], seen[2, 2]) <= 0:
            continue
        for axis in range(3):
            nearness = 0.0
            for corner in range(3):
                weight = _cross(seen[(corner + 1) % 3], seen[(corner + 2) % 3], axis) / volume
                planes[triangle, corner, axis] = weight
                nearness += weight
            along = cut[0] * rays[0, axis] + cut[1] * rays[1, axis] + cut[2] * rays[2, axis]
            planes[triangle, 3, axis] = along + (_dot(cut, eye) + cut[3]) * nearness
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
    leftmost, rightmost = columns, 0
    for triangle in range(first, end):
        box, planes = view.boxes[triangle], view.planes[triangle]
        if box[2] <= left or (box[0] - left) * samples >= columns:
            continue
        for row in range(max((box[1] - top) * samples, 0), min((box[3] - top) * samples, rows)):
            y = top + (row + 0.5) * step
            start, stop = _span(planes, y, left, samples, columns)
            if start >= stop:
                continue
            leftmost, rightmost = min(leftmost, start), max(rightmost, stop)
            slope = (planes[0, 0] + planes[1, 0] + planes[2, 0]) * step
            base = _weight(planes, 0, left, y) + _weight(planes, 1, left, y) + _weight(planes, 2, left, y)
            nearest, owners = nearness[row, start:stop], found[row, start:stop]
            for index in range(len(nearest)):
                near = np.float32(base + slope * (start + index + 0.5))
                owners[index] = triangle if near > nearest[index] else owners[index]
                nearest[index] = max(near, nearest[index])
    return leftmost // samples, (rightmost + samples - 1) // samples


@compiled
def _paint(
    photo: Photo,
    window: Rectangle,
    samples: int,
    view: Projected,
    triangles: Triangles,
    layers: Layers,
    lamps: Lamps,
    reflection: Photo,
    base: Nearness,
    upper: Nearness,
    found: Indices,
) -> None:
    """A pixel is shaded once for each triangle among its samples."""
    (left, top, _, bottom), (picture, marks) = window, photo
    for layer in range(len(layers.kinds)):
        kind, nearness = layers.kinds[layer], upper if layer else base
        start, stop = _cover(view, layers.starts[layer], layers.starts[layer + 1], left, top, samples, nearness, found)
        share = layers.opacities[layer] / samples**2
        for y in range(top, bottom):
            for x in range(left + start, left + stop):
                red = green = blue = mark = covered = 0.0
                shaded, colour = -1, (0.0, 0.0, 0.0, 0.0)
                for row in range((y - top) * samples, (y - top + 1) * samples):
                    for column in range((x - left) * samples, (x - left + 1) * samples):
                        triangle, near = found[row, column], nearness[row, column]
                        found[row, column], upper[row, column] = -1, 0
                        behind = near < base[row, column] * np.float32(0.9999)
                        if triangle < 0 or behind != (kind == COVERED):
                            continue
                        if triangle != shaded:
                            at = left + (column + 0.5) / samples, top + (row + 0.5) / samples
                            shaded, colour = triangle, _shade(view, triangles, triangle, at, lamps, reflection)
                            if colour[3] or triangles.paint[triangle, 4] == GLASS:
                                number = triangles.paint[triangle, 3]
                                marks[y, x] |= 1 << (number - 1) if number else reflection.marks[y, x]
                        red, green, blue = red + colour[0], green + colour[1], blue + colour[2]
                        mark, covered = mark + colour[3], covered + 1
                if covered:
                    picture[y, x, 0] = picture[y, x, 0] * (1 - share * covered) + share * red + 0.5
                    picture[y, x, 1] = picture[y, x, 1] * (1 - share * covered) + share * green + 0.5
                    picture[y, x, 2] = picture[y, x, 2] * (1 - share * covered) + share * blue + 0.5
                    picture[y, x, 3] = max(picture[y, x, 3], mark / samples**2)


@inlined
def _shade(
    view: Projected, triangles: Triangles, triangle: int, at: tuple[float, float], lamps: Lamps, reflection: Photo
) -> tuple[float, float, float, float]:
    (x, y), paint, normals = at, triangles.paint, triangles.normals
    if paint[triangle, 4] == GLASS:
        row, column = int(y), int(x)
        return (
            reflection.pixels[row, column, 0] * GLASS_TINT[0] + paint[triangle, 0],
            reflection.pixels[row, column, 1] * GLASS_TINT[1] + paint[triangle, 1],
            reflection.pixels[row, column, 2] * GLASS_TINT[2] + paint[triangle, 2],
            float(reflection.pixels[row, column, 3]),
        )
    red = green = blue = 1.0
    if paint[triangle, 4] != GLOWING:
        planes, rays = view.planes[triangle], view.rays
        a, b, c = _weight(planes, 0, x, y), _weight(planes, 1, x, y), _weight(planes, 2, x, y)
        depth = 1 / (a + b + c)
        ray = _weight(rays, 0, x, y), _weight(rays, 1, x, y), _weight(rays, 2, x, y)
        point = view.eye[0] + ray[0] * depth, view.eye[1] + ray[1] * depth, view.eye[2] + ray[2] * depth
        normal = (
            (a * normals[triangle, 0, 0] + b * normals[triangle, 1, 0] + c * normals[triangle, 2, 0]) * depth,
            (a * normals[triangle, 0, 1] + b * normals[triangle, 1, 1] + c * normals[triangle, 2, 1]) * depth,
            (a * normals[triangle, 0, 2] + b * normals[triangle, 1, 2] + c * normals[triangle, 2, 2]) * depth,
        )
        fill = FROM_THE_EYE * abs(_dot(normal, ray)) / math.sqrt(_dot(ray, ray))
        fill += GHOSTS_GLOW * (paint[triangle, 4] == GHOSTLY)
        red, green, blue = AMBIENT[0] + fill, AMBIENT[1] + fill, AMBIENT[2] + fill
        for lamp in range(len(lamps.sizes)):
            light = _lamplight(lamps, lamp, point, normal)
            red += light * lamps.colours[lamp, 0]
            green += light * lamps.colours[lamp, 1]
            blue += light * lamps.colours[lamp, 2]
    return (
        min(paint[triangle, 0] * red, 255.0),
        min(paint[triangle, 1] * green, 255.0),
        min(paint[triangle, 2] * blue, 255.0),
        255.0 * (paint[triangle, 3] > 0),
    )


@inlined
def _lamplight(lamps: Lamps, lamp: int, point: Any, normal: Any) -> float:
    """The result is from 0 to 1. Nine texels of the lamp's picture are asked, which softens a shadow's edge."""
    places, matrix, lift = lamps.places, lamps.projections, SHADOW_LIFT * lamps.texels[lamp]
    ray = (
        point[0] + lift * normal[0] - places[lamp, 0],
        point[1] + lift * normal[1] - places[lamp, 1],
        point[2] + lift * normal[2] - places[lamp, 2],
    )
    strength = -_dot(normal, ray) / math.sqrt(_dot(ray, ray))
    if strength <= 0:
        return 0.0
    near = 1 / (matrix[lamp, 2, 0] * ray[0] + matrix[lamp, 2, 1] * ray[1] + matrix[lamp, 2, 2] * ray[2])
    x = (matrix[lamp, 0, 0] * ray[0] + matrix[lamp, 0, 1] * ray[1] + matrix[lamp, 0, 2] * ray[2]) * near
    y = (matrix[lamp, 1, 0] * ray[0] + matrix[lamp, 1, 1] * ray[1] + matrix[lamp, 1, 2] * ray[2]) * near
    if not (1 <= x < lamps.sizes[lamp] - 1 and 1 <= y < lamps.sizes[lamp] - 1 and near > 0):
        return strength
    column, row, lit = int(x), int(y), 0.0
    across, down = _spline(x - column), _spline(y - row)
    for offset in range(3):
        before = lamps.shadows[lamp, row - 1 + offset, column - 1] <= near
        middle = lamps.shadows[lamp, row - 1 + offset, column] <= near
        after = lamps.shadows[lamp, row - 1 + offset, column + 1] <= near
        lit += down[offset] * (across[0] * before + across[1] * middle + across[2] * after)
    return strength * lit


@inlined
def _span(planes: Array, y: float, left: int, samples: int, columns: int) -> tuple[int, int]:
    """Give the samples of a row at which no plane is negative."""
    low, high = 0.0, float(columns)
    for plane in range(4):
        slope, level = planes[plane, 0], _weight(planes, plane, 0.0, y)
        if abs(slope) < 1e-18:
            high = high if level >= 0 else 0.0
        elif slope > 0:
            low = max(low, (-level / slope - left) * samples - 0.5 - 1e-6)
        else:
            high = min(high, (-level / slope - left) * samples + 0.5 + 1e-6)
    return (math.ceil(low), int(high)) if low < high else (0, 0)


@inlined
def _spline(fraction: float) -> tuple[float, float, float]:
    return (1 - fraction) ** 2 / 2, 0.5 + fraction * (1 - fraction), fraction**2 / 2


@inlined
def _weight(planes: Array, plane: int, x: float, y: float) -> float:
    weight: float = planes[plane, 0] * x + planes[plane, 1] * y + planes[plane, 2]
    return weight


@inlined
def _dot(a: Any, b: Any) -> float:
    product: float = a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
    return product


@inlined
def _cross(a: Array, b: Array, axis: int) -> float:
    component: float = a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3]
    return component


@inlined
def _volume(rows: Array) -> float:
    return _dot(rows[0], (_cross(rows[1], rows[2], 0), _cross(rows[1], rows[2], 1), _cross(rows[1], rows[2], 2)))
