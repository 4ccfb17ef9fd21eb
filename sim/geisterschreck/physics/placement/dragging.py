"""What a hand in the sandbox means, as physical actions."""

from itertools import islice

import numpy as np

from geisterschreck import physics
from geisterschreck.errors import InputError, PlacementError
from geisterschreck.hall import Hall, Piece, Pose
from geisterschreck.hall.pose import DOWN
from geisterschreck.physics import Outcome, Placement
from geisterschreck.physics.contact import advance, at_height, carriers, is_within_hull, overlapping
from geisterschreck.physics.placement.free_space import free_floor, ghost_spots, on_the_floor
from geisterschreck.physics.placement.request import lying_on
from geisterschreck.web.viewer.content import Place

FACES = (None, "back", "front", "left", "right", "top")
"""To lie on; None is upright."""


class InTheWayError(PlacementError):
    def __init__(self, piece: str, other: str) -> None:
        super().__init__(f"{other} is in the way of {piece}.", piece)
        self.other = other


def add(hall: Hall, name: str) -> Outcome:
    """On the free floor nearest to the hall's middle."""
    x, y = hall.board.centre_of(hall.board.field_at(*[hall.board.width / 2] * 2) or "")
    upright = on_the_floor(hall.edition.piece(name), lying=False, turn=0).shifted(x, y, 0)
    if (placed := free_floor(hall.board, upright, hall.pieces)) is None:
        raise PlacementError(f"the hall has no free floor for {name}. Make room.", name)
    return physics.arrange(hall, [Placement(placed, pose=placed.pose)])


def drop(hall: Hall, name: str, at: Place | None = None, turned: Pose | None = None) -> Outcome:
    """Where it is or at another place, and turned as it is or otherwise.

    It stays on the piece that it stood on while it is over that. Otherwise it goes on the floor, or if there is no
    room, into or onto the furniture below its centre.
    """
    piece, rest = hall[name], hall.without(name)
    held = at_height(piece.at(Pose((*(at or piece.pose.centre[:2]), 0), (turned or piece.pose).quaternion)), 0)
    if hall.board.overhang(held.bounds) > hall.board.eye_outside + piece.shape.radius:
        raise InTheWayError(name, "board")
    below = furniture_below(rest, held.pose.centre[:2])
    stays_up = piece.bounds[0, 2] > 1 and bool(carriers(piece, below))
    landings = [
        at_height(held, piece.bounds[0, 2] + 1),
        at_height(held, max((p.bounds[1, 2] for p in below), default=0)),
    ]
    candidates = [_lowered(each, rest) for each in landings if below and not overlapping(each, rest.pieces)]
    for candidate in [*candidates, held] if stays_up else [held, *_in_a_hollow(held, below, rest), *candidates]:
        if not overlapping(candidate, rest.pieces):
            return physics.arrange(hall, [Placement(piece, pose=candidate.pose)])
    raise InTheWayError(name, overlapping(held, rest.pieces)[0].name)


def push_over(hall: Hall, name: str, toward: str) -> Outcome:
    """As high up as the fingertip finds something to push."""
    low, high = hall[name].bounds[:, 2].tolist()
    for share in (0.92, 0.8, 0.65):
        try:
            return physics.push(hall, name, toward, height=low + share * (high - low), distance=0.7 * (high - low))
        except InputError:
            continue
    return physics.push(hall, name, toward, height=(low + high) / 2, distance=0.7 * (high - low))


def turn_and_face(pose: Pose) -> tuple[float, str | None]:
    """The turn, and the face to lie on, that come nearest to this pose."""
    flat = {face: lying_on(face) for face in FACES}
    face = max(FACES, key=lambda face: flat[face].rotation[2] @ pose.rotation[2])
    return round((pose @ flat[face].inverse()).turn, 1), face


def furniture_below(hall: Hall, at: Place) -> list[Piece]:
    """The highest first."""
    below = (
        piece
        for piece in hall.furniture
        if any(
            is_within_hull((*at, low + share * (high - low)), piece)
            for low, high in [piece.bounds[:, 2]]
            for share in (0.1, 0.5, 0.9)
        )
    )
    return sorted(below, key=lambda piece: -piece.bounds[1, 2])


def _lowered(piece: Piece, rest: Hall) -> Piece:
    stops = [at_height(piece, 0), *filter(None, (advance(piece, DOWN, other) for other in rest.pieces))]
    return max(stops, key=lambda stop: stop.pose.centre[2])


def _in_a_hollow(held: Piece, below: list[Piece], rest: Hall) -> list[Piece]:
    """Such as a trolley's lower shelf. Only a ghost is slipped in like that."""
    if not (held.is_ghost and below):
        return []
    x, y, _ = held.pose.centre
    upright = on_the_floor(held, lying=False, turn=held.pose.turn)
    return list(islice(ghost_spots(upright, rest.pieces, np.array([[x, y]]), (x, y, 0)), 1))
