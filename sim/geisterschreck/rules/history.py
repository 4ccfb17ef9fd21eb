"""The state after an event. Playing, verifying and replaying a game all go by it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from geisterschreck.hall.board import side_after
from geisterschreck.rules import events
from geisterschreck.rules.actions import OUT, Pick, Roll, Walk
from geisterschreck.rules.options import Player
from geisterschreck.rules.state import State

FIRST_EVENT_LINE = 2  # events go by their lines in a record, which begins with a header


def goes_on_from(event: events.Event, line: int) -> int:
    """Give the line whose state this one builds on. That is the line before, unless something is taken back."""
    back = (
        event.line - 1
        if isinstance(event, events.Undone)
        else event.look
        if isinstance(event, events.Overruled)
        else line
    )
    return max(1, min(back, line - 1))


def in_force(history: Sequence[events.Event]) -> dict[int, events.Event]:
    """Give the events that were not taken back, by their lines."""
    return dict(reversed([*latest_first(history)]))


def latest_first(history: Sequence[events.Event]) -> Iterator[tuple[int, events.Event]]:
    """Go back through the events that are in force, each with its line."""
    line = len(history) + 1
    while line >= FIRST_EVENT_LINE:
        if not isinstance(event := history[line - FIRST_EVENT_LINE], events.Undone):
            yield line, event
        line = goes_on_from(event, line)


def state_after(state: State, event: events.Event) -> State:
    """Apply all that onlookers can see of an event. Cards, plans and the agenda are left to the rules' tasks.

    Nothing is taken back here, so give it the events that are `in_force`.
    """
    match event:
        case events.Moved() if event.planned == (state.before_plan is not None):
            return replace(state, hall=event.applied_to(state.hall))
        case events.Walked(ghost, (*_, field)) | events.Placed(ghost, field):
            return replace(state, out=state.out | {ghost} if field == OUT else state.out - {ghost})
        case events.RulingsRevised(revision):
            real = state.before_plan and state_after(state.before_plan, event)
            return replace(state, rulings=revision, before_plan=real)
        case events.Corrected(action):
            is_out = isinstance(action, Walk) and action.to == OUT
            return replace(state, out=state.out | {event.piece} if is_out else state.out - {event.piece})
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
