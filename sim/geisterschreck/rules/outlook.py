"""What the players know of the coming look."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from geisterschreck.hall.board import SIDES, side_after
from geisterschreck.rules.actions import Pick, Roll
from geisterschreck.rules.events import Acted, Event, Looked
from geisterschreck.rules.history import state_after
from geisterschreck.rules.state import State


@dataclass(frozen=True)
class Outlook:
    """Where the keyhole is, and where it can go. `hiding_map` and `search_furniture` take it as their `door`."""

    door: str | None
    looks: tuple[tuple[str, ...], ...] = ()
    """The equally likely outcomes, each with the doors that then look. It is empty if any other side may come."""
    card: str | None = None
    """The midnight card that holds until that look."""


def outlook_after(start: State, events: Iterable[Event]) -> Outlook:
    """Give the outlook after these events, which are those in force."""
    state, side, number, has_looked = start, None, None, False
    for event in events:
        state = state_after(state, event)
        match event:
            case Acted(_, "side", Pick(picked)):
                side = picked
            case Acted(_, "door-roll", Roll(rolled)):
                number = rolled
            case Looked() if state.midnight == "second-look" and not has_looked and side in SIDES:
                side, has_looked = side_after(side, 2), True
            case Looked():
                state, side, number, has_looked = replace(state, midnight=None), None, None, False
    board, card = state.hall.board, state.midnight
    if state.keyhole is None or (card not in ("same-side", "second-look") and side is None and number is None):
        return Outlook(state.keyhole, card=card)
    present = board.door(state.keyhole).side
    sides = [side] if side else [present] if card == "same-side" else [each for each in SIDES if each != present]
    doors = [door for door in board.doors if door.side in sides and number in (None, door.number)]
    turns = (0, 2) if card == "second-look" and not has_looked else (0,)
    looks = (tuple(f"{side_after(door.side, turn)}-{door.number}" for turn in turns) for door in doors)
    return Outlook(state.keyhole, tuple(looks), card)
