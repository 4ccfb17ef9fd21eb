"""Who sits where in a game at the terminal, as --seats, --names and --bots say it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import cast

from geisterschreck.cli.common.arguments import DEFAULT_BOTS
from geisterschreck.errors import InputError
from geisterschreck.hall.board import Side
from geisterschreck.hall.spelling import compass_spelling, spelling
from geisterschreck.messages import Message


@dataclass(frozen=True)
class Seating:
    """Each is None if its option was not given. All are in the order in which they were written."""

    seats: dict[str, Side] | None
    names: list[str] | None
    bots: list[str] | None

    @classmethod
    def read(cls, seats: str | None, names: str | None, bots: str | None) -> "Seating":
        seating = cls(_seats(seats), _entries(names), _entries(bots))
        (first, count), *others = seating.counts.items() or [("", 0)]
        for other, other_count in others:
            if other_count != count:
                values = {"flag": first, "count": count, "other": other, "other_count": other_count}
                raise InputError(Message("seat-counts-differ", **values))
        return seating

    @property
    def counts(self) -> dict[str, int]:
        return {flag: len(given) for flag, given in vars(self).items() if given is not None}

    def players(self, *, manual: bool) -> list[str]:
        """Say who plays a new game. Whoever has a name, or a seat at a real table, is a person by default."""
        count = max(self.counts.values(), default=2)
        are_people = self.names is not None or (manual and self.seats is not None)
        return self.bots or list(islice(cycle(["human"] if are_people else DEFAULT_BOTS.split(",")), count))

    def clockwise(self, entries: Sequence[str], colours: Sequence[str]) -> list[str]:
        """Bring one entry for each seat into the order of the game's colours."""
        return [*map(dict(zip(self.seats or colours, entries, strict=True)).__getitem__, colours)]


def _entries(text: str | None) -> list[str] | None:
    return None if text is None else [entry.strip() for entry in text.split(",")]


def _seats(text: str | None) -> dict[str, Side] | None:
    seats: dict[str, Side] = {}
    for entry in _entries(text) or ():
        colour, _, side = entry.partition(":")
        if not (colour and side):
            raise InputError(Message("seats-unreadable", seat=entry))
        if spelling(colour) in seats:
            raise InputError(Message("seat-colour-twice", colour=spelling(colour)))
        seats[spelling(colour)] = cast(Side, compass_spelling(side))  # seating the players checks it
    return seats or None
