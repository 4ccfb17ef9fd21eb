"""Ways in which a piece can be badly placed: over the hall's edge or, for a ghost, between fields or fallen over."""

from collections.abc import Iterator

from geisterschreck.hall import Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics.contact import TOLERANCE_MM, carriers

UPRIGHT_DEGREES = 15
LYING_DEGREES = 25  # from level; more, since a ghost is narrower at the head


def all_faults(hall: Hall, *, lying: bool = False) -> list[Message]:
    return [fault for piece in hall.pieces for fault in faults(hall, piece, lying=lying)]


def faults(hall: Hall, piece: Piece, *, lying: bool = False) -> Iterator[Message]:
    """With `lying`, a ghost belongs on its side."""
    overhang = hall.board.overhang(piece.bounds)
    if overhang > TOLERANCE_MM:
        yield Message("sticks-out", piece=piece.name, mm=overhang)
    if not piece.is_ghost:
        return
    if overhang <= TOLERANCE_MM and hall.board.field_holding(piece.bounds, TOLERANCE_MM) is None:
        yield Message("between-fields", piece=piece.name)
    if lying and abs(piece.pose.slant - 90) > LYING_DEGREES:
        yield Message("not-lying", piece=piece.name)
    elif not lying and piece.pose.slant > UPRIGHT_DEGREES:
        yield Message("not-upright", piece=piece.name)
    elif piece.bounds[0, 2] > TOLERANCE_MM and (below := carriers(piece, hall.ghosts)):
        yield Message("stands-on-a-ghost", piece=piece.name, other=below[0].name)


def is_well_placed(hall: Hall, ghost: Piece, field: str, *, lying: bool) -> bool:
    """Whether the ghost is on this field, and has no fault."""
    return hall.board.field_holding(ghost.bounds, TOLERANCE_MM) == field and not any(faults(hall, ghost, lying=lying))
