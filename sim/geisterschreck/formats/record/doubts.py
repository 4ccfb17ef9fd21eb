"""The warnings that go with any verdict on a game's hall."""

from collections.abc import Iterable

from geisterschreck.messages import Message
from geisterschreck.physics.contact import stands_firmly
from geisterschreck.physics.straying import fell_or_slid, strayed
from geisterschreck.rules.actions import Move
from geisterschreck.rules.events import Acted, Corrected, Event, Moved
from geisterschreck.rules.state import State


def doubts_after(start: State, events: Iterable[Event]) -> tuple[Message, ...]:
    """Warn of each piece that is still where it was frozen. `events` are those that are in force.

    A manual game follows a real table, so there a move that did not stay as it was described counts too.
    """
    doubts: dict[str, Message | None] = {}
    described = None
    for event in events:
        if isinstance(event, Acted | Corrected):
            move = event.action
            described = move.piece if start.options.manual and isinstance(move, Move) and not move.knock_over else None
        elif isinstance(event, Moved) and not event.planned:
            doubts |= dict.fromkeys([*event.poses, *event.gone])
            for name in dict.fromkeys([described, *event.still_moving]):
                if name in event.poses:
                    doubts[name] = _doubt(start, event, name)
            described = None
    return tuple(filter(None, doubts.values()))


def _doubt(start: State, moved: Moved, name: str) -> Message | None:
    ended = start.hall.edition.piece(name).at(moved.poses[name])
    let_go = ended.at(next((motion.poses[name][0] for motion in moved.motions if name in motion.poses), ended.pose))
    if name in moved.still_moving and not stands_firmly(ended):  # it may have been stood up again since
        return strayed("piece-is-frozen", let_go, ended)
    return fell_or_slid(let_go, ended, may_tip=True) if name == moved.piece and start.options.manual else None
