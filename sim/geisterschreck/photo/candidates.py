"""Weighs a piece's possible poses exactly: by the plates, by the taps, and by whether it could rest so."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from geisterschreck.hall import Array, Piece, Pose, Shape
from geisterschreck.photo import matching
from geisterschreck.photo.evidence import Evidence
from geisterschreck.photo.model import model_of
from geisterschreck.photo.plate import PIXELS_PER_MM
from geisterschreck.photo.refining import Guesses, compare, refined_roughly, stepped, stretched
from geisterschreck.photo.reflections import glass_score
from geisterschreck.photo.search import Taps, narrowed, shortlist
from geisterschreck.physics.contact import at_height, gap, stands_firmly
from geisterschreck.physics.placement.lowering import onto_whatever_is_below
from geisterschreck.scene.wireframe import Silhouette

SLACK_MM = 0.55

_TAP_SLACK_MM, _TOUCHING_MM, _SUNK_MM, _LANDING_MM = 4.0, 2.0, 0.8, 8
_LEAST_STRETCH = 0.025
_HALF_TURN = Pose(quaternion=(0, 0, 1, 0))
# What is unusual must show more clearly. These are in millimetres of edge, the last two for each millimetre.
_LYING, _RAISED, _TILTED, _UNSUPPORTED, _STRETCHED = 4, 6, 12, 50, 40
_MISSED_TAP, _OVERLAP = 12, 25


@dataclass(frozen=True)
class Candidate:
    piece: Piece
    guess: Guesses
    stretch: Array
    """How many times the edition's width, depth and height the piece's shape has."""
    tallies: Array
    """A row for each plate."""
    equations: Array
    glass_score: float
    facing_margin: float
    """By how much a mirror fits better than when it is turned round."""
    tap_miss_mm: float
    overlap_mm: float
    is_supported: bool

    @cached_property
    def tally(self) -> Array:
        return np.asarray(self.tallies.sum(axis=0))

    @property
    def support(self) -> float:
        """The share of its outline that the plates show, of all that they should."""
        return float(self.tally[matching.FOUND_OUTLINE_MM] / (self.tally[matching.OUTLINE_MM] + 5))

    @property
    def is_stretched(self) -> bool:
        return bool((self.stretch != 1).any())

    @property
    def is_plausible(self) -> bool:
        return self.is_supported and self.overlap_mm < _TOUCHING_MM and self.tap_miss_mm < 1

    @cached_property
    def score(self) -> float:
        oddness = _TILTED * (not self.guess.is_square[0]) + _RAISED * (self.guess.levels[0] != 0)
        oddness += _LYING * (self.piece.pose.slant > 45) + _UNSUPPORTED * (not self.is_supported)
        oddness += self.is_stretched * (_STRETCHED + 0.06 * self.tally[matching.OUTLINE_MM])
        faults = _MISSED_TAP * min(self.tap_miss_mm, 12) + _OVERLAP * min(max(self.overlap_mm - _SUNK_MM, 0), 6)
        return float(self.tally[matching.SCORE] + self.glass_score - oddness - faults)


class Judge:
    """Judges poses of one piece among the others. It serves until the next judge is made from the same evidence."""

    def __init__(
        self, evidence: Evidence, piece: Piece, taps: Taps, others: Sequence[Piece], *, keeps_facing: bool = False
    ) -> None:
        self._keeps_facing = keeps_facing
        self._evidence, self._piece, self._taps, self._others = evidence, piece, taps, others
        self.maps = evidence.maps_for(piece, taps, others)

    def search(self, *, tilted: bool, taps: Taps | None = None) -> list[Candidate]:
        """Search from the piece's own taps, or from these."""
        maps, model = self._evidence.with_coarse(self.maps), model_of(self._piece.shape)
        return self.weighed(shortlist(model, self._evidence.plates, maps, taps or self._taps, tilted=tilted))

    def near(self, guesses: Guesses) -> list[Candidate]:
        """Follow rough guesses to the edges that are nearest."""
        return self.weighed(narrowed(model_of(self._piece.shape), self.maps, guesses))

    def weighed(self, guesses: Guesses) -> list[Candidate]:
        refined = [self.candidate(guesses[[row]], 2) for row in range(len(guesses))]
        likeliest = sorted(refined, key=lambda each: -each.tally[matching.SCORE])[:5]
        return refined + [landed for each in likeliest if (landed := self.landed(each))]

    def again(self, found: Candidate) -> Candidate:
        return self.candidate(found.guess, 2, found.stretch)

    def released(self, found: Candidate) -> Candidate:
        """Let a square piece tilt. Few pieces lie quite square, and one may rest on a bump."""
        model, guess = model_of(self._piece.shape), replace(found.guess, is_square=np.array([False]))
        guess, _ = refined_roughly(model, self.maps, guess, (1.5, 1.2, 0.9, 0.7, 0.7), 160)
        return self.candidate(guess, 2)

    def turned_over(self, found: Candidate) -> list[Candidate]:
        """A box looks much the same after half a turn about any of its axes, so those are always tried."""
        turns = [Pose(quaternion=(*axis, 0)) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1))]
        level, is_square = found.guess.levels[0], found.guess.is_square[0]
        guesses = (Guesses.of(found.piece.pose @ turn, level, is_square=is_square) for turn in turns)
        return [self.candidate(guess, 3, found.stretch) for guess in guesses]

    def with_its_own_size(self, found: Candidate) -> Candidate | None:
        """Let the size follow the plates too. Give None if it stays as the edition says."""
        contours, _ = self._evidence.exactly(self._piece.at(found.piece.pose))
        guess, stretch = stretched(model_of(self._piece.shape), self.maps, contours, found.guess)
        if abs(stretch - 1).max() < _LEAST_STRETCH:
            return None
        resized = self.candidate(guess, 2, stretch.round(3))
        return max(resized, self.landed(resized) or resized, key=lambda each: each.score)

    def candidate(self, guess: Guesses, steps: int, stretch: Array | None = None) -> Candidate:
        """The pose moves so little in these steps that its contours stay the same."""
        stretch = np.ones(3) if stretch is None else stretch
        piece = replace(self._piece, shape=_stretched(self._piece.shape, stretch)).at(guess.pose(0))
        (contours, poses), silhouettes = self._evidence.exactly(piece), self._evidence.imprint(piece).silhouettes
        for step in range(steps + 1):
            tallies, equations = compare(self.maps, contours, poses, SLACK_MM)
            guess = stepped(model_of(piece.shape), guess, equations) if step < steps else guess
            poses = poses._replace(matrices=guess.rotations, centres=guess.centres)
        piece = piece.at(guess.pose(0))
        nearest = min((gap(piece, other, _TOUCHING_MM) for other in self._others), default=math.inf)
        stands = guess.levels[0] == 0 and (guess.is_square[0] or stands_firmly(at_height(piece, 0), 1.0))
        misses = [self._miss(number, tap, silhouettes[number]) for number, tap in self._taps.items()]
        glass = partial(glass_score, self._evidence, self.maps, piece, contours, self._others)
        score, other_score = glass(piece.pose), -math.inf
        if piece.shape.glass is not None and len(model_of(piece.shape).symmetries) > 1:
            # Its back has the same edges as its front, so only the glass tells which way it faces.
            if (other_score := glass(turned := piece.pose @ _HALF_TURN)) > score and not self._keeps_facing:
                piece, score, other_score = piece.at(turned), other_score, score
                guess = replace(guess, rotations=np.array([turned.rotation]))
        return Candidate(
            piece,
            guess,
            stretch,
            tallies[0],
            equations[0],
            glass_score=score,
            facing_margin=score - other_score,
            tap_miss_mm=max(misses, default=0),
            overlap_mm=max(-nearest, 0),
            is_supported=bool(stands or nearest <= _TOUCHING_MM),
        )

    def landed(self, found: Candidate) -> Candidate | None:
        """Set a square piece whose height was left open down on what is below it, along the line of sight."""
        if not (found.guess.is_square[0] and np.isnan(found.guess.levels[0])):
            return None
        landed = onto_whatever_is_below(found.piece.shifted(0, 0, min(found.overlap_mm + 0.3, 4)), self._others)
        if abs(drop := found.piece.pose.centre[2] - landed.pose.centre[2]) > _LANDING_MM:
            return None
        sight = found.piece.pose.centre - self.maps.eyes[found.tallies[:, matching.FOUND_MM].argmax()]
        pose, level = found.piece.pose.shifted(-drop * sight / sight[2]), round(float(landed.bounds[0, 2]), 3)
        return self.candidate(Guesses.of(pose, max(level, 0), is_square=True), 3, found.stretch)

    def _miss(self, number: int, tap: Array, silhouette: Silhouette) -> float:
        """Give how much further than a finger's slip the tap is from what shows of the piece."""
        (left, top, right, bottom), nearness = silhouette
        rows, columns = np.nonzero(nearness[::3, ::3] > 0.997 * self.maps.nearness[number, top:bottom:3, left:right:3])
        pixels = np.hypot(left + 3 * columns - tap[0], top + 3 * rows - tap[1]).min(initial=1e3)
        return max(float(pixels) / PIXELS_PER_MM - _TAP_SLACK_MM, 0)


def best_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Leave out each that is the same as a better one."""
    kept: list[Candidate] = []
    for each in sorted(candidates, key=lambda each: -each.score):
        model = model_of(each.piece.shape)
        if not any(model.distance(each.piece.pose, better.piece.pose) < 0.5 for better in kept):
            kept.append(each)
    return kept


def _stretched(shape: Shape, stretch: Array) -> Shape:
    if (stretch == 1).all():
        return shape
    return replace(
        shape.warped(lambda points: points * stretch), glass=None if shape.glass is None else shape.glass * stretch
    )
