"""What a person can do to a piece. The sandbox hands it to physics, and a game makes an action of it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from geisterschreck.hall.board import Side
from geisterschreck.physics.placement.relations import Whereabouts
from geisterschreck.physics.placement.request import Face

Number = Annotated[float, Field(ge=-100_000, le=100_000)]
Place = tuple[Number, Number]

FURNITURE_TOOLS = ("turn", "lay", "put", "knock", "nudge")


@dataclass(frozen=True)
class Handle:
    """What a person can do with a piece."""

    tools: tuple[str, ...] = ()
    fields: dict[str, int] = field(default_factory=dict)
    """The fields that a ghost can go to, each with the steps that it costs."""
    partners: tuple[str, ...] = ()
    """The ghosts that it can merge with."""


class PieceGesture(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    piece: str


class DropGesture(PieceGesture):
    kind: Literal["drop"] = "drop"
    at: Place | None = None
    """A piece from the tray finds a place by itself without it."""


class NudgeGesture(PieceGesture):
    kind: Literal["nudge"] = "nudge"
    by: Place


class TurnGesture(PieceGesture):
    kind: Literal["turn"] = "turn"
    degrees: Number


class LayGesture(PieceGesture):
    kind: Literal["lay"] = "lay"
    face: Face | None


class TiltGesture(PieceGesture):
    kind: Literal["tilt"] = "tilt"
    degrees: Number
    """Forward, whereas a move's `tilt` is backward."""


class RelateGesture(PieceGesture):
    kind: Literal["relate"] = "relate"
    relation: Literal["lean", "on", "inside", "under"]
    other: str

    @property
    def whereabouts(self) -> Whereabouts:
        return Whereabouts(*(self.other if self.relation == key else None for key in Whereabouts._fields))


class KnockGesture(PieceGesture):
    kind: Literal["knock"] = "knock"
    toward: Side


class ExactGesture(PieceGesture):
    kind: Literal["exact"] = "exact"
    at: Place
    turn: Number
    tilt: Number
    face: Face | None


class RemoveGesture(PieceGesture):
    """In a game, this takes the piece's drafted move back."""

    kind: Literal["remove"] = "remove"


class LeaveGesture(PieceGesture):
    kind: Literal["leave"] = "leave"


class MergeGesture(PieceGesture):
    kind: Literal["merge"] = "merge"
    other: str


Gesture = Annotated[
    DropGesture
    | NudgeGesture
    | TurnGesture
    | LayGesture
    | TiltGesture
    | RelateGesture
    | KnockGesture
    | ExactGesture
    | RemoveGesture
    | LeaveGesture
    | MergeGesture,
    Field(discriminator="kind"),
]
