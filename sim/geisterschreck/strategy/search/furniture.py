"""The furniture search: the best moves for one piece, at rest, judged by the mask, and tried with a shaky hand."""

import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from typing import Any

from geisterschreck.checks import LARGEST_SEED, check_count
from geisterschreck.errors import IllegalActionError, check_choice
from geisterschreck.hall import Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.trying import lifted, set_down_cleanly
from geisterschreck.progress import Progress, no_progress, part_of
from geisterschreck.rules.actions import Move
from geisterschreck.rules.moving_furniture import MoveFurniture
from geisterschreck.rules.outlook import Outlook
from geisterschreck.sight import HouseRules
from geisterschreck.sight.engines.selection import EngineName, fastest_engine
from geisterschreck.sight.verdict import EYES
from geisterschreck.strategy.search.goal import Goal
from geisterschreck.strategy.search.hill_climb import Trial, are_alike, climb, surely_stays
from geisterschreck.strategy.search.proposals import KINDS, SLIP_MM, MoveKind, MoveProposer, kind_of, shifted

BUDGET = 400
_SLIPS = [(SLIP_MM * math.cos(n * math.pi / 4), SLIP_MM * math.sin(n * math.pi / 4)) for n in range(8)]
_SPARE_FINALISTS = 2  # the mask may rank them otherwise than the estimate
_MOST_FALLS = 30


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
    """The lowest score after those; None if there is none."""
    score_middle: float = 0
    score_any_eye: float = 0
    """These are `score` under each of the two house rules for the eye."""

    def to_json(self) -> dict[str, Any]:
        move = {key: getattr(self.move, key) for key in ("piece", "at", "turn", "lie", "on", "lean")}
        keys = ("kind", "score", "chances", "slip_stays", "slip_score", "score_middle", "score_any_eye")
        return move | {key: getattr(self, key) for key in keys}


@dataclass(frozen=True)
class FurnitureSearch:
    cover: tuple[str, ...]
    expose: tuple[str, ...]
    score_before: float
    tried: int
    best: tuple[Arrangement, ...]
    """The highest score comes first. There are none if the piece found no room."""


def search_furniture(
    hall: Hall,
    piece: str,
    *,
    cover: str | Sequence[str] = (),
    expose: str | Sequence[str] = (),
    size: str = "small",
    door: str | Outlook | None = None,
    rules: HouseRules | None = None,
    kinds: MoveKind | Sequence[MoveKind] = KINDS,
    budget: int = BUDGET,
    seed: int = 0,
    best: int = 3,
    progress: Progress = no_progress,
) -> FurnitureSearch:
    """Try `budget` placements of a piece, to cover ghosts, or a ghost of this size on a field, or to expose ghosts."""
    found = _furniture(hall, piece)
    for kind in _listed(kinds):
        check_choice("kind-of-placement", kind, KINDS)
    check_count("budget", budget, 1, 100_000)
    check_count("seed", seed, -LARGEST_SEED, LARGEST_SEED)
    check_count("best", best, 1, 100)
    rest, random, engine = lifted(hall, piece), Random(int(seed)), fastest_engine()
    goal = Goal.checked(rest, _listed(cover), _listed(expose), size, door, rules or HouseRules())
    if goal.newcomer is None and size != "small":
        warnings.warn(Message("size-without-a-field"), stacklevel=2)

    trials = climb(
        goal.objective(rest),
        MoveProposer(rest, found, random),
        _listed(kinds),
        budget,
        random,
        part_of(progress, 0, 0.4),
    )
    played = ((move, _as_in_a_game(hall, move)) for move, _ in at_rest(rest, found, trials))
    finalists = islice(((move, after) for move, after in played if after is not None), best + _SPARE_FINALISTS)
    judged = sorted((_judged(goal, *finalist, engine) for finalist in finalists), key=_rank)[:best]
    arrangements: list[Arrangement] = []
    for each in judged:
        scores = []
        for number, slip in enumerate(_SLIPS):
            progress(0.5 + 0.5 * (len(arrangements) + number / len(_SLIPS)) / len(judged))
            if (slipped := set_down_cleanly(rest, shifted(each.move, *slip).placement_of(found))) is not None:
                scores.append(goal.score(goal.chances(slipped, engine)))
        arrangements.append(replace(each, slip_stays=len(scores) / len(_SLIPS), slip_score=min(scores, default=None)))
    arrangements.sort(
        key=lambda each: (*_rank(each), -each.slip_stays, -(each.slip_score or 0), KINDS.index(each.kind))
    )
    before = goal.score(goal.chances(hall, engine))
    progress(1)
    return FurnitureSearch(goal.cover, goal.expose, before, len(trials), tuple(arrangements))


def _judged(goal: Goal, move: Move, hall: Hall, engine: EngineName) -> Arrangement:
    """It has not been tried with a slip yet."""
    chances = {eye: replace(goal, rules=replace(goal.rules, eye=eye)).chances(hall, engine) for eye in EYES}
    own, scores = chances[goal.rules.eye], (goal.score(chances[eye]) for eye in EYES)
    return Arrangement(move, kind_of(move), hall, goal.score(own), own, 0, None, *scores)


def _rank(arrangement: Arrangement) -> tuple[float, float]:
    return -arrangement.score, -arrangement.score_any_eye


def at_rest(rest: Hall, piece: Piece, trials: Sequence[Trial]) -> Iterator[tuple[Move, Hall]]:
    """Give, in their order, the trials that stay when they are let go and differ from the ones before."""
    kept: list[Trial] = []
    falls = 0
    for each in trials:
        if any(are_alike(each, other) for other in kept) or (falls >= _MOST_FALLS and not surely_stays(each)):
            continue
        if (hall := set_down_cleanly(rest, each.move.placement_of(piece))) is None:
            falls += 1
        else:
            kept.append(each)
            yield each.move, hall


def _as_in_a_game(hall: Hall, move: Move) -> Hall | None:
    """There, what the piece carried is put back only after the move. None if the rules refuse it."""
    editor = HallEditor(hall)
    try:
        MoveFurniture(move).carry_out(editor)
    except IllegalActionError:
        return None
    return editor.hall


def _furniture(hall: Hall, name: str) -> Piece:
    known = {piece.name: piece for piece in hall.edition.furniture + hall.furniture}
    check_choice("furniture", name, known)
    return known[name]


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
