"""Which doors would see a ghost, for thousands of spots at once. An estimate: only the mask gives verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array, Door, Flags, Piece
from geisterschreck.hall.glass import Glass
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.progress import Progress
from geisterschreck.sight.engines.embree import Rays
from geisterschreck.sight.estimates.obstacles import Obstacle, movable_obstacle, obstacle_of
from geisterschreck.sight.estimates.outline import EDGE, POINTS, outlines_of
from geisterschreck.sight.verdict import HouseRules, gives_cover

Stages = tuple[int, ...]
"""Where each batch of an outline's points begins and ends. Only what is still hidden gets the next batch."""

ROUGH: Stages = (0, 1, 5, 9)
FINE: Stages = (0, 1, 5, 17, 49, EDGE + 32)
_BY_AREA: Stages = (EDGE, EDGE + 16, EDGE + 64, POINTS)

_PAIRS_AT_ONCE = 8192
_OFF_THE_GLASS_MM = 0.01


@dataclass(frozen=True)
class RayEstimator:
    rules: HouseRules
    obstacles: tuple[Obstacle, ...]
    glass: Glass | None

    @classmethod
    def of(cls, pieces: Sequence[Piece], rules: HouseRules, glass: Glass | None) -> "RayEstimator":
        return cls(rules, (obstacle_of([piece for piece in pieces if gives_cover(piece, rules)]),), glass)

    def with_piece(self, piece: Piece) -> "RayEstimator":
        if not gives_cover(piece, self.rules):
            return self
        glass = (Glass.of(piece) if self.rules.mirror else None) or self.glass
        return RayEstimator(self.rules, (movable_obstacle(piece), *self.obstacles), glass)

    def hidden(self, spots: Spots, doors: Sequence[Door], stages: Stages, progress: Progress) -> Flags:
        """A row for each spot, and a column for each door."""
        hidden, batch = np.empty((len(spots), len(doors)), dtype=bool), max(_PAIRS_AT_ONCE // len(doors), 1)
        for first in range(0, len(spots), batch):
            rows = slice(first, first + batch)
            hidden[rows] = self._hidden(_Pairs(spots[rows], doors, self.glass), stages).reshape(-1, len(doors))
            progress(min((first + batch) / len(spots), 1))
        return hidden

    def shares_shown(self, spots: Spots, doors: Sequence[Door], points: int) -> Array:
        """Give for each spot and door the share of so many points that show by either way."""
        pairs = _Pairs(spots, doors, self.glass)
        everything, chosen = np.arange(pairs.count), slice(points)
        shown = self._directly(pairs, everything, chosen)
        reflected = everything[pairs.near_the_glass]
        shown[reflected] |= self._in_the_mirror(pairs, reflected, chosen)
        return np.asarray(shown.mean(axis=1).reshape(len(spots), len(doors)))

    def _hidden(self, pairs: "_Pairs", stages: Stages) -> Flags:
        least = self.rules.least_area_mm2
        shown, left = np.zeros(pairs.count), np.arange(pairs.count)
        for first, last in pairwise(_BY_AREA if least else stages):
            chosen, reflected = slice(first, last), left[pairs.near_the_glass[left]]
            shown[left] += np.count_nonzero(self._directly(pairs, left, chosen), axis=1)
            shown[reflected] += np.count_nonzero(self._in_the_mirror(pairs, reflected, chosen), axis=1)
            left = left[shown[left] * pairs.areas[left] / (POINTS - EDGE) <= least]
        hidden = np.zeros(pairs.count, dtype=bool)
        hidden[left] = True
        return hidden

    def _directly(self, pairs: "_Pairs", which: NDArray[np.intp], chosen: slice) -> Flags:
        ways = pairs.ways(which, pairs.eyes[which], chosen, pairs.cells[which])
        starts = np.repeat(pairs.eyes[which], ways.shape[1], axis=0)
        return self._clear(starts, ways.reshape(-1, 3)).reshape(ways.shape[:2])

    def _in_the_mirror(self, pairs: "_Pairs", which: NDArray[np.intp], chosen: slice) -> Flags:
        shown = np.zeros((len(which), len(range(POINTS)[chosen])), dtype=bool)
        if self.glass is None or not len(which):
            return shown
        behind, axes, half = pairs.reflected_eyes[which], self.glass.axes.T.astype(np.float32), self.glass.size / 2
        ways = pairs.ways(which, behind, chosen, pairs.reflected_cells[which])
        origins, rates = self.glass.local(behind)[:, None], ways @ axes
        shares = -origins[..., 2] / np.maximum(rates[..., 2], 1e-6)
        across, up = (origins[..., axis] + shares * rates[..., axis] for axis in (0, 1))
        rows, columns = np.nonzero((shares < 1) & (np.abs(across) < half[0]) & (np.abs(up) < half[1]))

        ways, shares, eyes = ways[rows, columns], shares[rows, columns, None], pairs.eyes[which[rows]]
        on_the_glass = behind[rows] + shares * ways + _OFF_THE_GLASS_MM * axes[:, 2]
        clear = self._clear(eyes, on_the_glass - eyes)
        clear[clear] = self._clear(on_the_glass[clear], ((1 - shares) * ways)[clear])
        shown[rows, columns] = clear
        return shown

    def _clear(self, starts: Rays, ways: Rays) -> Flags:
        first, *others = self.obstacles
        clear = ~first(starts, ways)
        for obstacle in others:
            clear[clear] = ~obstacle(starts[clear], ways[clear])
        return clear


class _Pairs:
    """Each spot with each door, flattened."""

    def __init__(self, spots: Spots, doors: Sequence[Door], glass: Glass | None) -> None:
        self._outlines, self.count = outlines_of(spots.ghost.shape), len(spots) * len(doors)
        self._centres = np.repeat(spots.centres.astype(np.float32), len(doors), axis=0)
        self._to_the_hall = np.repeat(spots.rotations.transpose(0, 2, 1).astype(np.float32), len(doors), axis=0)
        self.eyes: Rays = np.tile(np.array([door.eye for door in doors], dtype=np.float32), (len(spots), 1))
        self.cells = self._cells(slice(None), self.eyes)
        self.areas = self._outlines.areas[self.cells]

        self.near_the_glass = np.zeros(self.count, dtype=bool)
        if glass is not None:
            near = self.near_the_glass = glass.may_show(self.eyes, self._centres, spots.ghost.shape.radius)
            self.reflected_eyes: Rays = glass.reflect(self.eyes)
            self.reflected_cells = np.zeros_like(self.cells)
            self.reflected_cells[near] = self._cells(near, self.reflected_eyes)

    def _cells(self, which: Flags | slice, eyes: Rays) -> NDArray[np.intp]:
        sights = self._centres[which] - eyes[which]
        return self._outlines.cells(np.einsum("ijk,ik->ij", self._to_the_hall[which], sights))

    def ways(self, which: NDArray[np.intp], eyes: Rays, chosen: slice, cells: NDArray[np.intp]) -> Rays:
        """Give the ways from each eye to the chosen points of its ghost."""
        placing = np.concatenate([self._to_the_hall[which], (self._centres[which] - eyes)[:, None]], axis=1)
        return np.asarray(self._outlines.points[cells, chosen] @ placing)
