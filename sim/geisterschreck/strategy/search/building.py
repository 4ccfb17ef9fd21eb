"""From a layout to moves that a game accepts, and what a slip of the hand does to them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from geisterschreck.errors import IllegalActionError, PlacementError
from geisterschreck.hall import Hall, Piece
from geisterschreck.physics import Placement
from geisterschreck.physics.contact import displacement, overlapping, touching
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.holding import hold
from geisterschreck.physics.placement.relations import leaned_on, needs_no_support
from geisterschreck.physics.placement.tipping import first_touch, over_its_edge
from geisterschreck.physics.placement.trying import set_down_cleanly
from geisterschreck.physics.settling import settle
from geisterschreck.rules.moving_furniture import MoveFurniture
from geisterschreck.strategy.search.exploring import are_alike
from geisterschreck.strategy.search.layout import Layout, Site, with_its_load
from geisterschreck.strategy.search.planned_piece import SLIP_MM, PlannedPiece

SLIPS = [(SLIP_MM * math.cos(n * math.pi / 4), SLIP_MM * math.sin(n * math.pi / 4)) for n in range(8)]
_AS_PLANNED_MM, _UNDISTURBED_MM = 6, 0.5
_MOST_FALLS, _MOST_FALLS_ALIKE = 30, 2
_RAISED_DEGREES = 6
_GLIMPSE_S = 0.1  # a piece that falls has gone far by then


class BuiltMove(NamedTuple):
    placed: PlannedPiece
    hall: Hall
    """The hall at rest after the move."""


def layout_of(steps: Sequence[BuiltMove]) -> Layout:
    return {step.placed.piece.name: step.placed for step in steps}


def built(site: Site, layouts: Iterable[Layout]) -> Iterator[list[BuiltMove]]:
    """Play each layout that differs from those built before. Give its steps if all are legal and stay."""
    kept, fallen = list[Layout](), list[Layout]()
    for layout in layouts:
        has_joints = any(placed.kind in ("leaned", "stacked") for placed in layout.values())
        if any(are_alike(layout, other) for other in kept) or (len(fallen) >= _MOST_FALLS and has_joints):
            continue
        if has_joints and sum(are_alike(layout, other) for other in fallen) >= _MOST_FALLS_ALIKE:
            continue
        if (order := site.order(layout)) is None:
            continue
        if (steps := _played(site, [layout[name] for name in order])) is None:
            fallen.append(layout)
        else:
            kept.append(layout)
            yield steps


def _played(site: Site, plan: Sequence[PlannedPiece]) -> list[BuiltMove] | None:
    hall, steps = site.hall, []
    fixed = [piece for piece in site.rest.pieces if piece == hall[piece.name]]
    for placed in plan:
        if placed.kind == "leaned" and _falls_at_once(hall, placed):  # a game would try many other poses first
            return None
        editor = HallEditor(hall)
        try:
            MoveFurniture(placed.move).carry_out(editor)
        except IllegalActionError:
            return None
        hall, piece = editor.hall, editor.hall[placed.piece.name]
        if editor.still_moving or editor.made_way or not _is_near(placed.piece, hall, _AS_PLANNED_MM):
            return None
        if not all(_is_near(other, hall, _UNDISTURBED_MM) for other in fixed):
            return None
        if placed.base is not None and not touching(piece, [hall[placed.base]]):
            return None
        if placed.kind == "leaned" and needs_no_support(piece):
            return None
        fixed.append(piece)
        steps.append(BuiltMove(placed, hall))
    return steps


def _falls_at_once(hall: Hall, placed: PlannedPiece) -> bool:
    rest = hall.without(placed.piece.name)
    try:
        held = hold(rest, placed.move.placement_of(placed.piece))
    except PlacementError:
        return True
    rest = rest.without(*(other.name for other in overlapping(held, rest.pieces) if other.name != placed.base))
    glimpse = settle(rest.with_pieces(held), [held.name], time_limit=_GLIMPSE_S)
    return not _is_near(placed.piece, glimpse.hall, _AS_PLANNED_MM)


def _is_near(piece: Piece, hall: Hall, mm: float) -> bool:
    return piece.name in hall and displacement(piece, piece.pose, hall[piece.name].pose) <= mm


def slipped(steps: Sequence[BuiltMove], name: str, east: float, north: float) -> Hall | None:
    """Give the finished hall with one piece set down so far off, and its load with it. None if one does not stay."""
    layout, finished = layout_of(steps), steps[-1].hall
    names = with_its_load(layout, name)
    hall = finished.without(*names)
    for each in names:
        placed = layout[each].moved(east, north)._replace(piece=finished[each].shifted(east, north, 0))
        # Only at a base that has not slipped does the piece come to another height or slant.
        if each != name or placed.base is None:
            after = set_down_cleanly(hall, Placement(placed.piece, pose=placed.piece.pose))
        elif placed.kind == "leaned":
            after = _leaned_anew(hall, placed, hall[placed.base])
        else:
            after = set_down_cleanly(hall, placed.move.placement_of(placed.piece))
        if after is None:
            return None
        hall = after
    return hall


def _leaned_anew(hall: Hall, placed: PlannedPiece, support: Piece) -> Hall | None:
    """Raise it a little on its foot, and tip it until it touches. That is far quicker than starting from upright."""
    about_its_foot = over_its_edge(placed.piece, placed.leaning_toward)

    def tipping(degrees: float) -> Piece:
        return about_its_foot(degrees - _RAISED_DEGREES)

    if (degrees := first_touch(tipping, support)) is None:
        return None
    after = set_down_cleanly(hall, Placement(placed.piece, pose=tipping(degrees).pose))
    return after if after and support.name in (other.name for other in leaned_on(after, placed.piece.name)) else None
