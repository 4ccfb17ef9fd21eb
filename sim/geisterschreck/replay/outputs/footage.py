"""The hall as a timeline's camera shows it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PIL import Image

from geisterschreck.hall import Pose
from geisterschreck.pictures.pen import Pen
from geisterschreck.replay.timeline.shots import AT_THE_KEYHOLE_MM, NEAR_THE_KEYHOLE_MM
from geisterschreck.replay.timeline.timeline import Actor, Timeline
from geisterschreck.scene.camera import Camera, Shot
from geisterschreck.scene.colours import BRASS
from geisterschreck.scene.lamps import lamps_for
from geisterschreck.scene.photo import Photo
from geisterschreck.scene.props import keyhole_outline
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scene import Scene, Transform
from geisterschreck.scene.scenery import film_set, unit_of
from geisterschreck.text.language import Language


class Footage:
    def __init__(self, timeline: Timeline, samples: int, say: Language) -> None:
        self._timeline, self._samples, self._lamps = timeline, samples, lamps_for(timeline.board)
        self._renderer = Renderer(Scene({}, self._lamps, film_set(timeline.board, say, timeline.overhang)), samples)
        self._portraits: dict[str, Image.Image] = {}

    def is_at_the_keyhole(self, shot: Shot) -> bool:
        return shot.distance < AT_THE_KEYHOLE_MM * unit_of(self._timeline.board)

    def camera(self, shot: Shot, width: int, height: int, middle: float = 0.5) -> Camera:
        """The line to the target goes through a sample, so that the thinnest sliver shows if it is aimed at."""
        camera = Camera.of(shot, width, height, round(middle * height) / height)
        return replace(
            camera, rays=camera.rays @ [(1, 0, -0.5 / self._samples), (0, 1, -0.5 / self._samples), (0, 0, 1)]
        )

    def photo(
        self, transforms: Mapping[Actor, Transform], shot: Shot, camera: Camera, marked: tuple[str, ...]
    ) -> Photo:
        """From the keyhole, nothing shows but what the eye would see. The next call overwrites it."""
        at_the_keyhole = self.is_at_the_keyhole(shot)
        is_near = shot.distance < NEAR_THE_KEYHOLE_MM * unit_of(self._timeline.board)
        self._renderer.objects = {
            thing: transform
            for thing, transform in transforms.items()
            if not (thing.obstructs and (is_near if thing.glows else at_the_keyhole))
        }
        return self._renderer.render(camera, marked, see_covered=not is_near)

    def portrait(self, name: str) -> Image.Image:
        """Show a piece by itself, on a clear ground."""
        if name not in self._portraits:
            piece, middle = self._timeline.pieces[name], self._timeline.board.width / 2
            radius = float(np.linalg.norm(piece.mesh.box[0]))
            camera = Camera.of(Shot(middle, middle, radius, 8 * radius, 112, -22, 0.185), 192, 192)
            scene = Scene({piece: Transform(Pose((middle, middle, radius)))}, self._lamps)
            self._portraits[name] = Image.fromarray(Renderer(scene).render(camera, [name]).pixels)
        return self._portraits[name]


@lru_cache(maxsize=4)
def keyhole_frame(width: int, height: int, middle: float, radius: float, dark: tuple[int, ...]) -> Image.Image:
    """Make a layer that is dark, but for a keyhole around the point `middle` of the way down."""
    pen = Pen(width, height, 1)
    pen.image.paste(dark, (0, 0, width, height))
    hole = keyhole_outline(160) * (radius, -radius) + (width / 2, height * middle)
    pen.polygon(hole, (0, 0, 0, 0), BRASS, max(radius / 45, 2))
    return pen.image
