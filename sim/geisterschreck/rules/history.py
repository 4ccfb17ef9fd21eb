"""The state after an event. Playing, verifying and replaying a game all go by it."""

from dataclasses import replace

from geisterschreck.hall.board import side_after
from geisterschreck.rules import events
from geisterschreck.rules.actions import OUT, Pick, Roll
from geisterschreck.rules.options import Player
from geisterschreck.rules.state import State


def state_after(state: State, event: events.Event) -> State:
    """Apply all that onlookers can see of an event. Cards, plans and the agenda are left to the rules' tasks."""
    match event:
        case events.Moved() if event.planned == (state.before_plan is not None):
            return replace(state, hall=event.applied_to(state.hall))
        case events.Walked(ghost, (*_, field)) | events.Placed(ghost, field):
            return replace(state, out=state.out | {ghost} if field == OUT else state.out - {ghost})
        case events.RulingsRevised(revision):
            real = state.before_plan and state_after(state.before_plan, event)
            return replace(state, rulings=revision, before_plan=real)
        case events.RoundBegan(number, holder):
            return replace(state, round=number, holder=holder, midnight=None, foreseen=None)
        case events.Looked(_, door) | events.Acted(_, "keyhole", Pick(door)):
            return replace(state, keyhole=door)
        case events.Acted(_, "door-roll", Roll(number)) if state.midnight == "foresight":
            return replace(state, foreseen=number)
        case events.Acted(_, "midnight", Pick(card)):
            return replace(
                state, midnight=card, players=after_dizzy(state.players) if card == "dizzy" else state.players
            )
    return state


def after_dizzy(players: tuple[Player, ...]) -> tuple[Player, ...]:
    return tuple(replace(player, home=side_after(player.home, -1)) for player in players)
