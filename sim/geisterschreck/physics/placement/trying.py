"""Trying a place out, for searches: the hall with a piece in the hand, and whether that stays when it is let go."""

from geisterschreck.errors import PlacementError
from geisterschreck.hall import Hall
from geisterschreck.physics.contact import displacement, was_knocked_over
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.request import Placement
from geisterschreck.physics.placement.setting_down import let_go

_UNDISTURBED_MM = 0.5


def lifted(hall: Hall, name: str) -> Hall:
    """The hall without a furniture piece. Ghosts on and in it are back on their fields, and its load is set down."""
    if name not in hall:
        return hall
    editor = HallEditor(hall)
    editor.pick_up([hall[name]])
    editor.tidy()
    return editor.hall


def set_down_cleanly(rest: Hall, placement: Placement) -> Hall | None:
    """The hall at rest; None if the piece falls, ends up badly placed, or moves another."""
    try:
        outcome = let_go(rest, [placement])
    except PlacementError:
        return None
    hall, piece = outcome.hall, outcome.hall[placement.name]
    if outcome.warnings or was_knocked_over(piece.at(outcome.motion.poses[piece.name][0]), piece):
        return None
    if any(displacement(other, other.pose, hall[other.name].pose) > _UNDISTURBED_MM for other in rest.pieces):
        return None
    moved = (each for each in hall.pieces if each.name not in rest or each.pose != rest[each.name].pose)
    return None if any(fault for each in moved for fault in faults(hall, each)) else hall
