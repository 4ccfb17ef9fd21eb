"""What a player can tell of this round's look before it happens."""

from dataclasses import dataclass

import numpy as np

from geisterschreck.hall import Array, Door, Flags, Hall
from geisterschreck.hall.board import SIDES, side_after
from geisterschreck.physics.placement.relations import are_on_or_in
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.rules.state import State
from geisterschreck.sight import HouseRules
from geisterschreck.sight.visibility import Visibility

_MOST_DOORS_A_SIDE = 8


@dataclass(frozen=True)
class Forecast:
    sides: tuple[str, ...]
    """Where the keyhole may go."""
    doors: tuple[Door, ...]
    """Each of those sides has as many. With a second look, the opposite ones follow."""
    looks: int
    floor_is_lava: bool
    lying: bool
    rules: HouseRules

    @classmethod
    def of(cls, state: State, *, every_door: bool = False) -> "Forecast":
        board, card = state.hall.board, state.midnight
        present = state.keyhole and board.door(state.keyhole).side
        sides = tuple(side for side in SIDES if (side == present) == (card == "same-side"))
        numbers = [state.foreseen] if state.foreseen else _door_numbers(board.fields, every_door)
        quarters = (0, 2) if card == "second-look" else (0,)
        by_place = {(door.side, door.number): door for door in board.doors}
        doors = tuple(by_place[side_after(side, q), number] for q in quarters for side in sides for number in numbers)
        return cls(sides, doors, len(quarters), card == "floor-is-lava", state.lying, state.options.rules)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of sides, and of rolls for each."""
        return len(self.sides), len(self.doors) // (self.looks * len(self.sides))

    def hidden(self, hall: Hall, visibility: Visibility, spots: Spots, points: int) -> Flags:
        """Say for each spot, side and roll whether a ghost is still there after the round."""
        return self.survives(hall, spots, visibility.estimate_hidden(spots, self.doors, points))

    def survives(self, hall: Hall, spots: Spots, hidden: Flags) -> Flags:
        """`hidden` has a row for each spot, and a column for each of the doors."""
        unseen = hidden.reshape(len(spots), self.looks, *self.shape).all(axis=1)
        return np.asarray(unseen & are_on_or_in(spots, hall.furniture)[:, None, None] if self.floor_is_lava else unseen)

    def survival(self, hall: Hall, visibility: Visibility, spots: Spots, points: int) -> Array:
        """Give for each spot and each of the sides the chance that a ghost is still there after the round."""
        return np.asarray(self.hidden(hall, visibility, spots, points).mean(axis=2))


def _door_numbers(doors: int, every_door: bool) -> list[int]:
    """Give all of a side's doors or, on a large board, an even sample of them."""
    count = doors if every_door else min(doors, _MOST_DOORS_A_SIDE)
    return [int((index + 0.5) * doors / count) + 1 for index in range(count)]


@dataclass(frozen=True)
class SideBelief:
    """Which side a player reckons with. By default each is equally likely."""

    side: int = 0
    own_pick: float = 0
    """The chance of getting to pick that side."""
    wariness: float = 0
    """The chance that another player who picks finds the worst side."""

    def chance(self, survival: Array) -> Array:
        others = (1 - self.wariness) * survival.mean(axis=-1) + self.wariness * survival.min(axis=-1)
        return np.asarray(self.own_pick * survival[..., self.side] + (1 - self.own_pick) * others)

    def weights(self, forecast: Forecast) -> Array:
        """Give the likelihood of each of the forecast's doors."""
        sides = np.full(len(forecast.sides), (1 - self.own_pick) / len(forecast.sides))
        sides[self.side] += self.own_pick
        weights = np.tile(np.repeat(sides, len(forecast.doors) // (forecast.looks * len(sides))), forecast.looks)
        return np.asarray(weights / weights.sum())


def chance_to_pick(state: State, colour: str) -> float:
    eligible = [player.colour for player in state.players if player.colour not in state.have_picked]
    return (colour in eligible) / len(eligible)
