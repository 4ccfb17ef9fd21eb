"""A photo of a real table with the hall's lines drawn over it, so that anybody can check the fit."""

import numpy as np
from PIL import Image, ImageDraw

from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.formats.table_photo import TablePhoto
from geisterschreck.hall import Array, Hall
from geisterschreck.pictures.canvas import ALARM, PAPER, SEEN, WIDTH
from geisterschreck.pictures.pen import png, side_by_side
from geisterschreck.scene.backdrop import camera_of, frame_of, lines_of, picture_of

_WHITE = (255, 255, 255)
_FINER = 3  # lines are drawn larger and then shrunk, which smooths them
_DOT_PX = 6


def overlaid(photo: TablePhoto, hall: Hall, ghost: str | None = None) -> Image.Image:
    picture = picture_of(photo)
    camera, layer = camera_of(photo, picture.size), Image.new("RGBA", np.multiply(picture.size, _FINER).tolist())
    pen = ImageDraw.Draw(layer)
    for name, lines in sorted(lines_of(hall, camera).items(), key=lambda each: each[0] == ghost):
        ink = SEEN if name == ghost else ALARM if hall[name].in_doubt else _WHITE
        dots = _dots(lines.hidden if hall[name].is_ghost else lines.hidden[:0])
        strokes = (
            (lines.creases, (*ink, 170), 3),
            (lines.outline, (*PAPER, 150), 13),
            (lines.outline, ink, 7),
            (dots, ink, 7),
        )
        for ends, colour, width in strokes:
            for line in _FINER * ends:
                pen.line(line.ravel().tolist(), colour, width + 3 * (name == ghost))
    picture.paste(smooth := layer.reduce(_FINER), (0, 0), smooth)
    return picture.crop(frame_of(hall, camera))


def overlays_png(scenario: Scenario) -> bytes:
    return png(side_by_side([overlaid(photo, scenario.hall) for photo in scenario.photos], WIDTH, PAPER))


def _dots(ends: Array) -> Array:
    """Give a dot for each cell of a grid that the lines pass through."""
    points = (ends[:, :1] + (ends[:, 1:] - ends[:, :1]) * np.linspace(0, 1, 12)[:, None]).reshape(-1, 2)
    kept = points[np.unique((points / _DOT_PX).astype(int), axis=0, return_index=True)[1]]
    return np.asarray(kept[:, None] + [(-1, 0), (1, 0)])
