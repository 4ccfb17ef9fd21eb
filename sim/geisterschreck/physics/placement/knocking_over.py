"""Knocking a piece over in a direction: with a fingertip if that can, and otherwise by tipping it over its edge."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from geisterschreck.errors import PlacementError
from geisterschreck.hall import Array, Hall, Piece
from geisterschreck.hall.board import Side
from geisterschreck.messages import Message
from geisterschreck.physics.bullet.world import STEP_S
from geisterschreck.physics.contact import touching
from geisterschreck.physics.outcome import Outcome
from geisterschreck.physics.placement.pushing import heading_of, push
from geisterschreck.physics.placement.relations import leaned_on
from geisterschreck.physics.placement.tipping import NEARLY_DOWN_DEGREES, edge_facing, falling_angle, over_its_edge
from geisterschreck.physics.settling import Swing, settle
from geisterschreck.physics.statics import past_its_edge

_DEGREES_A_SECOND = 120
# Cosines between what was up and the direction: it lies that way exactly, or at least it has fallen that way.
_EXACTLY, _ROUGHLY = 0.9, 0.3


def knock_over(hall: Hall, piece: str, toward: Side | float) -> Outcome:
    """Topple a piece. `toward` is a compass direction, or degrees anticlockwise from east."""
    target = hall[piece]
    edge, tried = edge_facing(target, heading_of(toward, piece).rotation[:, 0]), list[tuple[float, Outcome]]()
    for outcome in _attempts(hall, target, toward, edge):
        former_up = outcome.hall[piece].pose.rotation @ target.pose.rotation[2]
        tried.append((float(former_up @ edge) * (former_up[2] < math.sqrt(0.5)), outcome))
        if tried[-1][0] > _EXACTLY:
            break
    aim, outcome = max(reversed(tried), key=lambda attempt: attempt[0])
    if supports := [other.name for other in leaned_on(outcome.hall, piece)]:
        return replace(outcome, warnings=(*outcome.warnings, Message("falls-against", piece=piece, others=supports)))
    stands = [Message("does-not-topple", piece=piece)] if aim <= _ROUGHLY else []
    return replace(outcome, warnings=(*outcome.warnings, *stands))


def _attempts(hall: Hall, piece: Piece, toward: Side | float, edge: Array) -> Iterator[Outcome]:
    """A push; then tipping it until it falls; then, for a piece that would roll on, guiding it nearly to the floor."""
    tipping, (low, high) = over_its_edge(piece, edge), piece.bounds[:, 2].tolist()
    degrees = falling_angle(tipping, edge)
    # A piece tips before it slides only if the fingertip is higher than its lever divided by the friction.
    least = -past_its_edge(piece, edge) / hall.edition.friction.floor
    for height in (share * (high - low) for share in (0.92, 0.8, 0.65) if share * (high - low) > least):
        with suppress(PlacementError):  # there is nothing to touch at this height
            pushed = push(
                hall, piece.name, toward, height=low + height, distance=height * math.sin(math.radians(degrees)) + 5
            )
            yield from [] if pushed.warnings else [pushed]
            break
    for angle in (degrees, NEARLY_DOWN_DEGREES):
        shares = np.linspace(0, 1, math.ceil(angle / _DEGREES_A_SECOND / STEP_S) + 1).tolist()
        poses = tuple(tipping(angle * share * share * (3 - 2 * share)).pose for share in shares)
        yield (tipped := settle(hall, [piece.name], stroke=Swing(piece.name, poses)))
        if touching(tipped.hall[piece.name], tipped.hall.furniture):  # forcing it down would bulldoze what holds it
            return
