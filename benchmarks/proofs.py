"""Proofs for the whole keyhole against dense sampling, and their cost. Exits with 1 if a target is missed.

The cases are ghosts that the middle of the keyhole does not see, since the others need no search.
"""

import statistics
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

import geisterschreck as gs
from dense_sampling import DenseSampler
from geisterschreck.hall import Door
from geisterschreck.sight.visibility import Visibility
from halls import as_own_meshes, built_hall, full_hall
from measuring import Report, cpu_seconds
from yardstick import mask_seconds

CASES = {"random halls": 1000, "built halls": 1200, "built halls of own meshes": 200}
RAYS = 60_000
_PER_HALL = 40


def cases(kind: str, random: np.random.Generator) -> Iterator[tuple[gs.Hall, str, Door]]:
    for seed in count(1000):
        hall = full_hall(seed) if kind == "random halls" else built_hall(seed)
        seen = gs.survey(hall)
        hidden = [(ghost.name, d) for ghost in hall.ghosts for d in hall.board.doors if ghost.name not in seen[d.name]]
        hall = as_own_meshes(hall) if "own" in kind else hall
        yield from ((hall, hidden[row][0], hidden[row][1]) for row in random.permutation(len(hidden))[:_PER_HALL])


def try_cases(report: Report, kind: str, number: int, mask: float) -> None:
    random, tally, costs = np.random.default_rng(0), Counter[str](), []
    for hall, name, door in islice(cases(kind, random), number):
        proof, sampler = Visibility(hall).prove(door, hall[name]), DenseSampler(hall, name, door, random)
        costs.append(cpu_seconds(lambda: proof.witness) / mask)  # noqa: B023 (it is called at once)
        tally[proof.outcome] += 1
        if proof.outcome == "hidden":
            found, wide = sampler.open_lines(RAYS)
            tally.update(["narrow"] * (found > wide) + ["contradicted"] * (wide > 0))
        elif (view := proof.best_view) is not None:
            tally["unconfirmed"] += not any(sampler.sees_along(glimpse.path) for glimpse in view.glimpses)
            tally["found"] += sampler.open_lines(RAYS)[0] > 0
    print(f"{number} cases in {kind}: {tally['hidden']} hidden, {tally['seen']} seen, {tally['undecided']} undecided")
    report.share("  Decided", 1 - tally["undecided"] / number, target=0.98)
    report.claim(f"  Proofs that a sampled line contradicts: {tally['contradicted']}", holds=not tally["contradicted"])
    print(f"  Proofs with a sampled line through a narrower opening: {tally['narrow']}")
    report.claim(f"  Witnesses that sampling does not confirm: {tally['unconfirmed']}", holds=not tally["unconfirmed"])
    print(f"  Of the seen, sampling alone finds {tally['found']}")
    median, dearest = statistics.median(costs), max(costs)
    report.claim(f"  Baseline masks: median {median:.2f}, at most {dearest:.0f}; limit 20", holds=median <= 20)


def main() -> None:
    warnings.simplefilter("ignore", gs.HallWarning)
    report, hall, share = Report(), full_hall(0), float(sys.argv[1]) if sys.argv[1:] else 1
    gs.look_all(hall, hall.board.doors[:4], rules=gs.HouseRules(eye="any"))  # loads the compiled code
    for kind, number in CASES.items():
        try_cases(report, kind, round(share * number), mask_seconds(hall))
    report.finish()


if __name__ == "__main__":
    main()
