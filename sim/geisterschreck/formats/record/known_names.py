"""Whether an event names only what its game has. A replay takes the poses and verdicts on trust."""

import math
from collections.abc import Iterable
from itertools import pairwise

from geisterschreck.errors import InputError, suggest
from geisterschreck.hall.board import SIDES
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
            _known("player", [player], colours)
            options = {"midnight": list(CARDS), "side": SIDES, "keyhole": [door.name for door in board.doors]}
            if isinstance(action, Pick) and decision in options:
                _known("option", [action.option], options[decision])
            if isinstance(action, Draw):
                _known("furniture piece", action.furniture, furniture)
            if isinstance(action, Roll):
                _known("face of the die", [action.number], range(1, board.fields + 1))
        case events.RoundBegan(number, holder):
            _known("round", [number], range(1, ROUNDS + 1))
            _known("player", [holder], colours)
        case events.Moved():
            moving = [name for motion in event.motions for name in motion.poses]
            _known("piece", [*event.poses, *event.gone, *moving, *filter(None, [event.piece])], ghosts + furniture)
            if not all(_is_sound(motion, board.width) for motion in event.motions):
                raise InputError("a motion makes no sense. Restore the line from a copy.")
        case events.Walked(ghost, path):
            _known("ghost", [ghost], ghosts)
            _known("field", path or [""], [*board.cells, OUT])
        case events.Placed(ghost, field):
            _known("ghost", [ghost], ghosts)
            _known("field", [field], [*board.cells, OUT])
        case events.NoRoom(ghost) | events.Dropped(ghost):
            _known("ghost", [ghost], ghosts)
        case events.Returned(names) | events.Merged(names):
            _known("ghost", names or [""], ghosts)
        case events.Looked(_, _, judged):
            _known("ghost in the hall", [ghost.name for ghost in judged], [ghost.name for ghost in state.hall.ghosts])
        case events.RoundEnded(_, players):
            _known("player", [player.colour for player in players] or [""], colours)
            _known("side", [player.home for player in players], SIDES)
        case events.Ended(winners):
            _known("player", winners or [""], colours)


def _known(kind: str, names: Iterable[object], known: Iterable[object]) -> None:
    allowed = list(map(str, known))
    for name in map(str, names):
        if name not in allowed:
            raise InputError(f'there is no {kind} "{name[:60]}". {suggest(name, allowed)}')


def _is_sound(motion: Motion, width: float) -> bool:
    poses = [pose for track in motion.poses.values() for pose in track]
    return (
        motion.times[:1] == (0,)
        and all(earlier <= later for earlier, later in pairwise(motion.times))
        and all(abs(math.hypot(*pose.quaternion) - 1) < 1e-3 for pose in poses)
        and all(max(map(abs, pose.centre)) < 10 * width for pose in poses)
    )
