"""The candidate actions that an agent chooses from."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice
from typing import get_args

from geisterschreck.errors import IllegalActionError
from geisterschreck.hall.board import Side
from geisterschreck.physics.placement.ghosts import Spot
from geisterschreck.rules.actions import OUT, Action, Move, Pass, Walk
from geisterschreck.rules.game import View
from geisterschreck.rules.movement_cards import UseCard
from geisterschreck.strategy.bots.lookahead.furniture import furniture_moves
from geisterschreck.strategy.bots.lookahead.rounds import own_search
from geisterschreck.strategy.bots.planning.forecast import SideBelief
from geisterschreck.strategy.bots.planning.step_plans import StepPlanner

_PLANS_TRIED = 30


def candidates_for(view: View, most: int, version: int) -> tuple[Action, ...]:
    """From version 1, up to half of the slots after the first go to the builder's ideas and to other kinds of move."""
    if not version:
        return _by_lot(view, most)
    special = [*islice(_builders_ideas(view), most // 4), *islice(_other_kinds(view, most), most // 4)]
    first, *others = _by_lot(view, most)
    return tuple(dict.fromkeys([first, *special, *others]))[:most]


def _builders_ideas(view: View) -> Iterator[Action]:
    """Give forts and their undoing, or the first walks of the best plans."""
    kind, state = view.decision and view.decision.kind, view.state
    if kind in ("set-up", "furniture"):
        yield from (move for move, _ in furniture_moves(view) if isinstance(move, Move))
    elif kind == "walk":
        plans = islice(own_search(state, view.colour).plans(state.steps_left(view.colour)), _PLANS_TRIED)
        yield from _legal(view, dict.fromkeys(walk for plan in plans for walk in islice(plan.walks, 1)))


def _other_kinds(view: View, tries: int) -> Iterator[Action]:
    """Give nests, bridges, leans that find their own place, and pieces knocked over, by lot."""
    moves: list[Action] = []
    for name in view.decision.movable(view.state) if isinstance(view.decision, UseCard) else ():
        others = [piece.name for piece in view.hall.furniture if piece.name != name]
        moves += [Move(name, knock_over=side) for side in get_args(Side)]
        moves += [move for other in others for move in (Move(name, inside=other), Move(name, under=other))]
        moves += [Move(name, lean=other) for other in others]
        moves += [Move(name, lie="back", on=pair) for pair in combinations(others, 2)]
    return _legal(view, view.random.sample(moves, min(tries, len(moves))))


def _legal(view: View, actions: Iterable[Action]) -> Iterator[Action]:
    for action in actions:
        with suppress(IllegalActionError):
            view.check(action)
            yield action


def _by_lot(view: View, most: int) -> tuple[Action, ...]:
    """List legal actions: passing, leaving and merging first, then as many others as there is room for, by lot."""

    def rank(action: Action) -> tuple[bool, bool, float]:
        is_special = isinstance(action, Walk) and (action.to == OUT or action.merge is not None)
        return not isinstance(action, Pass), not is_special, view.random.random()

    planner = StepPlanner(view.state, view.colour, SideBelief())
    return tuple(_in_cover(view, planner, action) for action in islice(view.candidates(key=rank), most))


def _in_cover(view: View, planner: StepPlanner, action: Action) -> Action:
    """A walk ends on its field's best hiding place, since the middle of a field is seldom one."""
    if not isinstance(action, Walk) or action.to == OUT:
        return action
    size = planner.size_of((action.merge and view.state.next_size_of(action.merge)) or action.ghost)
    if not (rows := planner.rows_on(action.to, size, view.hall.ghosts)):
        return action
    hiding_map, best = planner.map_for(size), rows[0]
    x, y, _ = hiding_map.spots.centres[best].round(3).tolist()
    walk = replace(action, spot=Spot((x, y), turn=float(hiding_map.turns[best])))
    return next(_legal(view, [walk]), action)
