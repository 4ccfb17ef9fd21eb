"""A seen ghost through the keyhole, magnified if only a sliver shows."""

import math
from itertools import pairwise

import numpy as np
from matplotlib.patches import Polygon

from geisterschreck.hall import Array
from geisterschreck.render import words
from geisterschreck.render.sheet import FAINT, Sheet
from geisterschreck.render.tracing import Tracer
from geisterschreck.sight import Sighting, Verdict

WIDTH, HEIGHT = 216, 350
"""With its caption."""

_RADIUS, _LENGTH = 98, 268
_SLIVER_SHARE = 0.12
_BRASS = "#d6aa4e"


def draw_closeup(
    sheet: Sheet, left: float, top: float, tracer: Tracer, verdict: Verdict, sighting: Sighting, mark: str
) -> None:
    ghost = verdict.hall[sighting.name]
    glimpse = max(sighting.glimpses, key=lambda glimpse: glimpse.share)
    whole = 1.25 * ghost.shape.radius
    sliver = max(2.5 * math.sqrt(glimpse.area_mm2), 1)
    magnification = max(round(whole / sliver), 2) if glimpse.share < _SLIVER_SHARE else 1
    distance = sum(math.dist(*leg) for leg in pairwise(glimpse.path))
    radians_per_pixel = math.atan(whole / magnification / distance) / _RADIUS

    eye = np.array(glimpse.path[0])
    forward = (glimpse.path[1] - eye) / math.dist(*glimpse.path[:2])
    right = np.cross(forward, (1e-9, 0, 1))
    right /= np.linalg.norm(right)
    axes = np.array([right, np.cross(forward, right), forward])

    def rays(across: Array, down: Array) -> Array:
        offsets = np.column_stack([across * 2 * _RADIUS - _RADIUS, down * _LENGTH - _RADIUS]) * radians_per_pixel
        return np.asarray(np.column_stack([offsets, np.ones(len(offsets))]) @ axes)

    photo = tracer.photograph(eye, rays, 2 * _RADIUS, _LENGTH)
    middle, corner = left + WIDTH / 2, left + WIDTH // 2 - _RADIUS
    rim = Polygon(_keyhole() + np.array([middle, top + _RADIUS]), fill=False, ec=_BRASS, lw=4, zorder=5)
    sheet.axes.add_patch(rim)
    sheet.image(corner, top, photo.colours, within=rim.get_xy())
    sheet.outline(corner, top, photo.ghosts[verdict.ghosts.index(sighting)], clip_path=rim)

    sheet.badge(corner + 10, top + 10, mark, seen=True)
    if magnification > 1:
        sheet.label(middle, top + _LENGTH - 20, f"{magnification}× closer", 16, weight="bold")
    sheet.text(middle, top + _LENGTH + 20, sighting.name, 18, ha="center", weight="bold", room=WIDTH + 20)
    sheet.text(middle, top + _LENGTH + 42, words.ways(sighting), 15, FAINT, ha="center")
    sheet.text(middle, top + _LENGTH + 61, words.amount(sighting), 15, FAINT, ha="center")


def _keyhole() -> Array:
    """Its outline around the middle of its round part, with y downward."""
    angles = np.radians(np.linspace(28, 332, 60))
    bow = _RADIUS * np.column_stack([np.sin(angles), np.cos(angles)])
    return np.vstack([bow, [(-0.76 * _RADIUS, _LENGTH - _RADIUS), (0.76 * _RADIUS, _LENGTH - _RADIUS)]])
