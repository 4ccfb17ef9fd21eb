"""Photos of a scene: lit, with shadows and the mirror. Only what changed is drawn again."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from geisterschreck.compiling import workers
from geisterschreck.hall import Array
from geisterschreck.hall.glass import GLASS_FACES, Glass
from geisterschreck.scene import rasteriser
from geisterschreck.scene.batch import (
    COVERED,
    GHOSTLY,
    GLASS,
    GLOWING,
    MATT,
    SHEER,
    SOLID,
    Batch,
    Lamps,
    Layers,
    Projected,
    Triangles,
)
from geisterschreck.scene.camera import Camera, Rectangle
from geisterschreck.scene.mesh import Mesh, painted
from geisterschreck.scene.photo import MARK_BITS, Photo
from geisterschreck.scene.scene import Scene, SceneObject, Transform
from geisterschreck.scene.scenery import CARPET
from geisterschreck.scene.shading import BLOCK, SHADOW_LIFT

SHEER_OPACITY, COVERED_OPACITY = 0.66, 0.42

_BAND_PIXELS = 20_000  # its samples fit into a core's cache


class _Placed(NamedTuple):
    transform: Transform
    mark: int
    triangles: Triangles


class Renderer:
    def __init__(self, scene: Scene, samples: int = 2) -> None:
        """A pixel has `samples` by `samples` samples."""
        self.objects: Mapping[SceneObject, Transform] = scene.objects
        """Replace them to animate the scene."""
        self._samples, self._haze = samples, scene.glass_haze
        self._scenery = [] if scene.scenery is None else [_triangles(scene.scenery, MATT)]
        self._backdrop = np.array([*scene.backdrop, 0], np.uint8).view(np.uint32)
        self._lamp_cameras = [lamp.camera for lamp in scene.lamps]
        most = max(lamp.texels for lamp in scene.lamps)
        self._lamps = Lamps(
            places=np.array([camera.eye for camera in self._lamp_cameras]),
            colours=np.array([lamp.colour for lamp in scene.lamps]),
            projections=np.array([camera.projection for camera in self._lamp_cameras]),
            texels=np.array([lamp.texel_mm for lamp in scene.lamps]),
            sizes=np.array([lamp.texels for lamp in scene.lamps], dtype=np.int32),
            shadows=np.zeros((len(scene.lamps), most, most), dtype=np.float32),
        )
        self._placed: dict[SceneObject, _Placed] = {}
        self._casters: dict[SceneObject, Transform] = {}
        self._view: tuple[object, ...] = ()
        self._photo = self._reflection = Photo.blank(0, 0)

    def render(self, camera: Camera, marked: Sequence[str] = (), *, see_covered: bool = False) -> Photo:
        """Take a photo that tells where the objects with the `marked` names show. The next call overwrites it.

        With `see_covered`, ghosts show faintly through whatever covers them.
        """
        before, marks = self._placed, {name: index % MARK_BITS + 1 for index, name in enumerate(marked)}
        self._placed = {thing: self._place(thing, at, marks.get(thing.name, 0)) for thing, at in self.objects.items()}
        changed = [
            (thing, placed.transform)
            for one, other in ((before, self._placed), (self._placed, before))
            for thing, placed in one.items()
            if other.get(thing) is not placed
        ]
        view = (camera.eye.tobytes(), camera.rays.tobytes(), camera.whole, see_covered)
        if view == self._view and not changed:
            return self._photo
        self._cast_shadows()
        if self._photo.marks.shape != (camera.height, camera.width):
            self._photo, self._reflection = (Photo.blank(camera.width, camera.height) for _ in range(2))
        reaches = [self._reach(*each) for each in changed] if view == self._view else None
        self._view = view
        self._draw(camera, reaches, any(thing.glass is not None for thing, _ in changed), see_covered)
        return self._photo

    def _place(self, thing: SceneObject, transform: Transform, mark: int) -> _Placed:
        if (placed := self._placed.get(thing)) is not None and placed[:2] == (transform, mark):
            return placed
        material = GLOWING if thing.glows else GHOSTLY if thing.is_ghost else MATT
        return _Placed(transform, mark, _triangles(thing.mesh.at(*transform), material, mark))

    def _reach(self, thing: SceneObject, transform: Transform) -> Array:
        """Give points whose convex hull holds the object and its shadows, down to the carpet."""
        box = thing.mesh.box_at(*transform)
        if thing.glows:
            return box
        points = [box]
        for lamp, texel in zip(self._lamps.places, self._lamps.texels, strict=True):
            blur = (SHADOW_LIFT + 2.5) * texel
            wider = transform.pose.apply(thing.mesh.box * transform.scale + np.sign(thing.mesh.box) * blur)
            points += [wider, lamp + (wider - lamp) * (lamp[2] - CARPET) / np.maximum(lamp[2] - wider[:, 2:], 1)]
        return np.vstack(points)

    def _cast_shadows(self) -> None:
        casters = {thing: transform for thing, transform in self.objects.items() if not thing.glows}
        moved = [thing.mesh.box_at(*transform) for thing, transform in casters.items() ^ self._casters.items()]
        self._casters = casters
        if not moved:
            return
        corners = np.concatenate([np.empty((0, 3, 3)), *(self._placed[thing].triangles.corners for thing in casters)])
        for camera, shadows in zip(self._lamp_cameras, self._lamps.shadows, strict=True):
            view = rasteriser.project(corners, camera)
            for band in _bands([*map(camera.around, moved)], 8 * _BAND_PIXELS):
                left, top, right, bottom = band
                shadows[top:bottom, left:right] = rasteriser.nearness_of(view, band)

    def _draw(self, camera: Camera, reaches: list[Array] | None, has_glass_moved: bool, see_covered: bool) -> None:
        """Draw where the `reaches` show, directly or in the mirror. Without any, draw everything."""
        windows = [camera.whole] if reaches is None else [*map(camera.around, reaches)]
        if (glass := self._glass_before(camera.eye)) is not None:
            mirrored, pane = camera.reflected(glass), camera.around(glass.corners)
            shown = [pane] if reaches is None or has_glass_moved else map(mirrored.around, reaches)
            if panes := [part for part in (_shared(pane, each) for each in shown) if part]:
                batch = self._batch(mirrored.eye, None, see_covered=False)
                cut = np.append(glass.normal, -glass.normal @ glass.corners[0] - 0.01)
                self._paint(self._reflection, panes, rasteriser.project(batch.triangles.corners, mirrored, cut), batch)
                windows += panes
        batch = self._batch(camera.eye, glass, see_covered)
        self._paint(self._photo, windows, rasteriser.project(batch.triangles.corners, camera), batch)

    def _glass_before(self, eye: Array) -> Glass | None:
        for thing, transform in self.objects.items():
            if thing.glass is not None:
                glass = Glass(transform.pose.apply(thing.glass * transform.scale))
                return glass if (eye - glass.corners[0]) @ glass.normal > 0.05 else None
        return None

    def _batch(self, eye: Array, glass: Glass | None, see_covered: bool) -> Batch:
        things = self._placed.items()
        solid = [placed.triangles for thing, placed in things if not thing.is_sheer] + self._scenery
        if glass is not None:
            solid.append(_triangles(painted(glass.corners[GLASS_FACES], self._haze), GLASS))
        sheer = [placed for thing, placed in things if thing.is_sheer]
        sheer.sort(key=lambda placed: -math.dist(placed.transform.pose.centre, eye))
        layers = [(solid, SOLID, 1.0)]
        layers += [([placed.triangles], SHEER, SHEER_OPACITY) for placed in sheer]
        if see_covered:
            ghosts = [placed.triangles for thing, placed in things if thing.is_ghost]
            layers.append((ghosts, COVERED, COVERED_OPACITY))
        groups, kinds, opacities = zip(*layers, strict=True)
        starts = np.cumsum([0, *(sum(len(part.paint) for part in group) for group in groups)], dtype=np.int32)
        parts = [part for group in groups for part in group]
        triangles = Triangles(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))
        ordered = Layers(starts, np.array(kinds, dtype=np.int32), np.array(opacities))
        return Batch(triangles, ordered, self._lamps, self._reflection)

    def _paint(self, photo: Photo, windows: list[Rectangle], view: Projected, batch: Batch) -> None:
        def draw(band: Rectangle) -> None:
            left, top, right, bottom = band
            photo.pixels.view(np.uint32)[top:bottom, left:right] = self._backdrop
            photo.marks[top:bottom, left:right] = 0
            rasteriser.draw_window(photo, band, self._samples, view, batch)

        height, width = photo.marks.shape
        blocks = [
            (
                left - left % BLOCK,
                top - top % BLOCK,
                min(right - right % -BLOCK, width),
                min(bottom - bottom % -BLOCK, height),
            )
            for left, top, right, bottom in windows
        ]
        list(workers().map(draw, _bands(blocks, _BAND_PIXELS)))


def _shared(one: Rectangle, other: Rectangle) -> Rectangle | None:
    left, top, right, bottom = *map(max, one[:2], other[:2]), *map(min, one[2:], other[2:])
    return (left, top, right, bottom) if left < right and top < bottom else None


def _bands(windows: list[Rectangle], pixels: int) -> Iterator[Rectangle]:
    """Give strips of about so many pixels that cover the windows and do not overlap."""
    apart: list[Rectangle] = []
    for window in windows:
        while other := next((other for other in apart if _shared(window, other)), None):
            apart.remove(other)
            (left, top), (right, bottom) = map(min, window[:2], other[:2]), map(max, window[2:], other[2:])
            window = left, top, right, bottom
        apart += [window] if _shared(window, window) else []
    for left, top, right, bottom in apart:
        rows = BLOCK * max(pixels // (right - left) // BLOCK, 1)
        yield from ((left, first, right, min(first + rows, bottom)) for first in range(top, bottom, rows))


def _triangles(mesh: Mesh, material: int, mark: int = 0) -> Triangles:
    extras = np.full((len(mesh.colours), 2), (mark, material), dtype=np.uint8)
    return Triangles(mesh.corners, mesh.normals, np.hstack([mesh.colours, extras]))
