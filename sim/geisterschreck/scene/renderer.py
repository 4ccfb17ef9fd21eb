"""Pictures of a cast of actors: lit, with shadows and the mirror. Only what changed is drawn again."""

import math
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from geisterschreck.hall import Array, Board
from geisterschreck.hall.glass import GLASS_FACES, Glass
from geisterschreck.scene import rasteriser
from geisterschreck.scene.camera import Camera, Rectangle, Shot
from geisterschreck.scene.colours import Colour
from geisterschreck.scene.mesh import Mesh, painted
from geisterschreck.scene.objects import SceneObject, Transform
from geisterschreck.scene.rasteriser import Bytes, Lamps, Layers, Projected, Scene, Triangles
from geisterschreck.scene.scenery import CARPET, margin_of

BACKDROP: Colour = (24, 22, 34)
SHEER_OPACITY, COVERED_OPACITY = 0.66, 0.42

_BAND = 16
_EMPTY = np.array([*BACKDROP, 0], np.uint8).view(np.uint32)


class Lamp(NamedTuple):
    shot: Shot
    colour: tuple[float, float, float]
    texels: int


def lamps_for(board: Board) -> tuple[Lamp, ...]:
    """One at a slant with crisp shadows, and a soft one overhead that shows how high a piece is held."""
    middle, span = board.width / 2, board.width + 2 * margin_of(board)
    return (
        Lamp(Shot(middle, middle, 0.05 * span, 2.2 * span, 38, -54, 0.5), (0.36, 0.33, 0.26), 1280),
        Lamp(Shot(middle, middle, 0, 2.2 * span, 90, -90, 0.39), (0.14, 0.135, 0.12), 160),
    )


@cache
def workers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count())


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=workers.cache_clear)  # threads do not survive a fork


class _Placed(NamedTuple):
    placing: Transform
    marked: bool
    triangles: Triangles


class Renderer:
    def __init__(self, board: Board, scenery: Mesh | None, samples: int) -> None:
        """A pixel has `samples` by `samples` samples."""
        self._samples = samples
        self._scenery = [] if scenery is None else [_triangles(scenery, rasteriser.MATT)]
        lamps = lamps_for(board)
        self._lamp_lenses = [Camera.of(lamp.shot, lamp.texels, lamp.texels) for lamp in lamps]
        most = max(lamp.texels for lamp in lamps)
        self._lamps = Lamps(
            places=np.array([lens.eye for lens in self._lamp_lenses]),
            colours=np.array([lamp.colour for lamp in lamps]),
            projections=np.array([lens.projection for lens in self._lamp_lenses]),
            texels=np.array([texel_of(lamp) for lamp in lamps]),
            sizes=np.array([lamp.texels for lamp in lamps], dtype=np.int32),
            shadows=np.zeros((len(lamps), most, most), dtype=np.float32),
        )
        self._placed: dict[SceneObject, _Placed] = {}
        self._view: tuple[object, ...] = ()
        self._picture = self._reflection = np.zeros((0, 0, 4), dtype=np.uint8)

    def photograph(
        self,
        lens: Camera,
        cast: Mapping[Any, Transform],
        marked: Sequence[SceneObject] = (),
        *,
        see_covered: bool = False,
    ) -> Bytes:
        """Red, green, blue, and how much of each pixel shows a marked actor. The next call overwrites it.

        With `see_covered`, ghosts show faintly through whatever covers them.
        """
        before = self._placed
        self._placed = {actor: self._place(actor, placing, actor in marked) for actor, placing in cast.items()}
        changed = [
            (actor, placed.placing)
            for one, other in ((before, self._placed), (self._placed, before))
            for actor, placed in one.items()
            if other.get(actor) is not placed
        ]
        view = (lens.eye.tobytes(), lens.rays.tobytes(), lens.whole, see_covered)
        if view == self._view and not changed:
            return self._picture
        if any(actor.casts_shadow for actor, _ in changed):
            self._cast_shadows()
        if self._picture.shape != (lens.height, lens.width, 4):
            self._picture, self._reflection = np.zeros((2, lens.height, lens.width, 4), dtype=np.uint8)
        windows = [lens.around(self._reach(*each)) for each in changed] if view == self._view else [lens.whole]
        self._view = view
        self._draw(lens, windows, see_covered)
        return self._picture

    def _place(self, actor: SceneObject, placing: Transform, marked: bool) -> _Placed:
        if (placed := self._placed.get(actor)) is not None and placed[:2] == (placing, marked):
            return placed
        material = rasteriser.GLOWING if actor.glows else rasteriser.GHOSTLY if actor.is_ghost else rasteriser.MATT
        return _Placed(placing, marked, _triangles(actor.mesh.at(*placing), material, marked))

    def _reach(self, actor: SceneObject, placing: Transform) -> Array:
        """Points whose convex hull holds the actor and its shadows, down to the carpet."""
        box = placing.pose.apply(actor.mesh.box * placing.scale)
        if not actor.casts_shadow:
            return box
        points = [box]
        for lamp, texel in zip(self._lamps.places, self._lamps.texels, strict=True):
            blur = (rasteriser.SHADOW_LIFT + 2.5) * texel
            wider = placing.pose.apply(actor.mesh.box * placing.scale + np.sign(actor.mesh.box) * blur)
            points += [wider, lamp + (wider - lamp) * (lamp[2] - CARPET) / np.maximum(lamp[2] - wider[:, 2:], 1)]
        return np.vstack(points)

    def _cast_shadows(self) -> None:
        casters = [placed.triangles.corners for actor, placed in self._placed.items() if actor.casts_shadow]
        corners = np.concatenate([np.empty((0, 3, 3)), *casters])
        for lens, sheet in zip(self._lamp_lenses, self._lamps.shadows, strict=True):
            bands = _bands([lens.whole], lens.height, 8 * _BAND)
            drawn = workers().map(partial(rasteriser.nearness_of, rasteriser.project(corners, lens)), bands)
            np.concatenate(list(drawn), out=sheet[: lens.height, : lens.width])

    def _draw(self, lens: Camera, windows: list[Rectangle], see_covered: bool) -> None:
        glass = self._glass_before(lens.eye)
        if glass is not None:
            pane, mirrored = lens.around(glass.corners), lens.reflected(glass)
            scene = self._scene(mirrored.eye, None, see_covered=False)
            cut = np.append(glass.normal, -glass.normal @ glass.corners[0] - 0.01)
            self._paint(self._reflection, [pane], rasteriser.project(scene.triangles.corners, mirrored, cut), scene)
            windows = [*windows, pane]
        scene = self._scene(lens.eye, glass, see_covered)
        self._paint(self._picture, windows, rasteriser.project(scene.triangles.corners, lens), scene)

    def _glass_before(self, eye: Array) -> Glass | None:
        for actor, placed in self._placed.items():
            if actor.glass is not None:
                glass = Glass(placed.placing.pose.apply(actor.glass * placed.placing.scale))
                return glass if (eye - glass.corners[0]) @ glass.normal > 0.05 else None
        return None

    def _scene(self, eye: Array, glass: Glass | None, see_covered: bool) -> Scene:
        cast = self._placed.items()
        solid = [placed.triangles for actor, placed in cast if not actor.is_sheer] + self._scenery
        if glass is not None:
            solid.append(_triangles(painted(glass.corners[GLASS_FACES], BACKDROP), rasteriser.GLASS))
        sheer = [placed for actor, placed in cast if actor.is_sheer]
        sheer.sort(key=lambda placed: -math.dist(placed.placing.pose.centre, eye))
        layers = [
            (solid, rasteriser.SOLID, 1.0),
            *(([each.triangles], rasteriser.SHEER, SHEER_OPACITY) for each in sheer),
        ]
        if see_covered:
            layers.append(
                ([placed.triangles for actor, placed in cast if actor.is_ghost], rasteriser.COVERED, COVERED_OPACITY)
            )
        groups, kinds, opacities = zip(*layers, strict=True)
        starts = np.cumsum([0, *(sum(len(part.paint) for part in group) for group in groups)], dtype=np.int32)
        parts = [part for group in groups for part in group]
        triangles = Triangles(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))
        ordered = Layers(starts, np.array(kinds, dtype=np.int32), np.array(opacities))
        return Scene(triangles, ordered, self._lamps, self._reflection)

    def _paint(self, picture: Bytes, windows: list[Rectangle], view: Projected, scene: Scene) -> None:
        def draw(band: Rectangle) -> None:
            left, top, right, bottom = band
            picture.view(np.uint32)[top:bottom, left:right] = _EMPTY
            rasteriser.paint(picture, band, self._samples, view, scene)

        list(workers().map(draw, _bands(windows, len(picture), _BAND)))


def texel_of(lamp: Lamp) -> float:
    """How wide a texel of its shadows is at the hall's middle."""
    return float(np.linalg.norm(Camera.of(lamp.shot, lamp.texels, lamp.texels).rays[:, 0])) * lamp.shot.distance


def _bands(windows: list[Rectangle], height: int, rows: int) -> Iterator[Rectangle]:
    """Strips that cover the windows and do not overlap."""
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        spans = [(left, right) for left, above, right, below in windows if above < bottom and below > top]
        merged: list[list[int]] = []
        for left, right in sorted(span for span in spans if span[0] < span[1]):
            if merged and left <= merged[-1][1]:
                merged[-1][1] = max(merged[-1][1], right)
            else:
                merged.append([left, right])
        yield from ((left, top, right, bottom) for left, right in merged)


def _triangles(mesh: Mesh, material: int, marked: bool = False) -> Triangles:
    extras = np.full((len(mesh.colours), 2), (255 * marked, material), dtype=np.uint8)
    return Triangles(mesh.corners, mesh.normals, np.hstack([mesh.colours, extras]))
