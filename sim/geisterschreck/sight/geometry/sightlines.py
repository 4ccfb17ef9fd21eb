"""The compiled questions about one hall, with the arrays that they work in."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Door, Flags, Hall, Piece, Point, Shape
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.glass import Glass
from geisterschreck.hall.pixel_grid import PixelGrid
from geisterschreck.hall.pose import as_point
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.sight.estimates.estimator import Estimator
from geisterschreck.sight.geometry import beams, pixels
from geisterschreck.sight.geometry.cover import Cover, cover_of, frame_of, pane_of, with_frame
from geisterschreck.sight.verdict import DIRECT, MIRROR, HouseRules, Way

EyeBox = tuple[float, float, float, float]
"""The left, right, bottom and top of a rectangle of eyes, in millimetres from the keyhole's middle."""

_MOST_WAITING = 200_000
_GLASS_INSET_MM = 0.005  # so that a line by the glass's very edge is never the only one
_NO_PANE = pane_of(None)
_CORNERWAYS = np.array([(x, y, z) for z in (1, -1, 0) for x in (-1, 0, 1) for y in (-1, 0, 1)], dtype=float)


class OpenLine(NamedTuple):
    eye: tuple[float, float]
    way: Way
    end: Point


class Target(NamedTuple):
    """A ghost as the searches need it: its row in the cover, and its triangles in the hall."""

    body: int
    triangles: Array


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

    def search(self, door: Door, ghost: Piece) -> "LineSearch":
        triangles = ghost.pose.apply(ghost.shape.vertices)[ghost.shape.faces]
        target = Target(self._bodies[ghost.name], triangles)
        return LineSearch(self.cover, target, self._glass, door, self._hall.board.eye_shift)


class LineSearch:
    """The lines from one keyhole to one ghost."""

    def __init__(self, cover: Cover, target: Target, glass: Glass | None, door: Door, radius: float) -> None:
        east, north = INWARD[door.side]
        self._cover, self._target = cover, target
        self._keyhole = beams.Keyhole(as_point(door.eye), as_point((north, -east, 0)), float(radius))
        self._panes = {DIRECT: _NO_PANE} | ({} if glass is None else {MIRROR: pane_of(glass, _GLASS_INSET_MM)})
        self.whole_keyhole: EyeBox = (-radius, radius, -radius, radius)

    def open_lines(self, eyes: EyeBox, budget: int) -> Iterator[OpenLine | None]:
        """Give lines until none is left, direct ones first. None stands for those beyond a way's budget of beams."""
        for way, pane in self._panes.items():
            search = self._begun(eyes, min(budget, _MOST_WAITING))
            arguments = self._cover, self._target.body, self._keyhole, pane, search, budget
            while (outcome := beams.find_open_line(*arguments)) == beams.OPEN:
                (right, up, _), end = search.probe.tolist()
                yield OpenLine((right, up), way, as_point(end))
            if outcome == beams.UNDECIDED:
                yield None

    def most_area(self, eyes: EyeBox, centre: Point) -> float:
        """Give at least the area that any of these eyes sees by both ways together, as `Sighting.area_mm2` has it."""
        shared, finest = (self._cover, self._target.body, self._keyhole), max(float(eyes[1] - eyes[0]) / 2, 0.2)
        panes = self._panes.values()
        return sum(beams.most_area(*shared, pane, self._begun(eyes, 0), as_point(centre), finest) for pane in panes)

    def _begun(self, eyes: EyeBox, room: int) -> beams.BeamSearch:
        count = len(self._target.triangles)
        search = beams.new_search(count + room)
        search.beams[:count, : beams.TRIANGLE] = eyes
        search.beams[:count, beams.TRIANGLE :] = self._target.triangles.reshape(count, 9)
        search.counts[beams.WAITING] = count
        return search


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
