"""What is agreed before a game."""

from dataclasses import dataclass, field

from geisterschreck.errors import InputError, listing, suggest
from geisterschreck.hall import Edition
from geisterschreck.hall.board import SIDES
from geisterschreck.rules.actions import Storable
from geisterschreck.sight import HouseRules
from geisterschreck.sight.engines.selection import ENGINES, REFEREE, EngineName

ROUNDS = 5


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
        if self.engine not in ENGINES:
            raise InputError(f'there is no engine "{self.engine}". {suggest(self.engine, ENGINES)}')


@dataclass(frozen=True)
class Player(Storable):
    colour: str
    home: str
    """The side where their ghosts enter."""


def seat(players: int | dict[str, str], edition: Edition) -> tuple[Player, ...]:
    """Clockwise from the first, who holds the die. `players` is a count, or each colour's side."""
    colours = list(dict.fromkeys(ghost.colour or "" for ghost in edition.ghosts))
    count = players if isinstance(players, int) else len(players)
    most = min(len(SIDES), len(colours), len(edition.deck) // ROUNDS)
    if most < 2:
        raise InputError(f"a game needs two colours and {2 * ROUNDS} movement cards. Add them to the edition.")
    if not 2 <= count <= most:
        raise InputError(f"a game is for 2 to {most} players, not {count}.")
    if isinstance(players, int):
        players = dict(zip(colours, SIDES[::2] if count == 2 else SIDES[:count], strict=False))
    for colour, side in players.items():
        for kind, name, known in (("colour", colour, colours), ("side", side, SIDES)):
            if name not in known:
                raise InputError(f'there is no {kind} "{name}". {suggest(name, known)}')
    if len(set(players.values())) < count:
        raise InputError(f"{listing(players)} need a side each. Give different ones.")
    first = SIDES.index(next(iter(players.values())))
    clockwise = sorted(players.items(), key=lambda player: (SIDES.index(player[1]) - first) % len(SIDES))
    return tuple(Player(colour, side) for colour, side in clockwise)
