"""Where the rules allow a piece to be."""

from collections.abc import Iterator

from geisterschreck.hall import Hall, Piece
from geisterschreck.physics.contact import TOLERANCE_MM, carriers

UPRIGHT_DEGREES = 15


def breaches(hall: Hall) -> list[str]:
    """One sentence for each way in which a piece is not where a game would allow it."""
    return [f"{piece.name} {fault}." for piece in hall.pieces for fault in faults(hall, piece)]


def faults(hall: Hall, piece: Piece) -> Iterator[str]:
    overhang = hall.board.overhang(piece.bounds)
    if overhang > TOLERANCE_MM:
        yield f"sticks out {overhang:.1f} mm over the hall's edge"
    if not piece.is_ghost:
        return
    if overhang <= TOLERANCE_MM and hall.board.field_holding(piece.bounds, TOLERANCE_MM) is None:
        yield "is not wholly within one field"
    if piece.pose.slant > UPRIGHT_DEGREES:
        yield "is not upright"
    elif below := carriers(piece, hall.ghosts):
        yield f"stands on {below[0].name}"
