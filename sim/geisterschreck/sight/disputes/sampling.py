"""Halls that differ from the described one by what nobody has measured exactly: poses, and assumed sizes."""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Hall, Piece, Pose
from geisterschreck.hall.pose import UP
from geisterschreck.physics.contact import TOLERANCE_MM, gap
from geisterschreck.physics.placement.free_space import lies_flat

_REDRAWS = 40


class Tolerance(NamedTuple):
    mm: float
    degrees: float

    def of(self, piece: Piece) -> "Tolerance":
        """A piece's own figures come first."""
        mm, degrees = piece.tolerance_mm, piece.tolerance_degrees
        return Tolerance(self.mm if mm is None else mm, self.degrees if degrees is None else degrees)


class Samples(NamedTuple):
    """Each array has a row for each sample. A point p of a piece's shape is at `matrices` @ p + `centres`."""

    matrices: Array
    centres: Array
    """Both have a column for each of the hall's pieces."""
    eye_factors: Array
    """What the eye's distance outside, its height, and its shift are multiplied by."""
    errors: Array
    """For each of `groups`: east, north and degrees."""
    groups: list[list[Piece]]


def draw_samples(hall: Hall, tolerance: Tolerance, size_error: float, count: int, seed: int) -> Samples:
    """`size_error` is a share: each assumed length is multiplied by a factor that is at most so far from 1."""
    random = np.random.default_rng(seed)
    sampler = PoseSampler(hall, tolerance, random)
    errors, sizes = sampler.draw(count), _SizeSampler(hall, size_error, count, random)
    matrices, centres = np.empty((count, len(hall.pieces), 3, 3)), np.empty((count, len(hall.pieces), 3))
    for group, error in zip(sampler.groups, errors.transpose(1, 0, 2), strict=True):
        turns, pivot = _turns(error[:, 2]), np.array([*group[0].pose.centre[:2], 0])
        for piece, (matrix, centre) in sizes.resized(group):
            column = hall.names.index(piece.name)
            matrices[:, column] = turns @ matrix
            centres[:, column] = (turns @ (centre - pivot)[..., None])[..., 0] + pivot + error * (1, 1, 0)
    eye_factors = np.column_stack([sizes.factors(f"eye.{key}") for key in ("outside", "height", "shift")])
    return Samples(matrices, centres, eye_factors, errors, sampler.groups)


def size_keys(piece: Piece) -> list[str]:
    """Give the edition's figure for each of a piece's three axes."""
    if piece.is_ghost:
        return [f"ghosts.{piece.size}.{key}" for key in ("width", "width", "height")]
    return [f"furniture.{piece.name}.size"] * 3


class PoseSampler:
    """Shifts each group of pieces within a disc, and turns it about its base, so that no two overlap."""

    def __init__(self, hall: Hall, tolerance: Tolerance, random: np.random.Generator) -> None:
        self._random, self.groups = random, _groups(hall)
        self._limits = np.array([tolerance.of(group[0]) for group in self.groups]).reshape(-1, 2)
        sway = [
            (index, piece, mm + math.radians(degrees) * (_between(piece, group[0]) + piece.shape.radius))
            for index, (group, (mm, degrees)) in enumerate(zip(self.groups, self._limits.tolist(), strict=True))
            for piece in group
        ]
        self._could_meet = [
            (first, second, one, other)
            for (first, one, reach), (second, other, more) in combinations(sway, 2)
            if first != second and reach + more > 0 and gap(one, other, reach + more) <= reach + more
        ]

    def draw(self, count: int) -> Array:
        """Give for each sample and group: east, north and degrees."""
        drawn = np.array([self._errors(list(range(len(self.groups)))) for _ in range(count)])
        for errors in drawn if self._could_meet else ():
            pending = set(range(len(self.groups)))
            for attempt in range(1, _REDRAWS + len(self.groups)):
                if not (pending := self._overlapping(errors, pending)):
                    break
                # Groups that are wedged in too tightly for any draw stay as they were measured.
                errors[sorted(pending)] = self._errors(sorted(pending)) if attempt < _REDRAWS else 0
        return drawn

    def displaced(self, piece: Piece, group: int, errors: Array) -> Piece:
        (east, north, degrees), (x, y, _) = errors[group].tolist(), self.groups[group][0].pose.centre
        return piece.at(Pose((x + east, y + north, 0)).rotated(UP, degrees) @ piece.pose.shifted((-x, -y, 0)))

    def _errors(self, groups: list[int]) -> Array:
        (area, bearing, turn), (mm, degrees) = self._random.random((3, len(groups))), self._limits[groups].T
        shifts = mm * np.sqrt(area) * np.exp(2j * np.pi * bearing)
        return np.column_stack([shifts.real, shifts.imag, degrees * (2 * turn - 1)])

    def _overlapping(self, errors: Array, changed: set[int]) -> set[int]:
        return {
            group
            for first, second, one, other in self._could_meet
            if (first in changed or second in changed)
            and gap(self.displaced(one, first, errors), self.displaced(other, second, errors)) < -TOLERANCE_MM
            for group in (first, second)
        }


class _SizeSampler:
    """Pieces that share a figure of the edition, as ghosts of one size do, share its error."""

    def __init__(self, hall: Hall, error: float, count: int, random: np.random.Generator) -> None:
        self._error, self._count, self._random = error, count, random
        self._assumed = {key for key, mark in hall.edition.provenance if mark == "assumed"}
        self._drawn: dict[tuple[str, int], Array] = {}

    def factors(self, key: str, axis: int = 0) -> Array:
        if (key, axis) not in self._drawn:
            spread = self._error if key in self._assumed else 0
            self._drawn[key, axis] = 1 + spread * self._random.uniform(-1, 1, self._count)
        return self._drawn[key, axis]

    def resized(self, group: list[Piece]) -> list[tuple[Piece, tuple[Array, Array]]]:
        """Give each piece's matrices and centres. One that is carried rises and sinks with what carries it."""
        found: list[tuple[Piece, tuple[Array, Array]]] = []
        spans: list[tuple[Piece, Array, Array]] = []
        for piece in sorted(group, key=lambda piece: float(piece.bounds[0, 2])):
            factors = [self.factors(key, 0 if piece.is_ghost else axis) for axis, key in enumerate(size_keys(piece))]
            matrices = piece.pose.rotation * np.column_stack(factors)[:, None]
            heights, (low, high) = matrices[:, 2] @ piece.shape.hull.T, piece.bounds[:, 2].tolist()
            bottom = np.full(self._count, low)
            for below, its_bottom, its_stretch in spans:
                if gap(piece, below) <= TOLERANCE_MM:
                    bottom = its_bottom + (low - below.bounds[0, 2]) * its_stretch
            spans.append((piece, bottom, np.ptp(heights, axis=1) / (high - low)))
            centres = np.column_stack([np.tile(piece.pose.centre[:2], (self._count, 1)), bottom - heights.min(axis=1)])
            found.append((piece, (matrices, centres)))
        return found


def _groups(hall: Hall) -> list[list[Piece]]:
    """Give the pieces that carry or prop each other, the biggest first. One with its own tolerance moves alone."""
    groups = {piece.name: [piece] for piece in hall.pieces}
    joinable = [piece for piece in hall.pieces if piece.tolerance_mm is None and piece.tolerance_degrees is None]
    is_flat = {piece.name: lies_flat(piece) for piece in joinable}
    for one, other in combinations(joinable, 2):
        is_open = groups[one.name] is not groups[other.name] and not (is_flat[one.name] and is_flat[other.name])
        if is_open and gap(one, other) <= TOLERANCE_MM:
            joined = groups[one.name] + groups[other.name]
            groups |= {piece.name: joined for piece in joined}
    distinct = {id(group): group for group in groups.values()}.values()
    return [sorted(group, key=lambda piece: -piece.shape.radius) for group in distinct]


def _between(one: Piece, other: Piece) -> float:
    return math.dist(one.pose.centre, other.pose.centre)


def _turns(degrees: Array) -> Array:
    cosines, sines, zeros = np.cos(np.radians(degrees)), np.sin(np.radians(degrees)), np.zeros(len(degrees))
    return np.array([[cosines, -sines, zeros], [sines, cosines, zeros], [zeros, zeros, zeros + 1]]).transpose(2, 0, 1)
