"""The furniture search against random placement at the same budget, and what a leaned search costs.

Give the parts to run, by default both: strength, leaning. Exits with 1 if it misses a target.
"""

import sys
import time
from functools import partial
from itertools import islice
from random import Random

import numpy as np
from scipy.stats import ttest_1samp

import geisterschreck as gs
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.physics.placement.trying import lifted
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.bots.planning.hill_climb import Trial, at_rest
from geisterschreck.strategy.bots.planning.objective import Objective, Target
from geisterschreck.strategy.bots.planning.proposals import MoveProposer
from geisterschreck.strategy.search.furniture import BUDGET
from geisterschreck.strategy.search.goal import Goal
from geisterschreck.strategy.search.planned_piece import KINDS, MoveKind
from geisterschreck.strategy.search.repertoire import hollows, joints, rests
from halls import full_hall
from measuring import Report

HALLS = 30
DOOR = "south-3"
FINALISTS = 3  # as many as the search has the mask judge for one result


def objective(goal: Goal, rest: gs.Hall) -> Objective:
    spots, doors = goal.free_spots(rest), goal.next_doors.doors
    targets = [
        Target(
            spots[name] if name in spots else Spots.of(rest[name]), Visibility(rest.without(name)), name in goal.cover
        )
        for name in goal.names
    ]
    return Objective(targets, doors, np.full(len(doors), 1 / len(doors)))


def by_chance(hall: gs.Hall, name: str, cover: list[str], expose: list[str], seed: int) -> float:
    """The best of as many legal placements of any kind, anywhere; estimated, let go and judged as the search's are."""
    rest, piece, random = lifted(hall, name), hall[name], Random(seed)
    goal, placer = Goal.checked(rest, cover, expose, "small", DOOR, gs.HouseRules()), MoveProposer(rest, piece, random)
    aim, tries = objective(goal, rest), list[Trial]()
    while len(tries) < BUDGET:
        if fitted := placer.fitted(placer.anywhere(random.choice(KINDS))):
            tries.append(Trial(aim.estimate(fitted[1]), *fitted))
    finalists = islice(at_rest(rest, piece, sorted(tries, key=lambda each: -each.estimate)), FINALISTS)
    return max(goal.score(goal.chances(after)) for _, after in finalists)


def task(hall: gs.Hall, seed: int) -> tuple[str, list[str], list[str]]:
    """In turn: cover a ghost, cover a field, and expose a ghost with the mirror."""
    random = Random(seed)
    piece, ghost = random.choice(hall.furniture).name, random.choice(hall.ghosts).name
    if seed % 3 == 1:
        fields = sorted({spot.field for spot in gs.hiding_map(hall, grid=5, best=0).spots if not spot.height})
        return piece, [random.choice(fields)], []
    return (piece, [ghost], []) if seed % 3 == 0 else ("mirror", [], [ghost])


def hall_with_eight_ghosts(seed: int) -> gs.Hall:
    hall = full_hall(seed)
    return hall.without(*(ghost.name for ghost in hall.ghosts if ghost.colour not in ("red", "blue")))


def strength(report: Report) -> None:
    scores = []
    for seed in range(HALLS):
        hall = hall_with_eight_ghosts(seed)
        piece, cover, expose = task(hall, seed)
        found = gs.search_furniture(hall, piece, cover=cover, expose=expose, door=DOOR, seed=seed, best=1)
        scores.append((found.score_before, by_chance(hall, piece, cover, expose, seed), found.best[0].score))
    before, randomly, searched = np.transpose(scores)
    gains = searched - randomly
    low, high = ttest_1samp(gains, 0).confidence_interval()
    print(f"Mean score: {before.mean():.1%} before, {randomly.mean():.1%} at random, {searched.mean():.1%} by search")
    print(f"Better in {(gains > 0).sum()} halls, equal in {(gains == 0).sum()}, worse in {(gains < 0).sum()}")
    report.claim(f"The search gains {gains.mean():.1%} ({low:.1%} to {high:.1%})", holds=low > 0)


def leaning(report: Report) -> None:
    """Each furniture piece is to cover a ghost. Every search starts without a repertoire, as a command does."""
    gs.search_furniture(full_hall(0), "mirror", budget=20, best=1)  # loads the engines
    kinds: tuple[MoveKind, ...] = ("upright", "leaned")
    for budget in (80, BUDGET):
        ratios, found = [], list[gs.FurnitureSearch]()
        for seed, piece in enumerate(gs.load_edition().furniture):
            hall, seconds = hall_with_eight_ghosts(seed), []
            search = partial(gs.search_furniture, hall, piece.name, cover=hall.ghosts[seed].name, door=DOOR)
            for kind in kinds:
                for cache in (rests._rests, hollows._hollows, joints._candidates):
                    cache.cache_clear()
                start = time.process_time()
                result = search(kinds=kind, budget=budget)
                seconds.append(time.process_time() - start)
            ratios.append(seconds[1] / seconds[0])
            found.append(result)
        print(
            f"Budget {budget}: leans tried {[each.tried for each in found]}, given {[len(each.best) for each in found]}"
        )
        report.ratio(f"A leaned search, median {np.median(ratios):.2f}; the dearest", max(ratios), 3)


def main() -> None:
    report, parts = Report(), {part.__name__: part for part in (strength, leaning)}
    for name in sys.argv[1:] or parts:
        parts[name](report)
    report.finish()


if __name__ == "__main__":
    main()
