"""The colours of a picture's pixels, once it is known which triangle each sample shows. Compiled by numba.

Light changes little over most of a surface, so it is worked out at the corners of a block of pixels and mixed between
them. Only where surfaces or shadows end is each pixel lit by itself. Indices are made unsigned where that spares
numba's check for negative ones.
"""

import math
from typing import Any

import numpy as np

from geisterschreck.compiling import inlined
from geisterschreck.scene.batch import (
    COVERED,
    GHOSTLY,
    GLASS,
    GLOWING,
    Band,
    Batch,
    Bytes,
    Indices,
    Lamps,
    Projected,
    Triangles,
    dot,
    weight,
)
from geisterschreck.scene.photo import Photo

AMBIENT = (0.50, 0.49, 0.53)
FROM_THE_EYE, GHOSTS_GLOW = 0.17, 0.07
GLASS_TINT = (0.82, 0.87, 0.89)
SHADOW_LIFT = 1.9
"""A surface is tested this many texels above itself, or it would lie in its own shadow."""

BLOCK = 4
"""Pixels each way. Blocks start at multiples of it, so that a part of a picture is drawn as the whole would be."""

_EVEN_LIGHT, _EVEN_DEPTH = 0.008, 0.06
_ONE_SURFACE_MM = 0.8  # the floor's layers lie within this

Light = tuple[float, float, float, float]
"""Factors for red, green and blue, and the depth."""


@inlined
def shade_layer(band: Band, view: Projected, batch: Batch, layer: int, start: int, stop: int) -> None:
    """The layer reaches the pixels from `start` to `stop`, counted from the band's left."""
    (left, top, right, bottom), triangles, size = band.window, batch.triangles, BLOCK * band.samples
    for y in range(top, bottom, BLOCK):
        lit, lit_at = -1, -1
        a = b = c = d = (0.0, 0.0, 0.0, 0.0)
        for x in range(left + start // BLOCK * BLOCK, left + stop, BLOCK):
            row, column = _first_sample(band, x, y)
            is_whole = x + BLOCK <= right and y + BLOCK <= bottom
            lowest, highest = _range_of(band.found, row, column, size) if is_whole else (-1, 0)
            if highest < 0:
                continue
            first = band.found[row, column]
            is_opaque = not layer and lowest >= 0 and triangles.paint[first, 4] != GLASS
            if is_opaque and (lowest == highest or _is_one_surface(triangles, band.found, row, column, size)):
                # The last block's right corners may be this one's left. The loops keep `_light_at` to one copy.
                for edge in range(x + BLOCK * (lit == first and lit_at == x), x + BLOCK + 1, BLOCK):
                    a, c = b, d
                    for below in range(2):
                        b, d = d, _light_at(view, batch, first, edge, y + BLOCK * below)
                lit, lit_at = first, x + BLOCK
                if _is_even(a, b, c, d):
                    _fill_block(band, x, y, triangles.paint, lowest == highest, (a, b, c, d))
                    continue
            for down in range(min(BLOCK, bottom - y)):
                for across in range(min(BLOCK, right - x)):
                    _shade_pixel(band, view, batch, layer, x + across, y + down)


@inlined
def _first_sample(band: Band, x: int, y: int) -> tuple[int, int]:
    return (y - band.window[1]) * band.samples, (x - band.window[0]) * band.samples


@inlined
def _range_of(found: Indices, row: int, column: int, size: int) -> tuple[int, int]:
    lowest = highest = found[row, column]
    for down in range(size):
        line = found[row + down, column : column + size]
        for across in range(size):
            lowest, highest = min(lowest, line[across]), max(highest, line[across])
    return lowest, highest


@inlined
def _is_one_surface(triangles: Triangles, found: Indices, row: int, column: int, size: int) -> bool:
    """Say whether all of a block's samples show flat triangles in the plane of its first."""
    corners, normals, paint = triangles
    first = known = found[row, column]
    for down in range(size):
        for across in range(size):
            other = found[row + down, column + across]
            if other in (first, known):
                continue
            if paint[other, 3] != paint[first, 3] or paint[other, 4] != paint[first, 4]:
                return False
            apart = dot(normals[first, 0], corners[other, 0]) - dot(normals[first, 0], corners[first, 0])
            if abs(apart) > _ONE_SURFACE_MM:
                return False
            for corner in range(3):
                if dot(normals[first, corner], normals[other, corner]) < 0.99999:
                    return False
            known = other
    return True


@inlined
def _is_even(a: Light, b: Light, c: Light, d: Light) -> bool:
    """Far away on the floor, a whole shadow could lie between a block's corners."""
    nearest, farthest = min(a[3], b[3], c[3], d[3]), max(a[3], b[3], c[3], d[3])
    change = max(a[0], b[0], c[0], d[0]) - min(a[0], b[0], c[0], d[0])
    return change < _EVEN_LIGHT and farthest - nearest < _EVEN_DEPTH * nearest


@inlined
def _fill_block(band: Band, x: int, y: int, paint: Bytes, is_one_triangle: bool, corners: tuple[Light, ...]) -> None:
    """`corners` has the light at its top left, top right, bottom left and bottom right."""
    (a, b, c, d), (picture, marks), first = corners, band.photo, band.found[_first_sample(band, x, y)]
    colour, number = (float(paint[first, 0]), float(paint[first, 1]), float(paint[first, 2])), paint[first, 3]
    # The light is nearly the same all over, so its colour is taken from the middle and only its strength is mixed.
    tint = (a[1] + d[1] - a[0] - d[0]) / 2, (a[2] + d[2] - a[0] - d[0]) / 2
    for down in range(BLOCK):
        start = a[0] + (c[0] - a[0]) * (down + 0.5) / BLOCK
        slope = (b[0] + (d[0] - b[0]) * (down + 0.5) / BLOCK - start) / BLOCK
        for across in range(BLOCK):
            if not is_one_triangle:
                colour = _mean_paint(band, paint, x + across, y + down)
            light, row, column = start + slope * (across + 0.5), np.uint32(y + down), np.uint32(x + across)
            picture[row, column, 0] = min(colour[0] * light, 255.0) + 0.5
            picture[row, column, 1] = min(colour[1] * (light + tint[0]), 255.0) + 0.5
            picture[row, column, 2] = min(colour[2] * (light + tint[1]), 255.0) + 0.5
            if number:
                picture[row, column, 3], marks[row, column] = 255, 1 << (number - 1)


@inlined
def _mean_paint(band: Band, paint: Bytes, x: int, y: int) -> tuple[float, float, float]:
    (row, column), share = _first_sample(band, x, y), 1 / band.samples**2
    red = green = blue = 0
    for down in range(band.samples):
        for across in range(band.samples):
            triangle = np.uint32(band.found[np.uint32(row + down), np.uint32(column + across)])
            red, green, blue = red + paint[triangle, 0], green + paint[triangle, 1], blue + paint[triangle, 2]
    return red * share, green * share, blue * share


@inlined
def _shade_pixel(band: Band, view: Projected, batch: Batch, layer: int, x: int, y: int) -> None:
    """It is lit once for each triangle among its samples."""
    (picture, marks), (triangles, layers, _, reflection), samples = band.photo, batch, band.samples
    paint, at, nearness = triangles.paint, _first_sample(band, x, y), band.upper if layer else band.base
    red = green = blue = mark = covered = 0.0
    shaded, colour = -1, (0.0, 0.0, 0.0, 0.0)
    for down in range(samples):
        for across in range(samples):
            row, column = np.uint32(at[0] + down), np.uint32(at[1] + across)
            triangle = band.found[row, column]
            behind = nearness[row, column] < band.base[row, column] * np.float32(0.9999)
            if triangle < 0 or behind != (layers.kinds[layer] == COVERED):
                continue
            if triangle != shaded and paint[triangle, 4] == GLASS:
                shaded, colour = triangle, _reflected(reflection, x, y, paint[triangle])
                marks[y, x] |= reflection.marks[y, x]
            elif triangle != shaded:
                light = _light_at(view, batch, triangle, x + (across + 0.5) / samples, y + (down + 0.5) / samples)
                shaded, colour = triangle, _lit(paint[triangle], light)
                if paint[triangle, 3]:
                    marks[y, x] |= 1 << (paint[triangle, 3] - 1)
            red, green, blue = red + colour[0], green + colour[1], blue + colour[2]
            mark, covered = mark + colour[3], covered + 1
    if covered:
        share = layers.opacities[layer] / samples**2
        picture[y, x, 0] = picture[y, x, 0] * (1 - share * covered) + share * red + 0.5
        picture[y, x, 1] = picture[y, x, 1] * (1 - share * covered) + share * green + 0.5
        picture[y, x, 2] = picture[y, x, 2] * (1 - share * covered) + share * blue + 0.5
        picture[y, x, 3] = max(picture[y, x, 3], mark / samples**2)


@inlined
def _reflected(reflection: Photo, x: int, y: int, haze: Any) -> tuple[float, float, float, float]:
    return (
        reflection.pixels[y, x, 0] * GLASS_TINT[0] + haze[0],
        reflection.pixels[y, x, 1] * GLASS_TINT[1] + haze[1],
        reflection.pixels[y, x, 2] * GLASS_TINT[2] + haze[2],
        float(reflection.pixels[y, x, 3]),
    )


@inlined
def _lit(paint: Any, light: Light) -> tuple[float, float, float, float]:
    red, green, blue = paint[0] * light[0], paint[1] * light[1], paint[2] * light[2]
    return min(red, 255.0), min(green, 255.0), min(blue, 255.0), 255.0 * (paint[3] > 0)


@inlined
def _light_at(view: Projected, batch: Batch, triangle: int, x: float, y: float) -> Light:
    """Give the light on the triangle's plane, at this place of the picture."""
    (_, normals, paint), lamps = batch.triangles, batch.lamps
    if paint[triangle, 4] == GLOWING:
        return 1.0, 1.0, 1.0, 1.0
    planes, rays = view.planes[triangle], view.rays
    a, b, c = weight(planes, 0, x, y), weight(planes, 1, x, y), weight(planes, 2, x, y)
    depth = 1 / (a + b + c)
    ray = weight(rays, 0, x, y), weight(rays, 1, x, y), weight(rays, 2, x, y)
    point = view.eye[0] + ray[0] * depth, view.eye[1] + ray[1] * depth, view.eye[2] + ray[2] * depth
    normal = (
        (a * normals[triangle, 0, 0] + b * normals[triangle, 1, 0] + c * normals[triangle, 2, 0]) * depth,
        (a * normals[triangle, 0, 1] + b * normals[triangle, 1, 1] + c * normals[triangle, 2, 1]) * depth,
        (a * normals[triangle, 0, 2] + b * normals[triangle, 1, 2] + c * normals[triangle, 2, 2]) * depth,
    )
    fill = FROM_THE_EYE * abs(dot(normal, ray)) / math.sqrt(dot(ray, ray))
    fill += GHOSTS_GLOW * (paint[triangle, 4] == GHOSTLY)
    red, green, blue = AMBIENT[0] + fill, AMBIENT[1] + fill, AMBIENT[2] + fill
    for lamp in range(len(lamps.sizes)):
        light = _lamplight(lamps, lamp, point, normal)
        red += light * lamps.colours[lamp, 0]
        green += light * lamps.colours[lamp, 1]
        blue += light * lamps.colours[lamp, 2]
    return red, green, blue, depth


@inlined
def _lamplight(lamps: Lamps, lamp: int, point: Any, normal: Any) -> float:
    """The result is from 0 to 1. Nine texels of the lamp's picture are asked, which softens a shadow's edge."""
    places, matrix, lift = lamps.places, lamps.projections, SHADOW_LIFT * lamps.texels[lamp]
    ray = (
        point[0] + lift * normal[0] - places[lamp, 0],
        point[1] + lift * normal[1] - places[lamp, 1],
        point[2] + lift * normal[2] - places[lamp, 2],
    )
    strength = -dot(normal, ray) / math.sqrt(dot(ray, ray))
    if strength <= 0:
        return 0.0
    near = 1 / (matrix[lamp, 2, 0] * ray[0] + matrix[lamp, 2, 1] * ray[1] + matrix[lamp, 2, 2] * ray[2])
    x = (matrix[lamp, 0, 0] * ray[0] + matrix[lamp, 0, 1] * ray[1] + matrix[lamp, 0, 2] * ray[2]) * near
    y = (matrix[lamp, 1, 0] * ray[0] + matrix[lamp, 1, 1] * ray[1] + matrix[lamp, 1, 2] * ray[2]) * near
    if not (1 <= x < lamps.sizes[lamp] - 1 and 1 <= y < lamps.sizes[lamp] - 1 and near > 0):
        return strength
    shadows, column, row, lit = lamps.shadows[lamp], int(x), int(y), 0.0
    left, middle, right = np.uint32(column - 1), np.uint32(column), np.uint32(column + 1)
    farthest, nearest = np.float32(1e30), np.float32(0)
    for offset in range(3):
        line = np.uint32(row - 1 + offset)
        farthest = min(farthest, shadows[line, left], shadows[line, middle], shadows[line, right])
        nearest = max(nearest, shadows[line, left], shadows[line, middle], shadows[line, right])
    if nearest <= near or farthest > near:
        return strength if nearest <= near else 0.0
    across, down = _spline(x - column), _spline(y - row)
    for offset in range(3):
        line = np.uint32(row - 1 + offset)
        lit += down[offset] * (
            across[0] * (shadows[line, left] <= near)
            + across[1] * (shadows[line, middle] <= near)
            + across[2] * (shadows[line, right] <= near)
        )
    return strength * lit


@inlined
def _spline(fraction: float) -> tuple[float, float, float]:
    return (1 - fraction) ** 2 / 2, 0.5 + fraction * (1 - fraction), fraction**2 / 2
