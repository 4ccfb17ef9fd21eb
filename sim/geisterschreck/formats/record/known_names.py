"""Whether an event names only what its game has. A replay takes the poses and verdicts on trust."""

import math
from collections.abc import Iterable
from itertools import pairwise

from geisterschreck.errors import InputError, check_choice
from geisterschreck.hall.board import SIDES
from geisterschreck.messages import Message
from geisterschreck.physics import Motion
from geisterschreck.rules import events
from geisterschreck.rules.actions import OUT, Draw, Pick, Roll
from geisterschreck.rules.midnight import CARDS
from geisterschreck.rules.options import ROUNDS
from geisterschreck.rules.state import State


def check_event(event: events.Event, state: State) -> None:
    colours = [player.colour for player in state.players]
    ghosts = [name for colour in colours for name in state.ghosts_of(colour)]
    furniture, board = [piece.name for piece in state.hall.edition.furniture], state.hall.board
    match event:
        case events.Acted(player, decision, action):
            _check("player", [player], colours)
            options = {"midnight": list(CARDS), "side": SIDES, "keyhole": [door.name for door in board.doors]}
            if isinstance(action, Pick) and decision in options:
                _check("option", [action.option], options[decision])
            if isinstance(action, Draw):
                _check("furniture", action.furniture, furniture)
            if isinstance(action, Roll):
                _check("roll", [action.number], range(1, board.fields + 1))
        case events.RoundBegan(number, holder):
            _check("round", [number], range(1, ROUNDS + 1))
            _check("player", [holder], colours)
        case events.Moved():
            moving = [name for motion in event.motions for name in motion.poses]
            _check("piece", [*event.poses, *event.gone, *moving, *filter(None, [event.piece])], ghosts + furniture)
            if not all(_is_sound(motion, board.width) for motion in event.motions):
                raise InputError(Message("record-bad-motion"))
        case events.Walked(ghost, path):
            _check("ghost", [ghost], ghosts)
            _check("field", path or [""], [*board.cells, OUT])
        case events.Placed(ghost, field):
            _check("ghost", [ghost], ghosts)
            _check("field", [field], [*board.cells, OUT])
        case events.NoRoom(ghost) | events.Dropped(ghost):
            _check("ghost", [ghost], ghosts)
        case events.Returned(names) | events.Merged(names):
            _check("ghost", names or [""], ghosts)
        case events.Looked(_, _, judged):
            _check("judged-ghost", [ghost.name for ghost in judged], [ghost.name for ghost in state.hall.ghosts])
        case events.Corrected():
            _check("piece", [event.piece], ghosts + furniture)
        case events.Overruled(_, _, seen, seen_by_referee):
            _check("ghost", [*seen, *seen_by_referee], ghosts)
        case events.RoundEnded(_, players):
            _check("player", [player.colour for player in players] or [""], colours)
            _check("side", [player.home for player in players], SIDES)
        case events.Ended(winners):
            _check("player", winners or [""], colours)


def _check(kind: str, names: Iterable[object], known: Iterable[object]) -> None:
    allowed = list(map(str, known))
    for name in names:
        check_choice(f"recorded-{kind}", str(name), allowed)


def _is_sound(motion: Motion, width: float) -> bool:
    poses = [pose for track in motion.poses.values() for pose in track]
    return (
        motion.times[:1] == (0,)
        and all(earlier <= later for earlier, later in pairwise(motion.times))
        and all(abs(math.hypot(*pose.quaternion) - 1) < 1e-3 for pose in poses)
        and all(max(map(abs, pose.centre)) < 10 * width for pose in poses)
    )
