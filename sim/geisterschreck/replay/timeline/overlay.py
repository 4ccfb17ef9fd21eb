"""What is written around the footage. All of it is in the viewer's language already."""

from dataclasses import dataclass

from geisterschreck.hall import Point
from geisterschreck.scene.colours import Colour


@dataclass(frozen=True)
class Seat:
    name: str
    colour: Colour
    detail: str
    score: int
    ghosts: tuple[tuple[str, str], ...]
    """Each one's size, and whether it is "out", in the "hall" or in the "supply"."""
    is_active: bool = False


@dataclass(frozen=True)
class MidnightCard:
    title: str
    effect: str


@dataclass(frozen=True)
class MovementCard:
    colour: Colour
    steps: int
    steps_word: str
    furniture: tuple[tuple[str, str], ...]
    """Each piece's name in the edition, and in the viewer's language."""
    steps_used: int = 0


@dataclass(frozen=True)
class Dice:
    rolls: tuple[tuple[Colour, int], ...]


@dataclass(frozen=True)
class Banner:
    """A game's result, a dispute's call, or a fort's score."""

    headline: str
    detail: str
    remark: str = ""


@dataclass(frozen=True)
class Dot:
    """Its place is from -1 to 1, to the right and upward."""

    x: float
    y: float
    is_lit: bool


@dataclass(frozen=True)
class DotMap:
    """The eye's positions or the doors. Those that see the ghost are lit."""

    label: str
    dots: tuple[Dot, ...]
    ringed: int | None = None


OverlayCard = MidnightCard | MovementCard | Dice | Banner | DotMap


@dataclass(frozen=True)
class LookSummary:
    """A look's verdict."""

    heading: str
    seen: tuple[str, ...]
    hidden: tuple[str, ...]
    note: str
    """The house rules, and what a real table overruled."""


@dataclass(frozen=True)
class Callout:
    label: str
    """It may be empty."""
    point: Point
    is_seen: bool = True
    is_ringed: bool = True


@dataclass(frozen=True)
class Overlay:
    title: str
    heading: str = ""
    seats: tuple[Seat, ...] = ()
    midnight: MidnightCard | None = None
    look_summary: LookSummary | None = None
    caption: str = ""
    caption_colour: Colour | None = None
    """The colour of the player whom the caption is about."""
    card: OverlayCard | None = None
    marked: tuple[str, ...] = ()
    callout: Callout | None = None
    warnings: tuple[str, ...] = ()
    """What bears on the verdict that is being shown."""
