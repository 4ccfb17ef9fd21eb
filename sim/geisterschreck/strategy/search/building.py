"""From a layout to moves that a game accepts, and what a slip of the hand does to them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from geisterschreck.errors import IllegalActionError
from geisterschreck.hall import Hall, Piece
from geisterschreck.physics import Placement
from geisterschreck.physics.contact import displacement, touching
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.relations import needs_no_support
from geisterschreck.physics.placement.trying import set_down_cleanly
from geisterschreck.rules.moving_furniture import MoveFurniture
from geisterschreck.strategy.search.exploring import are_alike
from geisterschreck.strategy.search.layout import Layout, Site, with_its_load
from geisterschreck.strategy.search.placed import SLIP_MM, Placed

SLIPS = [(SLIP_MM * math.cos(n * math.pi / 4), SLIP_MM * math.sin(n * math.pi / 4)) for n in range(8)]
_AS_PLANNED_MM, _UNDISTURBED_MM = 3, 0.5
_MOST_FALLS = 30


class Step(NamedTuple):
    placed: Placed
    hall: Hall
    """The hall at rest after the move."""


def layout_of(steps: Sequence[Step]) -> Layout:
    return {step.placed.piece.name: step.placed for step in steps}


def built(site: Site, layouts: Iterable[Layout]) -> Iterator[list[Step]]:
    """Play each layout that differs from those built before. Give its steps if all are legal and stay."""
    kept: list[Layout] = []
    falls = 0
    for layout in layouts:
        has_joints = any(placed.kind in ("leaned", "stacked") for placed in layout.values())
        if any(are_alike(layout, other) for other in kept) or (falls >= _MOST_FALLS and has_joints):
            continue
        if (order := site.order(layout)) is None:
            continue
        if (steps := _played(site, [layout[name] for name in order])) is None:
            falls += 1
        else:
            kept.append(layout)
            yield steps


def _played(site: Site, plan: Sequence[Placed]) -> list[Step] | None:
    hall, steps = site.hall, []
    fixed = [piece for piece in site.rest.pieces if piece == hall[piece.name]]
    for placed in plan:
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
        steps.append(Step(placed, hall))
    return steps


def _is_near(piece: Piece, hall: Hall, mm: float) -> bool:
    return piece.name in hall and displacement(piece, piece.pose, hall[piece.name].pose) <= mm


def slipped(steps: Sequence[Step], name: str, east: float, north: float) -> Hall | None:
    """Give the finished hall with one piece set down so far off, and its load with it. None if one does not stay."""
    layout, finished = layout_of(steps), steps[-1].hall
    names = with_its_load(layout, name)
    hall: Hall | None = finished.without(*names)
    for each in names:
        piece, placed = finished[each].shifted(east, north, 0), layout[each].moved(east, north)
        # Only at a base that has not slipped does the piece come to another height or slant.
        is_held_anew = each == name and placed.base is not None
        placement = placed.move.placement_of(piece) if is_held_anew else Placement(piece, pose=piece.pose)
        hall = None if hall is None else set_down_cleanly(hall, placement)
    return hall
