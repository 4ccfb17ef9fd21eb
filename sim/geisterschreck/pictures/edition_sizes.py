"""An edition's pieces, drawn to scale with the lengths that a ruler gives."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from geisterschreck.filesystem import PathLike, check_not_read, check_output, write_whole
from geisterschreck.formats.edition.check import pieces_by_key
from geisterschreck.hall import Edition, Piece, Pose
from geisterschreck.hall.pose import UP
from geisterschreck.pictures.canvas import FAINT, INK, MARGIN, PAPER, SEEN, Canvas
from geisterschreck.pictures.pen import Alignment, png
from geisterschreck.scene.camera import Camera, Shot
from geisterschreck.scene.colours import BRASS, FIELD_COLOURS
from geisterschreck.scene.lamps import Lamp
from geisterschreck.scene.mesh import mesh_with_pane
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scene import Scene, SceneObject, Transform
from geisterschreck.text.language import Language, LanguageCode

_TOP, _CARD_WIDTH, _CARD_HEIGHT, _GAP = 110, 500, 360, 18
_ROOM = np.array([330, 215])  # for a piece's two views
_CARD = (58, 55, 76)
_CAMERA_MM = 20_000  # so far that the view is as good as parallel


def draw_edition(edition: Edition, path: PathLike, *, lang: LanguageCode = "en") -> None:
    """Write a .png of the edition's pieces with their sizes."""
    output = check_output(path, [".png"])
    check_not_read([output], edition.files)
    write_whole(output, png(_SizesPage(edition, Language(lang)).image))


class _SizesPage(Canvas):
    def __init__(self, edition: Edition, say: Language) -> None:
        super().__init__(_TOP + 4 * (_CARD_HEIGHT + _GAP) + _GAP)
        self._edition, self._marks, self._say = edition, dict(edition.provenance), say
        self.heading(say("sizes-title", name=edition.name), say("sizes-key"), FAINT)
        self._board(self._card(0, "board.field", say("sizes-board")))
        self._eye(self._card(1, "eye.outside, eye.height, eye.shift", say("sizes-eye")))
        self._glass(self._card(2, "glass.width, glass.height, glass.bottom", say("sizes-glass")))
        for index, (key, piece) in enumerate(pieces_by_key(edition).items(), start=3):
            shape, title = piece.shape, f"{key}.width, .height" if piece.is_ghost else f"{key}.size"
            note = "sizes-piece" if shape.fills_its_parts else "sizes-own-mesh"
            self._piece(self._card(index, title, say(note, count=len(shape.parts), mm=shape.error_mm)), key, piece)

    def _card(self, index: int, title: str, note: str) -> tuple[float, float]:
        """Draw an empty card, and give the middle of the line on which things stand."""
        row, column = divmod(index, 3)
        left, top = MARGIN + column * (_CARD_WIDTH + _GAP), _TOP + row * (_CARD_HEIGHT + _GAP)
        self.plate((left, top, left + _CARD_WIDTH, top + _CARD_HEIGHT), 0, _CARD)
        self.text(left + 18, top + 26, title, 20, INK, bold=True, room=_CARD_WIDTH - 36)
        self.text(left + 18, top + 54, note, 16, FAINT, room=_CARD_WIDTH - 36)
        return left + _CARD_WIDTH / 2, top + _CARD_HEIGHT - 62

    def _board(self, base: tuple[float, float]) -> None:
        board, side = self._edition.board, _ROOM[1]
        left, bottom, fields = base[0] - side / 2, base[1], np.arange(side) * board.fields // side
        self.paste_array(left, bottom - side, np.array(FIELD_COLOURS)[(fields[::-1, None] + fields) % 2])
        tail = f" {self._say('sizes-for-fields', count=board.fields)}"
        self._across(left, left + side, bottom, "board.field", board.width, tail)
        self._upward(left, bottom, bottom - side / board.fields, "board.field", board.field)

    def _eye(self, base: tuple[float, float]) -> None:
        board, floor = self._edition.board, base[1]
        plate = max(2.2 * board.eye_shift, 0.3 * board.eye_height)
        scale = float((_ROOM / (board.eye_outside + board.field, board.eye_height + plate)).min())
        x, y = base[0] - 110, floor - board.eye_height * scale
        edge, shift = x + board.eye_outside * scale, board.eye_shift * scale
        self.plate((edge, floor, edge + board.field * scale, floor + 7), 0, FIELD_COLOURS[1])
        self.text(edge + 4, floor - 14, self._say("sizes-first-field"), 15, FAINT, room=base[0] + 245 - edge)
        for top, bottom in ((y - plate * scale, y - shift), (y + shift, floor)):
            self.plate((x - 4, top, x + 4, bottom), 0, BRASS)
        self.line([(x, y), (base[0] + 215, y)], FAINT, 1, (6, 5))
        self._across(x, edge, floor + 7, "eye.outside", board.eye_outside)
        self._upward(x - 8, floor, y, "eye.height", board.eye_height)
        self._upward(x + 8, y, y - shift, "eye.shift", board.eye_shift, side=1)
        self.polygon([(x - 11, y), (x, y - 6), (x + 11, y), (x, y + 6)], INK)
        self.disc(x, y, 3.5, PAPER)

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

    def _piece(self, base: tuple[float, float], key: str, piece: Piece) -> None:
        x, floor = base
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
        self.paste(left, floor - photo.height, photo)

    def _across(
        self, left: float, right: float, edge: float, key: str, length: float, tail: str = "", start: float = 0
    ) -> None:
        """Draw a dimension below `edge`, with thin lines up to `start`."""
        y = edge + 16
        self._dimension_lines(
            [[(left, y), (right, y)], *([(x, start or edge), (x, y + 6)] for x in (left, right))], key
        )
        self._figure((left + right) / 2, y + 22, key, length, "m", tail)

    def _upward(
        self, edge: float, low: float, high: float, key: str, length: float, side: int = -1, start: float = 0
    ) -> None:
        x = edge + 16 * side
        self._dimension_lines(
            [[(x, low), (x, high)], *([(start or edge, y), (x + 6 * side, y)] for y in (low, high))], key
        )
        self._figure(x + 10 * side, (low + high) / 2, key, length, "l" if side > 0 else "r")

    def _dimension_lines(self, lines: Sequence[Sequence[tuple[float, float]]], key: str) -> None:
        for line, width in zip(lines, (1.8, 1, 1), strict=True):
            self.line(line, SEEN if self._marks[key] == "measured" else INK, width)

    def _figure(self, x: float, y: float, key: str, length: float, at: Alignment, tail: str = "") -> None:
        number, is_measured = self._say.number(round(length, 1)), self._marks[key] == "measured"
        self.text(x, y, (number if is_measured else f"({number})") + tail, 19, SEEN if is_measured else INK, at=at)


def _scale_for(pieces: Sequence[Piece]) -> float:
    sizes = np.array([shape.size for shape in {piece.shape for piece in pieces}])
    return float((_ROOM / (sizes[:, :2].sum(axis=1).max(), sizes[:, 2].max())).min())


def _seen_from_the_south(piece: Piece, scale: float) -> Image.Image:
    """The lamp is above on the left, so that hollows lie in shadow."""
    width, _, height = np.maximum(np.ptp(piece.bounds, axis=0) * scale, 1).round().astype(int).tolist()
    lamp = Lamp(Shot(0, 0, 0, 20 * piece.shape.radius, 65, -46, 0.12), (0.56, 0.56, 0.52), 1024)
    scene = Scene({SceneObject(piece.name, mesh_with_pane(piece)): Transform(piece.pose)}, (lamp,), backdrop=_CARD)
    camera = Camera.facing(
        (0, -_CAMERA_MM, 0), (0, 1, 0), 1 / scale / _CAMERA_MM, (width / 2, height / 2), (width, height)
    )
    return Renderer(scene, 3).render(camera).image()
