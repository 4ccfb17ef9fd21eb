"""Planning walks before it is one's turn to hand them in."""

from dataclasses import replace

from geisterschreck.rules.game import Position
from geisterschreck.rules.state import State
from geisterschreck.rules.walking import BeginWalks, SpendSteps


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
