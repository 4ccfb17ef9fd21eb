"""The bots' strength and cost, and how tournaments scale. Exits with 1 if a target is missed.

Name the parts to run: cost, workers, scaling, strength. By default all of them, which takes about an hour.
"""

from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import geisterschreck as gs
from halls import full_hall
from matches import play_match, report_wins
from measuring import Report, cpu_seconds, own_peak_megabytes, run_parts, seconds
from yardstick import mask_seconds

DUEL = ["planner", "hider"]


def cost(report: Report) -> None:
    """With the referee's looks, as `play` has them."""
    hall, masks = full_hall(0), []
    for seed in range(12):
        game = partial(gs.play, gs.new_game(2, seed=seed), DUEL[:: -1 if seed % 2 else 1])
        masks.append(cpu_seconds(game) / mask_seconds(hall))
    spread = f"{min(masks):.0f} to {max(masks):.0f}"
    report.claim(
        f"A game: {fmean(masks):.0f} baseline masks on average ({spread}); limit 800", holds=fmean(masks) <= 800
    )


def workers(report: Report) -> None:
    """By the clock, with the workers' start. It needs two idle cores."""
    one, two = (seconds(partial(gs.tournament, DUEL, 40, jobs=jobs)) for jobs in (1, 2))
    report.claim(f"Two workers: {one / two:.2f} times as many games; target 1.7", holds=one / two >= 1.7)


def scaling(report: Report) -> None:
    """In this process, so that the figures hold the games as well as the bookkeeping."""
    gs.tournament(["hider", "runner"], 4, seed=1, jobs=0)  # the first games also fill the caches
    times, peaks = [], []
    with TemporaryDirectory() as folder:
        for games in (40, 400):
            run = partial(gs.tournament, ["hider", "runner"], games, jobs=0, results=Path(folder) / f"{games}.csv")
            times.append(cpu_seconds(run))
            peaks.append(own_peak_megabytes())
    report.claim(
        f"Ten times the games: {times[1] / times[0]:.1f} times as long; limit 12", holds=times[1] <= 12 * times[0]
    )
    report.memory(f"400 games, against {peaks[0]:.0f} MB for 40", peaks[1], limit=round(1.1 * peaks[0]))


def strength(report: Report) -> None:
    for bots, target in ((["hider", "runner"], 0.8), (DUEL, 0.65)):
        report_wins(report, " against ".join(bots), play_match(bots, 400), target)


if __name__ == "__main__":
    run_parts(scaling, cost, workers, strength)  # memory first, before any other peak
