"""Where on a field a gesture sets a ghost down."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from geisterschreck.errors import InputError
from geisterschreck.messages import Message
from geisterschreck.physics.placement.free_space import on_the_floor
from geisterschreck.physics.placement.ghosts import Spot, nearest_free_spot
from geisterschreck.rules.state import State
from geisterschreck.web import gestures

_CLEAR_OF_THE_EDGE_MM = 0.2


def ghost_tools(shown: State) -> tuple[str, ...]:
    """A ghost's turn matters only while it lies."""
    return ("put", "nudge", "turn") if shown.lying else ("put", "nudge")


def field_meant(gesture: gestures.Gesture, shown: State) -> str:
    if isinstance(gesture, gestures.DropGesture):
        field = gesture.at and shown.hall.board.field_at(*gesture.at)
    else:
        field = shown.field_of(gesture.piece)
    if field is None:
        raise InputError(Message("no-field-there"))
    return field


def spots_for(gesture: gestures.Gesture, field: str, shown: State, drafted: Spot | None) -> Iterator[Spot | None]:
    """Give the spots that a gesture may mean, the likeliest first. Each is drawn in to lie within the field."""
    hall, name = shown.hall, gesture.piece
    x, y, _ = hall[name].pose.centre if name in hall else (0, 0, 0)
    spot = drafted or Spot()

    def within(east: float, north: float, turn: float = spot.turn) -> tuple[float, float]:
        low, high = on_the_floor(shown.ghost(name), lying=shown.lying, turn=turn).bounds[:, :2]
        centre, half = np.array(hall.board.centre_of(field)), hall.board.field / 2 - _CLEAR_OF_THE_EDGE_MM
        east, north = np.clip((east, north), centre - half - low, centre + half - high).round(2).tolist()
        return east, north

    match gesture:
        case gestures.DropGesture(at=(east, north)):
            yield Spot(within(east, north), turn=spot.turn)
            wish = east, north, 0
            if free := nearest_free_spot(hall.without(name), name, [field], wish, spot.turn, lying=shown.lying):
                yield Spot(free.pose.centre[:2], turn=spot.turn)
            yield None
        case gestures.NudgeGesture(by=(east, north)):
            yield replace(spot, at=within(x + east, y + north))
        case gestures.TurnGesture(degrees=degrees):
            turn = (spot.turn + degrees) % 360
            yield replace(spot, at=within(x, y, turn), turn=turn)
        case gestures.RelateGesture(relation=relation, other=other) if relation != "lean":
            on, inside, under = gesture.whereabouts
            for east, north in ((x, y), hall[other].pose.centre[:2]):
                yield Spot(within(east, north), turn=spot.turn, on=on, inside=inside, under=under)
