"""What the verdict would be if the pieces were measured a little differently."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.sparse.csgraph import connected_components

from geisterschreck.hall import Array, Hall, Piece, Pose
from geisterschreck.hall.pose import UP
from geisterschreck.physics.contact import TOLERANCE_MM, gap
from geisterschreck.physics.placement.free_space import lies_flat
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.sight.verdict import HouseRules
from geisterschreck.sight.visibility import Visibility

_Z_95 = 1.96
_REDRAWS = 40
_TELLING_SAMPLES = 10


@dataclass(frozen=True)
class Uncertainty:
    chance_seen: float
    interval: tuple[float, float]
    """Wilson's, at 95%."""
    most_decisive: str | None
    """The piece whose error decides most; None if too few samples differ to tell."""


def sample_uncertainty(
    hall: Hall, eye: Array, name: str, rules: HouseRules, *, mm: float, degrees: float, samples: int, seed: int
) -> Uncertainty:
    sampler = PoseSampler(hall, mm, degrees, np.random.default_rng(seed))
    engine, errors, seen = fastest_engine(), [], []
    for _ in range(samples):
        sampled, error = sampler.draw()
        errors.append(error)
        seen.append(Visibility(sampled, rules, engine).sees(eye, sampled[name]))
    chance = sum(seen) / samples
    is_telling = min(sum(seen), samples - sum(seen)) >= _TELLING_SAMPLES
    most_decisive = sampler.groups[_most_decisive(np.array(errors), np.array(seen))][0].name if is_telling else None
    return Uncertainty(chance, wilson(chance, samples), most_decisive)


def wilson(share: float, count: int) -> tuple[float, float]:
    pull = _Z_95**2 / count
    middle = (share + pull / 2) / (1 + pull)
    half = _Z_95 * math.sqrt(share * (1 - share) / count + pull / count / 4) / (1 + pull)
    return max(min(middle - half, share), 0), min(max(middle + half, share), 1)


class PoseSampler:
    """Draws halls in which each group of pieces is shifted within a disc, and turned about its base."""

    def __init__(self, hall: Hall, mm: float, degrees: float, random: np.random.Generator) -> None:
        self._hall, self._mm, self._degrees, self._random = hall, mm, degrees, random
        self.groups = _groups(hall)
        sway = [
            (
                index,
                piece,
                mm + math.radians(degrees) * (math.dist(piece.pose.centre, group[0].pose.centre) + piece.shape.radius),
            )
            for index, group in enumerate(self.groups)
            for piece in group
        ]
        self._could_meet = [
            (first, second, one.name, other.name)
            for (first, one, reach), (second, other, more) in combinations(sway, 2)
            if first != second and gap(one, other, reach + more) <= reach + more
        ]

    def draw(self) -> tuple[Hall, Array]:
        """The hall, and each group's error: east, north and degrees."""
        errors = np.zeros((len(self.groups), 3))
        pieces: dict[str, Piece] = {}
        pending = set(range(len(self.groups)))
        for attempt in range(_REDRAWS + len(self.groups)):
            for index in sorted(pending):
                # Groups that are wedged in too tightly for any draw stay as they were measured.
                errors[index] = self._error() if attempt < _REDRAWS else 0
                pieces |= {piece.name: piece for piece in _displaced(self.groups[index], *errors[index].tolist())}
            pending = {
                group
                for *pair, one, other in self._could_meet
                if pending.intersection(pair) and gap(pieces[one], pieces[other]) < -TOLERANCE_MM
                for group in pair
            }
            if not pending:
                break
        return Hall(self._hall.edition, tuple(pieces.values())), errors

    def _error(self) -> tuple[float, float, float]:
        area, bearing, turn = self._random.random(3).tolist()
        distance, angle = self._mm * math.sqrt(area), 2 * math.pi * bearing
        return distance * math.cos(angle), distance * math.sin(angle), self._degrees * (2 * turn - 1)


def _groups(hall: Hall) -> list[list[Piece]]:
    """Pieces that carry or prop each other, the biggest first."""
    needs_support = [not lies_flat(piece) for piece in hall.pieces]
    joined = np.zeros((len(hall.pieces),) * 2, dtype=bool)
    for (first, one), (second, other) in combinations(enumerate(hall.pieces), 2):
        joined[first, second] = (needs_support[first] or needs_support[second]) and gap(one, other) <= TOLERANCE_MM
    count, labels = connected_components(joined, directed=False)
    members = ([hall.pieces[index] for index in np.flatnonzero(labels == label)] for label in range(count))
    return [sorted(group, key=lambda piece: -piece.shape.radius) for group in members]


def _displaced(group: list[Piece], east: float, north: float, degrees: float) -> list[Piece]:
    x, y, _ = group[0].pose.centre
    error = Pose((x + east, y + north, 0)).rotated(UP, degrees) @ Pose((-x, -y, 0))
    return [piece.at(error @ piece.pose) for piece in group]


def _most_decisive(errors: Array, seen: Array) -> int:
    """The group whose error best predicts the outcome. Squares catch a slit, which either way closes."""
    misfits = []
    for error in errors.transpose(1, 0, 2):
        terms = np.column_stack([error, error**2, np.ones(len(error))])
        fitted = terms @ np.linalg.lstsq(terms, seen.astype(float))[0]
        misfits.append(((fitted - seen) ** 2).sum())
    return int(np.argmin(misfits))
