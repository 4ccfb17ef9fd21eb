"""Refusing a placement in a way that says what would work."""

import math
from collections.abc import Collection
from itertools import product

import numpy as np

from geisterschreck.errors import PlacementError
from geisterschreck.hall import Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics.contact import TOLERANCE_MM, gap, overlapping
from geisterschreck.physics.placement.holding import hold, nearest_hollow
from geisterschreck.physics.placement.request import Placement

MEASURING_SLACK_MM = 2
_SHIFTS_MM = (0.2, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 11, 15, 20, 26, 33, 41, 50, 60, 75)
_BEARINGS = [np.array([math.cos(angle), math.sin(angle)]) for angle in np.radians([0, 90, 180, 270, 45, 135, 225, 315])]


class OverlapError(PlacementError):
    """Two pieces would be in the same place. `hall` has both as they are held, for a picture."""

    def __init__(self, message: str, piece: str, other: str, hall: Hall) -> None:
        super().__init__(message, piece)
        self.other, self.hall = other, hall

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (*self.args, self.piece, self.other, self.hall)


def refuse_own_load(placement: Placement, load: Collection[str]) -> None:
    """A piece cannot go on, in, under or against something that it carries."""
    for name in (name for _, name in placement.references if name in load):
        raise placement.error("on-its-own-load", other=name)


def refuse_overlap(hall: Hall, placement: Placement, held: Piece, measured: frozenset[str]) -> None:
    """Two pieces that are both `measured` may overlap by as much as a ruler can be off."""
    if (depth := -held.bounds[0, 2]) > TOLERANCE_MM:
        raise placement.error("in-the-floor", mm=depth)
    for other in hall.pieces:
        slack = MEASURING_SLACK_MM if {held.name, other.name} <= measured else TOLERANCE_MM
        if (depth := -gap(held, other)) > slack:
            message = Message("pieces-overlap", piece=held.name, other=other.name, mm=depth)
            raise OverlapError(message, held.name, other.name, hall.with_pieces(held))


def add_remedy(error: PlacementError, hall: Hall, placement: Placement) -> None:
    """Add the nearest place that works to the error's message. Finding it takes a moment."""
    key = getattr(error.args[0], "key", None)
    was_searched_for = (placement.inside or placement.under) and not placement.has_a_place
    if key == "comes-down-beside" and placement.slide:
        remedy = Message("slides-off")
    elif key in ("no-room-inside", "no-room-under") or (was_searched_for and isinstance(error, OverlapError)):
        found = nearest_hollow(hall, placement) if placement.has_a_place else None
        remedy = Message("fits-nowhere") if found is None else _works_at(*found.pose.centre[:2])
    elif key == "cannot-reach-support":
        remedy = Message("lean-finds-a-place")
    elif key in ("comes-down-beside", "does-not-span") and placement.has_a_place:
        remedy = Message("leave-out-the-place")
    elif isinstance(error, OverlapError):
        remedy = _way_out(hall, placement, error.hall[placement.name])
    else:
        return
    error.args = (Message("with-remedy", refusal=error, remedy=remedy),)


def _way_out(hall: Hall, placement: Placement, held: Piece) -> Message:
    if placement.lean:
        return Message("lean-finds-a-place")
    overhang = max(hall.board.overhang(held.bounds), 0)
    for distance, bearing in product(_SHIFTS_MM, _BEARINGS):
        x, y = (np.add(held.pose.centre[:2], distance * bearing)).round(1).tolist()
        moved = held.shifted(x - held.pose.centre[0], y - held.pose.centre[1], 0)
        is_free = not overlapping(moved, hall.pieces) and hall.board.overhang(moved.bounds) <= overhang
        if is_free and (placement.pose is not None or _is_free_at(hall, placement, x, y)):
            return _works_at(x, y)
    return Message("move-them-apart")


def _is_free_at(hall: Hall, placement: Placement, x: float, y: float) -> bool:
    try:
        return not overlapping(hold(hall, placement.centred_on(x, y)), hall.pieces)
    except PlacementError:
        return False


def _works_at(x: float, y: float) -> Message:
    return Message("has-room-at", at=f"[{round(x, 2):g}, {round(y, 2):g}]")
