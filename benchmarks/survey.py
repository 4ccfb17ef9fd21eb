"""The speed of seen-or-not, beside two other libraries, in CPU time. Exits with 1 if a target is missed."""

import statistics
from collections.abc import Callable
from functools import partial

import numpy as np

import geisterschreck as gs
from geisterschreck.sight.visibility import Visibility
from halls import full_hall, set_down_anywhere
from measuring import Report, cpu_seconds
from other_engines import Survey, with_mujoco, with_trimesh
from yardstick import mask_seconds

HALLS = 8
SURVEYS: dict[str, tuple[Callable[[gs.Hall], Survey], float]] = {
    "survey with embree": (partial(gs.survey, engine="embree"), 150),
    "survey with pybullet": (partial(gs.survey, engine="pybullet"), 0),
    "trimesh with Embree": (with_trimesh, 0),
    "MuJoCo": (with_mujoco, 0),
}


def surveys(report: Report, halls: list[gs.Hall], masks: list[float]) -> None:
    verdicts = [gs.look_all(hall) for hall in halls]
    pairs = [len(hall.board.doors) * len(hall.ghosts) for hall in halls]
    for name, (survey, target) in SURVEYS.items():
        survey(halls[0])  # loads what it needs
        ratios = [n * mask / cpu_seconds(partial(survey, h)) for h, n, mask in zip(halls, pairs, masks, strict=True)]
        report.speedup(name, ratios, target)
        wrong = [
            ghost
            for found, looks in zip(map(survey, halls), verdicts, strict=True)
            for look in looks
            for ghost in look.ghosts
            if ghost.seen != (ghost.name in found[look.door.name])
        ]
        mirrored = sum(ghost.via == ("mirror",) for ghost in wrong)
        text = f"  {len(wrong)} of {sum(pairs)} verdicts are not the referee's; {mirrored} show only in the mirror"
        report.claim(text, holds=not (wrong and name.startswith("survey")))


def after_a_move(report: Report, halls: list[gs.Hall], masks: list[float]) -> None:
    random, costs = np.random.default_rng(0), []
    for hall, mask in zip(halls, masks, strict=True):
        visibility = Visibility(hall)
        for row, ghost in enumerate(hall.ghosts):
            name = hall.furniture[row % len(hall.furniture)].name
            moved = set_down_anywhere(hall, name, random)[name]
            costs.append(cpu_seconds(partial(_doors_after, visibility, moved, ghost)) / mask)
    mean, median, dearest = statistics.mean(costs), statistics.median(costs), max(costs)
    text = f"One ghost at 24 doors after a move, in baseline masks: mean {mean:.2f}, median {median:.2f}"
    report.claim(f"{text}, at most {dearest:.2f}; limit 0.5 for the mean", holds=mean <= 0.5)


def _doors_after(visibility: Visibility, moved: gs.Piece, ghost: gs.Piece) -> None:
    visibility.with_piece(moved).doors_seeing(ghost)


def main() -> None:
    report, halls = Report(), [full_hall(seed) for seed in range(HALLS)]
    masks = [mask_seconds(hall) for hall in halls]
    print(f"One baseline mask: {1000 * statistics.median(masks):.1f} ms")
    surveys(report, halls, masks)
    after_a_move(report, halls, masks)
    report.finish()


if __name__ == "__main__":
    main()
