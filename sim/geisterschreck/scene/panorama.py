"""A curved picture of all that an eye finds by turning, warped together from flat ones."""

import math
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageTransform

from geisterschreck.hall import Array, Door, Hall
from geisterschreck.scene.camera import Camera, at_the_keyhole
from geisterschreck.scene.photo import Photo
from geisterschreck.scene.renderer import Renderer

_SQUEEZE = 1.3  # steep angles, mostly bare floor, get less of the picture
_TILE_RADIANS, _TILE_PIXELS = 0.75, 270  # at most
_FINER = 1.15  # a flat tile has more pixels than it gives, since warping blurs
_WARP_PIXELS = 30  # within so many, the warp counts as straight


class PanoramicCamera(NamedTuple):
    door: Door
    corner: tuple[float, float]
    """The picture's top left, in radians to the right of straight ahead and in squeezed radians downward."""
    pixels_per_radian: float
    width: int
    height: int

    @classmethod
    def holding(cls, hall: Hall, door: Door, width: int) -> "PanoramicCamera":
        """Frame the whole floor and every piece."""
        edge = np.linspace(0, hall.board.width, 61)
        points = np.vstack([list(product(edge, edge, [0])), *(piece.hull for piece in hall.pieces)])
        across, down = cls(door, (0, 0), 1, 0, 0).pixels(points).T
        left, top, scale = across.min() - 0.03, min(down.min() - 0.05, -0.3), width / (np.ptp(across) + 0.06)
        return cls(door, (left, top), scale, width, round((down.max() + 0.02 - top) * scale))

    def pixels(self, points: ArrayLike) -> Array:
        x, y, z = np.subtract(points, self.door.eye).T
        across = (self._heading - np.arctan2(y, x) + np.pi) % (2 * np.pi) - np.pi
        down = np.arctan(-_SQUEEZE * np.arctan2(z, np.hypot(x, y))) / _SQUEEZE
        return np.asarray((np.stack([across, down], axis=-1) - self.corner) * self.pixels_per_radian)

    def rays(self, x: Array, y: Array) -> Array:
        heading = self._heading - self.corner[0] - x / self.pixels_per_radian
        rise = -np.tan(np.clip(_SQUEEZE * (self.corner[1] + y / self.pixels_per_radian), -1.11, 1.11)) / _SQUEEZE
        return np.stack([np.cos(heading) * np.cos(rise), np.sin(heading) * np.cos(rise), np.sin(rise)], axis=-1)

    @property
    def _heading(self) -> float:
        return math.radians(at_the_keyhole(self.door).heading)


def render_panorama(renderer: Renderer, camera: PanoramicCamera, marked: Sequence[str]) -> Photo:
    panorama = Photo.blank(camera.width, camera.height)
    tile = min(_TILE_RADIANS * camera.pixels_per_radian, _TILE_PIXELS)
    columns, rows = (pairwise(_cuts(pixels, tile)) for pixels in (camera.width, camera.height))
    for (left, right), (top, bottom) in product(columns, rows):
        size = right - left, bottom - top
        xs, ys = (_cuts(pixels, _WARP_PIXELS) for pixels in size)
        rays = camera.rays(*np.meshgrid(np.add(xs, left), np.add(ys, top), indexing="ij"))
        flat = Camera.fitted(camera.door.eye, rays.reshape(-1, 3), *(round(_FINER * pixels) + 4 for pixels in size))
        source = flat.pixels(flat.eye + rays)
        assert source is not None
        quads = [
            ((xs[i], ys[j], xs[i + 1], ys[j + 1]), source[[i, i, i + 1, i + 1], [j, j + 1, j + 1, j]].ravel().tolist())
            for i, j in np.ndindex(len(xs) - 1, len(ys) - 1)
        ]
        photo = renderer.render(flat, marked)
        colours = Image.frombytes("RGBX", (flat.width, flat.height), photo.pixels.tobytes())
        warp, area = ImageTransform.MeshTransform(quads), np.s_[top:bottom, left:right]
        panorama.pixels[area] = np.asarray(colours.transform(size, warp, resample=Image.Resampling.BILINEAR))
        if photo.marks.any():
            panorama.marks[area] = np.asarray(Image.fromarray(photo.marks).transform(size, warp))
    return panorama


def _cuts(length: int, longest: float) -> list[int]:
    parts = math.ceil(length / longest)
    return [length * part // parts for part in range(parts + 1)]
