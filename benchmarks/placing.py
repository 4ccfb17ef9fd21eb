"""How many reasonable requests succeed, how many stacks come to rest, and what finding a lean costs."""

from collections.abc import Callable
from functools import partial
from random import Random

import geisterschreck as gs
import situations
from halls import full_hall
from measuring import Report, cpu_seconds
from situations import Request
from yardstick import mask_seconds

REQUESTS, STACKS = 100, 350


def succeeds(request: Request) -> bool:
    try:
        return not request.carry_out().warnings
    except gs.PlacementError:
        return False


def share_of(kind: Callable[[Random], Request]) -> float:
    return sum(succeeds(kind(Random(seed))) for seed in range(REQUESTS)) / REQUESTS


def main() -> None:
    report = Report()
    for kind in situations.KINDS:
        report.share(f"Of {REQUESTS} requests, {kind.__name__.replace('_', ' ')}", share_of(kind), target=0.9)
    steps = [outcome for seed in range(STACKS) for outcome in situations.stacking_steps(Random(seed))]
    frozen = sum(bool(outcome.still_moving) for outcome in steps)
    report.claim(
        f"Frozen while moving: {frozen} of {len(steps)} stacking steps; limit 1 in 200", holds=frozen * 200 < len(steps)
    )

    leans, hall = [situations.lean(Random(seed)) for seed in range(60)], full_hall(0)
    before, costs, after = (
        mask_seconds(hall),
        [cpu_seconds(partial(succeeds, each)) for each in leans],
        mask_seconds(hall),
    )
    report.median_cost("A lean that finds its own place", [2 * cost / (before + after) for cost in costs], limit=20)
    report.finish()


if __name__ == "__main__":
    main()
