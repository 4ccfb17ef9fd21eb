"""Trying answers before they are given, and planning walks before it is one's turn to hand them in."""

from dataclasses import replace
from typing import Any

from geisterschreck.rules.actions import Action, well_formed
from geisterschreck.rules.flow import Decision, Flow
from geisterschreck.rules.game import Position
from geisterschreck.rules.physics_port import PhysicsPort
from geisterschreck.rules.state import State
from geisterschreck.rules.walking import BeginWalks, SpendSteps


def state_after_answer(state: State, decision: Decision[Any], action: Action) -> State:
    """Give the state as this answer alone would leave it, or raise IllegalActionError. Nothing after it is played."""
    flow = Flow(state, PhysicsPort())
    decision.answer(flow, well_formed(action))
    return flow.state


def still_to_plan(state: State) -> tuple[str, ...]:
    """Give the players who may plan their walks now. No secret plan depends on another, so all can at once."""
    decision = Position(state).decision
    if state.options.open_moves or not isinstance(decision, SpendSteps):
        return ()
    return decision.player, *(task.player for task in state.agenda if isinstance(task, BeginWalks))


def known_for_deciding(state: State, colour: str) -> State:
    """Give what a player knows at their open decision. For one who is still to plan, that is their walk."""
    decision = Position(state).decision
    known = state.known_to(colour, decision.player if decision else None)
    if colour in still_to_plan(state)[1:]:
        return replace(known, before_plan=known, agenda=(SpendSteps(colour),))
    return known
