"""Who is seen in one hall. Every question about sight is asked here."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from geisterschreck.hall import Array, Door, Flags, Hall, Piece
from geisterschreck.hall.glass import Glass, glass_of
from geisterschreck.hall.pixel_grid import PixelGrid
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.progress import Progress, no_progress
from geisterschreck.sight.aiming import direct_grids, grid_to_the_glass, mirror_grids
from geisterschreck.sight.engines.selection import REFEREE, EngineName, check_engine
from geisterschreck.sight.estimates.rays import FINE, RayEstimator, Stages
from geisterschreck.sight.masks import Masks
from geisterschreck.sight.measuring import measure
from geisterschreck.sight.occlusion import Occluders
from geisterschreck.sight.verdict import HouseRules, Sighting, gives_cover

# Most ghosts show at once in a sparse sample of their pixels. A sample decides only if it finds two,
# since one might lie on an edge where rounding could take it away. No sample ever decides "hidden".
_SPARSE, _DENSER, _SAMPLE_PIXELS = 16, 4, 2


class Visibility:
    """`measure` and `sees` go by the engine's masks, and always agree. `estimate` casts a few rays, and can be wrong.

    Each part of the work is prepared when it is first needed, so keep one for many questions.
    """

    def __init__(self, hall: Hall, rules: HouseRules | None = None, engine: EngineName = REFEREE) -> None:
        check_engine(engine)
        self.hall, self.rules, self._engine = hall, rules or HouseRules(), engine

    @cached_property
    def glass(self) -> Glass | None:
        """It is None if the mirror is missing or does not count."""
        return glass_of(self.hall) if self.rules.mirror else None

    @cached_property
    def masks(self) -> Masks:
        return Masks(self.hall, self.rules, self.glass, self._engine)

    @cached_property
    def _occluders(self) -> Occluders:
        return Occluders(self.hall.pieces, self.rules)

    @cached_property
    def _estimator(self) -> RayEstimator:
        return RayEstimator.of(self.hall.pieces, self.rules, self.glass)

    def measure(self, eye: ArrayLike, ghost: Piece) -> Sighting:
        """Whether the ghost shows, by which way, how much, and what covers the rest."""
        return measure(self.masks, np.asarray(eye, dtype=float), ghost)

    def sees(self, eye: ArrayLike, ghost: Piece) -> bool:
        """The verdict of `measure`, without the work that cannot change it."""
        eye, masks = np.asarray(eye, dtype=float), self.masks
        shows = any(_shows(masks.directly, ghost, grid, self._occluders) for grid in direct_grids(eye, ghost))
        shows = shows or any(_shows(masks.in_the_mirror, ghost, grid) for grid in mirror_grids(self.glass, eye, ghost))
        return shows and (self.rules.least_area_mm2 == 0 or self.measure(eye, ghost).seen)

    def doors_seeing(self, ghost: Piece) -> Flags:
        """Whether it is seen from each of the board's doors."""
        return np.array([self.sees(door.eye, ghost) for door in self.hall.board.doors])

    def sees_once(self, eye: ArrayLike, ghost: Piece) -> bool:
        """Like `sees`, for a hall that is asked nothing else: only the pieces that are in view get loaded."""
        eye, pieces = np.asarray(eye, dtype=float), self.hall.pieces
        direct, mirrored = direct_grids(eye, ghost), mirror_grids(self.glass, eye, ghost)
        reaches = [(grid, math.dist(grid.eye, ghost.pose.centre) + ghost.shape.radius) for grid in direct + mirrored]
        reaches += [(grid_to_the_glass(self.glass, grid), grid.near) for grid in mirrored if self.glass]
        balls = np.array([np.add.outer([-p.shape.radius, p.shape.radius], p.pose.centre) for p in pieces])
        in_view = np.any([grid.may_meet(balls, reach) for grid, reach in reaches], axis=0)
        others = (piece for piece, is_met in zip(pieces, in_view, strict=True) if is_met and piece is not ghost)
        cover = [piece for piece in others if gives_cover(piece, self.rules)]
        near = Visibility(Hall(self.hall.edition, (*cover, ghost)), self.rules, self._engine)
        near._occluders = Occluders(cover, self.rules)
        is_surely_hidden = not mirrored and all(near._occluders.hide(ghost, grid) for grid in direct)
        return not is_surely_hidden and near.sees(eye, ghost)

    def sees_if_slid(self, eye: ArrayLike, ghost: Piece) -> bool:
        """Judge one of the hall's ghosts at another place, turned as before. Afterwards, ask about no other."""
        if ghost.name in self._occluders:
            self._occluders = Occluders(self.hall.without(ghost.name).pieces, self.rules)
        self.masks.slide(ghost)
        return self.sees(eye, ghost)

    def estimate_hidden(
        self, spots: Spots, doors: Sequence[Door], stages: Stages = FINE, progress: Progress = no_progress
    ) -> Flags:
        """Give a row for each spot of a ghost that is not in the hall, and a column for each door."""
        return self._estimator.hidden(spots, doors, stages, progress)

    def estimate_shown(self, spots: Spots, doors: Sequence[Door], points: int) -> Array:
        """Give for each spot and door the share of so many of the ghost's points that show."""
        return self._estimator.shares_shown(spots, doors, points)

    def with_piece(self, piece: Piece) -> "Visibility":
        """The hall with one more piece. For estimates, this is far cheaper than starting anew."""
        extended = Visibility(self.hall.with_pieces(piece), self.rules, self._engine)
        extended._estimator = self._estimator.with_piece(piece)
        return extended


def _shows(
    render: Callable[[Piece, PixelGrid], Flags], ghost: Piece, grid: PixelGrid, occluders: Occluders | None = None
) -> bool:
    if np.count_nonzero(render(ghost, grid.thinned(_SPARSE))) >= _SAMPLE_PIXELS:
        return True
    if occluders is not None and occluders.hide(ghost, grid):
        return False
    return bool(np.count_nonzero(render(ghost, grid.thinned(_DENSER))) >= _SAMPLE_PIXELS or render(ghost, grid).any())
