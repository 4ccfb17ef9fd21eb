"""The hall as the camera of a script shows it, with seen ghosts outlined."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from geisterschreck.hall import Pose
from geisterschreck.replay.outputs.pen import Pen
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.scene.camera import Camera, Shot
from geisterschreck.scene.objects import Transform
from geisterschreck.scene.props import SEEN, keyhole_outline
from geisterschreck.scene.rasteriser import Bytes
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scenery import unit_of

AT_THE_KEYHOLE_MM, NEAR_THE_KEYHOLE_MM = 6, 120

_EDGE = [min(6 * level, 255) for level in range(256)]
_INSIDE = [min(2 * level, 255) for level in range(256)]


class Footage:
    def __init__(self, script: Timeline, samples: int) -> None:
        self._script, self._samples = script, samples
        self._studio = Renderer(script.board, script.scenery, samples)
        self._portraits: dict[str, Image.Image] = {}

    def is_at_the_keyhole(self, shot: Shot) -> bool:
        return shot.distance < AT_THE_KEYHOLE_MM * unit_of(self._script.board)

    def picture(self, time: float, shot: Shot, lens: Camera, marked: tuple[str, ...], line: float) -> Image.Image:
        """`line` is the outline's width in pixels. From the keyhole, nothing shows but what the eye would see."""
        at_the_keyhole = self.is_at_the_keyhole(shot)
        is_near = shot.distance < NEAR_THE_KEYHOLE_MM * unit_of(self._script.board)
        cast = {
            actor: placing
            for actor, placing in self._script.cast_at(time).items()
            if not (actor.obstructs and (is_near if actor.glows else at_the_keyhole))
        }
        photo = self._studio.photograph(
            lens, cast, [self._script.pieces[name] for name in marked], see_covered=not is_near
        )
        return developed(photo, line if marked else 0)

    def portrait(self, name: str) -> Image.Image:
        """Of a piece by itself, on a clear ground."""
        if name not in self._portraits:
            actor, middle = self._script.pieces[name], self._script.board.width / 2
            radius = float(np.linalg.norm(actor.mesh.box[0]))
            lens = Camera.of(Shot(middle, middle, radius, 8 * radius, 112, -22, 0.185), 192, 192)
            cast = {actor: Transform(Pose((middle, middle, radius)))}
            photo = Renderer(self._script.board, None, 2).photograph(lens, cast, [actor])
            self._portraits[name] = Image.fromarray(photo.copy())
        return self._portraits[name]


@lru_cache(maxsize=4)
def keyhole_frame(width: int, height: int, middle: float, radius: float, dark: tuple[int, ...]) -> Image.Image:
    """To lay over a picture: dark, but for a keyhole around the point `middle` of the way down."""
    pen = Pen(width, height, 1)
    pen.plate((0, 0, width + 1, height + 1), 0, dark)
    hole = keyhole_outline(160) * (radius, -radius) + (width / 2, height * middle)
    pen.polygon(hole, (0, 0, 0, 0), "#d6aa4e", max(radius / 45, 2))
    return pen.tile()


def developed(photo: Bytes, line: float) -> Image.Image:
    """A studio's photo as a picture, with a line of this width around what is marked."""
    picture = Image.frombytes("RGB", photo.shape[1::-1], photo.tobytes(), "raw", "RGBX")
    if line and (box := (shown := Image.fromarray(np.ascontiguousarray(photo[..., 3]))).getbbox()):
        left, top, right, bottom = box
        reach = int(line) + 2
        patch = shown.crop((left - reach, top - reach, right + reach, bottom + reach)).point(_INSIDE)
        edge = ImageChops.subtract(patch.filter(ImageFilter.BoxBlur(line)).point(_EDGE), patch)
        picture.paste(SEEN, (left - reach, top - reach), edge)
    return picture
