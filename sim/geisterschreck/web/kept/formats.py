"""The files of the kept state. Scenarios and records are in their own formats, and are read back as uploads are."""

import secrets
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, StringConstraints

from geisterschreck.text.language import Language, LanguageCode

Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}$")]
"""It is part of a file's name."""

ScreenName = Literal["sandbox", "game", "replay"]


def new_id() -> str:
    return secrets.token_hex(8)


class Kept(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[2] = 2


class KeptUnmarked(BaseModel):
    """A photo whose corners are being confirmed."""

    id: Id
    size: tuple[int, int]
    focal_mm: float | None
    corners: list[tuple[float, float]]
    are_found: bool
    is_further: bool
    """It joins the open hall's photos."""


class KeptTap(BaseModel):
    photo: int
    at: tuple[float, float]


class KeptVisitor(Kept):
    language: LanguageCode | None = None
    """None until they choose one."""
    screen: ScreenName = "sandbox"
    hall: Id | None = None
    unmarked_photo: KeptUnmarked | None = None
    game: Id | None = None
    games: dict[Id, int] = {}
    """Each game that they sit at, with the line of its record up to which they have been shown the looks."""
    record: Id | None = None
    moment: int = 0
    start: str = ""
    """The digest of the last file from the command line that they were shown."""


class KeptWarning(BaseModel):
    piece: str
    text: str


class KeptHall(Kept):
    title: str
    pieces: int
    scenario: str
    photo: Id | None = None
    """A picture on its floor, which only halls from format 1 have."""
    taps: dict[str, KeptTap] = {}
    checked: list[str] = []
    warnings: list[KeptWarning] = []


class KeptRecord(Kept):
    title: str
    record: str


class KeptSeat(BaseModel):
    bot: str | None = None
    holder: Id | None = None
    """The visitor who plays it."""
    invitation: str | None = None
    """The secret that gives a free seat to the first who shows it."""
    sets_up_at_random: bool = False


class KeptGame(Kept):
    host: Id
    seats: dict[str, KeptSeat]
    names: dict[str, str] = {}
    record: str = ""
    round: int = 0
    is_over: bool = False
    is_stopped: bool = False
    drafts: dict[str, list[dict[str, Any]]] = {}
    """The unconfirmed actions of each open turn."""
    handed_in: list[str] = []
    """The turns whose plans wait for the others'."""

    def title(self, say: Language) -> str:
        return say.listing(self.names.get(colour) or say.label(colour) for colour in self.seats)
