"""The hall from above, with its fields, doors and pieces labelled."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from geisterschreck.hall import Array, Hall, Piece
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.glass import glass_of
from geisterschreck.hall.outline import convex_outline, edges_of
from geisterschreck.pictures.canvas import BADGE_RADIUS, DASHED, HIDDEN, INK, PAPER, SEEN, Canvas, closed
from geisterschreck.pictures.pen import text_width
from geisterschreck.scene.camera import Camera
from geisterschreck.scene.colours import ghost_colour
from geisterschreck.scene.lamps import lamps_for
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scene import Scene, objects_of, overhang_of
from geisterschreck.scene.scenery import floor
from geisterschreck.sight import HouseRules, Verdict
from geisterschreck.sight.verdict import MIRROR
from geisterschreck.text.language import Language

SIZE = 640

_CAMERA_HEIGHT_MM = 20_000  # so high that tall pieces do not lean outward
_DIMMED = (0.28, 0.28, 0.2)  # from straight above, the floor would glare
_NAME_SIZE, _NAME_ROOM = 15, 180
_ON_THE_FIELDS, _ON_THE_CARPET, _GLASS = "#5e4e3a", "#dcc6cc", "#9fe4ff"
_AROUND = np.array([(np.sin(angle), -np.cos(angle)) for angle in np.radians([0, 180, 90, 270, 45, 315, 135, 225])])


def footprint_of(piece: Piece) -> Array:
    """Give the corners of its convex outline as seen from above."""
    return convex_outline(piece.hull[:, :2])


@lru_cache(maxsize=1)  # a hiding map shows it twice
def photo_from_above(hall: Hall, rules: HouseRules, middle: tuple[float, float], span: float) -> Image.Image:
    reach = span + math.dist(middle, (hall.board.width / 2, hall.board.width / 2))
    rays = np.array([[1, 0, -SIZE / 2], [0, -1, SIZE / 2], [0, 0, 0]]) * span / SIZE / _CAMERA_HEIGHT_MM
    camera = Camera(np.array([*middle, _CAMERA_HEIGHT_MM]), rays - np.diag([0, 0, 1]), SIZE, SIZE)
    slanted, soft = lamps_for(hall.board)
    scene = Scene(objects_of(hall, rules), (slanted._replace(colour=_DIMMED), soft), floor(hall.board, reach))
    return Renderer(scene).render(camera).image()


class FloorPlan(Canvas):
    """It starts as the bare photo. Draw on it what belongs below the labels, then call `add_labels`."""

    def __init__(self, hall: Hall, rules: HouseRules, say: Language) -> None:
        super().__init__(SIZE, SIZE)
        self._hall, self._say, board = hall, say, hall.board
        self._middle = board.width / 2
        self._span = board.width + 2 * max(board.eye_outside + 0.055 * board.width, overhang_of(hall) + 5)
        self.image = photo_from_above(hall, rules, (self._middle, self._middle), self._span).copy()
        # Boxes as centre and half size, which labels keep clear of.
        self._taken = [self._box(ghost) for ghost in hall.ghosts]

    def place_of(self, points: ArrayLike) -> Array:
        return np.asarray(((np.asarray(points)[..., :2] - self._middle) * (1, -1) / self._span + 0.5) * SIZE)

    def add_labels(
        self, ghosts: Mapping[str, str], verdict: Verdict | None = None, spots: Mapping[str, ArrayLike] | None = None
    ) -> None:
        """`ghosts` gives each one's badge, and `spots` each badge's point. A verdict adds its door and sight lines."""
        self._label_the_fields()
        if (glass := glass_of(self._hall)) is not None:
            self.haloed_line(closed(self.place_of(glass.corners)), _GLASS, 2.2)
        seen = {} if verdict is None else {name: verdict[name] for name in verdict.seen}
        for glimpse in (glimpse for sighting in seen.values() for glimpse in sighting.glimpses):
            self.haloed_line(self.place_of(glimpse.path), SEEN, 1.3, DASHED if glimpse.way == MIRROR else None)
        self._label_the_doors(verdict)
        badges = [(*self._mark_spot(point), mark, False) for mark, point in (spots or {}).items()]
        badges += [(*self._mark_ghost(name, name in seen), mark, name in seen) for name, mark in ghosts.items()]
        for piece in self._hall.furniture:
            (centre, half_size), name = self._box(piece), self._say.name(piece.name)
            half_label = np.array([min(text_width(name, _NAME_SIZE), _NAME_ROOM) / 2 + 5, 11])
            beside = centre + _AROUND * (half_size + half_label + 3)
            is_roomy = half_size.min() > 20 and piece.shape.glass is None
            x, y = self._claim(np.vstack([centre, beside] if is_roomy else beside), half_label)
            self.label(x, y, name, _NAME_SIZE, room=_NAME_ROOM)
        for x, y, mark, is_seen in badges:
            self.badge(x, y, mark, seen=is_seen)

    def add_chances(self, chances: Mapping[str, float]) -> None:
        """Outline these ghosts, and write each one's chance beside it, large enough for a phone."""
        for name, chance in chances.items():
            outline, text = closed(self.place_of(footprint_of(self._hall[name]))), self._say.percent(round(chance, 2))
            self.haloed_line(outline, HIDDEN, 2.2)
            (centre, half_size), half_label = (
                self._box(self._hall[name]),
                np.array([text_width(text, 24, True) / 2 + 6, 17]),
            )
            x, y = self._claim(centre + _AROUND * (half_size + half_label), half_label)
            self.plate((x - half_label[0], y - 17, x + half_label[0], y + 17), 9, ghost_colour(self._hall[name]), PAPER)
            self.text(x, y, text, 24, PAPER, bold=True, at="m")

    def _mark_spot(self, point: ArrayLike) -> tuple[float, float]:
        """Draw a dot with a line to where its badge goes, and give that place."""
        x, y = dot = self.place_of(point)
        self._taken.append((dot, np.full(2, 6)))
        badge = self._claim(dot + _AROUND * 2.4 * BADGE_RADIUS, np.full(2, BADGE_RADIUS))
        self.haloed_line([(x, y), badge], HIDDEN, 1.3)
        self.disc(x, y, 4.8, HIDDEN, PAPER, 1)
        return badge

    def _mark_ghost(self, name: str, is_seen: bool) -> tuple[float, float]:
        """Outline it, so that it can be found under furniture too, and give the place for its badge."""
        outline = closed(self.place_of(footprint_of(self._hall[name])))
        self.haloed_line(outline, SEEN if is_seen else HIDDEN, 1.6, None if is_seen else (4, 3))
        centre, half_size = self._box(self._hall[name])
        return self._claim(centre + _AROUND * (half_size + BADGE_RADIUS + 1), np.full(2, BADGE_RADIUS))

    def _box(self, piece: Piece) -> tuple[Array, Array]:
        corners = self.place_of(piece.bounds)
        return corners.mean(axis=0), np.ptp(corners, axis=0) / 2

    def _claim(self, places: Array, half_size: Array) -> tuple[float, float]:
        """Take the first of the places that overlaps least with what is taken."""
        places = np.clip(places, half_size, SIZE - half_size)
        overlaps = np.zeros(len(places))
        for centre, half in self._taken:
            overlaps += np.maximum(half + half_size - np.abs(places - centre), 0).prod(axis=1)
        x, y = best = places[overlaps.argmin()]
        self._taken.append((best, half_size))
        return x, y

    def _label_the_fields(self) -> None:
        board = self._hall.board
        footprints = [edges_of(convex_outline(self.place_of(piece.hull))) for piece in self._hall.pieces]
        for name, cell in board.cells.items() if board.fields <= 12 else ():
            x, y = self.place_of(np.add(cell, (0.05, 0)) * board.field) - (0, 8)
            if not any((edges @ (x + 8, y, 1) < 9).all() for edges in footprints):
                self.text(x, y, name, 12, _ON_THE_FIELDS)

    def _label_the_doors(self, verdict: Verdict | None) -> None:
        for door in self._hall.board.doors:
            x, y = self.place_of(door.eye)
            if is_chosen := verdict is not None and door == verdict.door:
                self.square(x, y, 27, INK, PAPER)
            ink = PAPER if is_chosen else _ON_THE_CARPET
            self.text(x, y, str(door.number), 17 if is_chosen else 15, ink, bold=is_chosen, at="m")
        for side, (east, north) in INWARD.items():
            x, y = SIZE / 2 + np.array([-east, north]) * (SIZE / 2 - 12)
            self.turned_text(x, y, self._say.name(side), 15, _ON_THE_CARPET, 90 * east)
