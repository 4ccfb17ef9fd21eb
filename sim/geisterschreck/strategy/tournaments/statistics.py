"""A tournament's figures. They are summed exactly, so the order in which games end does not matter."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from fractions import Fraction
from statistics import NormalDist
from typing import Any

from geisterschreck.display import Drawable
from geisterschreck.hall.piece import SIZES
from geisterschreck.sight.disputes.uncertainty import wilson
from geisterschreck.strategy.tournaments.schedule import GameResult, Schedule

_Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Performance:
    """How a bot did, or a seat. Intervals are at 95%."""

    name: str
    win_rate: float
    interval: tuple[float, float]
    mean_score: float
    score_interval: tuple[float, float]
    scores: Mapping[int, int]
    """In how many games it had each score."""


@dataclass(frozen=True)
class SeenCount:
    seen: int
    judged: int
    """Each ghost counts once in each look."""


@dataclass(frozen=True)
class Failure:
    game: int
    seed: int
    bots: tuple[str, ...]
    """They are listed by seat."""
    error: str


@dataclass(frozen=True)
class Tournament(Drawable):
    games: int
    """How many were played to their end."""
    seed: int
    bots: tuple[Performance, ...]
    seats: tuple[Performance, ...]
    catches: Mapping[str, Mapping[str, SeenCount]]
    """They are counted by "size", "door" and "field"."""
    failures: tuple[Failure, ...]
    undecided: int = 0
    """How often a ghost counted as hidden without a proof, under the house rule `eye = "any"`."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def __repr__(self) -> str:
        rates = (f"{bot.name} {bot.win_rate:.0%}" for bot in self.bots)
        return f"<Tournament of {self.games} games: {', '.join(rates)}>"


class _Totals:
    def __init__(self, name: str) -> None:
        self.name, self.wins, self.scores = name, Fraction(0), Counter[int]()

    def performance(self) -> Performance:
        games, scores = self.scores.total(), dict(sorted(self.scores.items()))
        if not games:
            return Performance(self.name, 0, (0, 1), 0, (0, 0), {})
        rate, mean = float(self.wins / games), sum(score * count for score, count in scores.items()) / games
        variance = sum((score - mean) ** 2 * count for score, count in scores.items()) / max(games - 1, 1)
        half = _Z_95 * math.sqrt(variance / games)
        return Performance(self.name, rate, wilson(rate, games), mean, (mean - half, mean + half), scores)


class Tally:
    def __init__(self, schedule: Schedule) -> None:
        start = schedule.game(1).start
        self._schedule, self._board = schedule, start.hall.board
        self._bots = [_Totals(name) for name in schedule.bots]
        self._seats = [_Totals(player.colour) for player in start.players]
        self._sightings = Counter[tuple[str, bool]]()
        self._failures: list[Failure] = []
        self.count = self._undecided = 0

    def add(self, result: GameResult) -> None:
        schedule, number = self._schedule, result.number
        self.count += 1
        self._undecided += result.undecided
        if result.error:
            self._failures.append(Failure(number, schedule.seed_of(number), schedule.bots_of(number), result.error))
            return
        for seat, bot in enumerate(schedule.seating(number)):
            for totals in (self._seats[seat], self._bots[bot]):
                totals.wins += Fraction(seat in result.winners, len(result.winners))
                totals.scores[result.scores[seat]] += 1
        for is_seen, sightings in ((True, result.seen), (False, result.hidden)):
            for ghost in sightings:
                self._sightings.update((key, is_seen) for key in (ghost.ghost.split("-")[1], ghost.door, ghost.field))

    def tournament(self) -> Tournament:
        counts, doors = self._sightings, [door.name for door in self._board.doors]
        return Tournament(
            games=self.count - len(self._failures),
            seed=self._schedule.seed,
            bots=tuple(totals.performance() for totals in self._bots),
            seats=tuple(totals.performance() for totals in self._seats),
            catches={
                kind: {key: SeenCount(counts[key, True], counts[key, True] + counts[key, False]) for key in keys}
                for kind, keys in (("size", SIZES), ("door", doors), ("field", self._board.cells))
            },
            failures=tuple(sorted(self._failures, key=lambda failure: failure.game)),
            undecided=self._undecided,
        )
