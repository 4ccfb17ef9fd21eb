"""Bierspassmotor's time and memory at ten times as many games. Exits with 1 if a target is missed."""

import sys
from functools import partial

import bierspassmotor as bm
from measuring import Report, peak_megabytes, seconds

FEW, MANY = 300, 3000
PAIRS = 5


def seconds_per_game(games: int) -> float:
    """Both sizes play as many games in all, so that a busy machine disturbs them alike."""
    return seconds(partial(bm.simulate, ["random"] * 4, games, seed=1), times=MANY // games) / games


def peak(games: int) -> float:
    return peak_megabytes([sys.executable, "-m", "bierspassmotor", "simulate", "--games", str(games), "--seed", "1"])


def main() -> None:
    report = Report()
    ratios = [seconds_per_game(FEW) / seconds_per_game(MANY) for _ in range(PAIRS)]
    report.speedup(f"A game among {MANY}, against one among {FEW}", ratios, target=0.8)
    few = peak(FEW)
    print(f"{FEW} games: {few:.0f} MB at its peak")
    report.memory(f"{MANY} games", peak(MANY), limit=round(1.1 * few, 1))
    report.finish()


if __name__ == "__main__":
    main()
