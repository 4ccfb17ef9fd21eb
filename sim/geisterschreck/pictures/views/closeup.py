"""A seen ghost through the keyhole, magnified if only a sliver shows."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.patches import Polygon

from geisterschreck.hall import Array, Piece, Point
from geisterschreck.pictures.canvas import FAINT, Canvas
from geisterschreck.scene.tracing import Tracer
from geisterschreck.sight import Glimpse, Sighting, Verdict
from geisterschreck.text import verdicts
from geisterschreck.text.language import ENGLISH

WIDTH, HEIGHT = 216, 350
"""With its caption."""

_RADIUS, _LENGTH = 98, 268
_SLIVER_SHARE = 0.12
_BRASS = "#d6aa4e"


def draw_keyhole(
    sheet: Canvas,
    x: float,
    y: float,
    tracer: Tracer,
    path: Sequence[Point],
    field_mm: float,
    ghost: int,
    scale: float = 1,
) -> None:
    """The view along a path, in a keyhole whose round part is centred on x, y and shows `field_mm` each way."""
    radius, length = round(_RADIUS * scale), round(_LENGTH * scale)
    radians_per_pixel = math.atan(field_mm / sum(math.dist(*leg) for leg in pairwise(path))) / radius
    eye = np.array(path[0])
    forward = (path[1] - eye) / math.dist(*path[:2])
    right = np.cross(forward, (1e-9, 0, 1))
    right /= np.linalg.norm(right)
    axes = np.array([right, np.cross(forward, right), forward])

    def rays(across: Array, down: Array) -> Array:
        offsets = np.column_stack([across * 2 * radius - radius, down * length - radius]) * radians_per_pixel
        return np.asarray(np.column_stack([offsets, np.ones(len(offsets))]) @ axes)

    photo = tracer.photograph(eye, rays, 2 * radius, length)
    rim = Polygon(_keyhole() * scale + np.array([x, y]), fill=False, ec=_BRASS, lw=4, zorder=5)
    sheet.axes.add_patch(rim)
    sheet.image(x - radius, y - radius, photo.colours, within=rim.get_xy())
    sheet.outline(x - radius, y - radius, photo.ghosts[ghost], clip_path=rim)


def magnified(ghost: Piece, glimpse: Glimpse) -> tuple[float, int]:
    """The field for a close-up in millimetres, and how many times closer that is than the whole ghost."""
    whole, sliver = 1.25 * ghost.shape.radius, max(2.5 * math.sqrt(glimpse.area_mm2), 1)
    magnification = max(round(whole / sliver), 2) if glimpse.share < _SLIVER_SHARE else 1
    return whole / magnification, magnification


def draw_closeup(
    sheet: Canvas, left: float, top: float, tracer: Tracer, verdict: Verdict, sighting: Sighting, mark: str
) -> None:
    glimpse = max(sighting.glimpses, key=lambda glimpse: glimpse.share)
    field, magnification = magnified(verdict.hall[sighting.name], glimpse)
    middle = left + WIDTH // 2
    draw_keyhole(sheet, middle, top + _RADIUS, tracer, glimpse.path, field, verdict.ghosts.index(sighting))
    sheet.badge(middle - _RADIUS + 10, top + 10, mark, seen=True)
    if magnification > 1:
        sheet.label(middle, top + _LENGTH - 20, f"{magnification}× closer", 16, weight="bold")
    sheet.text(middle, top + _LENGTH + 20, sighting.name, 18, ha="center", weight="bold", room=WIDTH + 20)
    sheet.text(middle, top + _LENGTH + 42, verdicts.ways(sighting, ENGLISH), 15, FAINT, ha="center")
    sheet.text(middle, top + _LENGTH + 61, verdicts.amount(sighting, ENGLISH), 15, FAINT, ha="center")


def _keyhole() -> Array:
    """Its outline around the middle of its round part, with y downward."""
    angles = np.radians(np.linspace(28, 332, 60))
    bow = _RADIUS * np.column_stack([np.sin(angles), np.cos(angles)])
    return np.vstack([bow, [(-0.76 * _RADIUS, _LENGTH - _RADIUS), (0.76 * _RADIUS, _LENGTH - _RADIUS)]])
