"""Many games, summed up as they end, so that memory does not grow with their number."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import sqrt

from bierspassmotor.bots import Bot, play
from bierspassmotor.chance import SEEDS, given_or_new, luck
from bierspassmotor.deck import DECK_SIZE, PASCH, Deck
from bierspassmotor.deck_file import load_deck
from bierspassmotor.errors import InputError, shown, suggest
from bierspassmotor.game import Game, check_players, check_seat, new_game

MOST_GAMES = 10_000_000

_Key = tuple[str, int | None, str | None]  # what is counted, for which seat, from which cause; None is all
_VOID_BIDS: _Key = ("void bids", None, None)
# Student's t at 97.5 %, as a series in 1 / degrees of freedom (Abramowitz and Stegun 26.7.5).
_T_SERIES = (1.95996, 2.37227, 2.82250, 2.55585, 1.58953)
_T_BEYOND_THE_SERIES = {1: 12.706, 2: 4.303}


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95 % confidence interval. A single game gives no interval."""

    mean: float
    interval: tuple[float, float] | None


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """Made by `simulate`. Drinks are per game: of one seat, or else of the average seat; from one cause, or all."""

    players: int
    games: int
    seed: int
    causes: tuple[str, ...]
    _sums: Counter[_Key] = field(repr=False)
    _squares: Counter[_Key] = field(repr=False)

    def beers(self, seat: int | None = None, cause: str | None = None) -> Estimate:
        return self._drinks("beers", seat, cause)

    def shots(self, seat: int | None = None, cause: str | None = None) -> Estimate:
        return self._drinks("shots", seat, cause)

    def points(self, seat: int | None = None, cause: str | None = None) -> Estimate:
        return self._drinks("points", seat, cause)

    @property
    def pasch_rate(self) -> Estimate:
        """The share of the four rounds' bids that were void."""
        return self._estimate(_VOID_BIDS, per=DECK_SIZE * self.players)

    def _drinks(self, unit: str, seat: int | None, cause: str | None) -> Estimate:
        if seat is not None:
            check_seat(seat, self.players)
        if cause is not None and cause not in self.causes:
            raise InputError(f"unknown cause {shown(cause)}. {suggest(cause, self.causes)}")
        return self._estimate((unit, seat, cause), per=self.players if seat is None else 1)

    def _estimate(self, key: _Key, per: int) -> Estimate:
        # Whole games are the samples: the bids and drinks within one depend on each other.
        games, total = self.games, self._sums[key]
        mean = total / games / per
        if games == 1:
            return Estimate(mean, None)
        variance = (games * self._squares[key] - total**2) / (games * (games - 1))
        reach = _student_t(games - 1) * sqrt(variance / games) / per
        return Estimate(mean, (max(0.0, mean - reach), mean + reach))


def _student_t(freedom: int) -> float:
    return _T_BEYOND_THE_SERIES.get(freedom) or sum(term / freedom**power for power, term in enumerate(_T_SERIES))


def simulate(
    bots: Sequence[str | Bot],
    games: int,
    *,
    seed: int | None = None,
    deck: Deck | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """`progress` is called with the number of games so far."""
    check_players(len(bots))
    if type(games) is not int or not 1 <= games <= MOST_GAMES:
        raise InputError(f"the number of games is from 1 to {MOST_GAMES}, not {shown(games)}.")
    seed, deck = given_or_new(seed), deck or load_deck()
    sums: Counter[_Key] = Counter()
    squares: Counter[_Key] = Counter()
    for number in range(1, games + 1):
        game = new_game(len(bots), seed=int(luck(seed, f"game {number}") * SEEDS), deck=deck)
        for key, count in _counts(play(game, bots)).items():
            sums[key] += count
            squares[key] += count**2
        if progress:
            progress(number)
    causes = (PASCH, *(card.name for card in deck.cards))
    return Simulation(players=len(bots), games=games, seed=seed, causes=causes, _sums=sums, _squares=squares)


def _counts(game: Game) -> Counter[_Key]:
    counts = Counter({_VOID_BIDS: sum(len(group) for past in game.history[:DECK_SIZE] for group in past.pasches)})
    for drink, times in Counter(game.drinks).items():
        for unit, amount in (("beers", drink.beers), ("shots", drink.shots), ("points", drink.points)):
            for seat in (drink.seat, None) if amount else ():
                for cause in (drink.cause, None):
                    counts[unit, seat, cause] += times * amount
    return counts
