"""An edition's pieces, drawn to scale with the lengths that a ruler gives."""

from collections.abc import Sequence

import numpy as np
from matplotlib.patches import Circle, Polygon, Rectangle
from numpy.typing import ArrayLike, NDArray
from PIL import ImageColor

from geisterschreck.filesystem import PathLike, check_not_read, check_output, write_whole
from geisterschreck.formats.edition.check import pieces_by_key
from geisterschreck.hall import Edition, Piece, Pose
from geisterschreck.hall.glass import GLASS_FACES
from geisterschreck.hall.pixel_grid import Surface, surface_of
from geisterschreck.hall.pose import UP
from geisterschreck.pictures.canvas import FAINT, INK, MARGIN, PAPER, SEEN, WIDTH, Canvas, own_style
from geisterschreck.scene.casting import Caster
from geisterschreck.scene.colours import FIELD_COLOURS, face_colours
from geisterschreck.scene.normals import flat_normals, unit
from geisterschreck.text.language import LanguageCode

_TOP, _CARD_WIDTH, _CARD_HEIGHT, _GAP = 110, 500, 360, 18
_ROOM = np.array([330, 215])  # for a piece's two views
_CARD, _BRASS, _GLASS = "#3a374c", "#d6aa4e", (170, 215, 235)
_CAMERA_MM = 20_000  # so far that the view is as good as parallel
_LAMP = unit(np.array([-0.45, -0.7, 0.55]))
_SAMPLES = 2


def draw_edition(edition: Edition, path: PathLike, *, lang: LanguageCode = "en") -> None:
    """Write a .png."""
    output = check_output(path, [".png"])
    check_not_read([output], edition.files)
    with own_style():
        write_whole(output, _Drawing(edition).png())


class _Drawing:
    def __init__(self, edition: Edition) -> None:
        self._edition, self._marks, self._pieces = edition, dict(edition.provenance), pieces_by_key(edition)
        self._sheet = Canvas(_TOP + 4 * (_CARD_HEIGHT + _GAP) + _GAP)

    def png(self) -> bytes:
        sheet = self._sheet
        sheet.text(MARGIN, 38, f"Edition: {self._edition.name}", 32, weight="bold", room=WIDTH - 2 * MARGIN)
        sheet.text(MARGIN, 80, "Millimetres. A figure in brackets is assumed; a yellow one was measured.", 20, FAINT)
        self._board(self._card(0, "board.field", "Measure the whole floor, and divide"))
        self._eye(self._card(1, "eye.outside, eye.height, eye.shift", "From the side, to the middle of the keyhole"))
        self._glass(self._card(2, "glass.width, glass.height, glass.bottom", "Without the frame"))
        for index, (key, piece) in enumerate(self._pieces.items(), start=3):
            shape = piece.shape
            note = "From the front, and from its right side"
            if not shape.fills_its_parts:
                note = f"Own mesh. Convex parts: {len(shape.parts)}, off by up to {shape.error_mm:.1f} mm"
            self._piece(self._card(index, f"{key}.width, .height" if piece.is_ghost else f"{key}.size", note), key)
        return sheet.png()

    def _card(self, index: int, title: str, note: str) -> tuple[float, float]:
        """Gives the middle of the line on which things stand."""
        row, column = divmod(index, 3)
        left, top = MARGIN + column * (_CARD_WIDTH + _GAP), _TOP + row * (_CARD_HEIGHT + _GAP)
        self._sheet.image(left, top, np.full((_CARD_HEIGHT, _CARD_WIDTH, 3), ImageColor.getrgb(_CARD), dtype=np.uint8))
        self._sheet.text(left + 18, top + 26, title, 20, weight="bold")
        self._sheet.text(left + 18, top + 54, note, 16, FAINT)
        return left + _CARD_WIDTH / 2, top + _CARD_HEIGHT - 62

    def _board(self, base: tuple[float, float]) -> None:
        board, side = self._edition.board, _ROOM[1]
        left, bottom, step = base[0] - side / 2, base[1], side / board.fields
        for column, row in board.cells.values():
            colour = np.divide(FIELD_COLOURS[(column + row) % 2], 255)
            self._sheet.axes.add_patch(Rectangle((left + column * step, bottom - row * step), step, -step, fc=colour))
        key = "board.field"
        self._across(left, left + side, bottom, key, board.width, f" for {board.fields} fields")
        self._upward(left, bottom, bottom - step, key, board.field)

    def _eye(self, base: tuple[float, float]) -> None:
        board, axes, floor = self._edition.board, self._sheet.axes, base[1]
        plate = max(2.2 * board.eye_shift, 0.3 * board.eye_height)
        scale = float((_ROOM / (board.eye_outside + board.field, board.eye_height + plate)).min())
        x, y = base[0] - 110, floor - board.eye_height * scale
        edge, shift = x + board.eye_outside * scale, board.eye_shift * scale
        axes.add_patch(Rectangle((edge, floor), board.field * scale, 7, fc=np.divide(FIELD_COLOURS[1], 255)))
        self._sheet.text(edge + 4, floor - 14, "the hall's first field", 15, FAINT, room=base[0] + 245 - edge)
        for top, bottom in ((y - plate * scale, y - shift), (y + shift, floor)):
            axes.add_patch(Rectangle((x - 4, top), 8, bottom - top, fc=_BRASS))
        axes.plot([x, base[0] + 215], [y, y], color=FAINT, lw=1, ls=(0, (6, 5)))
        axes.add_patch(Polygon([(x - 11, y), (x, y - 6), (x + 11, y), (x, y + 6)], fc=INK, zorder=5))
        axes.add_patch(Circle((x, y), 3.5, fc=PAPER, zorder=6))
        self._across(x, edge, floor + 7, "eye.outside", board.eye_outside)
        self._upward(x - 8, floor, y, "eye.height", board.eye_height)
        self._upward(x + 8, y, y - shift, "eye.shift", board.eye_shift, side=1)

    def _glass(self, base: tuple[float, float]) -> None:
        mirror, (x, floor) = self._edition.piece("mirror"), base
        assert mirror.shape.glass is not None
        (width, _, height), (glass_width, _, glass_height) = mirror.shape.size, np.ptp(mirror.shape.glass, axis=0)
        scale, sill = float((_ROOM / (width, height)).min()), mirror.shape.glass[0, 2] + height / 2
        self._elevation(mirror, x - width * scale / 2, floor, scale)
        half, low, high = glass_width * scale / 2, floor - sill * scale, floor - (sill + glass_height) * scale
        self._across(x - half, x + half, floor, "glass.width", glass_width, start=low)
        self._upward(x - width * scale / 2, low, high, "glass.height", glass_height, start=x - half)
        self._upward(x + width * scale / 2, floor, low, "glass.bottom", sill, side=1, start=x + half)

    def _piece(self, base: tuple[float, float], key: str) -> None:
        piece, (x, floor) = self._pieces[key], base
        scale = _scale_for(self._edition.ghosts if piece.is_ghost else self._edition.furniture)
        width, depth, height = piece.shape.size
        left = x + 30 - ((width + depth) * scale + 50) / 2
        second = left + width * scale + 50
        self._elevation(piece, left, floor, scale)
        self._elevation(piece.at(Pose().rotated(UP, -90)), second, floor, scale)
        across, up = (f"{key}.width", f"{key}.height") if piece.is_ghost else (f"{key}.size",) * 2
        self._across(left, left + width * scale, floor, across, width)
        self._across(second, second + depth * scale, floor, across, depth)
        self._upward(left, floor, floor - height * scale, up, height)

    def _elevation(self, piece: Piece, left: float, floor: float, scale: float) -> None:
        photo = _seen_from_the_south(piece, scale)
        self._sheet.image(left, floor - len(photo), photo)

    def _across(
        self, left: float, right: float, edge: float, key: str, length: float, tail: str = "", start: float = 0
    ) -> None:
        """A dimension below `edge`, with thin lines up to `start`."""
        y = edge + 16
        self._lines([[(left, y), (right, y)], *([(x, start or edge), (x, y + 6)] for x in (left, right))], key)
        self._figure((left + right) / 2, y + 22, key, length, "center", tail)

    def _upward(
        self, edge: float, low: float, high: float, key: str, length: float, side: int = -1, start: float = 0
    ) -> None:
        x = edge + 16 * side
        self._lines([[(x, low), (x, high)], *([(start or edge, y), (x + 6 * side, y)] for y in (low, high))], key)
        self._figure(x + 10 * side, (low + high) / 2, key, length, "left" if side > 0 else "right")

    def _lines(self, lines: Sequence[ArrayLike], key: str) -> None:
        for line, width in zip(lines, (1.8, 0.8, 0.8), strict=True):
            self._sheet.axes.plot(*np.transpose(line), color=SEEN if self._marks[key] == "measured" else INK, lw=width)

    def _figure(self, x: float, y: float, key: str, length: float, align: str, tail: str = "") -> None:
        number, is_measured = f"{round(length, 1):g}", self._marks[key] == "measured"
        text = (number if is_measured else f"({number})") + tail
        self._sheet.text(x, y, text, 19, SEEN if is_measured else INK, ha=align)


def _scale_for(pieces: Sequence[Piece]) -> float:
    sizes = np.array([shape.size for shape in {piece.shape for piece in pieces}])
    return float((_ROOM / (sizes[:, :2].sum(axis=1).max(), sizes[:, 2].max())).min())


def _seen_from_the_south(piece: Piece, scale: float) -> NDArray[np.uint8]:
    """What lies deeper is darker, so that hollows show."""
    surfaces, colours = [surface_of(piece)], [face_colours(piece)]
    if piece.shape.glass is not None:
        surfaces.append(Surface(piece.pose.apply(piece.shape.glass), GLASS_FACES))
        colours.append(np.full((2, 3), _GLASS, dtype=np.uint8))
    caster, ((west, south, bottom), (east, north, top)) = Caster(surfaces), piece.bounds
    columns, rows = (max(round(length * scale), 1) for length in (east - west, top - bottom))
    down, across = (np.indices((rows * _SAMPLES, columns * _SAMPLES)).reshape(2, -1) + 0.5) / _SAMPLES
    x, z = west + across / columns * (east - west), top - down / rows * (top - bottom)
    camera, rays = np.array([0, -_CAMERA_MM, 0.0]), np.column_stack([x, np.full(len(x), _CAMERA_MM), z])
    triangles = caster.cast(camera, rays, np.full(len(x), 1 + (south - 1) / _CAMERA_MM))
    hit = triangles >= 0
    depth = ((caster.reach(camera, rays, triangles)[hit] - 1) * _CAMERA_MM - south) / (north - south)
    normals = flat_normals(caster.corners)[triangles[hit], 0]
    facing = np.maximum(-np.sign(normals[:, 1]) * (normals @ _LAMP), 0)
    light = np.full((len(x), 3), ImageColor.getrgb(_CARD), dtype=float)
    light[hit] = np.vstack(colours)[triangles[hit]] * ((0.7 + 0.6 * facing) * (1 - 0.45 * depth))[:, None]
    averaged = light.reshape(rows, _SAMPLES, columns, _SAMPLES, 3).mean(axis=(1, 3))
    return np.asarray(averaged.clip(0, 255), dtype=np.uint8)
