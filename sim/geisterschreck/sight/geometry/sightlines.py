"""The compiled questions about one hall, with the arrays that they work in."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial

import numpy as np

from geisterschreck.hall import Array, Door, Flags, Hall, Piece, Shape
from geisterschreck.hall.glass import Glass
from geisterschreck.hall.pixel_grid import PixelGrid
from geisterschreck.hall.pose import as_point
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.sight.estimates.estimator import Estimator
from geisterschreck.sight.geometry import pixels
from geisterschreck.sight.geometry.cover import RADIUS, cover_of, frame_of, pane_of, with_frame
from geisterschreck.sight.geometry.line_search import LineSearch, Sought
from geisterschreck.sight.verdict import MIRROR, HouseRules, Way

_NO_PANE = pane_of(None)
_CORNERWAYS = np.array([(x, y, z) for z in (1, -1, 0) for x in (-1, 0, 1) for y in (-1, 0, 1)], dtype=float)


class Sightlines:
    def __init__(self, hall: Hall, rules: HouseRules, glass: Glass | None) -> None:
        self._hall, self._rules, self._glass = hall, rules, glass
        self._bodies = {name: body for body, name in enumerate(hall.names)}
        self.cover = cover_of(hall.pieces, rules)
        self._pane = pane_of(glass)

    @cached_property
    def _scratch(self) -> pixels.PixelScratch:
        return pixels.pixel_scratch(int(np.diff(self.cover.spans).max()))

    def slide(self, ghost: Piece) -> None:
        self.cover = with_frame(self.cover, self._bodies[ghost.name], frame_of(ghost, self._rules))

    @property
    def estimator(self) -> Estimator:
        return Estimator(self.cover, self._pane)

    def shares_seen(self, eyes: Array, ghost: Piece, points: int) -> Array:
        """Estimate how much of one of the hall's ghosts each eye sees."""
        return np.asarray(self.estimator.shares(Spots.of(ghost), eyes[:, None], points, self._bodies[ghost.name])[0])

    def glance(self, eyes: Array, ghost: Piece) -> tuple[Flags, Flags]:
        """Say for each eye whether its direct mask surely shows the ghost, and whether the mirror might."""
        marks, body, points = np.zeros((2, len(eyes)), dtype=bool), self._bodies[ghost.name], _deep_points(ghost.shape)
        pixels.glance(self.cover, body, ghost.shape.radius, eyes, points, self._pane, self._scratch.lines, marks)
        return marks[0], marks[1]

    def foretell(self, ghost: Piece, grid: PixelGrid, way: Way) -> bool | None:
        """Say whether any pixel of the grid shows the ghost, or give None if only the mask can tell."""
        if not ghost.shape.fills_its_parts:
            return None
        pane, body = self._pane if way == MIRROR else _NO_PANE, self._bodies[ghost.name]
        grid = grid._replace(eye=np.array(grid.eye), axes=np.array(grid.axes, order="C"))  # one type to compile for
        outcome = pixels.foretell(self.cover, body, grid, pane, self._scratch)
        return None if outcome == pixels.UNSURE else outcome == pixels.SEEN

    def search(self, door: Door, ghost: Piece) -> LineSearch:
        triangles = ghost.pose.apply(ghost.shape.vertices)[ghost.shape.faces]
        sought = Sought(self._bodies[ghost.name], as_point(ghost.pose.centre), triangles)
        return LineSearch(self.cover, sought, self._glass, door, self._hall.board.eye_shift)

    def warped_searches(
        self, name: str, matrices: Array, centres: Array
    ) -> Iterator[Callable[[Door, float], LineSearch]]:
        """Prepare a search, given a door and its radius, for each row of `Samples`."""
        pieces, body = self._hall.pieces, self._bodies[name]
        mirror = next((row for row, piece in enumerate(pieces) if piece.shape.glass is not None), 0)
        radii = self.cover.frames[:, RADIUS] * np.linalg.norm(matrices, axis=2).max(axis=2)
        frames = np.dstack([np.linalg.inv(matrices).reshape(*radii.shape, 9), centres, radii])
        for frame, matrix, centre in zip(np.ascontiguousarray(frames), matrices, centres, strict=True):
            vertices = pieces[body].shape.vertices @ matrix[body].T + centre[body]
            sought = Sought(body, as_point(centre[body]), vertices.take(pieces[body].shape.faces, axis=0))
            glass = self._glass and Glass(pieces[mirror].shape.glass @ matrix[mirror].T + centre[mirror])
            yield partial(LineSearch, self.cover._replace(frames=frame), sought, glass)


@lru_cache(maxsize=64)
def _deep_points(shape: Shape) -> Array:
    """Give points as far out as they can be while PIXEL_REACH_MM deep in a part. A user's mesh has none."""
    found = [np.empty((0, 3))]
    for part, planes in zip(shape.parts, shape.part_planes, strict=True) if shape.fills_its_parts else ():
        middle = part.mean(axis=0)
        if (depths := -(planes @ (*middle, 1)) - pixels.PIXEL_REACH_MM - 0.01).min() > 0:
            ways = part[np.unique((part @ _CORNERWAYS.T).argmax(axis=0))] - middle
            found += [middle[None], middle + ways / (ways @ planes[:, :3].T / depths).max(axis=1, keepdims=True)]
    points = np.vstack(found)
    outermost = (points @ _CORNERWAYS.T).argmax(axis=0).tolist() if len(points) else []
    return np.asarray(points[list(dict.fromkeys([0] * bool(outermost) + outermost))])
