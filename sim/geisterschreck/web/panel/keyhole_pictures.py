"""Pictures of a look for the side panel: the whole hall from the keyhole, and each seen ghost from close up."""

import base64
import io
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image

from geisterschreck.hall import Board, Door, Hall, Piece, Point, Pose
from geisterschreck.pictures.views.framing import Ways, framings_of
from geisterschreck.replay.outputs.footage import developed
from geisterschreck.replay.timeline.builder import actor_for
from geisterschreck.replay.timeline.timeline import Actor
from geisterschreck.scene.camera import Camera, Shot, at_the_keyhole
from geisterschreck.scene.objects import Transform
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scenery import scenery
from geisterschreck.sight import HouseRules
from geisterschreck.text.language import Language

# The panorama is pieced together from narrow flat strips.
_STRIPS, _STRIP_DEGREES, _STRIP_PIXELS, _HEIGHT, _HORIZON = 12, 14, 64, 330, 0.4
_CLOSEUP_PIXELS = 96


@dataclass(frozen=True)
class Views:
    """Pictures are data addresses."""

    hall: Hall
    door: str
    rules: HouseRules
    panorama: str
    closeups: Mapping[str, str]
    sight_lines: tuple[tuple[Point, ...], ...]


def views_of(hall: Hall, door: Door, rules: HouseRules, seen: Mapping[str, Ways], say: Language) -> Views:
    studio, aims = _studio(hall.board, say.code), framings_of(hall, rules, door, seen)
    actors = {piece.name: _actor(piece.at(Pose()), rules) for piece in hall.pieces}
    cast = {actors[piece.name]: Transform(piece.pose) for piece in hall.pieces}

    wide, marked = at_the_keyhole(door), [actors[name] for name in seen]
    headings = wide.heading - _STRIP_DEGREES * (np.arange(_STRIPS) - (_STRIPS - 1) / 2)
    strips = [studio.photograph(_strip(wide._replace(heading=heading)), cast, marked).copy() for heading in headings]
    closeups = {}
    for aim in aims:
        lens = Camera.of(aim.shot._replace(spread=0.55 * aim.shot.spread), _CLOSEUP_PIXELS, _CLOSEUP_PIXELS)
        closeups[aim.ghost.name] = _address(developed(studio.photograph(lens, cast, [actors[aim.ghost.name]]), 2))
    panorama = _address(developed(np.hstack(strips), 2))
    return Views(hall, door.name, rules, panorama, closeups, tuple(aim.path for aim in aims))


def _strip(shot: Shot) -> Camera:
    unit = Camera.of(shot._replace(spread=1), _STRIP_PIXELS, _HEIGHT)
    spread = 2 * math.tan(math.radians(_STRIP_DEGREES / 2)) / _STRIP_PIXELS / float(np.linalg.norm(unit.rays[:, 0]))
    return Camera.of(shot._replace(spread=spread), _STRIP_PIXELS, _HEIGHT, _HORIZON)


@lru_cache(maxsize=1)
def _studio(board: Board, language: str) -> Renderer:
    return Renderer(board, scenery(board, Language(language)), 2)


@lru_cache(maxsize=64)
def _actor(piece: Piece, rules: HouseRules) -> Actor:
    return actor_for(piece, rules)


def _address(picture: Image.Image) -> str:
    file = io.BytesIO()
    picture.save(file, format="jpeg", quality=88, subsampling=0)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
