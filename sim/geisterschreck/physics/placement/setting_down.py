"""Setting pieces down, leaning them and taking them away."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import product

import numpy as np

from geisterschreck.errors import PlacementError, suggest
from geisterschreck.hall import Hall, Piece
from geisterschreck.physics.contact import TOLERANCE_MM, carriers, gap, touching, was_knocked_over
from geisterschreck.physics.outcome import Motion, Outcome
from geisterschreck.physics.placement.holding import hold
from geisterschreck.physics.placement.request import Location, Placement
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
    lie: str | None = None,
    on: str | None = None,
    inside: str | None = None,
    under: str | None = None,
) -> Outcome:
    """Set down a piece from the hall or from the box. What it carried falls."""
    placement = Placement(_find(hall, piece), at, turn=turn, tilt=tilt, lie=lie, on=on, inside=inside, under=under)
    return arrange(hall, [placement])


def lean(
    hall: Hall,
    piece: str | Piece,
    against: str,
    at: Location | None = None,
    *,
    turn: float | None = None,
    lie: str | None = None,
    on: str | None = None,
) -> Outcome:
    """Lean a piece against another. Without `at`, at the first spot where it stays, nearest first."""
    found, support = _find(hall, piece), hall[against]
    if found.name == against:
        raise PlacementError(f"{against} cannot lean against itself. Name another piece.", against)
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
    raise PlacementError(
        f"found no spot where {found.name} stays leaning against {against}. Make room, or give one as at.", found.name
    )


def remove(hall: Hall, *names: str) -> Outcome:
    """Take pieces out of the hall. What loses its support falls."""
    present = [hall[name].name for name in names]
    return settle(hall.without(*present), _disturbed_by_lifting(hall, present))


def _find(hall: Hall, piece: str | Piece) -> Piece:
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
            raise placement.error(f"{placement.name} is there twice. Give each piece its own name.")
    known = dict.fromkeys([*by_name, *hall.names])
    for placement in by_name.values():
        for key, name in placement.references.items():
            if name not in known:
                hint = suggest(name, (other for other in known if other != placement.name))
                raise placement.error(f'{key}: there is no piece "{name}" in the hall. {hint}')
    graph = {name: placement.references.values() for name, placement in by_name.items()}
    try:
        return [by_name[name] for name in TopologicalSorter(graph).static_order() if name in by_name]
    except CycleError as error:
        circle = error.args[1][::-1]
        raise PlacementError(
            f"these pieces rest on each other in a circle: {' → '.join(circle)}. Let one stand by itself.",
            circle[0],
        ) from None


def _refuse_overlap(piece: Piece, hall: Hall) -> None:
    if (depth := -piece.bounds[0, 2]) > TOLERANCE_MM:
        raise PlacementError(f"{piece.name} reaches {depth:.2f} mm into the floor. Raise it.", piece.name)
    for other in hall.pieces:
        if (depth := -gap(piece, other)) > TOLERANCE_MM:
            raise PlacementError(
                f"{piece.name} overlaps {other.name} by {depth:.2f} mm. Move them apart, or set one on the other.",
                piece.name,
            )


def _placement_warnings(placement: Placement, before: Hall, after: Hall) -> Iterator[str]:
    piece = after[placement.name]
    if placement.on is not None and not carriers(piece, [after[placement.on]]):
        yield f"{piece.name} does not stay on {placement.on}."
    if (support := placement.lean) is not None:
        lies_or_stands = np.abs(piece.pose.rotation[2]).max() > math.cos(math.radians(_LEAST_LEAN_DEGREES))
        if lies_or_stands or was_knocked_over(before[support], after[support]) or not touching(piece, [after[support]]):
            yield f"{piece.name} does not stay leaning against {support}."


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
