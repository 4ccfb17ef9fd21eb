"""What a look finds, and the house rules that it goes by."""

import math
from dataclasses import dataclass, field
from typing import Any

from geisterschreck.display import Drawable
from geisterschreck.errors import InputError, suggest
from geisterschreck.hall import Door, Hall, Point

DIRECT, MIRROR = "direct", "mirror"


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """The defaults are the game's own rules."""

    mirror: bool = True
    """Whether a ghost that shows only in the mirror is seen."""
    ghosts_give_cover: bool = True
    """Whether small and medium ghosts block sight. Large ones never do."""
    least_area_mm2: float = 0
    """How much of a ghost must show, by both ways together."""

    def __post_init__(self) -> None:
        for key in ("mirror", "ghosts_give_cover"):
            if getattr(self, key) not in (True, False):
                raise InputError(f"{key}: {getattr(self, key)!r} is no switch. Give True or False.")
        if not (math.isfinite(self.least_area_mm2) and 0 <= self.least_area_mm2 <= 1e5):
            raise InputError(f"least_area_mm2: {self.least_area_mm2:g} makes no sense. Give 0 to 100000 mm².")


@dataclass(frozen=True)
class Glimpse:
    """What shows of a ghost by one way."""

    way: str
    pixels: int
    area_mm2: float
    share: float
    """Of its whole outline as seen that way, from 0 to 1."""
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

    @property
    def via(self) -> tuple[str, ...]:
        return tuple(glimpse.way for glimpse in self.glimpses) if self.seen else ()

    @property
    def pixels(self) -> int:
        return sum(glimpse.pixels for glimpse in self.glimpses)

    @property
    def area_mm2(self) -> float:
        return math.fsum(glimpse.area_mm2 for glimpse in self.glimpses)

    @property
    def share(self) -> float:
        """Of its outline, by the way that shows most of it."""
        return max((glimpse.share for glimpse in self.glimpses), default=0.0)


@dataclass(frozen=True)
class Verdict(Drawable):
    """One look through one door."""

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

    def __getitem__(self, name: str) -> Sighting:
        by_name = {ghost.name: ghost for ghost in self.ghosts}
        if name not in by_name:
            raise InputError(f'there is no ghost "{name}" in the hall. {suggest(name, by_name)}')
        return by_name[name]

    def __repr__(self) -> str:
        return f"<Verdict from {self.door.name}: seen {list(self.seen)}, hidden {list(self.hidden)}>"

    def to_json(self) -> dict[str, Any]:
        keys = ("name", "seen", "via", "pixels", "area_mm2", "share", "covered_by")
        ghosts = [{key: getattr(ghost, key) for key in keys} for ghost in self.ghosts]
        return {"door": self.door.name, "eye": self.door.eye, "ghosts": ghosts}
