"""What a screen wants in the 3D view, and what the user can do there."""

from dataclasses import dataclass, field

from PIL import Image

from geisterschreck.hall import Hall, Point
from geisterschreck.rules.state import State
from geisterschreck.sight import HouseRules
from geisterschreck.strategy.hiding.map import HidingMap

Place = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Picture:
    """Pictures are compared by identity, as their pixels would take too long."""

    image: Image.Image


@dataclass(frozen=True, kw_only=True)
class ViewerContent:
    hall: Hall
    rules: HouseRules = field(default_factory=HouseRules)
    keyhole: str | None = None
    selected: str | None = None
    movable: frozenset[str] = frozenset()
    can_turn: bool = False
    """Whether the selected piece has a handle to turn it by."""
    sight_lines: tuple[tuple[Point, ...], ...] = ()
    doors_can_be_picked: bool = False
    doors_seeing: frozenset[str] | None = None
    """The doors that see the selected ghost."""
    reachable: frozenset[str] = frozenset()
    homes: tuple[tuple[str, str], ...] = ()
    """Each player's colour and side."""
    hiding: HidingMap | None = None
    floor: Picture | None = None
    see_through: bool = False
    photo: Picture | None = None
    """It is shown in place of the hall, to mark its corners on."""
    corners: tuple[tuple[str, Place], ...] = ()
    """Each marked corner's label and place."""

    @classmethod
    def of(cls, state: State) -> "ViewerContent":
        homes = tuple((player.colour, player.home) for player in state.players)
        return cls(hall=state.hall, rules=state.options.rules, keyhole=state.keyhole, homes=homes)


class GestureHandler:
    """What the user does in the 3D view. By default, nothing comes of it."""

    def pick_piece(self, name: str) -> None: ...

    def pick_door(self, name: str) -> None: ...

    def pick_place(self, at: Place) -> None:
        """Answer a click on a reachable field, or on the photo."""

    def drop(self, name: str, at: Place) -> None:
        """Answer the drop of a piece or a corner, with its centre there."""

    def turn(self, name: str, degrees: float) -> None: ...
