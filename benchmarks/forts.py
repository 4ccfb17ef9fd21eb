"""The search for forts: does it find the desk's tub, and beat a crude hill climb and one piece after another?

Give the parts to run, by default all: tub, climb, turns, memory. Exits with 1 if it misses a target.
"""

import math
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import numpy as np
from scipy.stats import ttest_1samp

import geisterschreck as gs
from geisterschreck.physics.contact import gap
from geisterschreck.physics.placement.free_space import on_the_floor
from geisterschreck.strategy.hiding.reach import ghost_named
from geisterschreck.strategy.search.furniture import BUDGET
from geisterschreck.strategy.search.planned_piece import PlannedPiece
from geisterschreck.strategy.search.repertoire.rests import rests_of
from halls import full_hall
from measuring import Report, peak_megabytes

HALLS, SEEDS = 30, 3
DOOR = "south-3"
# The pieces, the field and the size; the climb's least time in seconds, and the most doors that it is known to win.
CLIMBS = [(["piano", "desk", "table"], "C3", "large", 45, 23), (["piano", "desk"], "E4", "medium", 35, 19)]


def doors_won(hall: gs.Hall) -> int:
    return sum(not seen for seen in gs.survey(hall).values())


def tub(report: Report) -> None:
    hall = gs.empty_hall()
    inner = [field for field, cell in hall.board.cells.items() if min(cell) > 0 and max(cell) < hall.board.fields - 1]
    alone = sum(gs.search_furniture(hall, "desk", cover=field).best[0].score == 1 for field in inner)
    joint = sum(doors_won(gs.search_forts(hall, ["desk", "mirror"], cover=field).best[0].hall) == 24 for field in inner)
    for pieces, count in (("The desk", alone), ("Desk and mirror", joint)):
        text = f"{pieces}: a small ghost is hidden from all doors on {count} of {len(inner)} inner fields"
        report.claim(text, holds=count == len(inner))


def crude_climb(names: list[str], field: str, size: str, seconds: float, random: Random) -> int:
    """Change one piece's upright or flat pose, or the ghost's place. Keep that unless `survey` says it is worse."""
    empty = gs.empty_hall()
    board, middle = empty.board, empty.board.centre_of(field)
    ghost = PlannedPiece(on_the_floor(ghost_named(empty, size), lying=False, turn=0)).moved(*middle)
    rests = [rests_of(empty.edition.piece(name), empty.edition) for name in names]

    def anew(row: int) -> PlannedPiece:
        bearing, distance = random.uniform(0, math.tau), random.uniform(25, 60)
        x, y = middle[0] + distance * math.cos(bearing), middle[1] + distance * math.sin(bearing)
        return random.choice(rests[row]).moved(x, y, random.uniform(0, 360))

    def is_legal(plan: list[PlannedPiece]) -> bool:
        pieces = [each.piece for each in plan]
        return (
            np.abs(pieces[-1].bounds[:, :2] - middle).max() <= board.field / 2
            and all(board.overhang(piece.bounds) <= 0 for piece in pieces)
            and all(gap(piece, other, 1) >= 1 for row, piece in enumerate(pieces) for other in pieces[:row])
        )

    end, best = time.process_time() + seconds, -1
    while not is_legal(plan := [*map(anew, range(len(names))), ghost]):
        pass
    while time.process_time() < end:
        changed, row, mm = list(plan), random.randrange(len(plan)), random.choice((1, 3, 8))
        if row < len(names) and random.random() < 0.2:
            changed[row] = anew(row)
        else:
            changed[row] = plan[row].moved(
                random.gauss(0, mm), random.gauss(0, mm), random.gauss(0, 2 * mm), plan[row].at
            )
        if is_legal(changed) and (won := doors_won(empty.with_pieces(*(each.piece for each in changed)))) >= best:
            plan, best = changed, won
    return best


def climb(report: Report) -> None:
    gs.search_forts(gs.empty_hall(), ["armchair", "mirror"], cover="A1", budget=20, best=1)  # loads the engines
    for names, field, size, seconds, known in CLIMBS:
        ours, theirs, times = [], [], []
        for seed in range(SEEDS):
            start = time.process_time()
            fort = gs.search_forts(gs.empty_hall(), names, cover=field, size=size, seed=seed).best[0]
            times.append(time.process_time() - start)
            ours.append(doors_won(fort.hall))
            theirs.append(crude_climb(names, field, size, max(seconds, 10 * times[-1]), Random(seed)))
        spent = ", ".join(f"{each:.1f}" for each in times)
        text = f"A {size} ghost on {field}: {ours} doors in {spent} s; the climb, in ten times that or more: {theirs}"
        report.claim(text, holds=sum(ours) > sum(theirs) and min(ours) > known)


def task(seed: int) -> tuple[gs.Hall, list[str], list[str]]:
    """Two or three pieces are to cover, in turn: a ghost, two ghosts, and a field for a large ghost."""
    hall, random = full_hall(seed), Random(seed)
    hall = hall.without(*(ghost.name for ghost in hall.ghosts if ghost.colour not in ("red", "blue")))
    pieces = random.sample([piece.name for piece in hall.furniture], 2 + seed % 2)
    if seed % 3 < 2:
        return hall, pieces, random.sample([ghost.name for ghost in hall.ghosts], 1 + seed % 3)
    fields = sorted({spot.field for spot in gs.hiding_map(hall, "large", grid=5, best=0).spots if not spot.height})
    return hall, pieces, [random.choice(fields)]


def turns(report: Report) -> None:
    scores, seconds = [], np.zeros(2)
    for seed in range(HALLS):
        hall, pieces, cover = task(seed)
        size, start = "small" if cover[0] in hall else "large", time.process_time()
        joint = gs.search_forts(hall, pieces, cover=cover, size=size, door=DOOR, seed=seed, best=1)
        middle, score = time.process_time(), joint.score_before
        for piece in pieces:
            found = gs.search_furniture(
                hall, piece, cover=cover, size=size, door=DOOR, budget=BUDGET, seed=seed, best=1
            ).best
            if found and found[0].score >= score:
                hall, score = found[0].hall, found[0].score
        scores.append((joint.score_before, score, joint.best[0].score))
        seconds += (time.process_time() - middle, middle - start)
    before, in_turn, jointly = np.transpose(scores)
    gains = jointly - in_turn
    low, high = ttest_1samp(gains, 0).confidence_interval()
    print(f"Mean score: {before.mean():.1%} before, {in_turn.mean():.1%} in turn, {jointly.mean():.1%} jointly")
    print(f"Better in {(gains > 0).sum()} halls, equal in {(gains == 0).sum()}, worse in {(gains < 0).sum()}")
    print(f"The joint search takes {seconds[1] / seconds[0]:.2f} times as long")
    report.claim(f"The joint search gains {gains.mean():.1%} ({low:.1%} to {high:.1%})", holds=low > 0)


def memory(report: Report) -> None:
    with tempfile.TemporaryDirectory() as folder:
        words = "-m geisterschreck hide midnight-in-the-hall --move piano --move desk --move table --budget 6000 -o"
        command = [sys.executable, *words.split(), str(Path(folder) / "fort.png")]
        report.memory("The largest process of a long search", peak_megabytes(command), 500)


def main() -> None:
    report, parts = Report(), {part.__name__: part for part in (tub, climb, turns, memory)}
    for name in sys.argv[1:] or parts:
        parts[name](report)
    report.finish()


if __name__ == "__main__":
    main()
