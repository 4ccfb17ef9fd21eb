"""What a review costs, and how well played-out games bear out its values. Exits with 1 if a target is missed.

Name the parts to run: cost, agreement. By default both, which takes about half an hour on two cores.
"""

import math
import os
import warnings
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count, pairwise
from random import Random
from typing import NamedTuple

import numpy as np

import geisterschreck as gs
from geisterschreck.formats.record.record import record_of
from geisterschreck.formats.record.verify import RecordedAction, actions_in_force
from geisterschreck.hall import Array
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.strategy.review.options import lead_in_points
from geisterschreck.strategy.review.reviewing import NOISE, reviewed
from halls import full_hall
from measuring import Report, cpu_seconds, own_peak_megabytes, run_parts
from yardstick import mask_seconds

BANDS = (0.05, 0.25, 0.5, NOISE, math.inf)
"""The limits of the bands of losses. Each gets as many positions."""
POSITIONS = 200
_PAIRINGS = (["planner", "hider"], ["hider", "runner"], ["runner", "planner"], ["random", "planner"])
_TRIED_IN_A_GAME = 14


class Case(NamedTuple):
    action: RecordedAction
    value: float
    played: tuple[gs.Action, ...]
    best: tuple[gs.Action, ...]
    loss: float


def cost(report: Report) -> None:
    """On one core, so that all the work is in this process. The first review also fills the tables."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    hall, masks = full_hall(0), []
    for seed, players in enumerate((2, 2, 4, 4)):
        start = gs.new_game(players, seed=seed, midnight=bool(seed % 2), merge=bool(seed % 2), engine=fastest_engine())
        game = gs.play(start, ["planner", "hider"] * (players // 2))
        masks.append(cpu_seconds(partial(gs.review, game)) / mask_seconds(hall))
    os.sched_setaffinity(0, cores)
    report.cost("A review", masks, limit=3000)
    report.memory("These games and reviews", own_peak_megabytes(), limit=1000)


def cases_in(seed: int) -> list[Case]:
    game = gs.play(gs.new_game(2, seed=seed, engine=fastest_engine()), _PAIRINGS[seed % len(_PAIRINGS)])
    actions = [action for action in actions_in_force(record_of(game))[0] if not action.acted.by_chance]
    judged = ((action, reviewed(action, 0)) for action in Random(seed).sample(actions, _TRIED_IN_A_GAME))
    return [
        Case(action, each.played.value, each.played.actions, each.best.actions, each.loss) for action, each in judged
    ]


def played_out(seed: int, case: Case) -> list[float]:
    """Give the final lead after the played option and after the best, with the same cards and dice.

    Planners go on, so that the builder's search does not confirm itself.
    """
    leads = []
    for actions in (case.played, case.best):
        game = gs.Game(case.action.before, seed, case.action.before).apply(actions[0])
        with suppress(gs.IllegalActionError):  # the rest of a turn is only planned, and the planner can finish it
            for action in actions[1:]:
                game = game.apply(action)
        leads.append(lead_in_points(gs.play(game, ["planner", "planner"]).state, case.action.acted.player))
    return leads


def agreement(report: Report) -> None:
    bands: list[list[Case]] = [[] for _ in BANDS[1:]]
    each_band = POSITIONS // len(bands)
    with ProcessPoolExecutor() as workers:
        for first in count(0, 4):
            for case in (case for found in workers.map(cases_in, range(first, first + 4)) for case in found):
                if case.loss >= BANDS[0]:
                    bands[int(np.searchsorted(BANDS, case.loss, side="right")) - 1].append(case)
            if min(map(len, bands)) >= each_band:
                break
        cases = [case for band in bands for case in Random(0).sample(band, each_band)]
        played, best = np.array([*workers.map(played_out, range(10_000, 10_000 + len(cases)), cases)]).T
    values, losses = np.array([(case.value, case.loss) for case in cases]).T
    print(f"{len(cases)} positions from {first + 4} games, each played out after both actions")
    _compare("Values", np.concatenate([values, values + losses]), np.concatenate([played, best]))
    _compare("Losses", losses, best - played)
    for low, high in pairwise(BANDS):
        gains = (best - played)[rows := (low <= losses) & (losses < high)]
        error = 1.96 * gains.std(ddof=1) / math.sqrt(len(gains))
        line = f"Losses from {low} to {high}: {losses[rows].mean():.2f}; played out {gains.mean():.2f} ± {error:.2f}"
        report.claim(line, holds=low < NOISE or gains.mean() > error)


def _compare(name: str, foreseen: Array, real: Array) -> None:
    slope, correlation, errors = np.polyfit(foreseen, real, 1)[0], np.corrcoef(foreseen, real)[0, 1], real - foreseen
    print(f"{name}: correlation {correlation:.2f}, slope {slope:.2f}, real less foreseen {errors.mean():+.2f}")
    print(f"  Standard deviation: of the results {real.std():.2f}, and about the forecast {errors.std():.2f}")


def main() -> None:
    warnings.simplefilter("ignore", gs.HallWarning)
    run_parts(cost, agreement)


if __name__ == "__main__":
    main()
