"""Running a tournament."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, nullcontext
from functools import partial
from numbers import Real

from geisterschreck.checks import LARGEST_SEED, check_count
from geisterschreck.errors import BotError, InputError
from geisterschreck.filesystem import PathLike, check_output, reserved
from geisterschreck.hall import Hall
from geisterschreck.messages import Message
from geisterschreck.progress import Progress, no_progress
from geisterschreck.rules.options import Options
from geisterschreck.sight import HouseRules
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.strategy.bots.loading import load_bot
from geisterschreck.strategy.tournaments.cluster import play_on_a_cluster
from geisterschreck.strategy.tournaments.local_workers import play_on_cores, usable_cores
from geisterschreck.strategy.tournaments.results_csv import MOST_GAMES, ResultsCsv
from geisterschreck.strategy.tournaments.schedule import LOADING_ONLY, GameResult, Schedule, play_one
from geisterschreck.strategy.tournaments.statistics import Tally, Tournament

TIME_LIMIT_S = 30

_MOST_JOBS = 512


def tournament(
    bots: Sequence[str],
    games: int,
    *,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    results: PathLike | None = None,
    hall: Hall | None = None,
    midnight: bool = False,
    merge: bool = False,
    rules: HouseRules | None = None,
    time_limit: float | None = None,
    progress: Progress = no_progress,
) -> Tournament:
    """Play games between bots, with the seats rotated.

    `jobs` is the number of worker processes: by default one for each core, and 0 to play in this process.
    Games that the CSV file `results` holds already are not played again, and the others are added to it.
    A bot has `time_limit` seconds, by default 30, to load and for each decision. That takes worker processes.
    """
    _check_bots(bots)
    check_count("games", games, 1, MOST_GAMES)
    check_count("seed", seed, -LARGEST_SEED, LARGEST_SEED)
    if jobs is not None:
        check_count("jobs", jobs, 0, _MOST_JOBS)
        if scheduler is not None:
            raise InputError(Message("jobs-and-scheduler"))
    _check_time_limit(time_limit, jobs)
    options = Options(midnight=midnight, merge=merge, rules=rules or HouseRules(), engine=fastest_engine())
    schedule = Schedule(tuple(bots), int(seed), options, hall)
    tally = Tally(schedule)
    path = None if results is None else check_output(results, [".csv"])
    play = partial(_played, schedule, jobs=jobs, scheduler=scheduler, time_limit=float(time_limit or TIME_LIMIT_S))
    with nullcontext() if path is None else reserved(path):
        if any(":" in name for name in bots):  # a user's bot may hang or crash as it is loaded
            (loaded,) = play(iter([LOADING_ONLY]))
            if loaded.error:
                raise BotError(loaded.error)
        results_csv = None if path is None else ResultsCsv(path, schedule)
        for result in results_csv.resume() if results_csv else ():
            if result.number <= games:
                tally.add(result)

        numbers = (number for number in range(1, games + 1) if not (results_csv and results_csv.has(number)))
        progress(tally.count / games)
        with closing(play(numbers)) as played:
            for result in played:
                if results_csv:
                    results_csv.add(result)
                tally.add(result)
                progress(tally.count / games)
        if results_csv:
            results_csv.sort()
    return tally.tournament()


def _check_bots(bots: Sequence[str]) -> None:
    if isinstance(bots, str) or not all(isinstance(name, str) for name in bots):
        raise InputError(Message("bots-by-name"))
    if "human" in bots:
        raise InputError(Message("tournament-without-humans"))
    for name in (name for name in bots if ":" not in name):
        load_bot(name)


def _check_time_limit(seconds: float | None, jobs: int | None) -> None:
    if seconds is None:
        return
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) > 0:
        raise InputError(Message("bad-time-limit", value=repr(seconds)[:40]))
    if jobs == 0:
        raise InputError(Message("time-limit-needs-workers"))


def _played(
    schedule: Schedule, numbers: Iterator[int], jobs: int | None, scheduler: str | None, time_limit: float
) -> Generator[GameResult, None, None]:
    if scheduler is not None:
        return play_on_a_cluster(schedule, numbers, scheduler, time_limit)
    if jobs == 0:
        return (play_one(schedule, number) for number in numbers)
    return play_on_cores(schedule, numbers, jobs or usable_cores(), time_limit)
