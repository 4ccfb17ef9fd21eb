"""Moves as they are reported: at rest, judged by the mask, and tried with a shaky hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from geisterschreck.checks import LARGEST_SEED, check_count
from geisterschreck.errors import check_choice
from geisterschreck.hall import Hall
from geisterschreck.progress import Progress, part_of
from geisterschreck.rules.actions import Move
from geisterschreck.sight.verdict import EYES
from geisterschreck.strategy.search.building import SLIPS, Step, built, slipped
from geisterschreck.strategy.search.exploring import Exploration
from geisterschreck.strategy.search.goal import Goal
from geisterschreck.strategy.search.layout import Site
from geisterschreck.strategy.search.placed import KINDS, MoveKind

_SPARE_FINALISTS = 1  # the mask may rank them otherwise than the estimate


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


def best_arrangements(
    site: Site, goal: Goal, effort: Effort, progress: Progress
) -> tuple[list[tuple[Arrangement, ...]], int]:
    """Give the best ways to move all the site's pieces, each in its order, and how many layouts were tried."""
    exploration = Exploration(site, goal, effort.kinds, effort.budget, Random(int(effort.seed)))
    finalists = islice(built(site, exploration.run(part_of(progress, 0, 0.6))), effort.best + _SPARE_FINALISTS)
    judged = [(steps, _scores(goal, steps[-1].hall)) for steps in finalists]
    judged = sorted(judged, key=lambda each: (-each[1].score, -each[1].any_eye))[: effort.best]
    found = []
    for number, (steps, finished) in enumerate(judged):
        arrangements = []
        for index, step in enumerate(steps):
            progress(0.65 + 0.35 * (number + index / len(steps)) / len(judged))
            scores = finished if step is steps[-1] else _scores(goal, step.hall)
            arrangements.append(_with_slips(goal, steps, step, scores))
        found.append(tuple(arrangements))
    return sorted(found, key=_rank), exploration.tried


class _Scores(NamedTuple):
    score: float
    chances: Mapping[str, float]
    middle: float
    any_eye: float


def _scores(goal: Goal, hall: Hall) -> _Scores:
    chances = {eye: goal.under(eye).chances(hall) for eye in EYES}
    own = chances[goal.rules.eye]
    return _Scores(goal.score(own), own, goal.score(chances["middle"]), goal.score(chances["any"]))


def _with_slips(goal: Goal, steps: Sequence[Step], step: Step, scores: _Scores) -> Arrangement:
    halls = (slipped(steps, step.placed.piece.name, *slip) for slip in SLIPS)
    after = [goal.score(goal.chances(hall)) for hall in halls if hall is not None]
    slips = len(after) / len(SLIPS), min(after, default=None)
    move, kind = step.placed.move, step.placed.kind
    return Arrangement(move, kind, step.hall, scores.score, scores.chances, *slips, scores.middle, scores.any_eye)


def _rank(moves: Sequence[Arrangement]) -> tuple[float, ...]:
    stays, slip = sum(each.slip_stays for each in moves), min(each.slip_score or 0 for each in moves)
    return -moves[-1].score, -moves[-1].score_any_eye, -stays, -slip, sum(KINDS.index(each.kind) for each in moves)
