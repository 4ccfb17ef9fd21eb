"""A seen ghost through the keyhole, magnified if only a sliver shows."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PIL import Image

from geisterschreck.hall import Piece, Point
from geisterschreck.pictures.canvas import FAINT, INK, PAPER, Canvas, closed
from geisterschreck.pictures.outlines import encircle
from geisterschreck.pictures.pen import Pen, wrapped
from geisterschreck.scene.camera import Camera
from geisterschreck.scene.colours import BRASS
from geisterschreck.scene.props import keyhole_outline
from geisterschreck.scene.renderer import Renderer
from geisterschreck.sight import Glimpse, Sighting
from geisterschreck.text import verdicts
from geisterschreck.text.language import Language

WIDTH, HEIGHT = 216, 350
"""This includes the caption."""

_RADIUS, _LENGTH = 98, 2.735  # in pixels, and in radii
_SLIVER_SHARE = 0.12


def camera_along(path: Sequence[Point], field_mm: float, radius: int = _RADIUS) -> Camera:
    """Look along a line of sight, so that `radius` pixels show `field_mm` at its end.

    The line goes through one of the renderer's 2 by 2 samples, so that what the referee found there is never missed.
    """
    pixel = math.atan2(field_mm, sum(math.dist(*leg) for leg in pairwise(path))) / radius
    way, size = np.subtract(path[1], path[0]), (2 * radius, round(_LENGTH * radius))
    return Camera.facing(path[0], way if way.any() else (0, 1, 0), pixel, (radius + 0.25, radius + 0.25), size)


def draw_keyhole(canvas: Canvas, x: float, y: float, renderer: Renderer, camera: Camera, ghost: str | None) -> None:
    """Show the camera's view in a keyhole whose round part is centred on x, y, and outline the ghost."""
    photo, radius = renderer.render(camera, [ghost] if ghost else []), camera.width // 2
    picture = photo.image()
    encircle(picture, photo.shows())
    rim = np.maximum(keyhole_outline(80), 1 - _LENGTH) * (radius, -radius) + radius
    stencil = Pen(*picture.size)
    stencil.polygon(rim, INK)
    canvas.paste(x - radius, y - radius, Image.composite(picture, Image.new("RGB", picture.size, PAPER), stencil.image))
    canvas.line(closed(rim + np.array([x, y]) - radius), BRASS, 4)


def best_glimpse(glimpses: Sequence[Glimpse]) -> Glimpse | None:
    return max(glimpses, key=lambda glimpse: glimpse.share, default=None)


def magnified(ghost: Piece, glimpse: Glimpse) -> tuple[float, int]:
    """Give the field for a close-up in millimetres, and how many times closer that is than the whole ghost."""
    whole, sliver = 1.25 * ghost.shape.radius, max(2.5 * math.sqrt(glimpse.area_mm2), 1)
    magnification = max(round(whole / sliver), 2) if glimpse.share < _SLIVER_SHARE else 1
    return whole / magnification, magnification


def draw_closeup(
    canvas: Canvas, left: float, top: float, renderer: Renderer, ghost: Piece, sighting: Sighting, say: Language
) -> None:
    glimpse = best_glimpse(sighting.glimpses)
    assert glimpse is not None
    field, magnification = magnified(ghost, glimpse)
    middle, camera = left + WIDTH // 2, camera_along(glimpse.path, field)
    draw_keyhole(canvas, middle, top + _RADIUS, renderer, camera, ghost.name)
    bottom = top + camera.height
    if magnification > 1:
        canvas.label(middle, bottom - 20, say("closer", times=magnification), 16, bold=True)
    if shift := verdicts.eye_shift(sighting.eye, say):
        for row, line in enumerate(wrapped(say("with-the-eye", shift=shift), 14, WIDTH - 40)):
            canvas.label(middle, top + 2 * _RADIUS - 30 + 21 * row, line, 14)
    canvas.text(middle, bottom + 20, say.name(ghost.name), 18, INK, bold=True, at="m", room=WIDTH - 6)
    canvas.text(middle, bottom + 42, verdicts.ways(sighting, say), 15, FAINT, at="m", room=WIDTH - 6)
    canvas.text(middle, bottom + 61, verdicts.amount(sighting, say), 15, FAINT, at="m", room=WIDTH - 6)
