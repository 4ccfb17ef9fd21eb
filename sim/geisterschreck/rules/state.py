"""Where a game stands. A state holds no deck order, no future dice and no seed."""

from dataclasses import dataclass, field, replace

from geisterschreck.hall import Card, Hall, Piece, Point
from geisterschreck.rules.actions import Walk
from geisterschreck.rules.events import Standing
from geisterschreck.rules.options import NEWEST_RULINGS, Options, Player
from geisterschreck.rules.scoring import leaders, score

NEXT_SIZE = {"small": "medium", "medium": "large"}


class Task:
    """Something that is left to do in a game: a `Step` or a `Decision` of `flow`."""


@dataclass(frozen=True)
class DrawnCard:
    """A player's movement card in this round."""

    colour: str
    card: Card
    steps_left: int


@dataclass(frozen=True)
class PlannedWalk:
    """A walk that waits until everybody has planned."""

    colour: str
    walk: Walk
    start: str | None
    path: tuple[str, ...]
    wish: Point | None
    """The point that the ghost stood on in the plan."""


@dataclass(frozen=True, kw_only=True)
class State:
    options: Options
    players: tuple[Player, ...]
    """They are listed clockwise."""
    hall: Hall
    holder: str
    """Who has the die."""
    rulings: int = NEWEST_RULINGS
    """The revision that is in force."""
    round: int = 0
    keyhole: str | None = None
    out: frozenset[str] = frozenset()
    have_picked: frozenset[str] = frozenset()
    """Who sits out the roll for the side."""
    unseen_cards: tuple[Card, ...] = field(default=(), repr=False)
    """Still in the deck, or put aside unseen at the start."""
    unseen_midnight_cards: tuple[str, ...] = field(default=(), repr=False)

    # These last for one round.
    midnight: str | None = None
    foreseen: int | None = None
    hands: tuple[DrawnCard, ...] = ()
    moved_furniture: frozenset[str] = frozenset()
    entered: frozenset[str] = frozenset()
    pinned: frozenset[str] = frozenset()
    """Ghosts that may neither move nor merge."""

    agenda: tuple[Task, ...] = field(default=(), repr=False)
    """What is left to do; it starts with the open decision."""
    plans: tuple[PlannedWalk, ...] = field(default=(), repr=False)
    before_plan: "State | None" = field(default=None, repr=False)
    """While a player plans in secret, this state shows their plan, and that one the real hall."""

    @property
    def lying(self) -> bool:
        return self.midnight == "lie-down"

    @property
    def in_turn(self) -> tuple[str, ...]:
        """The colours, clockwise from the die's holder."""
        return tuple(self.neighbour(self.holder, seats) for seats in range(len(self.players)))

    def neighbour(self, colour: str, seats: int) -> str:
        """The player so many seats to the left, or for a negative number to the right."""
        colours = [player.colour for player in self.players]
        return colours[(colours.index(colour) + seats) % len(colours)]

    def home(self, colour: str | None) -> str:
        return next(player.home for player in self.players if player.colour == colour)

    def steps_left(self, colour: str) -> int:
        return sum(hand.steps_left for hand in self.hands if hand.colour == colour)

    def ghost(self, name: str) -> Piece:
        return self.hall.edition.piece(name)

    def ghosts_of(self, colour: str, size: str | None = None) -> tuple[str, ...]:
        return tuple(g.name for g in self.hall.edition.ghosts if g.colour == colour and size in (None, g.size))

    def supply(self, colour: str, size: str | None = None) -> tuple[str, ...]:
        return tuple(name for name in self.ghosts_of(colour, size) if name not in self.hall and name not in self.out)

    def in_hall(self, colour: str, size: str | None = None) -> tuple[str, ...]:
        return tuple(name for name in self.ghosts_of(colour, size) if name in self.hall)

    def field_of(self, piece: str) -> str | None:
        return self.hall.field_of(piece)

    def next_size_of(self, ghost: str) -> str | None:
        """A ghost of the same colour and the next size from the supply, if there is one."""
        piece = self.ghost(ghost)
        size = NEXT_SIZE.get(piece.size or "")
        return next(iter(self.supply(piece.colour or "", size)), None) if size else None

    @property
    def standings(self) -> tuple[Standing, ...]:
        return tuple(self._standing(player) for player in self.players)

    @property
    def leaders(self) -> tuple[str, ...]:
        return leaders(self.standings)

    def known_to(self, colour: str, deciding: str | None) -> "State":
        """The state without the other players' secret plans."""
        own = tuple(plan for plan in self.plans if plan.colour == colour)
        if self.before_plan is None:
            return replace(self, plans=own)
        real = replace(self.before_plan, plans=own, agenda=self.agenda)
        return replace(self, plans=own, before_plan=real) if colour == deciding else real

    def _standing(self, player: Player) -> Standing:
        out = tuple(name for name in self.ghosts_of(player.colour) if name in self.out)
        in_hall = self.in_hall(player.colour)
        points = score(map(self.ghost, out), map(self.ghost, in_hall))
        return Standing(player.colour, player.home, points, out, in_hall, self.supply(player.colour))
