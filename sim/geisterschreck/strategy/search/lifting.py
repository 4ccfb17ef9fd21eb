"""The hall while a furniture piece is in the hand, and after it is let go."""

from geisterschreck import physics
from geisterschreck.errors import PlacementError
from geisterschreck.hall import Hall, Piece
from geisterschreck.physics.contact import was_knocked_over
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.settling import displacement
from geisterschreck.rules.actions import Move
from geisterschreck.rules.options import Options, Player
from geisterschreck.rules.state import State
from geisterschreck.strategy.search.proposals import placement_of

_UNDISTURBED_MM = 0.5


def lifted(hall: Hall, name: str) -> Hall:
    """As the rules have it: ghosts on and in the piece are put back on their fields, and what it carried falls."""
    if name not in hall:
        return hall
    # Whose side is which matters only to a ghost that finds no room on its own field.
    players = tuple(Player(ghost.colour or "", "south") for ghost in hall.ghosts)
    stage = HallEditor(State(options=Options(), players=players, hall=hall, holder=""))
    stage.lift(stage.riders([hall[name]]))
    stage.take_away([name])
    stage.tidy()
    return stage.hall


def let_go(rest: Hall, piece: Piece, move: Move) -> Hall | None:
    """The hall at rest; None if the piece falls, ends where it may not, or moves another."""
    placement = placement_of(piece, move)
    try:
        outcome = physics.arrange(rest, [placement])
    except PlacementError:
        return None
    hall = outcome.hall
    if outcome.warnings or was_knocked_over(piece.at(outcome.motion.poses[piece.name][0]), hall[piece.name]):
        return None
    if any(displacement(other, other.pose, hall[other.name].pose) > _UNDISTURBED_MM for other in rest.pieces):
        return None
    moved = (each for each in hall.pieces if each.name not in rest or each.pose != rest[each.name].pose)
    return None if any(fault for each in moved for fault in faults(hall, each)) else hall
