"""Setting pieces down and taking them away. Every other way to place a piece ends in `arrange`."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import islice

import numpy as np

from geisterschreck.errors import PlacementError, suggest
from geisterschreck.hall import Board, Hall, Piece
from geisterschreck.hall.board import Side
from geisterschreck.messages import Message
from geisterschreck.physics.contact import (
    TOLERANCE_MM,
    carriers,
    displacement,
    overlapping,
    touching,
    was_knocked_over,
)
from geisterschreck.physics.outcome import Motion, Outcome
from geisterschreck.physics.placement.holding import hold, holds
from geisterschreck.physics.placement.refusals import add_remedy, refuse_overlap, refuse_own_load
from geisterschreck.physics.placement.relations import load_of, needs_no_support
from geisterschreck.physics.placement.request import Anchor, Face, Gaps, Location, Placement, gaps_of
from geisterschreck.physics.placement.ruler import toward_the_side
from geisterschreck.physics.settling import settle
from geisterschreck.physics.stacks import check_stacks
from geisterschreck.physics.straying import strayed

MOST_LEAN_TRIALS = 30

_LEAST_LEAN_DEGREES = 1
_TRIAL_SECONDS = 1.5
_AGREES_MM = 0.5


def arrange(hall: Hall, placements: Iterable[Placement], *, removing: Iterable[str] = ()) -> Outcome:
    """Hold all these pieces in place, then let go of them together. Their order does not matter."""
    ordered, removing = _in_dependency_order(hall, list(placements)), list(removing)
    if not any(placement.lean for placement in ordered):
        return let_go(hall, ordered, removing, hold, with_remedies=True)
    try:
        outcome = let_go(hall, ordered, removing, hold)
        if not any(placement.lean and _lean_has_failed(placement, outcome) for placement in ordered):
            return outcome
    except PlacementError:
        pass  # the piece may lean in another pose; if not, this is raised again
    return let_go(hall, ordered, removing, hold_steadily, with_remedies=True)


def place(
    hall: Hall,
    piece: str | Piece,
    at: Location | None = None,
    *,
    turn: float = 0,
    tilt: float = 0,
    lie: Face | None = None,
    on: str | Sequence[str] | None = None,
    inside: str | None = None,
    under: str | None = None,
    anchor: Anchor | None = None,
    gap: Gaps | None = None,
    slide: Side | None = None,
    as_measured: bool = False,
) -> Outcome:
    """Set down a piece from the hall or from the box. What it carried falls."""
    found = piece_named(hall, piece)
    placement = Placement(
        found,
        at,
        turn=turn,
        tilt=tilt,
        lie=lie,
        on=on,
        inside=inside,
        under=under,
        anchor=anchor,
        gaps=gaps_of(gap, found.name),
        slide=slide,
        as_measured=as_measured,
        any_turn=at is None and not turn,
    )
    return arrange(hall, [placement])


def remove(hall: Hall, *names: str) -> Outcome:
    """Take pieces out of the hall. What loses its support falls."""
    present = [hall[name].name for name in names]
    return settle(hall.without(*present), disturbed_by_lifting(hall, present))


def piece_named(hall: Hall, piece: str | Piece) -> Piece:
    if isinstance(piece, Piece):
        return piece
    return hall[piece] if piece in hall else hall.edition.piece(piece)


def hold_steadily(hall: Hall, placement: Placement) -> Piece:
    """The first of a lean's `holds` that stays when it is tried. If none does at a given place, the very first."""
    if placement.lean is None:
        return hold(hall, placement)
    for held in islice(holds(hall, placement), MOST_LEAN_TRIALS):
        in_the_way = [other.name for other in overlapping(held, hall.pieces)]
        if not set(in_the_way) & {name for _, name in placement.references}:
            before = hall.without(*in_the_way).with_pieces(held)
            trial = settle(before, [held.name], time_limit=_TRIAL_SECONDS)
            if not (trial.still_moving or any(_placement_warnings(placement, before, trial.hall))) and (
                placement.has_a_place or _has_stayed(before, trial.hall)
            ):
                return held
    if not placement.has_a_place:
        raise placement.error("no-stable-lean", other=placement.lean)
    return hold(hall, placement)


def let_go(
    hall: Hall,
    placements: Sequence[Placement],
    removing: Sequence[str] = (),
    holding: Callable[[Hall, Placement], Piece] = hold,
    *,
    with_remedies: bool = False,
) -> Outcome:
    """Hold the pieces in this order, and simulate once."""
    names = [placement.name for placement in placements]
    lifted, measured = [*names, *removing], frozenset(each.name for each in placements if each.as_measured)
    held, loads = hall.without(*lifted), {name: load_of(hall, name) for name in names}
    for placement in placements:
        load = [piece.name for piece in loads[placement.name] if piece.name not in lifted]
        try:
            refuse_own_load(placement, load)
            piece = holding(held.without(*load), placement)
            refuse_overlap(held, placement, piece, measured)
        except PlacementError as error:
            if with_remedies:
                add_remedy(error, held, placement)
            raise
        held = held.with_pieces(replace(piece, as_measured=True) if placement.as_measured else piece)
        if placement.on:  # settling would refuse it too, but only once the whole tower is built
            check_stacks(held.pieces)

    loose = names + disturbed_by_lifting(hall, lifted)
    outcome = settle(held, set(loose) - measured)
    times = outcome.motion.times
    poses = {name: (held[name].pose,) * len(times) for name in names} | dict(outcome.motion.poses)
    warnings = [
        message
        for each in placements
        if not each.as_measured
        for message in _placement_warnings(each, held, outcome.hall)
    ]
    warnings += disagreements(outcome.hall, measured)
    return replace(outcome, motion=Motion(times, poses), warnings=(*outcome.warnings, *warnings))


def disturbed_by_lifting(hall: Hall, names: list[str]) -> list[str]:
    rest = hall.without(*names).pieces
    lifted = (piece for piece in hall.pieces if piece.name in names)
    # Pieces that were frozen while moving can be farther from their support than the tolerance.
    return [other.name for piece in lifted for other in touching(piece, rest, within=10 * TOLERANCE_MM)]


def _in_dependency_order(hall: Hall, placements: list[Placement]) -> list[Placement]:
    """Each after what it refers to, and those last whose place depends on what else is there."""
    by_name: dict[str, Placement] = {}
    for placement in sorted(placements, key=lambda placement: placement.name):
        if by_name.setdefault(placement.name, placement) is not placement:
            raise placement.error("placed-twice")
    known = dict.fromkeys([*by_name, *hall.names])
    for placement in by_name.values():
        for key, name in placement.references:
            if name not in known:
                hint = suggest(name, (other for other in known if other != placement.name))
                raise placement.error(
                    "located", place=[key], message=Message("no-such-piece-in-the-hall", name=name, hint=hint)
                )
    sorter = TopologicalSorter(
        {name: [other for _, other in each.references if other in by_name] for name, each in by_name.items()}
    )
    try:
        sorter.prepare()
    except CycleError as error:
        circle = error.args[1][:0:-1]
        raise PlacementError(Message("rest-in-a-circle", pieces=circle), circle[0]) from None
    lateness = {name: _lateness(hall.board, placement) for name, placement in by_name.items()}
    ordered: list[Placement] = []
    ready: list[Placement] = []
    while ready := ready + [by_name[name] for name in sorter.get_ready()]:
        ready.sort(key=lambda placement: lateness[placement.name])
        ordered.append(ready.pop(0))
        sorter.done(ordered[-1].name)
    return ordered


def _lateness(board: Board, placement: Placement) -> tuple[bool, float, bool, bool, str]:
    """Of pieces that slide, the one in front goes first, since the others stop at it."""
    is_fixed = placement.has_a_place or (placement.on and not placement.piece.is_ghost)
    way_to_go = math.inf
    if placement.slide and placement.at is not None:
        start = np.subtract(placement.coordinates(placement.at, board), board.width / 2)
        way_to_go = -float(start @ toward_the_side(placement.slide)[:2])
    finds_its_place = placement.slide is not None or not is_fixed
    return finds_its_place, way_to_go, bool(placement.references), placement.piece.is_ghost, placement.name


def _placement_warnings(placement: Placement, before: Hall, after: Hall) -> Iterator[Message]:
    piece = after[placement.name]
    for base in placement.bases if placement.on else ():
        if not carriers(piece, [after[base]]):
            yield strayed("does-not-stay-on", before[piece.name], piece, other=base)
    if (support := placement.lean) is not None:
        is_square = np.abs(piece.pose.rotation[2]).max() > math.cos(math.radians(_LEAST_LEAN_DEGREES))
        if (
            is_square
            or needs_no_support(piece)
            or was_knocked_over(before[support], after[support])
            or not touching(piece, [after[support]])
        ):
            yield strayed("does-not-stay-leaning", before[piece.name], piece, other=support)


def _lean_has_failed(placement: Placement, outcome: Outcome) -> bool:
    """A lean that was to find its own place must also leave everything where it was held."""
    before = outcome.hall.with_pieces(
        *(outcome.hall[name].at(track[0]) for name, track in outcome.motion.poses.items())
    )
    pair = [placement.name, placement.lean or ""]
    has_failed = placement.name in outcome.still_moving or any(_placement_warnings(placement, before, outcome.hall))
    return not placement.as_measured and (
        has_failed or not (placement.has_a_place or _has_stayed(before, outcome.hall, pair))
    )


def _has_stayed(before: Hall, after: Hall, names: Iterable[str] | None = None) -> bool:
    return all(
        displacement(before[name], before[name].pose, after[name].pose) < 4 * _AGREES_MM for name in names or before
    )


def disagreements(hall: Hall, measured: frozenset[str]) -> Iterator[Message]:
    """What physics would do to the pieces that are kept as they were measured."""
    free = settle(hall, measured).hall if measured else hall
    for piece in (hall[name] for name in sorted(measured)):
        if (moved := displacement(piece, piece.pose, free[piece.name].pose)) > _AGREES_MM:
            if was_knocked_over(piece, free[piece.name]):
                yield strayed("measured-but-falls", piece, free[piece.name])
            else:
                yield Message("measured-but-moves", piece=piece.name, mm=moved)
