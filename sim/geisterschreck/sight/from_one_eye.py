"""What an eye sees from one point."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from geisterschreck.hall import Array, Flags, Hall, Piece
from geisterschreck.hall.glass import Glass, glass_of
from geisterschreck.hall.pixel_grid import PixelGrid
from geisterschreck.sight.aiming import grids_by
from geisterschreck.sight.engines.selection import REFEREE, EngineName, check_engine
from geisterschreck.sight.masks import Masks
from geisterschreck.sight.measuring import glimpse_in, measure
from geisterschreck.sight.verdict import DIRECT, MIRROR, WAYS, Glimpse, HouseRules, Sighting, Way

if TYPE_CHECKING:
    from geisterschreck.sight.geometry.sightlines import Sightlines

FINE_PIXEL_MM = 0.04

# Most ghosts show at once in a sparse sample of their pixels. A sample decides only if it finds two,
# since one might lie on an edge where rounding could take it away. No sample ever decides "hidden".
_STRIDES, _SAMPLE_PIXELS = (16, 4), 2
_TILE_PIXELS = 160


class OneEye:
    """`measure` and `sees` always agree: `sees` skips a mask only where geometry foretells what it would show."""

    def __init__(self, hall: Hall, rules: HouseRules | None = None, engine: EngineName = REFEREE) -> None:
        check_engine(engine)
        self.hall, self.rules, self.engine = hall, rules or HouseRules(), engine

    @cached_property
    def glass(self) -> Glass | None:
        """It is None if the mirror is missing or does not count."""
        return glass_of(self.hall) if self.rules.mirror else None

    @cached_property
    def masks(self) -> Masks:
        return Masks(self.hall, self.rules, self.glass, self.engine)

    @cached_property
    def sightlines(self) -> "Sightlines":
        # Compiled code takes longer to load than a plain look takes in all.
        from geisterschreck.sight.geometry.sightlines import Sightlines

        return Sightlines(self.hall, self.rules, self.glass)

    def measure(self, eye: ArrayLike, ghost: Piece) -> Sighting:
        """Say whether the ghost shows, by which way, how much, and what covers the rest."""
        return measure(self.masks, np.asarray(eye, dtype=float), ghost)

    def fine_glimpses(self, eye: Array, ghost: Piece) -> tuple[Glimpse, ...]:
        """Measure a sliver that falls between the usual pixels."""
        glimpses = []
        for way in WAYS:
            tiles = [
                t for grid in grids_by(way, self.glass, eye, ghost, FINE_PIXEL_MM) for t in grid.tiles(_TILE_PIXELS)
            ]
            tiles = [tile for tile in tiles if self.sightlines.foretell(ghost, tile, way) is not False]
            glimpses.append(glimpse_in(self.masks, way, eye, ghost, tiles))
        return tuple(filter(None, glimpses))

    def sees(self, eye: ArrayLike, ghost: Piece) -> bool:
        """Give the verdict of `measure`, without the work that cannot change it."""
        return bool(self.eyes_seeing(np.array([eye], dtype=float), ghost)[0])

    def eyes_seeing(self, eyes: Array, ghost: Piece) -> Flags:
        """Give `sees` for each row. It is much quicker than asking for one eye after another."""
        seen, may_be_mirrored = self.sightlines.glance(eyes, ghost)
        for row in np.flatnonzero(~seen).tolist():
            seen[row] = self.shows(DIRECT, eyes[row], ghost) or (
                may_be_mirrored[row] and self.shows(MIRROR, eyes[row], ghost)
            )
        for row in np.flatnonzero(seen).tolist() if self.rules.least_area_mm2 else ():
            seen[row] = self.measure(eyes[row], ghost).seen
        return seen

    def shows(self, way: Way, eye: Array, ghost: Piece) -> bool:
        """Say whether any pixel shows the ghost by this way."""
        for grid in grids_by(way, self.glass, eye, ghost):
            foretold = self.sightlines.foretell(ghost, grid, way)
            if self._rendering_shows(way, ghost, grid) if foretold is None else foretold:
                return True
        return False

    def slide(self, ghost: Piece) -> None:
        """Have one of the hall's ghosts at another place, turned as before. Afterwards, ask about no other."""
        self.sightlines.slide(ghost)
        self.masks.slide(ghost)

    def _rendering_shows(self, way: Way, ghost: Piece, grid: PixelGrid) -> bool:
        masks = self.masks
        if any(masks.by(way, ghost, grid.thinned(stride)).sum() >= _SAMPLE_PIXELS for stride in _STRIDES):
            return True
        return bool(masks.by(way, ghost, grid).any())
