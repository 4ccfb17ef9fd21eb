"""Weighs a piece's possible poses exactly: by the plates, by the taps, and by whether it could rest so."""

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from geisterschreck.hall import Array, Piece, Pose, Shape
from geisterschreck.hall.pose import UP
from geisterschreck.photo.camera.plate import PIXELS_PER_MM
from geisterschreck.photo.poses import matching
from geisterschreck.photo.poses.cues import Cues
from geisterschreck.photo.poses.hypothesis import CLOSE_FACING, TOUCHING_MM, Hypothesis, best_first
from geisterschreck.photo.poses.model import Contours, model_of
from geisterschreck.photo.poses.refining import Guesses, compare, refined_roughly, stepped, stretched
from geisterschreck.photo.poses.reflections import glass_score
from geisterschreck.photo.poses.search import Taps, narrowed, shortlist
from geisterschreck.physics.contact import at_height, gap, stands_firmly
from geisterschreck.physics.placement.lowering import onto_whatever_is_below
from geisterschreck.scene.wireframe import Silhouette

SLACK_MM = 0.55
"""How near a plate's edge must be to count."""

_TAP_SLACK_MM, _LANDING_MM = 4.0, 8
_LEAST_STRETCH = 0.025
_SHIFTS_MM, _TURNS = (-5, 0, 5), (-12, 0, 12)
_HALF_TURN = Pose(quaternion=(0, 0, 1, 0))


class Judge:
    """Judges poses of one piece among the others. It serves until the next judge is made from the same cues."""

    def __init__(
        self, cues: Cues, piece: Piece, taps: Taps, others: Sequence[Piece], *, keeps_facing: bool = False
    ) -> None:
        self._keeps_facing = keeps_facing
        self._cues, self._piece, self._taps, self._others = cues, piece, taps, others
        self.maps = cues.maps_for(piece, taps, others)

    def search(self, starts: Taps, *, tilted: bool) -> list[Hypothesis]:
        """Search for poses that cover these points. Unlike the taps, they count for nothing afterwards."""
        maps, model = self._cues.with_coarse(self.maps), model_of(self._piece.shape)
        return self.weighed(shortlist(model, self._cues.plates, maps, starts, tilted=tilted))

    def by_one_plate(self, number: int, start: Array) -> Hypothesis:
        """Find the piece as if there were no other plate, and then see what the others say to that."""
        alone, blind = copy(self), np.ones_like(self.maps.nearness)
        blind[number] = self.maps.nearness[number]
        alone.maps, alone._taps = self.maps._replace(nearness=blind), {}
        return self.hypothesis(best_first(alone.search({number: start}, tilted=False))[0].guess, 0)

    def near(self, rough: Piece) -> list[Hypothesis]:
        """Search only around a rough pose."""
        model = model_of(self._piece.shape)
        is_square, level = abs(rough.pose.rotation[2]).max() > 1 - 1e-4, 0 if rough.bounds[0, 2] < 0.1 else math.nan
        guesses = [
            Guesses.of(rough.pose.rotated(UP, turn).shifted((east, north, 0)), level, is_square=is_square)
            for east, north, turn in product(_SHIFTS_MM, _SHIFTS_MM, (0,) if model.is_round else _TURNS)
        ]
        return self.weighed(narrowed(model, self.maps, Guesses.joined(guesses))[:4])

    def weighed(self, guesses: Guesses) -> list[Hypothesis]:
        refined = [self.hypothesis(guesses[[row]], 2) for row in range(len(guesses))]
        likeliest = sorted(refined, key=lambda each: -each.tally[matching.SCORE])[:5]
        return refined + [landed for each in likeliest if (landed := self.landed(each))]

    def again(self, found: Hypothesis) -> Hypothesis:
        return self.hypothesis(found.guess, 2, found.stretch)

    def released(self, found: Hypothesis) -> Hypothesis:
        """Let a square piece tilt. Few pieces lie quite square, and one may rest on a bump."""
        model, guess = model_of(self._piece.shape), replace(found.guess, is_square=np.array([False]))
        guess, _ = refined_roughly(model, self.maps, guess, (1.5, 1.2, 0.9, 0.7, 0.7), 160)
        return self.hypothesis(guess, 2)

    def turned_over(self, found: Hypothesis) -> list[Hypothesis]:
        """A box looks much the same after half a turn about any of its axes, so those are always tried."""
        turns = [Pose(quaternion=(*axis, 0)) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1))]
        level, is_square = found.guess.levels[0], found.guess.is_square[0]
        guesses = (Guesses.of(found.piece.pose @ turn, level, is_square=is_square) for turn in turns)
        return [self.hypothesis(guess, 3, found.stretch) for guess in guesses]

    def with_its_own_size(self, found: Hypothesis) -> Hypothesis | None:
        """Let the size follow the plates too. Give None if it stays as the edition says."""
        contours, _ = self._cues.exactly(self._piece.at(found.piece.pose))
        guess, stretch = stretched(model_of(self._piece.shape), self.maps, contours, found.guess)
        if abs(stretch - 1).max() < _LEAST_STRETCH:
            return None
        resized = self.hypothesis(guess, 2, stretch.round(3))
        return max(resized, self.landed(resized) or resized, key=lambda each: each.score)

    def hypothesis(self, guess: Guesses, steps: int, stretch: Array | None = None) -> Hypothesis:
        """The pose moves so little in these steps that its contours stay the same."""
        stretch = np.ones(3) if stretch is None else stretch
        piece = replace(self._piece, shape=_stretched(self._piece.shape, stretch)).at(guess.pose(0))
        (contours, poses), silhouettes = self._cues.exactly(piece), self._cues.imprint(piece).silhouettes
        for step in range(steps + 1):
            tallies, equations = compare(self.maps, contours, poses, SLACK_MM)
            guess = stepped(model_of(piece.shape), guess, equations) if step < steps else guess
            poses = poses._replace(matrices=guess.rotations, centres=guess.centres)
        piece = piece.at(guess.pose(0))
        nearest = min((gap(piece, other, TOUCHING_MM) for other in self._others), default=math.inf)
        stands = guess.levels[0] == 0 and (guess.is_square[0] or stands_firmly(at_height(piece, 0), 1.0))
        misses = [self._miss(number, tap, silhouettes[number]) for number, tap in self._taps.items()]
        pose, glass, facing_margin = self._facing(piece, contours)
        piece, guess = piece.at(pose), replace(guess, rotations=np.array([pose.rotation]))
        return Hypothesis(
            piece,
            guess,
            stretch,
            tallies[0],
            equations[0],
            glass_score=glass,
            facing_margin=facing_margin,
            tap_miss_mm=max(misses, default=0),
            overlap_mm=max(-nearest, 0),
            is_supported=bool(stands or nearest <= TOUCHING_MM),
        )

    def landed(self, found: Hypothesis) -> Hypothesis | None:
        """Set a square piece whose height was left open down on what is below it, along the line of sight."""
        if not (found.guess.is_square[0] and np.isnan(found.guess.levels[0])):
            return None
        landed = onto_whatever_is_below(found.piece.shifted(0, 0, min(found.overlap_mm + 0.3, 4)), self._others)
        if abs(drop := found.piece.pose.centre[2] - landed.pose.centre[2]) > _LANDING_MM:
            return None
        sight = found.piece.pose.centre - self.maps.eyes[found.tallies[:, matching.FOUND_MM].argmax()]
        pose, level = found.piece.pose.shifted(-drop * sight / sight[2]), round(float(landed.bounds[0, 2]), 3)
        return self.hypothesis(Guesses.of(pose, max(level, 0), is_square=True), 3, found.stretch)

    def _facing(self, piece: Piece, contours: Contours) -> tuple[Pose, float, float]:
        """A mirror's back has the same edges as its front, so only the glass tells which way it faces.

        Give the better way, its score, and by how much it is better.
        """
        score_of = partial(glass_score, self._cues, self.maps, piece, contours, self._others)
        score = score_of(piece.pose)
        if piece.shape.glass is None or len(model_of(piece.shape).symmetries) == 1:
            return piece.pose, score, math.inf
        other = score_of(turned := piece.pose @ _HALF_TURN)
        if self._keeps_facing:  # the user has said so, and is doubted only if the glass is clearly against it
            return piece.pose, score, math.inf if other < score + CLOSE_FACING else 0
        return piece.pose if score >= other else turned, max(score, other), abs(score - other)

    def _miss(self, number: int, tap: Array, silhouette: Silhouette) -> float:
        """Give how much further than a finger's slip the tap is from what shows of the piece."""
        (left, top, right, bottom), nearness = silhouette
        rows, columns = np.nonzero(nearness[::3, ::3] > 0.997 * self.maps.nearness[number, top:bottom:3, left:right:3])
        pixels = np.hypot(left + 3 * columns - tap[0], top + 3 * rows - tap[1]).min(initial=1e3)
        return max(float(pixels) / PIXELS_PER_MM - _TAP_SLACK_MM, 0)


def _stretched(shape: Shape, stretch: Array) -> Shape:
    if (stretch == 1).all():
        return shape
    glass = None if shape.glass is None else shape.glass * stretch
    return replace(shape.warped(lambda points: points * stretch), glass=glass)
