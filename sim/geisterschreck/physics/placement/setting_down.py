"""Setting pieces down and taking them away. Every other way to place a piece ends in `arrange`."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

import numpy as np

from geisterschreck.errors import PlacementError, suggest
from geisterschreck.hall import Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics.contact import TOLERANCE_MM, carriers, gap, touching, was_knocked_over
from geisterschreck.physics.outcome import Motion, Outcome
from geisterschreck.physics.placement.holding import hold
from geisterschreck.physics.placement.request import Face, Location, Placement
from geisterschreck.physics.settling import settle

_LEAST_LEAN_DEGREES = 1


def arrange(hall: Hall, placements: Iterable[Placement], *, removing: Iterable[str] = ()) -> Outcome:
    """Hold all these pieces in place, then let go of them together. Their order does not matter."""
    ordered = _in_dependency_order(hall, list(placements))
    names = [placement.name for placement in ordered]
    lifted = [*names, *removing]
    held = hall.without(*lifted)
    for placement in ordered:
        piece = hold(held, placement)
        _refuse_overlap(piece, held)
        held = held.with_pieces(piece)

    outcome = settle(held, names + _disturbed_by_lifting(hall, lifted))
    times = outcome.motion.times
    poses = {name: (held[name].pose,) * len(times) for name in names} | dict(outcome.motion.poses)
    fallen = [message for placement in ordered for message in _placement_warnings(placement, held, outcome.hall)]
    return replace(outcome, motion=Motion(times, poses), warnings=(*outcome.warnings, *fallen))


def place(
    hall: Hall,
    piece: str | Piece,
    at: Location | None = None,
    *,
    turn: float = 0,
    tilt: float = 0,
    lie: Face | None = None,
    on: str | None = None,
    inside: str | None = None,
    under: str | None = None,
) -> Outcome:
    """Set down a piece from the hall or from the box. What it carried falls."""
    placement = Placement(
        piece_named(hall, piece), at, turn=turn, tilt=tilt, lie=lie, on=on, inside=inside, under=under
    )
    return arrange(hall, [placement])


def remove(hall: Hall, *names: str) -> Outcome:
    """Take pieces out of the hall. What loses its support falls."""
    present = [hall[name].name for name in names]
    return settle(hall.without(*present), _disturbed_by_lifting(hall, present))


def piece_named(hall: Hall, piece: str | Piece) -> Piece:
    if isinstance(piece, Piece):
        return piece
    return hall[piece] if piece in hall else hall.edition.piece(piece)


def _disturbed_by_lifting(hall: Hall, names: list[str]) -> list[str]:
    rest = hall.without(*names).pieces
    lifted = (piece for piece in hall.pieces if piece.name in names)
    # Pieces that were frozen while moving can be farther from their support than the tolerance.
    return [other.name for piece in lifted for other in touching(piece, rest, within=10 * TOLERANCE_MM)]


def _in_dependency_order(hall: Hall, placements: list[Placement]) -> list[Placement]:
    by_name: dict[str, Placement] = {}
    for placement in sorted(placements, key=lambda placement: placement.name):
        if by_name.setdefault(placement.name, placement) is not placement:
            raise placement.error("placed-twice")
    known = dict.fromkeys([*by_name, *hall.names])
    for placement in by_name.values():
        for key, name in placement.references.items():
            if name not in known:
                hint = suggest(name, (other for other in known if other != placement.name))
                raise placement.error(
                    "located", place=[key], message=Message("no-such-piece-in-the-hall", name=name, hint=hint)
                )
    graph = {name: placement.references.values() for name, placement in by_name.items()}
    try:
        return [by_name[name] for name in TopologicalSorter(graph).static_order() if name in by_name]
    except CycleError as error:
        circle = error.args[1][::-1]
        raise PlacementError(Message("rest-in-a-circle", pieces=circle[:-1]), circle[0]) from None


def _refuse_overlap(piece: Piece, hall: Hall) -> None:
    if (depth := -piece.bounds[0, 2]) > TOLERANCE_MM:
        raise PlacementError(Message("in-the-floor", piece=piece.name, mm=depth), piece.name)
    for other in hall.pieces:
        if (depth := -gap(piece, other)) > TOLERANCE_MM:
            raise PlacementError(Message("pieces-overlap", piece=piece.name, other=other.name, mm=depth), piece.name)


def _placement_warnings(placement: Placement, before: Hall, after: Hall) -> Iterator[str]:
    piece = after[placement.name]
    if placement.on is not None and not carriers(piece, [after[placement.on]]):
        yield Message("does-not-stay-on", piece=piece.name, other=placement.on)
    if (support := placement.lean) is not None:
        lies_or_stands = np.abs(piece.pose.rotation[2]).max() > math.cos(math.radians(_LEAST_LEAN_DEGREES))
        if lies_or_stands or was_knocked_over(before[support], after[support]) or not touching(piece, [after[support]]):
            yield Message("does-not-stay-leaning", piece=piece.name, other=support)
