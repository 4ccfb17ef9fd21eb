"""The furniture search against random placement at the same budget. Exits with 1 unless it is clearly better."""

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
from geisterschreck.strategy.search.placed import KINDS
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


def main() -> None:
    report, scores = Report(), []
    for seed in range(HALLS):
        hall = full_hall(seed)
        hall = hall.without(*(ghost.name for ghost in hall.ghosts if ghost.colour not in ("red", "blue")))
        piece, cover, expose = task(hall, seed)
        found = gs.search_furniture(hall, piece, cover=cover, expose=expose, door=DOOR, seed=seed, best=1)
        scores.append((found.score_before, by_chance(hall, piece, cover, expose, seed), found.best[0].score))
    before, randomly, searched = np.transpose(scores)
    gains = searched - randomly
    low, high = ttest_1samp(gains, 0).confidence_interval()
    print(f"Mean score: {before.mean():.1%} before, {randomly.mean():.1%} at random, {searched.mean():.1%} by search")
    print(f"Better in {(gains > 0).sum()} halls, equal in {(gains == 0).sum()}, worse in {(gains < 0).sum()}")
    report.claim(f"The search gains {gains.mean():.1%} ({low:.1%} to {high:.1%})", holds=low > 0)
    report.finish()


if __name__ == "__main__":
    main()
