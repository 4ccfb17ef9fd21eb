"""Leaning a piece against another, and listing all the ways in which it can lean."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from geisterschreck.errors import PlacementError
from geisterschreck.hall import Hall, Piece, Pose
from geisterschreck.hall.pose import UP
from geisterschreck.physics.contact import at_height, carriers, displacement, overlapping
from geisterschreck.physics.outcome import Outcome
from geisterschreck.physics.placement.lean_poses import approaches, balanced_leans
from geisterschreck.physics.placement.lowering import level_of
from geisterschreck.physics.placement.request import Anchor, Face, Gaps, Location, Placement, gaps_of, turn_and_face
from geisterschreck.physics.placement.setting_down import arrange, piece_named

_ALIKE_MM = 5


class StableLean(NamedTuple):
    placement: Placement
    """With `at`, `turn` and `lie`, so that it can be written into a scenario or played as a move."""
    outcome: Outcome


def lean(
    hall: Hall,
    piece: str | Piece,
    against: str,
    at: Location | None = None,
    *,
    turn: float | None = None,
    lie: Face | None = None,
    on: str | None = None,
    anchor: Anchor | None = None,
    gap: Gaps | None = None,
    as_measured: bool = False,
) -> Outcome:
    """Lean a piece against another. Without a place, it takes the first one where it stays, nearest first."""
    found = piece_named(hall, piece)
    placement = Placement(
        found,
        at,
        lie=lie,
        on=on,
        lean=hall[against].name,
        anchor=anchor,
        gaps=gaps_of(gap, found.name),
        as_measured=as_measured,
        any_turn=turn is None,
    )
    if turn is not None or placement.has_a_place:
        placement = replace(placement, turn=found.pose.turn if turn is None else turn, any_turn=False)
    return arrange(hall, [placement])


def stable_leans(hall: Hall, piece: str | Piece, against: str) -> Iterator[StableLean]:
    """Give one lean that holds for each side of the support, edge of the piece and kind of contact.

    Each is simulated when its turn comes, so take only as many as you need.
    """
    found, support = piece_named(hall, piece), hall[against]
    rest, friction, known = hall.without(found.name), hall.edition.friction, list[Piece]()
    base = next((other.name for other in carriers(support, rest.furniture) if level_of(support)), None)
    for standing, toward in approaches(found, support, None, None):
        turn, lie = turn_and_face(standing.pose)
        for run in balanced_leans(at_height(standing, level_of(support)), toward, support, friction):
            free = [lean.piece for lean in run if not overlapping(lean.piece, rest.pieces)]
            for held in free[len(free) // 2 :][:1]:
                at = round(held.pose.centre[0], 2), round(held.pose.centre[1], 2)
                placement = Placement(found, at, turn=turn, lie=lie, on=base, lean=against)
                if (outcome := _if_it_stays(hall, placement)) is None:
                    continue
                leaning = outcome.hall[found.name]
                if all(displacement(found, leaning.pose, other.pose) > _ALIKE_MM for other in known):
                    known.append(leaning)
                    yield StableLean(placement, outcome)


def _if_it_stays(hall: Hall, placement: Placement) -> Outcome | None:
    try:
        outcome = arrange(hall, [placement])
    except PlacementError:
        return None
    return None if outcome.warnings or hall.board.overhang(outcome.hall[placement.name].bounds) > 0 else outcome


def places_before(piece: Piece, support: Piece) -> Iterator[tuple[Sequence[float], float]]:
    """For each side of the support, a place and a turn from which the piece can be tipped backward against it."""
    _, depth, height = piece.shape.size
    centre = np.array(support.pose.centre[:2])
    for turn in (support.pose.turn + quarter for quarter in (0, 90, 180, 270)):
        outward = -Pose().rotated(UP, turn).rotation[:2, 1]
        face = ((support.hull[:, :2] - centre) @ outward).max()
        yield (centre + outward * (face + depth / 2 + 0.15 * height)).tolist(), turn
