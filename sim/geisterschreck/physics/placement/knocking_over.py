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
from geisterschreck.physics.placement.tipping import falling_angle, over_its_edge
from geisterschreck.physics.settling import Swing, settle
from geisterschreck.physics.statics import past_its_edge

_DEGREES_A_SECOND = 120
_NEARLY_DOWN_DEGREES = 88.5
# Cosines between what was up and the direction: it lies that way exactly, or at least it has fallen that way.
_EXACTLY, _ROUGHLY = 0.9, 0.3


def knock_over(hall: Hall, piece: str, toward: Side | float) -> Outcome:
    """Topple a piece. `toward` is a compass direction, or degrees anticlockwise from east."""
    target = hall[piece]
    edge, tried = _edge_facing(target, toward), list[tuple[float, Outcome]]()
    for outcome in _attempts(hall, target, toward, edge):
        former_up = outcome.hall[piece].pose.rotation @ target.pose.rotation[2]
        tried.append((float(former_up @ edge) * (former_up[2] < math.sqrt(0.5)), outcome))
        if tried[-1][0] > _EXACTLY:
            return outcome
    aim, outcome = max(reversed(tried), key=lambda attempt: attempt[0])
    return (
        outcome
        if aim > _ROUGHLY
        else replace(outcome, warnings=(*outcome.warnings, Message("does-not-topple", piece=piece)))
    )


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
    for angle in (degrees, _NEARLY_DOWN_DEGREES):
        shares = np.linspace(0, 1, math.ceil(angle / _DEGREES_A_SECOND / STEP_S) + 1).tolist()
        poses = tuple(tipping(angle * share * share * (3 - 2 * share)).pose for share in shares)
        yield (tipped := settle(hall, [piece.name], stroke=Swing(piece.name, poses)))
        if touching(tipped.hall[piece.name], tipped.hall.furniture):  # forcing it down would bulldoze what holds it
            return


def about_to_fall(piece: Piece, toward: Side | float) -> Piece:
    """The piece tipped over its edge, just so far that it falls when it is let go."""
    tipping = over_its_edge(piece, edge := _edge_facing(piece, toward))
    return tipping(falling_angle(tipping, edge))


def _edge_facing(piece: Piece, toward: Side | float) -> Array:
    """Furniture goes over the edge that faces that way best. A ghost is round."""
    direction = heading_of(toward, piece.name).rotation[:, 0]
    level = [axis * (1, 1, 0) for axis in piece.pose.rotation.T if abs(axis[2]) < 0.7 and not piece.is_ghost]
    edges = [sign * axis / np.linalg.norm(axis) for axis in level for sign in (1, -1)]
    return np.asarray(max(edges, key=lambda edge: edge @ direction, default=direction))
