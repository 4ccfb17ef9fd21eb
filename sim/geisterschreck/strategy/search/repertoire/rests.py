"""The ways in which a piece rests on the open floor."""

from functools import lru_cache

from geisterschreck.hall import Edition, Hall, Piece, Pose
from geisterschreck.physics import Placement
from geisterschreck.physics.placement.request import FACES, turn_and_face
from geisterschreck.physics.placement.setting_down import let_go
from geisterschreck.strategy.search.planned_piece import PlannedPiece


def rests_of(piece: Piece, edition: Edition) -> tuple[PlannedPiece, ...]:
    """Stand the piece over the origin, lay it on each face, and let go. Give each rest that it comes to.

    It may sink to a slant, as a piano does on its keyboard. If it rolls on to another face, that is no rest.
    """
    return _rests(piece.at(Pose()), edition)


@lru_cache(maxsize=64)
def _rests(piece: Piece, edition: Edition) -> tuple[PlannedPiece, ...]:
    rests = []
    for face in (None, *FACES):
        outcome = let_go(Hall(edition), [Placement(piece, (0, 0), lie=face)])
        resting = outcome.hall[piece.name]
        if not outcome.still_moving and turn_and_face(resting.pose)[1] == face:
            rests.append(PlannedPiece(resting, lie=face, kind="flat" if face else "upright"))
    return tuple(rests)
