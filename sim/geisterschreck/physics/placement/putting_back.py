"""Where a furniture piece that was lifted can be set down again. Ghosts are no obstacle, since they are lifted too."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, product

from geisterschreck.hall import Hall, Piece, Pose
from geisterschreck.hall.pose import UP, as_point
from geisterschreck.physics.contact import (
    TOLERANCE_MM,
    at_height,
    centre_of_mass,
    displacement,
    gap,
    overlapping,
    stands_firmly,
)
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.free_space import free_floor, slid_in, squared
from geisterschreck.physics.placement.ledges import COMPASS
from geisterschreck.physics.placement.lowering import level_of, onto_whatever_is_below
from geisterschreck.physics.placement.request import FACES, lying_on, turn_and_face
from geisterschreck.physics.settling import settle

NEARBY_MM = 10

StayTest = Callable[[Hall, Piece], bool]
"""Whether a piece stays where it is held in a hall, as `stays` finds out."""

_STAYS_MM, _TRIAL_SECONDS = 0.5, 0.3
_LIFTING_STEP_MM = 0.5
_TIPPING_DEGREES, _LEAST_LEVER_MM = 2, 0.4
_SHIFTS = [(0, 0, 0), *(NEARBY_MM / 2 * COMPASS[::2]).tolist(), *((NEARBY_MM - _STAYS_MM) * COMPASS[::2]).tolist()]


def is_nearby(before: Piece, after: Piece) -> bool:
    """Whether a piece is within `NEARBY_MM` of where it was, seen from above."""
    return math.dist(before.pose.centre[:2], after.pose.centre[:2]) <= NEARBY_MM + TOLERANCE_MM


def nearby_place(hall: Hall, piece: Piece, trial: StayTest) -> Piece | None:
    """The piece where it stays, within `NEARBY_MM` of where it is held, seen from above.

    It is turned as it was, or else on its nearest firm face. One from the floor goes back on the floor if it can.
    """
    flat = at_height(squared(piece), level_of(piece))
    as_it_was = [] if displacement(piece, piece.pose, flat.pose) < _STAYS_MM else [piece]
    if (found := first_that_stays(hall, as_it_was, trial)) is not None:
        return found
    on_the_floor = free_floor(hall.board, flat, hall.furniture, within=NEARBY_MM)
    if on_the_floor is not None and not level_of(piece):
        return on_the_floor
    return first_that_stays(hall, (flat.shifted(*shift) for shift in _SHIFTS), trial) or on_the_floor


def nearest_room(hall: Hall, piece: Piece, trial: StayTest) -> Piece | None:
    """The piece on the nearest free floor; failing that, turned so that it fits there, or on top of furniture."""
    ways = [way for way in _square_to_the_hall(piece) if stands_firmly(way)]
    floors = (free_floor(hall.board, way, hall.furniture) for way in [piece, *ways])
    tops = (
        slid_in(hall.board, at_height(way.at(Pose(base.pose.centre, way.pose.quaternion)), base.bounds[1, 2]))
        for way, base in product(ways, hall.furniture)
    )
    return next(filter(None, floors), None) or first_that_stays(hall, tops, trial)


def on_top_of_all(hall: Hall, piece: Piece) -> Piece:
    """The piece upright in the hall's middle, on whatever is there. It fits there always, but may not stay."""
    middle = hall.board.width / 2
    return _lowered(hall, at_height(piece.at(Pose((middle, middle, 0))), 0))


def first_that_stays(hall: Hall, pieces: Iterable[Piece], trial: StayTest) -> Piece | None:
    """Each is set on whatever is below it, after being lifted clear of furniture that is in its way."""
    within = (_lowered(hall, piece) for piece in pieces if not any(faults(hall, piece)))
    return next((held for held in within if trial(hall, held)), None)


def is_balanced(piece: Piece, bases: Sequence[Piece]) -> bool:
    """Whether the bases stop the piece from tipping any way about its centre of mass. Physics has the last word."""

    def nearest(held: Piece) -> float:
        return min((gap(held, base) for base in bases), default=math.inf)

    pivot = Pose(as_point(centre_of_mass(piece)))
    own, level = pivot.inverse() @ piece.pose, nearest(piece)
    axes = (Pose().rotated(UP, piece.pose.turn + 45 * eighth).rotation[:, 0] for eighth in range(8))
    tipped = (piece.at(pivot.rotated(as_point(axis), _TIPPING_DEGREES) @ own) for axis in axes)
    return all(nearest(each) < level - _LEAST_LEVER_MM * math.radians(_TIPPING_DEGREES) for each in tipped)


def _lowered(hall: Hall, piece: Piece) -> Piece:
    while overlapping(piece, hall.furniture):
        depth = -min(gap(piece, other) for other in hall.furniture)
        piece = piece.shifted(0, 0, max(depth, _LIFTING_STEP_MM))
    return onto_whatever_is_below(piece, hall.furniture)


def stays(hall: Hall, held: Piece) -> bool:
    if level_of(held) and not is_balanced(held, hall.furniture):
        return False
    before = hall.without(*(ghost.name for ghost in overlapping(held, hall.ghosts))).with_pieces(held)
    after = settle(before, [held.name], time_limit=_TRIAL_SECONDS).hall
    return all(displacement(piece, piece.pose, after[piece.name].pose) < _STAYS_MM for piece in before.pieces)


def _square_to_the_hall(piece: Piece) -> Iterator[Piece]:
    """On each face, lengthwise and crosswise; first on the face that it lies on."""
    for face, turn in product(dict.fromkeys(chain([turn_and_face(piece.pose)[1], None], FACES)), (0, 90)):
        yield at_height(piece.at(lying_on(face).rotated(UP, turn).shifted(piece.pose.centre)), 0)
