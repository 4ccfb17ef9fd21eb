"""What the other players are likely to do, if they hide as well as they can. Their real plans are secret."""

from collections.abc import Sequence
from dataclasses import replace

from geisterschreck.rules.state import State
from geisterschreck.strategy.bots.planning.expected_points import USUAL_STEPS
from geisterschreck.strategy.bots.planning.forecast import SideBelief
from geisterschreck.strategy.bots.planning.step_plans import StepPlan, StepPlanner


def steps_of(state: State, colour: str) -> int:
    has_drawn = any(hand.colour == colour for hand in state.hands)
    return state.steps_left(colour) if has_drawn else USUAL_STEPS


def likely_plans(state: State, colour: str, among: Sequence[str] | None = None) -> list[tuple[StepPlanner, StepPlan]]:
    """Work out the best plan of each of this player's opponents, or of some of them."""
    opponents = [opponent for opponent in (state.in_turn if among is None else among) if opponent != colour]
    planners = [StepPlanner(state, opponent, SideBelief(), merges=True) for opponent in opponents]
    return [(each, each.best_plan(steps_of(state, each.colour))) for each in planners]


def after(planner: StepPlanner, plan: StepPlan, state: State) -> State:
    """Put the plan's ghosts on their spots. Plans are carried out in turn, so later players find those taken."""
    ghosts = {
        planned.ghost: state.ghost(planned.ghost).at(planned.spot.piece(0).pose)
        for planned in planner.planned_spots(plan)
    }
    return replace(state, hall=state.hall.with_pieces(*ghosts.values()))


def when_my_turn_comes(state: State, colour: str) -> State:
    """Fill the spots that earlier players are likely to plan for."""
    earlier = () if state.options.open_moves else state.in_turn[: state.in_turn.index(colour)]
    for planner, plan in likely_plans(state, colour, among=earlier):
        state = after(planner, plan, state)
    return state
