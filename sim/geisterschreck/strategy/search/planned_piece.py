"""A piece in a planned pose, with the move that puts it there."""

import cmath
import math
from typing import Literal, NamedTuple, get_args

import numpy as np

from geisterschreck.hall import Array, Piece, Pose
from geisterschreck.hall.pose import UP
from geisterschreck.physics.contact import TOLERANCE_MM
from geisterschreck.physics.placement.request import Face, lying_on
from geisterschreck.rules.actions import Move

MoveKind = Literal["upright", "flat", "leaned", "stacked"]
KINDS: tuple[MoveKind, ...] = get_args(MoveKind)
SLIP_MM = 1.0
CLEAR_MM = SLIP_MM + TOLERANCE_MM  # so that a slip pushes nothing aside


def kind_of(move: Move) -> MoveKind:
    return "leaned" if move.lean else "stacked" if move.on else "flat" if move.lie else "upright"


class PlannedPiece(NamedTuple):
    piece: Piece
    """The piece at rest."""
    at: tuple[float, float] = (0, 0)
    turn: float = 0
    lie: Face | None = None
    kind: MoveKind = "upright"
    base: str | None = None
    """What it leans on or is stacked on. For a ghost, the piece in whose hollow it is."""

    @property
    def move(self) -> Move:
        on, lean = (self.base if self.kind == kind else None for kind in ("stacked", "leaned"))
        at = round(self.at[0], 2), round(self.at[1], 2)
        return Move(self.piece.name, at, turn=round(self.turn % 360, 1) % 360, lie=self.lie, on=on, lean=lean)

    @property
    def leaning_toward(self) -> Array:
        """The level direction in which a leaned piece is tipped."""
        way = self.piece.pose.rotation @ lying_on(self.lie).rotation[2] * (1, 1, 0)
        return np.asarray(way / np.linalg.norm(way))

    def moved(
        self, east: float, north: float, degrees: float = 0, about: tuple[float, float] = (0, 0)
    ) -> "PlannedPiece":
        """Turn it about a place of the floor, and then shift it."""
        # A search does this thousands of times, and poses are slow to multiply.
        turning, pivot, pose = cmath.rect(1, math.radians(degrees)), complex(*about), self.piece.pose
        at, centre = (
            (complex(x, y) - pivot) * turning + pivot + complex(east, north) for x, y in (self.at, pose.centre[:2])
        )
        pose = Pose((centre.real, centre.imag, pose.centre[2]), pose.rotated(UP, degrees).quaternion)
        return self._replace(piece=self.piece.at(pose), at=(at.real, at.imag), turn=self.turn + degrees)
