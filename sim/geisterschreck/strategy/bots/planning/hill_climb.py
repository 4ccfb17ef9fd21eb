"""The planner's search: try placements where they are likely to help, then improve the best by ever smaller nudges."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Hall, Piece
from geisterschreck.physics.placement.trying import set_down_cleanly
from geisterschreck.progress import Progress, no_progress
from geisterschreck.rules.actions import Move
from geisterschreck.strategy.bots.planning.objective import Objective
from geisterschreck.strategy.bots.planning.proposals import MoveProposer
from geisterschreck.strategy.search.planned_piece import KINDS, kind_of

_EXPLORING_SHARE = 0.5
_FAVOURITES = 5
_WIDEST_MM, _NARROWEST_MM = 8, 0.8
_PROPOSALS_PER_TRY = 30  # a proposal without room is not counted, but a full hall must not hold the search for ever
# Leaning and stacking seldom win, and holding a piece that way takes long to work out.
_HOW_OFTEN = {"upright": 6, "flat": 4, "leaned": 1, "stacked": 1}
_MOST_FALLS = 30
_FUSS = 1e-4  # of equally good placements, the simplest wins


class Trial(NamedTuple):
    estimate: float
    move: Move
    held: Piece


def climb(
    objective: Objective,
    proposer: MoveProposer,
    kinds: Sequence[str],
    budget: int,
    random: Random,
    progress: Progress = no_progress,
) -> list[Trial]:
    """Try at most `budget` placements, and give them with the most promising first."""
    kinds, gains = [kind for kind in kinds if proposer.can(kind)], objective.gains()
    trials: list[Trial] = []
    for _ in range(budget * _PROPOSALS_PER_TRY if kinds else 0):
        improving = (len(trials) / budget - _EXPLORING_SHARE) / (1 - _EXPLORING_SHARE)
        if improving < 0:
            kind = random.choices(kinds, [_HOW_OFTEN[kind] for kind in kinds])[0]
            target, door = divmod(
                random.choices(range(gains.size), (gains.ravel() + 1e-3).tolist())[0], len(objective.doors)
            )
            move = _proposal(objective, proposer, kind, target, door, random)
        else:
            favourite = random.choice(_favourites(trials, math.ceil(_FAVOURITES * (1 - improving))))
            move = proposer.nudged(favourite.move, _WIDEST_MM * (_NARROWEST_MM / _WIDEST_MM) ** improving)
        if (fitted := proposer.fitted(move)) is not None:
            move, held = fitted
            trials.append(Trial(objective.estimate(held) - _FUSS * KINDS.index(kind_of(move)), move, held))
            trials.sort(key=lambda each: -each.estimate)
            progress(len(trials) / budget)
            if len(trials) == budget:
                break
    return trials


def _proposal(
    objective: Objective, proposer: MoveProposer, kind: str, target_index: int, door: int, random: Random
) -> Move:
    target, eye = objective.targets[target_index], np.array(objective.doors[door].eye)
    ghost = target.spots.piece(random.randrange(len(target.spots)))
    if target.to_cover and random.random() < 0.85:
        east, north, _ = eye - ghost.pose.centre
        return proposer.beside(kind, ghost, math.atan2(north, east) + random.gauss(0, 0.35))
    if not target.to_cover and kind == "upright" and proposer.piece.shape.glass is not None:
        return proposer.reflecting(ghost, eye)
    return proposer.anywhere(kind)


def _favourites(trials: Sequence[Trial], count: int) -> list[Trial]:
    """Only a leaning or stacked piece may yet fall, so one that surely stays is always among them."""
    favourites = distinct(trials, count)
    return favourites if any(map(surely_stays, favourites)) else favourites + list(filter(surely_stays, trials))[:1]


def surely_stays(each: Trial) -> bool:
    return kind_of(each.move) in ("upright", "flat")


def distinct(trials: Sequence[Trial], count: int) -> list[Trial]:
    """The first ones that are no mere nudges of each other."""
    chosen: list[Trial] = []
    for each in trials:
        if not any(are_alike(each, other) for other in chosen):
            chosen.append(each)
            if len(chosen) == count:
                break
    return chosen


def are_alike(first: Trial, second: Trial) -> bool:
    one, other = first.move, second.move
    return (
        (one.lie, one.on, one.lean) == (other.lie, other.on, other.lean)
        and math.dist(first.held.pose.centre, second.held.pose.centre) < 15
        and abs((one.turn - other.turn + 180) % 360 - 180) < 30
    )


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
