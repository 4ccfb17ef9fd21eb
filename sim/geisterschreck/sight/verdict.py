"""What a look finds, and the house rules that it goes by."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from geisterschreck.checks import check_switches
from geisterschreck.display import Drawable
from geisterschreck.errors import InputError, check_choice
from geisterschreck.hall import Door, Hall, Piece, Point
from geisterschreck.messages import Message

Way = Literal["direct", "mirror"]
DIRECT: Way = "direct"
MIRROR: Way = "mirror"
WAYS = (DIRECT, MIRROR)

Eye = Literal["middle", "any"]
EYES: tuple[Eye, ...] = get_args(Eye)

Shift = tuple[float, float]
"""An eye's place in the keyhole: millimetres right of its middle as the viewer has it, and above it."""
MIDDLE: Shift = (0.0, 0.0)


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """The defaults are the game's own rules."""

    mirror: bool = True
    """Whether a ghost that shows only in the mirror is seen."""
    ghosts_give_cover: bool = True
    """Whether small and medium ghosts block sight. Large ones never do."""
    least_area_mm2: float = 0
    """How much of a ghost must show, by both ways together."""
    eye: Eye = "middle"
    """Whether only the middle of the keyhole counts, or any place in it."""

    def __post_init__(self) -> None:
        check_choice("eye", self.eye, EYES)
        check_switches(mirror=self.mirror, ghosts_give_cover=self.ghosts_give_cover)
        if not (math.isfinite(self.least_area_mm2) and 0 <= self.least_area_mm2 <= 1e5):
            raise InputError(Message("bad-least-area", area=self.least_area_mm2))

    def to_json(self) -> dict[str, Any]:
        """The default eye is left out, since format 1 of scenarios and records has no such key."""
        return {key: value for key, value in vars(self).items() if (key, value) != ("eye", "middle")}


@dataclass(frozen=True)
class Glimpse:
    """What shows of a ghost by one way."""

    way: Way
    pixels: int
    area_mm2: float
    share: float
    """The part of its whole outline that shows by this way, from 0 to 1."""
    path: tuple[Point, ...]
    """A sight line to the middle of what shows: the eye, the point on the glass if any, the ghost."""


@dataclass(frozen=True)
class Sighting:
    """The verdict on one ghost."""

    name: str
    seen: bool
    glimpses: tuple[Glimpse, ...]
    """One for each way by which anything shows."""
    covered_by: tuple[str, ...]
    """What is in the direct line of sight; what covers most comes first."""
    eye: Shift = MIDDLE
    """Where all this is seen from. Only the house rule `eye = "any"` moves it."""
    undecided: bool = False
    """Under that rule, no eye that sees it was found, and no proof that there is none. It counts as hidden."""

    @property
    def via(self) -> tuple[Way, ...]:
        return tuple(glimpse.way for glimpse in self.glimpses) if self.seen else ()

    @property
    def pixels(self) -> int:
        return sum(glimpse.pixels for glimpse in self.glimpses)

    @property
    def area_mm2(self) -> float:
        return math.fsum(glimpse.area_mm2 for glimpse in self.glimpses)

    @property
    def share(self) -> float:
        """The part of its outline that shows, by the way that shows most of it."""
        return max((glimpse.share for glimpse in self.glimpses), default=0.0)


@dataclass(frozen=True)
class Verdict(Drawable):
    """One look through one door. Like a dictionary, it has a `Sighting` under each ghost's name."""

    hall: Hall = field(repr=False)
    door: Door
    rules: HouseRules = field(repr=False)
    ghosts: tuple[Sighting, ...]

    @property
    def seen(self) -> tuple[str, ...]:
        return tuple(ghost.name for ghost in self.ghosts if ghost.seen)

    @property
    def hidden(self) -> tuple[str, ...]:
        return tuple(ghost.name for ghost in self.ghosts if not ghost.seen)

    @property
    def undecided(self) -> tuple[str, ...]:
        """Those of the hidden for which there is no proof."""
        return tuple(ghost.name for ghost in self.ghosts if ghost.undecided)

    def __getitem__(self, name: str) -> Sighting:
        by_name = {ghost.name: ghost for ghost in self.ghosts}
        check_choice("ghost", name, by_name)
        return by_name[name]

    def __contains__(self, name: object) -> bool:
        """Whether this ghost was judged, be it seen or hidden."""
        return any(ghost.name == name for ghost in self.ghosts)

    def __iter__(self) -> Iterator[str]:
        return (ghost.name for ghost in self.ghosts)

    def __repr__(self) -> str:
        return f"<Verdict from {self.door.name}: seen {list(self.seen)}, hidden {list(self.hidden)}>"

    def to_json(self) -> dict[str, Any]:
        keys = ("name", "seen", "via", "pixels", "area_mm2", "share", "covered_by")
        whole_keyhole = ("eye", "undecided") if self.rules.eye == "any" else ()
        ghosts = [{key: getattr(ghost, key) for key in (*keys, *whole_keyhole)} for ghost in self.ghosts]
        return {"door": self.door.name, "eye": self.door.eye, "ghosts": ghosts}


def gives_cover(piece: Piece, rules: HouseRules) -> bool:
    return not piece.is_ghost or (rules.ghosts_give_cover and piece.size != "large")
