"""The rules of sight: what blocks it, and which pixels of a mask count."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Hall, Piece
from geisterschreck.hall.view import Mask, Surface, View
from geisterschreck.sight.aiming import Glass
from geisterschreck.sight.engines import Engine, open_engine
from geisterschreck.sight.verdict import HouseRules

Pixels = NDArray[np.bool_]
PANE_FACES = np.array([[0, 1, 2], [0, 2, 3]], dtype=np.int32)


def gives_cover(piece: Piece, rules: HouseRules) -> bool:
    return not piece.is_ghost or (rules.ghosts_give_cover and piece.size != "large")


def glass_of(hall: Hall) -> Glass | None:
    panes = (piece.pose.apply(piece.shape.glass) for piece in hall.furniture if piece.shape.glass is not None)
    return next(map(Glass, panes), None)


def surface_of(piece: Piece) -> Surface:
    return Surface(piece.pose.apply(piece.shape.vertices), piece.shape.faces, is_own=not piece.shape.fills_its_parts)


class Keyhole:
    """A hall, loaded into an engine: each piece is a surface, and the mirror's pane is one more."""

    def __init__(self, hall: Hall, rules: HouseRules, glass: Glass | None, engine: Engine) -> None:
        self.hall, self.rules, self.glass = hall, rules, glass
        self._engine = engine
        self._indices = {name: index for index, name in enumerate(hall.names)}
        self._pane = len(hall.pieces)
        self._cover = frozenset(
            [index for index, piece in enumerate(hall.pieces) if gives_cover(piece, rules)]
            + ([] if glass is None else [self._pane])
        )

    def slide(self, ghost: Piece) -> None:
        """Have this ghost of the hall at another place, turned as before."""
        index = self._indices[ghost.name]
        self._cover -= {index}
        self._engine.shift(index, np.subtract(ghost.pose.centre, self.hall[ghost.name].pose.centre))

    def outline(self, ghost: Piece, view: View) -> Pixels:
        """Where the ghost would show in an empty hall."""
        return self._engine.mask(view, frozenset(), self._indices[ghost.name]) >= 0

    def mask(self, ghost: Piece, view: View) -> Mask:
        """The ghost among all that gives cover."""
        return self._engine.mask(view, self._cover, self._indices[ghost.name])

    def shows(self, ghost: Piece, mask: Mask) -> Pixels:
        return np.asarray(mask == self._indices[ghost.name])

    def directly(self, ghost: Piece, view: View) -> Pixels:
        return self.shows(ghost, self.mask(ghost, view))

    def in_the_mirror(self, ghost: Piece, view: View) -> Pixels:
        """A pixel counts only where the eye also sees that point of the glass."""
        pixels = self.directly(ghost, view)
        if self.glass is not None and pixels.any():
            itself = self._indices[ghost.name] if gives_cover(ghost, self.rules) else None
            pixels &= self._engine.mask(self.glass.approach(view), self._cover, itself) == self._pane
        return pixels

    def name_of(self, index: int) -> str:
        return "mirror" if index == self._pane else self.hall.names[index]


@contextmanager
def open_keyhole(hall: Hall, rules: HouseRules, engine: str) -> Iterator[Keyhole]:
    glass = glass_of(hall) if rules.mirror else None
    surfaces = [surface_of(piece) for piece in hall.pieces]
    if glass is not None:
        surfaces.append(Surface(glass.corners, PANE_FACES))
    with open_engine(engine, surfaces) as opened:
        yield Keyhole(hall, rules, glass, opened)
