"""The hall from above, with its fields, doors and pieces labelled."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import ConvexHull

from geisterschreck.hall import Array, Hall
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.glass import glass_of
from geisterschreck.pictures.canvas import BADGE_RADIUS, HIDDEN, INK, PAPER, SEEN, Canvas, text_width
from geisterschreck.scene.tracing import Tracer
from geisterschreck.sight import Verdict
from geisterschreck.sight.verdict import MIRROR
from geisterschreck.text.language import ENGLISH, Language

SIZE = 640

_CAMERA_HEIGHT_MM = 20_000  # so high that tall pieces do not lean outward
_NAME_SIZE = 15
_AROUND = np.array([(np.sin(angle), -np.cos(angle)) for angle in np.radians([0, 180, 90, 270, 45, 315, 135, 225])])


class FloorPlan:
    def __init__(self, sheet: Canvas, left: float, top: float, hall: Hall, say: Language = ENGLISH) -> None:
        self._sheet, self._hall, self._say = sheet, hall, say
        self._corner = np.array([left, top])
        board = hall.board
        self._middle = np.full(2, board.width / 2)
        overhang = max((board.overhang(piece.bounds) for piece in hall.pieces), default=0)
        self._span = board.width + 2 * max(board.eye_outside + 0.055 * board.width, overhang + 5)
        # Boxes as centre and half size, which labels keep clear of.
        self._taken = [self._box(ghost.hull) for ghost in hall.ghosts]

    def draw(self, tracer: Tracer, marks: dict[str, str], verdict: Verdict | None = None) -> None:
        """With a verdict, also its door and the lines of sight."""
        camera = np.array([*self._middle, _CAMERA_HEIGHT_MM])
        photo = tracer.photograph(camera, self._rays, SIZE, SIZE, walls=False)
        self._sheet.image(self._corner[0], self._corner[1], photo.colours)
        self._draw_fields()
        self._draw_doors(verdict)
        if (glass := glass_of(self._hall)) is not None:
            self._sheet.line(self.pixels(glass.corners[[0, 1, 2, 3, 0]]), "#9fe4ff", width=2.2)
        if verdict is not None:
            self._draw_sight_lines(verdict)
        self._draw_ghosts(marks, () if verdict is None else verdict.seen)
        for piece in self._hall.furniture:
            centre, half_size = self._box(piece.hull)
            name = self._say.name(piece.name)
            half_label = np.array([min(text_width(name, _NAME_SIZE), 180) / 2 + 2, 11])
            beside = centre + _AROUND * (half_size + half_label + 3)
            is_roomy = half_size.min() > 20 and piece.shape.glass is None
            x, y = self._claim(np.vstack([centre, beside] if is_roomy else beside), half_label)
            self._sheet.label(x, y, name, _NAME_SIZE, room=180)

    def mark(self, point: Array, mark: str) -> None:
        """A dot with a badge beside it. Labels that are drawn later keep clear of both."""
        dot = self.pixels(point)
        self._taken.append((dot, np.full(2, 6)))
        badge = self._claim(dot + _AROUND * 2.4 * BADGE_RADIUS, np.full(2, BADGE_RADIUS))
        self._sheet.line([dot, badge], HIDDEN, width=1.3, marker="o", ms=6)
        self._sheet.badge(badge[0], badge[1], mark, seen=False)

    def _rays(self, across: Array, down: Array) -> Array:
        depth = np.full(len(across), -_CAMERA_HEIGHT_MM)
        return np.column_stack([(across - 0.5) * self._span, (0.5 - down) * self._span, depth])

    def pixels(self, points: ArrayLike) -> Array:
        offsets = (np.asarray(points)[..., :2] - self._middle) * (1, -1) / self._span
        return np.asarray(self._corner + (offsets + 0.5) * SIZE)

    def _box(self, points: Array) -> tuple[Array, Array]:
        pixels = self.pixels(points)
        return (pixels.max(axis=0) + pixels.min(axis=0)) / 2, np.ptp(pixels, axis=0) / 2

    def _claim(self, places: Array, half_size: Array) -> Array:
        """The first of the places that overlaps least with what is taken."""
        places = np.clip(places, self._corner + half_size, self._corner + SIZE - half_size)
        overlaps = np.zeros(len(places))
        for centre, half in self._taken:
            overlaps += np.maximum(half + half_size - np.abs(places - centre), 0).prod(axis=1)
        self._taken.append((places[overlaps.argmin()], half_size))
        return self._taken[-1][0]

    def _draw_fields(self) -> None:
        board = self._hall.board
        footprints = [ConvexHull(self.pixels(piece.hull)).equations for piece in self._hall.pieces]
        for column, row in np.ndindex(board.fields, board.fields):
            corner = np.array([column + 0.05, row + 0.11]) * board.field
            x, y = self.pixels(corner)
            covered = any((edges @ (x + 8, y, 1) < 9).all() for edges in footprints)
            if not covered and board.fields <= 12:
                self._sheet.text(x, y, board.field_at(*corner) or "", 12, "#5e4e3a")

    def _draw_doors(self, verdict: Verdict | None) -> None:
        board = self._hall.board
        for door in board.doors:
            x, y = self.pixels(door.eye)
            if verdict is not None and door == verdict.door:
                self._sheet.axes.plot(x, y, "s", ms=26, mfc=INK, mec=PAPER, zorder=5)
                self._sheet.text(x, y, str(door.number), 17, PAPER, ha="center", weight="bold", zorder=6)
            else:
                self._sheet.text(x, y, str(door.number), 15, "#dcc6cc", ha="center")
        for side, (east, north) in INWARD.items():
            x, y = self._corner + SIZE / 2 + np.array([-east, north]) * (SIZE / 2 - 13)
            self._sheet.text(
                x,
                y,
                self._say.name(side),
                15,
                "#dcc6cc",
                ha="center",
                rotation=90 * east,
                rotation_mode="anchor",
            )

    def _draw_sight_lines(self, verdict: Verdict) -> None:
        for sighting in verdict.ghosts:
            for glimpse in sighting.glimpses if sighting.seen else ():
                self._sheet.line(self.pixels(glimpse.path), width=1.3, ls="--" if glimpse.way == MIRROR else "-")

    def _draw_ghosts(self, marks: dict[str, str], seen: tuple[str, ...]) -> None:
        """Outlined, so that they can be found under furniture too."""
        for ghost in (ghost for ghost in self._hall.ghosts if ghost.name in marks):
            footprint = self.pixels(ghost.hull)
            corners = ConvexHull(footprint).vertices
            colour, dashes = (SEEN, "-") if ghost.name in seen else (HIDDEN, (0, (2.5, 2)))
            self._sheet.line(footprint[[*corners, corners[0]]], colour, width=1.6, ls=dashes)
            centre, half_size = self._box(ghost.hull)
            x, y = self._claim(centre + _AROUND * (half_size + BADGE_RADIUS + 1), np.full(2, BADGE_RADIUS))
            self._sheet.badge(x, y, marks[ghost.name], seen=ghost.name in seen)
