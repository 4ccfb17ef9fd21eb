"""What is agreed before a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from geisterschreck.checks import check_switches
from geisterschreck.errors import InputError, check_choice, printable
from geisterschreck.hall import Edition
from geisterschreck.hall.board import SIDES
from geisterschreck.messages import Message
from geisterschreck.rules.actions import Storable
from geisterschreck.sight import HouseRules
from geisterschreck.sight.engines.selection import ENGINES, REFEREE, EngineName

ROUNDS = 5
LONGEST_NAME = 30
FIRST_RULINGS, NEWEST_RULINGS = 1, 2
"""The revisions of our rulings. Games are played under the newest; the others are only found in records."""


@dataclass(frozen=True, kw_only=True)
class Options(Storable):
    midnight: bool = False
    merge: bool = False
    manual: bool = False
    """Cards and dice are given by hand, as actions."""
    open_moves: bool = False
    """Ghosts move one player after another in open view, not by secret plans."""
    engine: EngineName = REFEREE
    rules: HouseRules = field(default_factory=HouseRules)

    def __post_init__(self) -> None:
        check_switches(midnight=self.midnight, merge=self.merge, manual=self.manual, open_moves=self.open_moves)
        check_choice("engine", self.engine, ENGINES)


@dataclass(frozen=True)
class Player(Storable):
    colour: str
    home: str
    """The side where their ghosts enter."""
    name: str | None = None


def seat(players: int | Mapping[str, str], edition: Edition, names: Sequence[str] | None = None) -> tuple[Player, ...]:
    """Seat the players clockwise from the first, who holds the die.

    `players` is a count, or each colour's side. `names` are in the same order.
    """
    colours = list(dict.fromkeys(ghost.colour or "" for ghost in edition.ghosts))
    count = players if isinstance(players, int) else len(players)
    most = min(len(SIDES), len(colours), len(edition.deck) // ROUNDS)
    if most < 2:
        raise InputError(Message("edition-too-small-to-play", cards=2 * ROUNDS))
    if not 2 <= count <= most:
        raise InputError(Message("bad-player-count", most=most, count=count))
    if isinstance(players, int):
        players = dict(zip(colours, SIDES[::2] if count == 2 else SIDES[:count], strict=False))
    for colour, side in players.items():
        check_choice("colour", colour, colours)
        check_choice("side", side, SIDES)
    if len(set(players.values())) < count:
        raise InputError(Message("need-a-side-each", players=players))
    first = SIDES.index(next(iter(players.values())))
    clockwise = sorted(players.items(), key=lambda player: (SIDES.index(player[1]) - first) % len(SIDES))
    named = {} if names is None else dict(zip(players, checked_names(names, count), strict=True))
    return tuple(Player(colour, side, named.get(colour)) for colour, side in clockwise)


def checked_names(names: Sequence[str], count: int) -> list[str]:
    tidy = [str(name).strip() for name in ([names] if isinstance(names, str) else names)]
    if len(tidy) != count:
        raise InputError(Message("a-name-for-each-player", players=count, names=len(tidy)))
    for index, name in enumerate(tidy):
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise InputError(Message("bad-player-name", name=printable(name[: 2 * LONGEST_NAME]), most=LONGEST_NAME))
        if name.casefold() in map(str.casefold, tidy[:index]):
            raise InputError(Message("player-name-twice", name=name))
    return tidy
