"""Moves as they are reported: at rest, judged by the mask, and tried with a shaky hand."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from geisterschreck.checks import LARGEST_SEED, check_count
from geisterschreck.errors import check_choice
from geisterschreck.hall import Hall
from geisterschreck.progress import Progress, part_of
from geisterschreck.rules.actions import Move
from geisterschreck.sight.verdict import EYES
from geisterschreck.strategy.hiding.refining import stood_on
from geisterschreck.strategy.search.building import SLIPS, BuiltMove, built, layout_of, slipped
from geisterschreck.strategy.search.cores import on_all_cores
from geisterschreck.strategy.search.exploring import Exploration, are_alike
from geisterschreck.strategy.search.goal import Goal
from geisterschreck.strategy.search.layout import Site
from geisterschreck.strategy.search.planned_piece import KINDS, MoveKind

_SPARE_FINALISTS = 1  # the mask may rank them otherwise than the estimate
_LONGEST_RUN = 3000  # layouts


@dataclass(frozen=True)
class Arrangement:
    move: Move
    kind: MoveKind
    hall: Hall = field(repr=False)
    """The hall at rest after the move."""
    score: float
    """The mean chance that a covered ghost stays hidden and an exposed one is seen."""
    chances: Mapping[str, float]
    """The chance of staying hidden, for each ghost or field."""
    slip_stays: float
    """The share of eight slips of 1 mm after which the piece still comes to rest as meant."""
    slip_score: float | None
    """The lowest score after those; None if there is none. In a fort, it is that of the finished fort."""
    score_middle: float = 0
    score_any_eye: float = 0
    """These are `score` under each of the two house rules for the eye."""

    def to_json(self) -> dict[str, Any]:
        move = {key: getattr(self.move, key) for key in ("piece", "at", "turn", "lie", "on", "lean")}
        keys = ("kind", "score", "chances", "slip_stays", "slip_score", "score_middle", "score_any_eye")
        return move | {key: getattr(self, key) for key in keys}


class Effort(NamedTuple):
    kinds: Sequence[str]
    budget: int
    seed: int
    best: int

    def check(self) -> None:
        for kind in self.kinds:
            check_choice("kind-of-placement", kind, KINDS)
        check_count("budget", self.budget, 1, 100_000)
        check_count("seed", self.seed, -LARGEST_SEED, LARGEST_SEED)
        check_count("best", self.best, 1, 100)


class Finalist(NamedTuple):
    moves: tuple[Arrangement, ...]
    """They are in the order in which to play them."""
    hall: Hall
    """The hall after them, with the goal's residents."""


class _Judged(NamedTuple):
    hall: Hall
    score: float
    chances: Mapping[str, float]
    middle: float
    any_eye: float


_Built = tuple[list[BuiltMove], _Judged]


def best_arrangements(
    site: Site, goal: Goal, effort: Effort, progress: Progress, *, may_stop_early: bool = False
) -> tuple[list[Finalist], int]:
    """Give the best ways to move all the site's pieces, and how many layouts were tried.

    A large budget is shared among independent runs. Their number does not depend on that of the cores.
    """
    count = 2 * math.ceil(effort.budget / (2 * _LONGEST_RUN)) if effort.budget > _LONGEST_RUN else 1
    goal.free_spots(site.rest)  # a field without room is refused before any worker starts
    seeds = [int(effort.seed), *Random(int(effort.seed)).sample(range(LARGEST_SEED), count - 1)]
    efforts = (effort._replace(budget=(effort.budget + row) // count, seed=seed) for row, seed in enumerate(seeds))
    runs = on_all_cores(
        [partial(_run, site, goal, each, may_stop_early) for each in efforts], part_of(progress, 0, 0.8)
    )

    kept: list[_Built] = []
    for steps, judged in _best_first(each for found, _ in runs for each in found):
        if len(kept) < effort.best and not any(are_alike(layout_of(steps), layout_of(other)) for other, _ in kept):
            kept.append((steps, judged))
    finalists = []
    for number, (steps, finished) in enumerate(kept):
        moves = []
        for index, step in enumerate(steps):
            progress(0.8 + 0.2 * (number + index / len(steps)) / len(kept))
            moves.append(_with_slips(goal, steps, step, finished, finished if step is steps[-1] else None))
        finalists.append(Finalist(tuple(moves), finished.hall))
    return sorted(finalists, key=lambda each: _rank(each.moves)), sum(tried for _, tried in runs)


def _run(site: Site, goal: Goal, effort: Effort, may_stop_early: bool, progress: Progress) -> tuple[list[_Built], int]:
    wanted = effort.best + _SPARE_FINALISTS
    exploration = Exploration(site, goal, effort.kinds, effort.budget, Random(effort.seed), wanted * may_stop_early)
    found = []
    for steps in islice(built(site, exploration.run(part_of(progress, 0, 0.9))), wanted):
        found.append((steps, _judged(goal, steps[-1].hall)))
        progress(0.9 + 0.1 * len(found) / wanted)
    return _best_first(found)[: effort.best], exploration.tried


def _best_first(found: Iterable[_Built]) -> list[_Built]:
    return sorted(found, key=lambda each: (-each[1].score, -each[1].any_eye))


def _judged(goal: Goal, hall: Hall) -> _Judged:
    hall = goal.occupied(hall)
    chances = {eye: goal.under(eye).chances(hall) for eye in EYES}
    own = chances[goal.rules.eye]
    return _Judged(hall, goal.score(own), own, goal.score(chances["middle"]), goal.score(chances["any"]))


def _with_slips(
    goal: Goal, steps: Sequence[BuiltMove], step: BuiltMove, finished: _Judged, now: _Judged | None
) -> Arrangement:
    halls = (slipped(steps, step.placed.piece.name, *slip) for slip in SLIPS)
    after = [_after_a_slip(goal, hall, finished) for hall in halls if hall is not None]
    slips, now = (len(after) / len(SLIPS), min(after, default=None)), now or _judged(goal, step.hall)
    move, kind = step.placed.move, step.placed.kind
    return Arrangement(move, kind, step.hall, now.score, now.chances, *slips, now.middle, now.any_eye)


def _after_a_slip(goal: Goal, hall: Hall, finished: _Judged) -> float:
    """Residents come after the furniture. They keep their spots, unless they lose by that."""
    ghosts = [finished.hall[ghost.name] for ghost in goal.residents if ghost.name in finished.hall]
    has_room = all(stood_on(hall, ghost) for ghost in ghosts)
    score = goal.score(goal.chances(hall.with_pieces(*ghosts))) if has_room else 0
    if goal.residents and score < finished.score:
        return max(score, goal.score(goal.chances(goal.occupied(hall))))
    return score


def _rank(moves: Sequence[Arrangement]) -> tuple[float, ...]:
    stays, slip = sum(each.slip_stays for each in moves), min(each.slip_score or 0 for each in moves)
    return -moves[-1].score, -moves[-1].score_any_eye, -stays, -slip, sum(KINDS.index(each.kind) for each in moves)
