"""What players decide, and what chance does."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any, ClassVar, get_args

from pydantic import ConfigDict, TypeAdapter, ValidationError

from geisterschreck.errors import IllegalActionError

OUT = "out"


class Storable:
    """A dataclass that a record can hold, and give back unchanged."""

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid", allow_inf_nan=False)


@dataclass(frozen=True)
class Spot(Storable):
    """Where exactly a ghost is set down. With only `at`, on the lowest thing there that has room."""

    at: tuple[float, float] | None = None
    _: KW_ONLY
    turn: float = 0.0
    on: str | None = None
    inside: str | None = None
    under: str | None = None


@dataclass(frozen=True)
class Move(Storable):
    """Put a furniture piece somewhere, in a scenario's words."""

    piece: str
    at: str | tuple[float, float] | None = None
    _: KW_ONLY
    turn: float = 0.0
    tilt: float = 0.0
    lie: str | None = None
    on: str | None = None
    lean: str | None = None


@dataclass(frozen=True)
class Walk(Storable):
    """Take a ghost to a field or "out", by a shortest way through the fields `via`."""

    ghost: str
    to: str
    spot: Spot | None = None
    """By default, as near to the field's centre as there is room."""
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
    """One of a few named things: a side, a tie's winner, or by chance a door or a midnight card."""

    option: str


@dataclass(frozen=True)
class Roll(Storable):
    number: int


@dataclass(frozen=True)
class Draw(Storable):
    """A movement card."""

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
        raise IllegalActionError("decision", f"{repr(action)[:60]} is not an action.")
    try:
        checked: Action = adapter(type(action)).validate_python(_as_fields(action))
    except ValidationError as error:
        fault = error.errors()[0]
        raise IllegalActionError("decision", f"{type(action).__name__}, {fault['loc'][0]}: {fault['msg']}.") from None
    return checked
