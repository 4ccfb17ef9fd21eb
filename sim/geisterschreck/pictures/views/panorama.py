"""The whole hall as the eye finds it by turning at the keyhole."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from geisterschreck.hall import Array
from geisterschreck.hall.board import INWARD
from geisterschreck.pictures.canvas import BADGE_RADIUS, MARGIN, SEEN, WIDTH, Canvas, text_width
from geisterschreck.scene.tracing import Tracer
from geisterschreck.sight import Verdict
from geisterschreck.sight.verdict import MIRROR

_SQUEEZE = 1.3  # steep angles, mostly bare floor, get less of the picture
_LABEL_SIZE = 17


class Panorama:
    width = WIDTH - 2 * MARGIN

    def __init__(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self._eye = np.array(verdict.door.eye)
        self._inward = np.arctan2(*INWARD[verdict.door.side][::-1])
        edge = np.linspace(0, verdict.hall.board.width, 61)
        floor = np.array([(x, y, 0) for x in edge for y in edge])
        across, down = self._angles(np.vstack([floor, *(piece.hull for piece in verdict.hall.pieces)])).T
        self._corner = np.array([across.min() - 0.03, min(down.min() - 0.05, -0.3)])
        self._pixels_per_radian = self.width / (np.ptp(across) + 0.06)
        self.height = round((down.max() + 0.02 - self._corner[1]) * self._pixels_per_radian)

    def draw(self, sheet: Canvas, top: float, tracer: Tracer, marks: dict[str, str]) -> None:
        photo = tracer.photograph(self._eye, self._rays, self.width, self.height)
        sheet.image(MARGIN, top, photo.colours)
        pointers = []
        for sighting, shown in zip(self._verdict.ghosts, photo.ghosts, strict=True):
            if sighting.seen:
                sheet.outline(MARGIN, top, shown)
                for glimpse in sighting.glimpses:
                    x, y = self._pixel_below(glimpse.path[1], shown) + np.array([MARGIN, top])
                    pointers.append((x, y, sighting.name, glimpse.way == MIRROR))
        _label(sheet, sorted(pointers), marks, top + self.height - 74)

    def _angles(self, points: ArrayLike) -> Array:
        """Radians to the right, and squeezed radians downward."""
        x, y, z = (np.asarray(points) - self._eye).T
        across = (self._inward - np.arctan2(y, x) + np.pi) % (2 * np.pi) - np.pi
        return np.stack([across, np.arctan(-_SQUEEZE * np.arctan2(z, np.hypot(x, y))) / _SQUEEZE], axis=-1)

    def _rays(self, across: Array, down: Array) -> Array:
        heading = self._inward - self._corner[0] - across * self.width / self._pixels_per_radian
        squeezed = self._corner[1] + down * self.height / self._pixels_per_radian
        rise = -np.tan(np.clip(_SQUEEZE * squeezed, -1.11, 1.11)) / _SQUEEZE
        return np.column_stack([np.cos(heading) * np.cos(rise), np.sin(heading) * np.cos(rise), np.sin(rise)])

    def _pixel_below(self, point: ArrayLike, shown: NDArray[np.uint8]) -> Array:
        """Where a point lies in the picture, moved down to just below the pixels that show its ghost."""
        x, y = (self._angles(point) - self._corner) * self._pixels_per_radian
        column = shown[max(int(y), 0) :, int(np.clip(x, 0, self.width - 1))]
        return np.array([x, y + np.argmin(np.append(column, 0) > 0) + 3])


def _label(sheet: Canvas, pointers: list[tuple[float, float, str, bool]], marks: dict[str, str], row: float) -> None:
    """Badges in a row, in the ghosts' order from left to right, with their names if there is room."""
    names = [name + (" in the mirror" if mirrored else "") for _, _, name, mirrored in pointers]
    widths = np.array([text_width(name, _LABEL_SIZE) + 8 for name in names])
    if widths.sum() > Panorama.width:
        names = ["mirror" if mirrored else "" for *_, mirrored in pointers]
        widths = np.array([max(text_width(name, _LABEL_SIZE), 2 * BADGE_RADIUS + 6) for name in names])
    places = _spread(np.array([pointer[0] for pointer in pointers]), widths)
    for (x, y, ghost, mirrored), name, place in zip(pointers, names, places.tolist(), strict=True):
        sheet.line([(x, min(y, row)), (place, row)], ls="--" if mirrored else "-", width=1.4)
        sheet.badge(place, row, marks[ghost], seen=True)
        sheet.label(place, row + 30, name, _LABEL_SIZE, SEEN)


def _spread(wishes: Array, widths: Array) -> Array:
    """Places as near to the wishes as they can be, in order, without overlapping or leaving the picture."""
    if not len(wishes):
        return wishes
    packed = np.cumsum(widths) - widths / 2
    slack = wishes - packed
    rising = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return np.asarray(packed + np.clip(rising, MARGIN, WIDTH - MARGIN - widths.sum()))
