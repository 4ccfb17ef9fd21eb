"""The whole hall as the eye finds it by turning at the keyhole, with each seen ghost pointed out."""

from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array
from geisterschreck.pictures.canvas import BADGE_RADIUS, DASHED, MARGIN, SEEN, WIDTH, Canvas
from geisterschreck.pictures.outlines import encircle
from geisterschreck.pictures.pen import text_width
from geisterschreck.scene.panorama import PanoramicCamera, render_panorama
from geisterschreck.scene.renderer import Renderer
from geisterschreck.sight import Glimpse, Sighting, Verdict
from geisterschreck.sight.verdict import MIDDLE, MIRROR
from geisterschreck.text.language import Language

_LABEL_SIZE = 17


class _Pointer(NamedTuple):
    x: float
    y: float
    mark: str
    name: str
    by_mirror: bool


def draw_panorama(
    canvas: Canvas, top: float, renderer: Renderer, camera: PanoramicCamera, verdict: Verdict, say: Language
) -> None:
    """The seen ghosts are numbered from 1."""
    photo, pointers = render_panorama(renderer, camera, verdict.seen), []
    picture = photo.image()
    for index, name in enumerate(verdict.seen):
        shown = photo.shows(index)
        for glimpse in verdict[name].glimpses:
            x, y = np.clip(camera.pixels(glimpse.path[1]), 0, np.subtract(picture.size, 1)).astype(int).tolist()
            # The referee's pixels are finer, and a sliver may lie between ours. A shifted eye's is not in this view.
            shown[y, x] |= verdict[name].eye == MIDDLE
            below = y + int(np.argmin(np.append(shown[y:, x], False))) + 3
            pointers.append(
                _Pointer(
                    MARGIN + x, top + below, str(index + 1), _name(verdict[name], glimpse, say), glimpse.way == MIRROR
                )
            )
        encircle(picture, shown)
    canvas.paste(MARGIN, top, picture)
    _label(canvas, sorted(pointers), top + camera.height - 74, say)


def _name(sighting: Sighting, glimpse: Glimpse, say: Language) -> str:
    name = say("picture-mirrored", ghost=sighting.name) if glimpse.way == MIRROR else say.name(sighting.name)
    return name if sighting.eye == MIDDLE else say("picture-shifted", name=name)


def _label(canvas: Canvas, pointers: list[_Pointer], row: float, say: Language) -> None:
    """Draw badges in a row, in the ghosts' order from left to right, with their names if there is room."""
    names = [each.name for each in pointers]
    if sum(text_width(name, _LABEL_SIZE) + 16 for name in names) > WIDTH - 2 * MARGIN:
        names = [say.name("mirror") if each.by_mirror else "" for each in pointers]
    widths = np.array([max(text_width(name, _LABEL_SIZE) + 16, 2 * BADGE_RADIUS + 6) for name in names])
    places = _spread(np.array([each.x for each in pointers]), widths).tolist()
    for each, place in zip(pointers, places, strict=True):
        canvas.haloed_line([(each.x, min(each.y, row)), (place, row)], SEEN, 1.4, DASHED if each.by_mirror else None)
    for each, name, place in zip(pointers, names, places, strict=True):
        canvas.badge(place, row, each.mark, seen=True)
        canvas.label(place, row + 30, name, _LABEL_SIZE, SEEN)


def _spread(wishes: Array, widths: Array) -> Array:
    """Give places as near to the wishes as they can be, in order, without overlapping or leaving the picture."""
    packed = np.cumsum(widths) - widths / 2
    slack = wishes - packed
    rising = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return np.asarray(packed + np.clip(rising, MARGIN, WIDTH - MARGIN - widths.sum()))
