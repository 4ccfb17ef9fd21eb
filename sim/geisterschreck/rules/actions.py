"""What players decide, and what chance does."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import Annotated, Any, ClassVar, get_args

from pydantic import ConfigDict, GetPydanticSchema, TypeAdapter, ValidationError

from geisterschreck.errors import IllegalActionError, PlacementError
from geisterschreck.hall import Piece, Pose
from geisterschreck.hall.board import Side
from geisterschreck.messages import Message
from geisterschreck.physics.placement.ghosts import Spot
from geisterschreck.physics.placement.request import Anchor, Face, Gaps, Placement, gaps_of

OUT = "out"
SUPPLY = "supply"  # only a correction sends a ghost there

# A Placement refuses a wrong name more helpfully than pydantic would.
_ANY_TEXT = GetPydanticSchema(lambda _, schema_of: schema_of(str))
_ANY_GAPS = GetPydanticSchema(lambda _, schema_of: schema_of.generate_schema(dict[str, float | dict[str, float]]))


class Storable:
    """A dataclass that a record can hold, and give back unchanged."""

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid", allow_inf_nan=False)


@dataclass(frozen=True)
class Move(Storable):
    """Put a furniture piece somewhere, in a scenario's words."""

    piece: str
    at: str | tuple[float, float] | None = None
    _: KW_ONLY
    turn: float = 0.0
    tilt: float = 0.0
    lie: Annotated[Face, _ANY_TEXT] | None = None
    on: str | Sequence[str] | None = None
    lean: str | None = None
    inside: str | None = None
    under: str | None = None
    anchor: Annotated[Anchor, _ANY_TEXT] | None = None
    gap: Annotated[Gaps, _ANY_GAPS] | None = field(default=None, hash=False)
    slide: Annotated[Side, _ANY_TEXT] | None = None
    knock_over: Annotated[Side, _ANY_TEXT] | None = None
    """Topple it toward this side from where it is, in place of all the above."""

    def __post_init__(self) -> None:
        if isinstance(self.on, list):
            object.__setattr__(self, "on", tuple(self.on))

    def placement_of(self, piece: Piece) -> Placement:
        """Without `at`, a `turn` of 0 leaves the turn to the hand."""
        if self.knock_over is not None:
            if self != Move(self.piece, knock_over=self.knock_over) or piece.pose == Pose():
                raise PlacementError(Message("knock-over-alone"), piece.name)
            return Placement(piece, knock_over=self.knock_over)
        return Placement(
            piece,
            self.at,
            turn=self.turn,
            tilt=self.tilt,
            lie=self.lie,
            on=self.on,
            inside=self.inside,
            under=self.under,
            lean=self.lean,
            anchor=self.anchor,
            gaps=gaps_of(self.gap, piece.name),
            slide=self.slide,
            any_turn=self.at is None and not self.turn,
        )


@dataclass(frozen=True)
class Walk(Storable):
    """Take a ghost to a field or "out", by a shortest way through the fields `via`."""

    ghost: str
    to: str
    spot: Spot | None = None
    """By default, it stands as near to the field's centre as there is room."""
    _: KW_ONLY
    via: tuple[str, ...] = ()
    merge: str | None = None
    """The ghost on that field to merge with."""


@dataclass(frozen=True)
class Pass(Storable):
    """Move no furniture, or take no more steps."""


@dataclass(frozen=True)
class Put(Storable):
    """Set down the ghost that the decision is about."""

    field: str
    spot: Spot | None = None


@dataclass(frozen=True)
class Replace(Storable):
    """Have this ghost replaced, for a midnight card."""

    ghost: str
    spot: Spot | None = None


@dataclass(frozen=True)
class Topple(Storable):
    """These pieces fall on their right side, and the others on their left."""

    right: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pick(Storable):
    """Pick one of a few named things: a side, a tie's winner, or by chance a door or a midnight card."""

    option: str


@dataclass(frozen=True)
class Roll(Storable):
    number: int


@dataclass(frozen=True)
class Draw(Storable):
    """Draw this movement card."""

    steps: int
    furniture: tuple[str, ...] = ()


Action = Move | Walk | Pass | Put | Replace | Topple | Pick | Roll | Draw
ACTIONS: dict[str, type[Action]] = {kind.__name__.lower(): kind for kind in get_args(Action)}


adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def _as_fields(value: object) -> dict[str, Any]:
    return {key: _as_fields(part) if isinstance(part, Spot) else part for key, part in vars(value).items()}


def well_formed(action: Any) -> Action:
    """The action with plain numbers and tuples, just as a record will give it back."""
    if type(action) not in ACTIONS.values():
        raise IllegalActionError("decision", Message("not-an-action", given=repr(action)[:60]))
    try:
        checked: Action = adapter(type(action)).validate_python(_as_fields(action))
    except ValidationError as error:
        fault = error.errors()[0]
        reason = Message("malformed-action", action=type(action).__name__, key=fault["loc"][0], detail=fault["msg"])
        raise IllegalActionError("decision", reason) from None
    return checked
