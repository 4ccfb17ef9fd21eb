"""The bot that plans its steps and spots with the hiding map."""

import math
from collections.abc import Iterator

from geisterschreck.errors import IllegalActionError
from geisterschreck.hall import Piece
from geisterschreck.physics.placement.ghosts import Spot
from geisterschreck.rules.actions import OUT, Action, Pass, Put, Walk
from geisterschreck.rules.game import View
from geisterschreck.rules.placing_ghosts import PutGhost
from geisterschreck.rules.scoring import POINTS_OUT
from geisterschreck.strategy.bots.planning.forecast import SideBelief
from geisterschreck.strategy.bots.planning.spot_choice import best_spots
from geisterschreck.strategy.bots.planning.step_plans import GhostPlan, StepPlan, StepPlanner

_SAME_SPOT_MM = 3


class Hider:
    """Shares its steps out for the most points to be expected, and stands each ghost on its field's best spot.

    It leaves the furniture alone, and whatever else it is asked to chance.
    """

    def decide(self, view: View) -> Action:
        for action in self._wishes(view):
            try:
                view.check(action)
            except IllegalActionError:
                continue
            return action
        return next(view.candidates(key=lambda action: (not isinstance(action, Pass), view.random.random())))

    def _wishes(self, view: View) -> Iterator[Action]:
        """The best first. The map is an estimate, so the rules may refuse one."""
        if isinstance(view.decision, PutGhost):
            yield from self._puts(view, view.decision)
        elif view.decision is not None and view.decision.kind == "walk":
            yield from self._walks(view)
        if view.decision is not None and Pass in view.decision.answers:
            yield Pass()

    def _planners(self, view: View) -> list[StepPlanner]:
        """One for each thing that it may assume about the side."""
        return [StepPlanner(view.state, view.colour, SideBelief())]

    def _best_plan(self, view: View) -> tuple[StepPlanner, StepPlan]:
        steps = view.state.steps_left(view.colour)
        return max(((each, each.best_plan(steps)) for each in self._planners(view)), key=lambda pair: pair[1].value)

    def _walks(self, view: View) -> Iterator[Walk]:
        """The plan is made anew after each walk, so the one that matters most goes first."""
        planner, plan = self._best_plan(view)
        ghost_plans = [ghost_plan for ghost_plan in plan.ghost_plans if ghost_plan.to is not None]
        busy = {name for ghost_plan in ghost_plans for name in (ghost_plan.ghost, ghost_plan.merge)}
        stayers = [name for name in view.state.in_hall(view.colour) if name not in busy]

        def urgency(ghost_plan: GhostPlan) -> tuple[bool, bool, bool, int]:
            points = POINTS_OUT[planner.size_of(ghost_plan.ghost)]
            return ghost_plan.to == OUT, ghost_plan.merge is not None, ghost_plan.is_for_a_merge, points

        for ghost_plan in sorted(ghost_plans, key=urgency, reverse=True):
            yield from _walks_for(ghost_plan, planner, stayers)

    def _puts(self, view: View, decision: PutGhost) -> Iterator[Put]:
        size = view.state.ghost(decision.ghost).size or ""
        choices = ((each, field) for each in self._planners(view) for field in decision.fields)
        planner, field = max(choices, key=lambda choice: choice[0].value_on(choice[1], size))
        for spot in best_spots(planner, view.hall.without(decision.ghost), decision.ghost, field):
            yield Put(field, spot)


def _walks_for(ghost_plan: GhostPlan, planner: StepPlanner, stayers: list[str]) -> Iterator[Walk]:
    state, ghost, field = planner.state, ghost_plan.ghost, ghost_plan.to or OUT
    if field == OUT or ghost_plan.is_for_a_merge:
        yield Walk(ghost, field)
        return
    via = state.hall.board.fields_near(field, state.home(planner.colour))[1:2] * (state.field_of(ghost) == field)
    arriving = ghost if ghost_plan.merge is None else state.next_size_of(ghost_plan.merge) or ghost
    for spot in best_spots(planner, state.hall.without(ghost, ghost_plan.merge or ghost), arriving, field, stayers):
        if via and ghost_plan.merge is None and _is_on(state.hall[ghost], spot):
            return  # the coarse map promised more than the field has
        yield Walk(ghost, field, spot, via=tuple(via), merge=ghost_plan.merge)


def _is_on(ghost: Piece, spot: Spot) -> bool:
    is_lower = spot.on is None and spot.inside is None and ghost.bounds[0, 2] > _SAME_SPOT_MM
    return spot.at is not None and math.dist(ghost.pose.centre[:2], spot.at) < _SAME_SPOT_MM and not is_lower
