"""A player's view and their candidates as numbers from -1 to 1. docs/learning.md has the layout."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall.board import SIDES
from geisterschreck.physics.placement.request import FACES
from geisterschreck.rules.actions import OUT, Action, Move, Pass, Pick, Put, Replace, Topple, Walk
from geisterschreck.rules.game import View
from geisterschreck.rules.midnight import CARDS
from geisterschreck.rules.options import ROUNDS
from geisterschreck.rules.walking import legal_path

_KINDS = (Pass, Move, Walk, Put, Replace, Topple, Pick)
_STEPS_FOR_ONE = 20


def features(view: View, candidates: Sequence[Action], slots: int, version: int) -> NDArray[np.float32]:
    rows = [_candidate(view, action, version) for action in candidates]
    empty = [0.0] * len(_candidate(view, Pass(), version)) * (slots - len(rows))
    numbers = [*_game(view), *(n for name in _pieces(view) for n in _piece(view, name)), *np.ravel(rows), *empty]
    return np.clip(np.array(numbers, dtype=np.float32), -1, 1)


def _one_hot(value: object, values: Iterable[object]) -> list[float]:
    return [float(value == each) for each in values]


def _colours(view: View) -> list[str]:
    """List them clockwise from the viewer, so that one policy can play any seat."""
    return [view.state.neighbour(view.colour, seats) for seats in range(len(view.state.players))]


def _pieces(view: View) -> list[str]:
    ghosts = (name for colour in _colours(view) for name in view.state.ghosts_of(colour))
    return [*(piece.name for piece in view.hall.edition.furniture), *ghosts]


def _game(view: View) -> list[float]:
    state, board = view.state, view.hall.board
    numbers = [state.round / ROUNDS, (state.foreseen or 0) / board.fields]
    numbers += _one_hot(state.keyhole, (door.name for door in board.doors)) + _one_hot(state.midnight, CARDS)
    for colour in _colours(view):
        numbers += [state.steps_left(colour) / _STEPS_FOR_ONE, colour == state.holder, colour in state.have_picked]
        numbers += _one_hot(state.home(colour), SIDES)
    return numbers


def _piece(view: View, name: str) -> list[float]:
    state, hall = view.state, view.hall
    flags = [name in hall, name in state.out, name in state.entered | state.moved_furniture, name in state.pinned]
    if name not in hall:
        return [*flags, *[0.0] * 7]
    pose = hall[name].pose
    return [*flags, *(length / hall.board.width for length in pose.centre), *pose.quaternion]


def _candidate(view: View, action: Action, version: int) -> list[float]:
    board, fields = view.hall.board, vars(action)
    subjects = {fields.get("piece"), fields.get("ghost"), fields.get("merge"), *fields.get("right", ())}
    subjects |= set(fields.get("option", "").split())  # a tie is between pieces
    spot = fields.get("spot")
    place = (spot and spot.at) or fields.get("at") or fields.get("to") or fields.get("field")
    if isinstance(place, str):
        place = None if place == OUT else board.centre_of(place)
    if place is None and fields.get("on"):
        place = view.hall[on if isinstance(on := fields["on"], str) else on[0]].pose.centre[:2]
    turn = math.radians(spot.turn if spot else fields.get("turn", 0))
    steps = len(legal_path(view.state, view.colour, action)) if isinstance(action, Walk) else 0
    return [
        *_one_hot(type(action), _KINDS),
        *(name in subjects for name in _pieces(view)),
        *(length / board.width for length in place or (0, 0)),
        math.cos(turn),
        math.sin(turn),
        *(bool(fields.get(key)) for key in ("lie", "on", "lean", "merge")),
        fields.get("to") == OUT,
        steps / _STEPS_FOR_ONE,
        *(side in fields.get("option", "") for side in SIDES),
        *(_manner(view, action) if version else ()),
    ]


def _manner(view: View, action: Action) -> list[float]:
    """Say how a piece or a ghost is set down, and at which pieces."""
    fields = vars(action.spot if isinstance(action, Walk) and action.spot else action)
    on = fields.get("on")
    supports = {*(on if isinstance(on, tuple) else [on]), *(fields.get(key) for key in ("lean", "inside", "under"))}
    return [
        *_one_hot(fields.get("lie"), FACES),
        *_one_hot(fields.get("knock_over"), SIDES),
        *(bool(fields.get(key)) for key in ("on", "inside", "under")),
        *(name in supports for name in _pieces(view)),
    ]
