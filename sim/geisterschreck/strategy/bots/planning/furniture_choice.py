"""The planner's furniture moves: cover for the ghost that it is about to send, and none for the others'."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from geisterschreck.hall import Hall, Piece
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.physics.placement.trying import lifted
from geisterschreck.rules.actions import Move
from geisterschreck.rules.scoring import POINTS_OUT
from geisterschreck.rules.state import State
from geisterschreck.strategy.bots.planning.coarse_map import furniture_of, visibility_of
from geisterschreck.strategy.bots.planning.forecast import Forecast, SideBelief
from geisterschreck.strategy.bots.planning.hill_climb import Trial, at_rest, climb
from geisterschreck.strategy.bots.planning.objective import Objective, Target
from geisterschreck.strategy.bots.planning.opponents import likely_plans
from geisterschreck.strategy.bots.planning.proposals import MoveProposer
from geisterschreck.strategy.bots.planning.step_plans import StepPlanner

_KINDS = ("upright", "flat")  # they stay without simulation, and leaning or stacking is seldom better
_SITES, _TRIES_PER_SITE = 2, 16
_STACKS, _SPOTS_SPOILT = 4, 3
_PER_FIELD_IN = 0.04  # of a chance: a hiding place far from home costs steps, and suits an opponent


def bulkiest(pieces: Sequence[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: -_volume(piece))


def _volume(piece: Piece) -> float:
    first, second, third = piece.shape.vertices[piece.shape.faces].transpose(1, 0, 2)
    return float((np.cross(first, second) * third).sum() / 6)


def shelter(
    state: State, colour: str, piece: Piece, beliefs: Sequence[SideBelief], random: Random
) -> tuple[Move, Hall] | None:
    """The move that makes the best hiding place with this piece, and the furniture after it."""
    rest = lifted(furniture_of(state.hall), piece.name)
    trials: list[Trial] = []
    for planner, site, handicap in _promising_spots(
        replace(state, hall=rest), colour, _size_to_hide(state, colour), beliefs
    ):
        forecast = planner.forecast
        objective = Objective(
            [Target(site, visibility_of(rest, forecast.rules), to_cover=True)],
            forecast.doors,
            planner.belief.weights(forecast),
        )
        found = climb(objective, MoveProposer(rest, piece, random), _KINDS, _TRIES_PER_SITE, random)
        trials += [each._replace(estimate=each.estimate - handicap) for each in found]
    return next(at_rest(rest, piece, sorted(trials, key=lambda each: -each.estimate)), None)


def spoil(state: State, colour: str, piece: Piece, random: Random) -> tuple[Move, Hall] | None:
    """The move that takes the piece's cover away, up onto another piece; a mirror is aimed at the likely spots."""
    rest, opponents = lifted(furniture_of(state.hall), piece.name), list(likely_plans(state, colour))
    planned_spots = sorted(
        (planned for each, plan in opponents for planned in each.planned_spots(plan)),
        key=lambda planned: -planned.stake,
    )
    if not planned_spots:
        return None
    forecast = Forecast.of(state)
    targets = [Target(planned.spot, visibility_of(rest, forecast.rules), to_cover=False) for planned in planned_spots]
    objective = Objective(targets[:_SPOTS_SPOILT], forecast.doors, SideBelief().weights(forecast))
    kind, budget = ("stacked", _STACKS) if piece.shape.glass is None else ("upright", _TRIES_PER_SITE)
    return next(at_rest(rest, piece, climb(objective, MoveProposer(rest, piece, random), [kind], budget, random)), None)


def _size_to_hide(state: State, colour: str) -> str:
    """Big ghosts in the hall are about to leave it."""
    sizes = [state.ghost(name).size or "" for name in state.supply(colour)]
    return max(sizes, key=POINTS_OUT.__getitem__, default="small")


def _promising_spots(
    state: State, colour: str, size: str, beliefs: Sequence[SideBelief]
) -> Iterator[tuple[StepPlanner, Spots, float]]:
    """Spots that lack little, each on another field."""
    planners = [StepPlanner(state, colour, belief) for belief in beliefs]
    rough_map, fields = planners[0].map_for(size), list(state.hall.board.cells)
    handicaps = _PER_FIELD_IN * np.array([planners[0].depth_of(field) for field in fields])[rough_map.fields]
    merits = np.array([each.chances(size, ()) - handicaps for each in planners])
    for _ in range(_SITES if merits.size else 0):
        best, row = divmod(int(merits.argmax()), merits.shape[1])
        merits[:, rough_map.fields == rough_map.fields[row]] = -np.inf
        yield planners[best], rough_map.spots[row : row + 1], float(handicaps[row])
