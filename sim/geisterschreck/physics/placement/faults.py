"""Where the rules allow a piece to be."""

from collections.abc import Iterator

from geisterschreck.hall import Hall, Piece
from geisterschreck.physics.contact import TOLERANCE_MM, carriers, is_within_hull

UPRIGHT_DEGREES = 15
LYING_DEGREES = 25  # from level; more, since a ghost is narrower at the head


def breaches(hall: Hall, *, lying: bool = False) -> list[str]:
    """One sentence for each way in which a piece is not where a game would allow it."""
    return [f"{piece.name} {fault}." for piece in hall.pieces for fault in faults(hall, piece, lying=lying)]


def faults(hall: Hall, piece: Piece, *, lying: bool = False) -> Iterator[str]:
    overhang = hall.board.overhang(piece.bounds)
    if overhang > TOLERANCE_MM:
        yield f"sticks out {overhang:.1f} mm over the hall's edge"
    if not piece.is_ghost:
        return
    if overhang <= TOLERANCE_MM and hall.board.field_holding(piece.bounds, TOLERANCE_MM) is None:
        yield "is not wholly within one field"
    if lying and abs(piece.pose.slant - 90) > LYING_DEGREES:
        yield "is not lying down"
    elif not lying and piece.pose.slant > UPRIGHT_DEGREES:
        yield "is not upright"
    elif piece.bounds[0, 2] > TOLERANCE_MM and (below := carriers(piece, hall.ghosts)):
        yield f"stands on {below[0].name}"


def is_on_or_in(ghost: Piece, furniture: Piece) -> bool:
    is_carried = ghost.bounds[0, 2] > TOLERANCE_MM and carriers(ghost, [furniture])
    return bool(is_carried) or is_within_hull(ghost.pose.centre, furniture)
