"""Pictures of a look for the side panel: the whole hall from the keyhole, and each seen ghost from close up."""

from collections.abc import Mapping
from dataclasses import dataclass

from geisterschreck.hall import Door, Hall, Point
from geisterschreck.pictures.outlines import with_outline
from geisterschreck.pictures.pen import jpeg_text
from geisterschreck.pictures.views.framing import Ways, framings_of
from geisterschreck.scene.camera import Camera
from geisterschreck.scene.panorama import PanoramicCamera, render_panorama
from geisterschreck.scene.photo import Photo
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scene import scene_of
from geisterschreck.sight import HouseRules
from geisterschreck.text.language import Language

_WIDTH, _HEIGHT, _PIXELS_PER_RADIAN, _HORIZON = 768, 330, 262, 0.42
_CLOSEUP_PIXELS = 96


@dataclass(frozen=True)
class Views:
    """The pictures are data URLs."""

    hall: Hall
    door: str
    rules: HouseRules
    panorama: str
    closeups: Mapping[str, str]
    sight_lines: tuple[tuple[Point, ...], ...]


def views_of(hall: Hall, door: Door, rules: HouseRules, seen: Mapping[str, Ways], say: Language) -> Views:
    renderer, framings = Renderer(scene_of(hall, rules, say, door)), framings_of(hall, rules, door, seen)
    corner = -_WIDTH / 2 / _PIXELS_PER_RADIAN, -_HORIZON * _HEIGHT / _PIXELS_PER_RADIAN
    wide = PanoramicCamera(door, corner, _PIXELS_PER_RADIAN, _WIDTH, _HEIGHT)
    panorama, closeups = _data_url(render_panorama(renderer, wide, list(seen))), {}
    for ghost, _, shot, *_ in framings:
        camera = Camera.of(shot._replace(spread=0.55 * shot.spread), _CLOSEUP_PIXELS, _CLOSEUP_PIXELS)
        closeups[ghost.name] = _data_url(renderer.render(camera, [ghost.name]))
    return Views(hall, door.name, rules, panorama, closeups, tuple(framing.path for framing in framings))


def _data_url(photo: Photo) -> str:
    return "data:image/jpeg;base64," + jpeg_text(with_outline(photo, 2), quality=88, subsampling=0)
