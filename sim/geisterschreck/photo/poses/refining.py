"""Moves rough poses onto the edges that the plates show, many at once, by Gauss-Newton steps."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from geisterschreck.hall import Array, Flags, Pose
from geisterschreck.hall.pose import as_point
from geisterschreck.photo.poses import matching
from geisterschreck.photo.poses.matching import FREEDOMS, TALLIES, Maps, Poses
from geisterschreck.photo.poses.model import Contours, ShapeModel

_IS_UPPER = np.triu(np.ones((FREEDOMS + 1, FREEDOMS + 1), bool))
_STIFF, _RIGID = 1e5, 1e11
_STRETCH_DAMPING, _MOST_STRETCH, _RESTART = 60, 0.2, 0.08
_STRETCHING_SLACKS = (2.2, 2.2, 1.8, 1.4, 1.0, 0.7, 0.6)
_DAMPING = 1.5  # as much as so many millimetres of edge


@dataclass
class Guesses:
    """Poses of one shape. Each array has a row for each."""

    rotations: Array
    centres: Array
    levels: Array
    """The height at which its lowest point is held, or NaN."""
    is_square: Flags
    """It stands or lies square, and only turns about the vertical."""

    @classmethod
    def of(cls, pose: Pose, level: float, *, is_square: bool) -> "Guesses":
        return cls(np.array([pose.rotation]), np.array([pose.centre]), np.array([level], float), np.array([is_square]))

    @classmethod
    def joined(cls, parts: Sequence["Guesses"]) -> "Guesses":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, rows: Any) -> "Guesses":
        return Guesses(self.rotations[rows], self.centres[rows], self.levels[rows], self.is_square[rows])

    def pose(self, row: int) -> Pose:
        x, y, z, w = Rotation.from_matrix(self.rotations[row]).as_quat().tolist()
        return Pose(as_point(self.centres[row]), (x, y, z, w))

    def seen_roughly(self, model: ShapeModel, maps: Maps) -> Poses:
        """For use with the model's contours from all around."""
        ways = (maps.eyes - self.centres[:, None]) @ self.rotations
        views = (ways.astype(np.float32) @ model.directions.T.astype(np.float32)).argmax(axis=2)
        return Poses(np.ascontiguousarray(self.rotations), np.ascontiguousarray(self.centres), views.astype(np.int32))


def compare(
    maps: Maps, contours: Contours, poses: Poses, slack: float, points: int | None = None
) -> tuple[Array, Array]:
    """Give each pose's tallies in each plate, and its normal equations with the right side as the last column."""
    count = len(poses.centres)
    tallies, upper = np.zeros((count, len(maps.eyes), TALLIES)), np.zeros((count, FREEDOMS + 1, FREEDOMS + 1))
    matching.compare(maps, contours, poses, points or contours.edges.shape[1], float(slack), tallies, upper)
    return tallies, np.where(_IS_UPPER, upper, upper.transpose(0, 2, 1))[:, :FREEDOMS]


def lowest_arms(model: ShapeModel, rotations: Array) -> Array:
    """Give the way from the centre to the lowest point, for each rotation."""
    lowest = model.shape.hull[(rotations[:, 2] @ model.shape.hull.T).argmin(axis=1)]
    return np.asarray((rotations @ lowest[..., None])[..., 0])


def constraints(model: ShapeModel, guesses: Guesses) -> Array:
    """Give the normal equations that keep each guess square and at its level, as far as it is to be."""
    matrices, (x, y, _) = np.zeros((len(guesses), 6, 6)), lowest_arms(model, guesses.rotations).T
    rising = np.column_stack([0 * x, 0 * x, np.ones(len(x)), y, -x, 0 * x]) * ~np.isnan(guesses.levels)[:, None]
    matrices += _STIFF * rising[:, :, None] * rising[:, None]
    matrices[:, [3, 4], [3, 4]] += _RIGID * guesses.is_square[:, None]
    return matrices


def stepped(model: ShapeModel, guesses: Guesses, equations: Array) -> Guesses:
    damping = _DAMPING * np.diag(np.repeat([1, (model.shape.radius / 2) ** 2], 3))
    steps = np.linalg.solve(equations[:, :6, :6] + constraints(model, guesses) + damping, equations[:, :6, -1:])[..., 0]
    steps[guesses.is_square, 3:5] = 0
    rotations, centres = (
        Rotation.from_rotvec(steps[:, 3:]).as_matrix() @ guesses.rotations,
        guesses.centres + steps[:, :3],
    )
    heights = guesses.levels - lowest_arms(model, rotations)[:, 2]
    centres[:, 2] = np.where(np.isnan(heights), centres[:, 2], heights)
    return Guesses(rotations, centres, guesses.levels, guesses.is_square)


def refined_roughly(
    model: ShapeModel, maps: Maps, guesses: Guesses, slacks: Sequence[float], points: int
) -> tuple[Guesses, Array]:
    """Take a step for each slack but the last, with which the result is scored."""
    for step, slack in enumerate(slacks, start=1):
        tallies, equations = compare(maps, model.all_around, guesses.seen_roughly(model, maps), slack, points)
        guesses = stepped(model, guesses, equations) if step < len(slacks) else guesses
    return guesses, tallies[..., matching.SCORE].sum(axis=1)


def stretched(model: ShapeModel, maps: Maps, contours: Contours, guess: Guesses) -> tuple[Guesses, Array]:
    """Fit one guess together with how many times the model's width, depth and height it has.

    A side that is far off may catch on another edge, so each length is then also started longer and shorter.
    """
    best = _stretching(model, maps, contours, _Stretched(0, guess, np.zeros(3)), _STRETCHING_SLACKS)
    for change in np.vstack([np.eye(3), -np.eye(3)]) * _RESTART:
        start = best._replace(logarithms=best.logarithms + change)
        best = max(best, _stretching(model, maps, contours, start, _STRETCHING_SLACKS[3:]), key=lambda each: each.score)
    return best.guess, np.exp(best.logarithms)


class _Stretched(NamedTuple):
    score: float
    guess: Guesses
    logarithms: Array


def _stretching(
    model: ShapeModel, maps: Maps, contours: Contours, start: _Stretched, slacks: Sequence[float]
) -> _Stretched:
    _, guess, logarithms = start
    rotation, centre, level = guess.rotations[0], guess.centres[0], guess.levels[0]
    views = np.arange(len(maps.eyes), dtype=np.int32)[None]
    damping = np.diag(np.repeat([_DAMPING, _DAMPING * (model.shape.radius / 2) ** 2, _STRETCH_DAMPING], 3))
    damping[[3, 4], [3, 4]] += _RIGID * guess.is_square[0]
    for slack in slacks:
        matrix = rotation * np.exp(logarithms)
        tallies, (equations,) = compare(
            maps, contours, Poses(np.array([matrix]), np.array([centre]), views), slack, 256
        )
        left, right = equations[:, :-1] + damping, equations[:, -1].copy()
        right[6:] -= _STRETCH_DAMPING * logarithms
        if not np.isnan(level):
            lowest = model.shape.hull[(model.shape.hull @ matrix[2]).argmin()]
            x, y, z = matrix @ lowest
            rising = np.array([0, 0, 1, y, -x, 0, *(matrix[2] * lowest)])
            left, right = left + _STIFF * np.outer(rising, rising), right + _STIFF * rising * (level - centre[2] - z)
        step = np.linalg.solve(left, right)
        step[3:5] *= not guess.is_square[0]
        rotation, centre = Rotation.from_rotvec(step[3:6]).as_matrix() @ rotation, centre + step[:3]
        logarithms = (logarithms + step[6:]).clip(-_MOST_STRETCH, _MOST_STRETCH)
    moved = Guesses(rotation[None], centre[None], guess.levels, guess.is_square)
    return _Stretched(tallies[..., matching.SCORE].sum(), moved, logarithms)
