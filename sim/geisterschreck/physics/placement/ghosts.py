"""Setting one ghost down on a field: on a chosen spot, or on the nearest that is free."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from geisterschreck.errors import PlacementError
from geisterschreck.hall import Hall, Piece, Point
from geisterschreck.messages import Message
from geisterschreck.physics.contact import TOLERANCE_MM, overlapping
from geisterschreck.physics.placement.faults import is_well_placed
from geisterschreck.physics.placement.free_space import (
    are_at_level,
    ghost_spots,
    grid_within,
    on_open_floor,
    on_the_floor,
)
from geisterschreck.physics.placement.holding import hold
from geisterschreck.physics.placement.request import Face, Placement


@dataclass(frozen=True)
class Spot:
    """Where exactly a ghost is set down. With only `at`, it stands on the lowest thing there that has room."""

    at: tuple[float, float] | None = None
    _: KW_ONLY
    turn: float = 0.0
    on: str | None = None
    inside: str | None = None
    under: str | None = None


def foot_point(ghost: Piece) -> Point:
    """The point below its centre, at the height of what it stands on."""
    x, y, _ = ghost.pose.centre
    return x, y, float(ghost.bounds[0, 2])


def is_at_level(ghost: Piece, level: float | None) -> bool:
    return bool(are_at_level(ghost.bounds[:1, 2], level)[0])


def off_their_fields(before: Hall, after: Hall) -> list[str]:
    """The ghosts that are now on another field, or gone. One that was beyond the hall's edge had none to keep."""
    fields = {ghost.name: before.field_of(ghost.name) for ghost in before.ghosts}
    return [name for name, field in fields.items() if name not in after or field not in (None, after.field_of(name))]


def hold_on_spot(
    hall: Hall, name: str, field: str, spot: Spot, *, lying: bool, holding: Callable[[Hall, Placement], Piece] = hold
) -> Piece:
    """The ghost just before it is let go on its spot. Raises PlacementError if it cannot be there."""
    ghost, (x, y) = hall.edition.piece(name), spot.at or hall.board.centre_of(field)
    if hall.board.field_at(x, y) != field:
        raise PlacementError(Message("spot-off-its-field", x=x, y=y, field=field), name)
    if not (spot.on or spot.inside or spot.under):
        resting = on_the_floor(ghost, lying=lying, turn=spot.turn)
        for found in ghost_spots(resting, hall.pieces, np.array([[x, y]]), (x, y, 0)):
            return found
        raise PlacementError(Message("no-room-at", piece=name, x=x, y=y), name)
    on, inside, under = spot.on, spot.inside, spot.under
    lie: Face | None = "left" if lying else None
    held = holding(hall, Placement(ghost, (x, y), turn=spot.turn, lie=lie, on=on, inside=inside, under=under))
    for other in overlapping(held, hall.pieces):
        raise PlacementError(Message("no-room-there", other=other.name), name)
    return held


def nearest_free_spot(
    hall: Hall,
    name: str,
    fields: Sequence[str],
    wish: Point | None,
    turn: float,
    *,
    lying: bool,
    level: float | None = None,
) -> Piece | None:
    """The ghost on the first of the fields that has room, nearest to `wish` or else to the field's centre.

    With a `level`, only room at that height counts.
    """
    board, headings = hall.board, (turn, 0, 90, 45, 135) if lying else (turn, 0)
    for field in fields:
        centre = np.array(board.centre_of(field))
        aim = wish or (centre[0], centre[1], 0)
        for heading in dict.fromkeys(headings):
            ghost = on_the_floor(hall.edition.piece(name), lying=lying, turn=heading)
            spot = on_open_floor(ghost, hall.pieces, aim[0], aim[1]) if aim[2] < TOLERANCE_MM else None
            if spot is not None and is_at_level(spot, level) and is_well_placed(hall, spot, field, lying=lying):
                return spot
            places = np.vstack([aim[:2], grid_within(centre - board.field / 2, centre + board.field / 2, ghost)])
            for spot in ghost_spots(ghost, hall.pieces, places, aim, level):
                if is_well_placed(hall, spot, field, lying=lying):
                    return spot
    return None
