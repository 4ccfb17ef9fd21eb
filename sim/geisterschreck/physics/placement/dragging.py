"""Placing by eye, as with a mouse: the place on the floor plan is given, and the height follows."""

from itertools import islice

import numpy as np

from geisterschreck.errors import PlacementError
from geisterschreck.hall import Hall, Piece, Pose
from geisterschreck.messages import Message
from geisterschreck.physics.contact import at_height, carriers, overlapping
from geisterschreck.physics.outcome import Outcome
from geisterschreck.physics.placement.free_space import free_floor, ghost_spots, on_the_floor
from geisterschreck.physics.placement.lowering import onto_whatever_is_below
from geisterschreck.physics.placement.relations import furniture_below, load_of
from geisterschreck.physics.placement.request import Placement
from geisterschreck.physics.placement.setting_down import arrange


def add(hall: Hall, name: str, at: tuple[float, float] | None = None) -> Outcome:
    """Let go of a new piece at a place, or else on the free floor nearest to the hall's middle."""
    upright = on_the_floor(hall.edition.piece(name), lying=False, turn=0)
    if at is not None:
        return _dropped(hall, upright, [], at, None)
    x, y = hall.board.centre_of(hall.board.field_at(*[hall.board.width / 2] * 2) or "")
    if (placed := free_floor(hall.board, upright.shifted(x, y, 0), hall.pieces)) is None:
        raise PlacementError(Message("no-free-floor", piece=name), name)
    return arrange(hall, [Placement(placed, pose=placed.pose)])


def drop(hall: Hall, name: str, at: tuple[float, float] | None = None, turned: Pose | None = None) -> Outcome:
    """Let go of a piece where it is or at another place, turned as it is or otherwise.

    It stays on the piece that it stood on while it is over that. Otherwise it goes on the floor, or if there is no
    room, into or onto the furniture below its centre.
    """
    return _dropped(hall, hall[name], load_of(hall, name), at, turned)


def _dropped(
    hall: Hall, piece: Piece, load: list[Piece], at: tuple[float, float] | None, turned: Pose | None
) -> Outcome:
    name = piece.name
    rest = hall.without(name, *(each.name for each in load))
    held = at_height(piece.at(Pose((*(at or piece.pose.centre[:2]), 0), (turned or piece.pose).quaternion)), 0)
    if hall.board.overhang(held.bounds) > hall.board.eye_outside + piece.shape.radius:
        raise PlacementError(Message("too-far-outside"), name)
    below = furniture_below(rest, held.pose.centre[:2])
    stays_up = piece.bounds[0, 2] > 1 and bool(carriers(piece, below))
    landings = [
        at_height(held, piece.bounds[0, 2] + 1),
        at_height(held, max((p.bounds[1, 2] for p in below), default=0)),
    ]
    candidates = [
        onto_whatever_is_below(each, rest.pieces) for each in landings if below and not overlapping(each, rest.pieces)
    ]
    for candidate in [*candidates, held] if stays_up else [held, *_in_a_hollow(held, below, rest), *candidates]:
        if not overlapping(candidate, rest.pieces):
            return arrange(hall, _with_its_load(piece, candidate, load, rest))
    raise PlacementError(Message("no-room-there", other=overlapping(held, rest.pieces)[0].name), name)


def _with_its_load(piece: Piece, held: Piece, load: list[Piece], rest: Hall) -> list[Placement]:
    """A piece that stays level takes its load along. Otherwise the load is set down again from above."""
    shift, moved = held.pose @ piece.pose.inverse(), [held]
    for carried in load:
        if shift.slant < 1:
            carried = carried.at(shift @ carried.pose)
        else:
            above = at_height(carried, max(other.bounds[1, 2] for other in (*moved, *rest.pieces)) + 1)
            carried = onto_whatever_is_below(above, (*moved, *rest.pieces))
        for other in overlapping(carried, rest.pieces):
            raise PlacementError(Message("no-room-there", other=other.name), piece.name)
        moved.append(carried)
    return [Placement(each, pose=each.pose) for each in moved]


def _in_a_hollow(held: Piece, below: list[Piece], rest: Hall) -> list[Piece]:
    """A ghost can be slipped into a hollow such as the trolley's lower shelf."""
    if not (held.is_ghost and below):
        return []
    x, y, _ = held.pose.centre
    upright = on_the_floor(held, lying=False, turn=held.pose.turn)
    return list(islice(ghost_spots(upright, rest.pieces, np.array([[x, y]]), (x, y, 0)), 1))
