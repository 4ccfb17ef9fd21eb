"""What a tournament's games are, and playing one of them."""

import hashlib
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations
from typing import NamedTuple

from geisterschreck.errors import BotError
from geisterschreck.formats.edition.loading import empty_hall
from geisterschreck.formats.scenario.scenario import fingerprint
from geisterschreck.hall import Hall
from geisterschreck.messages import message_of
from geisterschreck.rules.events import Looked
from geisterschreck.rules.game import Game
from geisterschreck.rules.history import state_after
from geisterschreck.rules.options import Options
from geisterschreck.sight.engines.selection import REFEREE
from geisterschreck.strategy.playing import Clock, new_game, take_turns, turns_of

LOADING_ONLY = 0
"""The number of a game that ends once its bots are loaded."""

_SEEDS = 10**11  # spreadsheets round longer numbers


class GhostInLook(NamedTuple):
    """One ghost in one look."""

    round: int
    door: str
    ghost: str
    field: str


class GameResult(NamedTuple):
    number: int
    """Games are counted from 1."""
    scores: tuple[int, ...] = ()
    """They are listed by seat."""
    winners: tuple[int, ...] = ()
    """Their seats, counted from 0."""
    out: tuple[str, ...] = ()
    seen: tuple[GhostInLook, ...] = ()
    hidden: tuple[GhostInLook, ...] = ()
    error: str = ""
    undecided: int = 0
    """How many of the hidden have no proof, under the house rule `eye = "any"`."""


@dataclass(frozen=True)
class Schedule:
    bots: tuple[str, ...]
    seed: int
    options: Options
    hall: Hall | None

    @property
    def name(self) -> str:
        """A code that differs if the games do. Both engines give the same games."""
        hall, options = self.hall or empty_hall(), replace(self.options, engine=REFEREE)
        facts = (self.bots, self.seed, options, hall.edition.figures, fingerprint(hall))
        as_in_format_1 = ascii(facts).replace(", eye='middle'", "")
        return "t" + hashlib.sha256(as_in_format_1.encode()).hexdigest()[:12]

    def seed_of(self, number: int) -> int:
        return int(hashlib.sha256(f"{self.seed} {number}".encode()).hexdigest(), 16) % _SEEDS

    def seating(self, number: int) -> tuple[int, ...]:
        """Give each seat's index into `bots`. The bots rotate through the seats, then change neighbours."""
        orders = [(0, *others) for others in permutations(range(1, len(self.bots)))]
        lap, turn = divmod(number - 1, len(self.bots))
        order = orders[lap % len(orders)]
        return order[turn:] + order[:turn]

    def bots_of(self, number: int) -> tuple[str, ...]:
        return tuple(self.bots[index] for index in self.seating(number))

    def game(self, number: int) -> Game:
        options, seed = self.options, self.seed_of(number)
        start = partial(new_game, len(self.bots), seed=seed, hall=self.hall)
        return start(midnight=options.midnight, merge=options.merge, engine=options.engine, rules=options.rules)


def play_one(schedule: Schedule, number: int, clock: Clock = nullcontext) -> GameResult:
    try:
        game, bots = schedule.game(number), schedule.bots_of(number)
        turn = turns_of(game, bots, clock=clock)
        if number == LOADING_ONLY:
            return GameResult(number)
        return _result(number, take_turns(game, turn, bots, None, lambda event: None))
    except BotError as error:
        return GameResult(number, error=message_of(error))
    except OSError:  # a full disk would fail just those games that need it, and so skew the figures
        raise
    except Exception as error:  # a fault of ours must not cost the other games either
        return GameResult(number, error=f"{type(error).__name__}: {error}")


def _result(number: int, game: Game) -> GameResult:
    state, standings = game.start, game.state.standings
    sightings: dict[bool, list[GhostInLook]] = {True: [], False: []}
    for event in game.history:
        state = state_after(state, event)
        if isinstance(event, Looked):
            for ghost in event.ghosts:
                field = state.hall.board.field_at(*state.hall[ghost.name].pose.centre[:2]) or ""
                sightings[ghost.seen].append(GhostInLook(event.round, event.door, ghost.name, field))
    return GameResult(
        number,
        scores=tuple(player.score for player in standings),
        winners=tuple(seat for seat, player in enumerate(standings) if player.colour in game.winners),
        out=tuple(name for player in standings for name in player.out),
        seen=tuple(sightings[True]),
        hidden=tuple(sightings[False]),
        undecided=sum(bool(g.undecided) for event in game.history if isinstance(event, Looked) for g in event.ghosts),
    )
