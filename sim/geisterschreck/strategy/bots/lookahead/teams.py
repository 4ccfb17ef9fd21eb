"""How far each of a player's ghosts has come, as one number.

Each ghost is a digit: 0 in the supply, then a stage for each field in, and the last stage once it is out. On a large
board, a stage is several fields.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Board, Flags
from geisterschreck.rules.scoring import POINTS_OUT, score
from geisterschreck.rules.state import State

Codes = NDArray[np.intp]

BASE = 8
SMALL_ONES, BIG_ONES = ("small",) * 4, ("medium", "medium", "large")
SLOTS = SMALL_ONES + BIG_ONES
"""The size of each digit's ghost, from the lowest digit."""


@dataclass(frozen=True)
class Stages:
    crossing: int
    """Steps from the supply to the way out."""

    @classmethod
    def of(cls, board: Board) -> "Stages":
        return cls(board.fields + 1)

    @property
    def stride(self) -> int:
        """The steps of one stage."""
        return math.ceil(self.crossing / (BASE - 1))

    @property
    def out(self) -> int:
        return math.ceil(self.crossing / self.stride)

    def at(self, fields_in: int) -> int:
        return max(self.out - math.ceil((self.crossing - fields_in) / self.stride), 1)


@dataclass(frozen=True)
class Team:
    """Of an edition with more ghosts than there are digits, it has those in the hall first, and then the supply."""

    places: dict[str, int]
    """What one stage of each ghost adds to the code."""
    stages: dict[str, int]
    fallbacks: dict[str, int]
    """The stage of each ghost if it is caught."""
    code: int
    other_points: int
    """What the other ghosts score as they are, less what digits without a ghost seem to score."""

    @classmethod
    def of(cls, state: State, colour: str) -> "Team":
        scale, home = Stages.of(state.hall.board), state.home(colour)
        stages = {name: scale.out * (name in state.out) for name in state.ghosts_of(colour)}
        for name in state.in_hall(colour):
            field = state.field_of(name)
            stages[name] = scale.at(state.hall.board.depth(field, home) if field else 1)
        waiting = sorted(stages, key=lambda name: (name not in state.hall, name in state.out, -stages[name]))
        places, code, points = {}, 0, 0
        for digit, size in enumerate(SLOTS):
            if ghost := next((name for name in waiting if state.ghost(name).size == size), None):
                waiting.remove(ghost)
                places[ghost] = BASE**digit
            code += BASE**digit * (stages[ghost] if ghost else scale.out)
            points -= 0 if ghost else POINTS_OUT[size]
        out, in_hall = ([state.ghost(name) for name in waiting if name in where] for where in (state.out, state.hall))
        fallbacks = {name: int(state.options.merge and state.ghost(name).size != "small") for name in stages}
        return cls(places, stages, fallbacks, code, points + score(out, in_hall))

    def digit(self, name: str, stages: int | Codes, hidden: Flags) -> Codes:
        """Give what a ghost on these stages adds to the code, after each look that `hidden` has."""
        return np.where(hidden, stages, self.fallbacks[name]) * self.places[name]

    def after_the_look(self, hidden: Mapping[str, Flags], shape: tuple[int, ...]) -> Codes:
        """Give the code after each look, if nobody moves before it."""
        codes = np.full(shape, self.code)
        for name in self.places.keys() & hidden.keys():
            codes += self.digit(name, self.stages[name], hidden[name]) - self.stages[name] * self.places[name]
        return codes


def stages_in(codes: Codes) -> Codes:
    """Add up the stages of all ghosts."""
    return np.asarray((codes[..., None] // BASE ** np.arange(len(SLOTS)) % BASE).sum(axis=-1))
