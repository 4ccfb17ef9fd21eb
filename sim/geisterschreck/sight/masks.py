"""A hall's segmentation masks, and which of their pixels count as showing a ghost."""

import weakref
from contextlib import ExitStack

import numpy as np

from geisterschreck.hall import Flags, Hall, Piece
from geisterschreck.hall.glass import GLASS_FACES, Glass
from geisterschreck.hall.pixel_grid import Mask, PixelGrid, Surface, surface_of
from geisterschreck.sight.aiming import grid_to_the_glass
from geisterschreck.sight.engines.selection import EngineName, open_engine
from geisterschreck.sight.verdict import DIRECT, HouseRules, Way, gives_cover


class Masks:
    """A hall, loaded into an engine: each piece is a surface, and the mirror's glass is one more."""

    def __init__(self, hall: Hall, rules: HouseRules, glass: Glass | None, engine: EngineName) -> None:
        self.hall, self.rules, self.glass = hall, rules, glass
        surfaces = [*map(surface_of, hall.pieces), *([] if glass is None else [Surface(glass.corners, GLASS_FACES)])]
        loan = ExitStack()
        self._engine = loan.enter_context(open_engine(engine, surfaces))
        weakref.finalize(self, loan.close)  # a pybullet client goes back to its pool
        self._indices = {name: index for index, name in enumerate(hall.names)}
        self._glass_index = len(hall.pieces)
        self._cover = frozenset(
            [index for index, piece in enumerate(hall.pieces) if gives_cover(piece, rules)]
            + ([] if glass is None else [self._glass_index])
        )

    def slide(self, ghost: Piece) -> None:
        """Have this ghost of the hall at another place, turned as before."""
        index = self._indices[ghost.name]
        self._cover -= {index}
        self._engine.shift(index, np.subtract(ghost.pose.centre, self.hall[ghost.name].pose.centre))

    def outline(self, ghost: Piece, grid: PixelGrid) -> Flags:
        """Where the ghost would show in an empty hall."""
        return self._engine.mask(grid, frozenset(), self._indices[ghost.name]) >= 0

    def mask(self, ghost: Piece, grid: PixelGrid) -> Mask:
        """The ghost among all that gives cover."""
        return self._engine.mask(grid, self._cover, self._indices[ghost.name])

    def shows(self, ghost: Piece, mask: Mask) -> Flags:
        return np.asarray(mask == self._indices[ghost.name])

    def directly(self, ghost: Piece, grid: PixelGrid) -> Flags:
        return self.shows(ghost, self.mask(ghost, grid))

    def in_the_mirror(self, ghost: Piece, grid: PixelGrid) -> Flags:
        """A pixel counts only where the eye also sees that point of the glass."""
        pixels = self.directly(ghost, grid)
        if self.glass is not None and pixels.any():
            itself = self._indices[ghost.name] if gives_cover(ghost, self.rules) else None
            pixels &= self._engine.mask(grid_to_the_glass(self.glass, grid), self._cover, itself) == self._glass_index
        return pixels

    def by(self, way: Way, ghost: Piece, grid: PixelGrid) -> Flags:
        return self.directly(ghost, grid) if way == DIRECT else self.in_the_mirror(ghost, grid)

    def name_of(self, index: int) -> str:
        return "mirror" if index == self._glass_index else self.hall.names[index]
