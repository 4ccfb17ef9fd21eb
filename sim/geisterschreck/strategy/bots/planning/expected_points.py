"""How many points a ghost may be expected to bring, by where it is once this round is over."""

from dataclasses import dataclass
from functools import lru_cache

from geisterschreck.rules.options import ROUNDS
from geisterschreck.rules.scoring import POINTS_IN_THE_HALL, POINTS_OUT
from geisterschreck.rules.state import State

USUAL_STEPS = 8
_USUAL_SURVIVAL = {"small": 0.8, "medium": 0.7, "large": 0.6}
_USUAL_DEPTH = 2
# What a step in a later round is worth, in points: little while the big ghosts need few, more once they need all.
_CHEAP_STEP, _DEAR_STEP = 0.1, 0.4


@dataclass(frozen=True)
class ExpectedPoints:
    rounds_left: int
    crossing: int
    """Steps from the supply to the way out."""
    step: float
    merging: bool

    @classmethod
    def of(cls, state: State, colour: str) -> "ExpectedPoints":
        board, rounds_left = state.hall.board, ROUNDS - max(state.round, 1)
        big = [g for size in ("medium", "large") for g in state.ghosts_of(colour, size) if g not in state.out]
        gone = sum(board.depth(field, state.home(colour)) for g in big if (field := state.field_of(g)))
        needed = len(big) * (board.fields + 1) - gone - state.steps_left(colour)
        scarcity = min(max(needed / (USUAL_STEPS * max(rounds_left, 1)), 0), 1)
        step = _CHEAP_STEP + (_DEAR_STEP - _CHEAP_STEP) * scarcity**2
        return cls(rounds_left, board.fields + 1, step, state.options.merge)

    @property
    def _later(self) -> "ExpectedPoints":
        return ExpectedPoints(self.rounds_left - 1, self.crossing, self.step, self.merging)

    @lru_cache(maxsize=4096)  # noqa: B019 (it is only four numbers)
    def in_the_hall(self, size: str, fields_in: int) -> float:
        if not self.rounds_left:
            return POINTS_IN_THE_HALL[size]
        leaving = POINTS_OUT[size] - self.step * (self.crossing - fields_in)
        return max(leaving, self._later.at_risk(size, fields_in, _USUAL_SURVIVAL[size]) - self.step)

    @lru_cache(maxsize=1024)  # noqa: B019
    def in_the_supply(self, size: str) -> float:
        if not self.rounds_left:
            return 0
        later = self._later
        if not self.merging or size == "small":
            entering = later.at_risk(size, _USUAL_DEPTH, _USUAL_SURVIVAL[size]) - self.step * _USUAL_DEPTH
        elif size == "medium":
            entering = later.in_the_hall(size, 1) - 2 * self.step
        else:  # it takes a medium one, and so a round more
            entering = later.in_the_supply("medium") * POINTS_OUT[size] / POINTS_OUT["medium"] - 2 * self.step
        return max(entering, later.in_the_supply(size))

    def caught(self, size: str) -> float:
        return self.in_the_hall(size, 1) if self.merging and size != "small" else self.in_the_supply(size)

    def at_risk(self, size: str, fields_in: int, survival: float) -> float:
        """Before the look."""
        return survival * self.in_the_hall(size, fields_in) + (1 - survival) * self.caught(size)

    def stake(self, size: str, fields_in: int) -> float:
        """What being seen costs."""
        return self.in_the_hall(size, fields_in) - self.caught(size)
