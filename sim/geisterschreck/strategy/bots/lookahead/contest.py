"""Who picks the side, which side that will be, and what lead follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from geisterschreck.hall import Array
from geisterschreck.rules.state import State

# A side is picked by eye, so one that is worse by so many points is still picked a third as often.
_DOUBT = 0.15

Points = Mapping[str, Array]
"""For each colour, the points that it may expect at the end: for each picker, and each side.

One player's may have a further axis in front, for many plans at once.
"""


@dataclass(frozen=True)
class Contest:
    colours: tuple[str, ...]
    pickers: tuple[str | None, ...]
    """They are equally likely to pick. If the keyhole keeps its side, there is only None."""

    @classmethod
    def of(cls, state: State) -> "Contest":
        eligible = tuple(colour for colour in state.in_turn if colour not in state.have_picked)
        return cls(state.in_turn, (None,) if state.midnight == "same-side" else eligible)

    def leads(self, points: Points, colour: str | None) -> Array:
        """Give a player's lead for each picker and side. Whoever is missing from `points` counts as 0."""
        others = sum(each for other, each in points.items() if other != colour) / (len(self.colours) - 1)
        return np.asarray(points.get(colour or "", 0) - others)

    def side_chances(self, points: Points) -> Array:
        """Give the chance of each side for each picker."""
        appeal = np.stack([self.leads(points, picker)[..., row, :] for row, picker in enumerate(self.pickers)], axis=-2)
        odds = np.exp((appeal - appeal.max(axis=-1, keepdims=True)) / _DOUBT)
        return np.asarray(odds / odds.sum(axis=-1, keepdims=True))

    def lead_by_picker(self, points: Points, colour: str) -> Array:
        return np.asarray((self.side_chances(points) * self.leads(points, colour)).sum(axis=-1))

    def lead(self, points: Points, colour: str) -> Array:
        return np.asarray(self.lead_by_picker(points, colour).mean(axis=-1))
