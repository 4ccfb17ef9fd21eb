"""A round as it is likely to go on from a position in which the ghosts are yet to walk."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import median_low

import numpy as np

from geisterschreck.hall import Array, Flags
from geisterschreck.rules.actions import OUT
from geisterschreck.rules.state import State
from geisterschreck.rules.walking import BeginWalks, SpendSteps
from geisterschreck.strategy.bots.lookahead.contest import Contest, Points
from geisterschreck.strategy.bots.lookahead.cover import cover_of
from geisterschreck.strategy.bots.lookahead.plans import QUICK, THOROUGH, Plan, PlanSearch
from geisterschreck.strategy.bots.lookahead.prospects import Prospects
from geisterschreck.strategy.bots.lookahead.shelter import shelter_for
from geisterschreck.strategy.bots.lookahead.teams import Team
from geisterschreck.strategy.bots.planner import planners_plan
from geisterschreck.strategy.bots.planning.opponents import after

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


def points_after_the_look(state: State, colour: str, hidden: Mapping[str, Flags], looks: tuple[int, int]) -> Array:
    """Give a player's points for each picker, side and roll, if all their ghosts stay where they are."""
    team, shelter = Team.of(state, colour), shelter_for(state, colour)
    codes, pickers = team.after_the_look(hidden, looks), Contest.of(state).pickers
    return np.array([Prospects.of(state, colour, each).points(codes, shelter) for each in pickers]) + team.other_points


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
    """Prepare a player's answer to the others' likely plans. The state may show some of their own walks made.

    Nobody knows how an opponent thinks, so it takes the mean of two forecasts.
    """
    likely, order = likely or likely_round(state), state.in_turn
    taken = [ghost for earlier in order[: order.index(colour)] for ghost in likely.plans[earlier].arrivals]
    others = {
        each: (likely.points[each] + _if_short_sighted(likely.state, each)) / 2 for each in order if each != colour
    }
    return PlanSearch(state, colour, THOROUGH, shelter_for(state, colour), others, taken)


def _doubted(points: Array) -> Array:
    """An opponent may well hide from another side than the one that looks best."""
    mean = points.mean(axis=-1, keepdims=True)
    return np.asarray(mean + _TRUST * (points - mean))


@lru_cache(maxsize=8)
def _if_short_sighted(state: State, colour: str) -> Array:
    """Give the points of a player who, like the planner, takes each round as it comes."""
    planner, plan = planners_plan(state, colour, steps_of(state, colour))
    out, walked = {each.ghost for each in plan.ghost_plans if each.to == OUT}, after(planner, plan, state)
    walked = replace(walked, hall=walked.hall.without(*out), out=state.out | out)
    hidden = {name: cover_of(planner.furniture, walked.hall[name], planner.forecast) for name in walked.in_hall(colour)}
    return np.asarray(points_after_the_look(walked, colour, hidden, planner.forecast.shape).mean(axis=-1))


def steps_of(state: State, colour: str) -> int:
    """Whoever is yet to draw is taken to get an average card."""
    if not any(hand.colour == colour for hand in state.hands):
        return median_low(card.steps for card in state.unseen_cards or state.hall.edition.deck)
    is_to_walk = any(isinstance(task, BeginWalks | SpendSteps) and task.player == colour for task in state.agenda)
    return state.steps_left(colour) if is_to_walk or not state.options.open_moves else 0
