"""Running a tournament."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing

from geisterschreck.checks import LARGEST_SEED, check_count
from geisterschreck.errors import InputError
from geisterschreck.filesystem import PathLike, check_output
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
from geisterschreck.strategy.tournaments.schedule import GameResult, Schedule, play_one
from geisterschreck.strategy.tournaments.statistics import Tally, Tournament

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
    progress: Progress = no_progress,
) -> Tournament:
    """Play games between bots, with the seats rotated.

    `jobs` is the number of worker processes: by default one for each core, and 0 to play in this process.
    Games that the CSV file `results` holds already are not played again, and the others are added to it.
    """
    _check_bots(bots)
    check_count("games", games, 1, MOST_GAMES)
    check_count("seed", seed, -LARGEST_SEED, LARGEST_SEED)
    if jobs is not None:
        check_count("jobs", jobs, 0, _MOST_JOBS)
        if scheduler is not None:
            raise InputError(Message("jobs-and-scheduler"))
    options = Options(midnight=midnight, merge=merge, rules=rules or HouseRules(), engine=fastest_engine())
    schedule = Schedule(tuple(bots), int(seed), options, hall)
    tally = Tally(schedule)
    results_csv = None if results is None else ResultsCsv(check_output(results, [".csv"]), schedule)
    for result in results_csv.resume() if results_csv else ():
        if result.number <= games:
            tally.add(result)

    numbers = (number for number in range(1, games + 1) if not (results_csv and results_csv.has(number)))
    progress(tally.count / games)
    with closing(_played(schedule, numbers, jobs, scheduler)) as played:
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
    for name in bots:
        load_bot(name)


def _played(
    schedule: Schedule, numbers: Iterator[int], jobs: int | None, scheduler: str | None
) -> Generator[GameResult, None, None]:
    if scheduler is not None:
        return play_on_a_cluster(schedule, numbers, scheduler)
    if jobs == 0:
        return (play_one(schedule, number) for number in numbers)
    return play_on_cores(schedule, numbers, jobs or usable_cores())
