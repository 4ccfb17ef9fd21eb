"""Leaning a piece against another."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from geisterschreck.errors import PlacementError
from geisterschreck.hall import Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics.contact import carriers
from geisterschreck.physics.outcome import Outcome
from geisterschreck.physics.placement.request import Face, Location, Placement
from geisterschreck.physics.placement.setting_down import arrange, piece_named


def lean(
    hall: Hall,
    piece: str | Piece,
    against: str,
    at: Location | None = None,
    *,
    turn: float | None = None,
    lie: Face | None = None,
    on: str | None = None,
) -> Outcome:
    """Lean a piece against another. Without `at`, at the first spot where it stays, nearest first."""
    found, support = piece_named(hall, piece), hall[against]
    if found.name == against:
        raise PlacementError(Message("leans-on-itself", piece=against), against)
    if at is not None:
        heading = found.pose.turn if turn is None else turn
        return arrange(hall, [Placement(found, at, turn=heading, lie=lie, on=on, lean=against)])
    rest = hall.without(found.name)
    bases = [rest[on].name] if on else [*(base.name for base in carriers(support, rest.furniture)), None]
    for base, (spot, heading) in product(bases, leaning_spots(hall, found, support)):
        placement = Placement(found, spot, turn=heading if turn is None else turn, lie=lie, on=base, lean=against)
        try:
            outcome = arrange(hall, [placement])
        except PlacementError:
            continue
        if not outcome.warnings and hall.board.overhang(outcome.hall[found.name].bounds) <= 0:
            return outcome
    raise PlacementError(Message("no-stable-lean", piece=found.name, other=against), found.name)


def leaning_spots(
    hall: Hall, piece: Piece, support: Piece, shares: Sequence[float] = (0.15, 0.08, 0.25, 0.01, 0.35)
) -> Iterator[tuple[Sequence[float], float]]:
    """Spots and turns: where the piece is now, then with its back to each side of the support.

    `shares` are the gaps to try, as shares of the piece's height.
    """
    if piece.name in hall:
        yield piece.pose.centre[:2], piece.pose.turn
    _, depth, height = piece.shape.size
    centre = np.array(support.pose.centre[:2])
    turns = [support.pose.turn + quarter for quarter in (0, 90, 180, 270)]
    sides = [(np.array([math.sin(math.radians(t)), -math.cos(math.radians(t))]), t) for t in turns]
    if piece.name in hall:
        sides.sort(key=lambda side: -side[0] @ (piece.pose.centre[:2] - centre))
    for outward, turn in sides:
        face = ((support.hull[:, :2] - centre) @ outward).max()
        for share_of_height in shares:
            yield (centre + outward * (face + depth / 2 + share_of_height * height)).tolist(), turn
