"""Exact poses carried over to the pieces of another edition."""

from collections.abc import Iterable

from geisterschreck.hall import Edition, Hall, Piece
from geisterschreck.hall.pose import DOWN
from geisterschreck.physics.contact import TOLERANCE_MM, advance, at_height, carriers, gap

_LIFTING_STEP_MM = 0.1


def refitted(pieces: Iterable[Piece], edition: Edition) -> Hall:
    """Each keeps its spot and the way it is turned, and is stood again on what carried it."""
    before, after = sorted(pieces, key=lambda piece: (piece.bounds[0, 2], piece.name)), Hall(edition)
    for old in before:
        piece = at_height(edition.piece(old.name).at(old.pose) if old.name in edition else old, 0)
        if old.bounds[0, 2] > TOLERANCE_MM:
            bases = [after[base.name] for base in carriers(old, before) if base.name in after]
            piece = _seated(at_height(piece, old.bounds[0, 2]), bases)
        after = after.with_pieces(piece)
    return after


def _seated(piece: Piece, bases: list[Piece]) -> Piece:
    while (clearance := min((gap(piece, base) for base in bases), default=0)) < -1e-3:
        piece = piece.shifted(0, 0, max(-clearance, _LIFTING_STEP_MM))
    stops = [stop for base in bases if (stop := advance(piece, DOWN, base)) and stop.bounds[0, 2] >= 0]
    return max(stops, key=lambda stop: stop.pose.centre[2], default=piece)
