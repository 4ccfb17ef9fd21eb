"""How well a layout meets a goal, by estimate."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Hall
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.sight.estimates import CORNERS, MEDIUM
from geisterschreck.sight.verdict import gives_cover
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.search.goal import Goal
from geisterschreck.strategy.search.layout import Layout
from geisterschreck.strategy.search.planned_piece import KINDS

# Doors are won one whole door at a time. Counting a part of a ghost gives the search a slope to climb.
_SLOPE = 0.3
_MOVING_HEAD = 0.03  # what survives one mostly survives a slip too
_FUSS = 1e-4  # of equally good layouts, the simplest wins


class Rated(NamedTuple):
    layout: Layout
    merit: float
    """What the search climbs."""
    score: float
    """The estimate of the goal's score, with ties broken."""
    wanting: Array
    """For each ghost or field of the goal and each door, how much is left to gain, from 0 to 1."""
    is_flawless: bool = False
    """Whether it wins every door, from a moving head too."""


class Rater:
    def __init__(self, goal: Goal, rest: Hall) -> None:
        self._goal, self._rest, self._doors = goal, rest, goal.next_doors.doors
        self._cover = rest.without(*(piece.name for piece in rest.pieces if not gives_cover(piece, goal.rules)))
        self._is_covered = np.array([[name in goal.cover] for name in goal.names])
        self._any_eye = replace(goal.rules, eye="any")

    def rate(self, layout: Layout, to_beat: float = -math.inf) -> Rated:
        """Only a layout that may reach the merit `to_beat` is searched for slits. Any other scores nothing."""
        furniture = [placed for placed in layout.values() if not placed.piece.is_ghost]
        hall = self._cover.with_pieces(*(placed.piece for placed in furniture))
        shared, views = Visibility(hall, self._goal.rules), []
        for name in self._goal.names:
            view = Visibility(hall.without(name), self._goal.rules) if name in hall else shared
            views.append((view, Spots.of(layout[name].piece if name in layout else self._rest[name])))

        shown = np.vstack([view.estimate_shown(spot, self._doors, 1 + CORNERS) for view, spot in views])
        slope, hidden = _SLOPE * self._as_wished(1 - shown).mean(), shown == 0
        most = np.where(self._is_covered, hidden, 1 if hidden.any() else ~hidden).mean()
        if (merit := slope + (1 - _SLOPE + _MOVING_HEAD) * most) < to_beat:
            return Rated(layout, merit, -math.inf, shown)

        hidden = np.vstack([view.estimate_hidden(spot, self._doors) for view, spot in views])
        won = self._as_wished(hidden)
        merit, moving = slope + (1 - _SLOPE) * won.mean(), 0.0
        if self._goal.rules.eye == "any":
            moving = won.mean()
        elif merit + _MOVING_HEAD >= to_beat:
            any_eye = (Visibility(v.hall, self._any_eye).estimate_hidden(s, self._doors, MEDIUM) for v, s in views)
            moving = self._as_wished(np.vstack(list(any_eye)) & hidden).mean()
        fuss = _FUSS * sum(KINDS.index(placed.kind) for placed in furniture)
        score = won.mean() + (moving - fuss) / (2 * won.size)
        return Rated(layout, merit + _MOVING_HEAD * moving - fuss, score, 1 - won, bool(won.all() and moving == 1))

    def _as_wished(self, hidden: Array) -> Array:
        return np.where(self._is_covered, hidden, 1.0 - hidden)
