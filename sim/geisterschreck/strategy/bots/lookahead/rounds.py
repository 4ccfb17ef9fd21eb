"""A round as it is likely to go on from a position in which the ghosts are yet to walk."""

from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import median_low

import numpy as np

from geisterschreck.hall import Array
from geisterschreck.rules.state import State
from geisterschreck.rules.walking import BeginWalks, SpendSteps
from geisterschreck.strategy.bots.lookahead.contest import Contest, Points
from geisterschreck.strategy.bots.lookahead.plans import QUICK, THOROUGH, Plan, PlanSearch
from geisterschreck.strategy.bots.lookahead.shelter import shelter_for

_TRUST = 0.5  # of the differences between the sides in an opponent's likely plan


@dataclass(frozen=True)
class LikelyRound:
    """Each player plans in turn, and reckons with the spots and the sides of those before."""

    state: State
    plans: dict[str, Plan]

    @property
    def points(self) -> Points:
        return {colour: plan.points for colour, plan in self.plans.items()}

    def lead(self, colour: str) -> float:
        return float(Contest.of(self.state).lead(self.points, colour))


def likely_round(state: State) -> LikelyRound:
    """While a player plans in secret, this goes by the real hall."""
    real = state.before_plan or state
    return _likely_round(replace(real, plans=(), agenda=real.agenda if real.options.open_moves else ()))


@lru_cache(maxsize=32)
def _likely_round(state: State) -> LikelyRound:
    plans: dict[str, Plan] = {}
    for colour in state.in_turn:
        taken = [ghost for plan in plans.values() for ghost in plan.arrivals]
        others = {each: _doubted(plan.points) for each, plan in plans.items()}
        search = PlanSearch(state, colour, QUICK, shelter_for(state, colour), others, taken)
        plans[colour] = next(search.plans(steps_of(state, colour)))
    return LikelyRound(state, plans)


def own_search(state: State, colour: str, likely: LikelyRound | None = None) -> PlanSearch:
    """Prepare a player's answer to the others' likely plans. The state may show some of their own walks made."""
    likely, order = likely or likely_round(state), state.in_turn
    taken = [ghost for earlier in order[: order.index(colour)] for ghost in likely.plans[earlier].arrivals]
    others = {each: _doubted(points) for each, points in likely.points.items() if each != colour}
    return PlanSearch(state, colour, THOROUGH, shelter_for(state, colour), others, taken)


def _doubted(points: Array) -> Array:
    """An opponent may well hide from another side than the one that looks best."""
    mean = points.mean(axis=-1, keepdims=True)
    return np.asarray(mean + _TRUST * (points - mean))


def steps_of(state: State, colour: str) -> int:
    """Whoever is yet to draw is taken to get an average card."""
    if not any(hand.colour == colour for hand in state.hands):
        return median_low(card.steps for card in state.unseen_cards or state.hall.edition.deck)
    is_to_walk = any(isinstance(task, BeginWalks | SpendSteps) and task.player == colour for task in state.agenda)
    return state.steps_left(colour) if is_to_walk or not state.options.open_moves else 0
