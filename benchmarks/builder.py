"""The builder against the planner, and what a game of theirs costs. Exits with 1 if a target is missed.

Name the parts to run: cost, duel, four, variants. By default all of them, which takes about an hour on two cores.
"""

from functools import partial

import geisterschreck as gs
from halls import full_hall
from matches import play_match, report_wins
from measuring import Report, cpu_seconds, own_peak_megabytes, run_parts
from yardstick import mask_seconds

DUEL = ["builder", "planner"]


def cost(report: Report) -> None:
    """With the referee's looks, as `play` has them. The first game also fills the tables."""
    hall, masks = full_hall(0), []
    for seed in range(6):
        game = partial(gs.play, gs.new_game(2, seed=seed), DUEL[:: -1 if seed % 2 else 1])
        masks.append(cpu_seconds(game) / mask_seconds(hall))
    report.cost("A game", masks, limit=1500)
    report.memory("These games", own_peak_megabytes(), limit=1000)


def duel(report: Report) -> None:
    report_wins(report, "Two players", play_match(DUEL, 400), 0.65)


def four(report: Report) -> None:
    report_wins(report, "One builder and three planners", play_match([*DUEL, "planner", "planner"], 32), 0.25)


def variants(report: Report) -> None:
    report_wins(report, "With both variants", play_match(DUEL, 50, midnight=True, merge=True), 0.5)


if __name__ == "__main__":
    run_parts(cost, duel, four, variants)
