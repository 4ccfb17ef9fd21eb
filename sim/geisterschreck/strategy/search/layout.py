"""A plan for several pieces at once: whether it has room, and in which order it can be built."""

from collections.abc import Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

import numpy as np

from geisterschreck.hall import Array, Hall, Piece
from geisterschreck.physics.bullet.distance import separations
from geisterschreck.physics.contact import TOLERANCE_MM, gap
from geisterschreck.physics.placement.relations import load_of
from geisterschreck.physics.placement.trying import lifted
from geisterschreck.strategy.search.planned_piece import CLEAR_MM, PlannedPiece

Layout = Mapping[str, PlannedPiece]
"""The furniture by its names, and by its field each ghost that is yet to come."""

_EASINGS = 4


def with_its_load(layout: Layout, key: str) -> list[str]:
    """Give the key, and those of all that depends on it, each after its base."""
    keys = [key]
    for base in keys:  # grows as it goes
        keys += [other for other, placed in layout.items() if placed.base == base]
    return keys


class Site:
    """The hall in which some furniture pieces are to be moved."""

    def __init__(self, hall: Hall, pieces: Sequence[Piece]) -> None:
        self.hall, self.pieces = hall, {piece.name: piece for piece in pieces}
        self.rest = hall
        """The hall without those pieces."""
        for name in self.pieces:
            self.rest = lifted(self.rest, name)
        self._loads = {name: {piece.name for piece in load_of(hall, name)} & {*self.pieces} for name in self.pieces}

    def has_room(self, layout: Layout, changed: Iterable[str]) -> bool:
        """Say whether these keep clear of the hall's edge, and of all but their base and what rests on them."""
        for key in changed:
            piece = layout[key].piece
            if not piece.is_ghost and self.rest.board.overhang(piece.bounds) > -CLEAR_MM:
                return False
            if any(gap(piece, other, CLEAR_MM) < CLEAR_MM for other in self._obstacles(layout, key)):
                return False
        return True

    def eased_in(self, layout: Layout, placed: PlannedPiece) -> Layout | None:
        """Add a piece that is on the floor, shifted out of whatever is in its way; None if that finds no room."""
        name, margin = placed.piece.name, CLEAR_MM + TOLERANCE_MM
        obstacles = self._obstacles({**layout, name: placed}, name)
        for _ in range(_EASINGS):
            low, high = placed.piece.bounds[:, :2]
            if (inward := np.maximum(margin - low, 0) - np.maximum(high + margin - self.rest.board.width, 0)).any():
                placed = placed.moved(*inward.tolist())
            if (way_out := _way_out(placed.piece, obstacles)) is None:
                return {**layout, name: placed} if self.rest.board.overhang(placed.piece.bounds) <= -CLEAR_MM else None
            placed = placed.moved(*way_out.tolist())
        return None

    def order(self, layout: Layout) -> list[str] | None:
        """Give the pieces so that each follows its base, those on its new place, and those that it carries now."""
        names = [name for name in self.pieces if name in layout]
        earlier = {
            name: [
                other
                for other in names
                if other == layout[name].base
                or other in self._loads[name]
                or (other != name and other in self.hall and gap(layout[name].piece, self.hall[other], 0.5) < 0.5)
            ]
            for name in names
        }
        try:
            return list(TopologicalSorter(earlier).static_order())
        except CycleError:
            return None

    def _obstacles(self, layout: Layout, key: str) -> list[Piece]:
        """A ghost that is to come takes only spots that are free in `rest`, and has a field to itself."""
        own = layout[key]
        planned = (each.piece for other, each in layout.items() if other not in (key, own.base) and each.base != key)
        if own.piece.is_ghost:
            return [piece for piece in planned if not piece.is_ghost]
        return [*planned, *(piece for piece in self.rest.pieces if piece.name != own.base)]


def _way_out(piece: Piece, obstacles: Sequence[Piece]) -> Array | None:
    for other in obstacles:
        if (pairs := separations(piece, other, CLEAR_MM)) and (worst := min(pairs)).gap < CLEAR_MM:
            way = np.array(worst.normal[:2])
            if np.linalg.norm(way) < 0.5:  # up or down is no way out
                way = np.subtract(piece.pose.centre[:2], other.pose.centre[:2]) + 1e-6
            return np.asarray(way / np.linalg.norm(way) * (CLEAR_MM - worst.gap + TOLERANCE_MM))
    return None
