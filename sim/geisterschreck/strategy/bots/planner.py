"""The bot that uses every decision."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from geisterschreck.hall import Hall, Piece
from geisterschreck.rules.actions import Action, Move, Pass, Pick, Replace, Topple
from geisterschreck.rules.game import View
from geisterschreck.rules.keyhole import PickSide
from geisterschreck.rules.midnight import BreakTie, ChooseToppleSides, PushNearest, ReplaceGhost
from geisterschreck.rules.movement_cards import UseCard
from geisterschreck.rules.setup import SetUpFurniture
from geisterschreck.rules.state import State
from geisterschreck.strategy.bots.hider import Hider
from geisterschreck.strategy.bots.planning.cover_guess import looks_hidden
from geisterschreck.strategy.bots.planning.expected_points import ExpectedPoints
from geisterschreck.strategy.bots.planning.forecast import Forecast, SideBelief, chance_to_pick
from geisterschreck.strategy.bots.planning.furniture_choice import bulkiest, shelter, spoil
from geisterschreck.strategy.bots.planning.opponents import after, likely_plans, steps_of, when_my_turn_comes
from geisterschreck.strategy.bots.planning.spot_choice import best_spots
from geisterschreck.strategy.bots.planning.step_plans import StepPlan, StepPlanner

_WARINESS = 0.25
_PIECES_WEIGHED = 2


class Planner(Hider):
    """Hides like the hider. It also builds cover, takes the others' away, merges, and picks the side."""

    def _wishes(self, view: View) -> Iterator[Action]:
        match view.decision:
            case SetUpFurniture():
                missing = [piece for piece in view.hall.edition.furniture if piece.name not in view.hall]
                yield from (move for move, _ in _shelters(view, bulkiest(missing)[:1]))
            case UseCard() as card:
                pieces = bulkiest([view.hall[name] for name in card.movable(view.state)])[:_PIECES_WEIGHED]
                moves = [*_shelters(view, pieces), spoil(view.state, view.colour, pieces[0], view.random)]
                halls = [(move, furniture.with_pieces(*view.hall.ghosts)) for move, furniture in filter(None, moves)]
                yield from _by_lead(view, [(Pass(), view.hall), *halls])
            case ChooseToppleSides():
                ways = (Topple(), Topple(tuple(piece.name for piece in view.hall.furniture)))
                yield from _by_lead(view, [(way, view.hall_after(way)) for way in ways])
            case PickSide():
                yield _best_side(view)
            case ReplaceGhost() as decision:
                yield from self._replacements(view, decision)
            case BreakTie() as tie:
                yield _break_tie(view, tie)
        yield from super()._wishes(view)

    def _planners(self, view: View) -> list[StepPlanner]:
        return _planners(view.state, view.colour)

    def _best_plan(self, view: View) -> tuple[StepPlanner, StepPlan]:
        return planners_plan(view.state, view.colour, view.state.steps_left(view.colour))

    def _replacements(self, view: View, decision: ReplaceGhost) -> Iterator[Replace]:
        """Where the new ghost gains most, and the old one's owner loses least or, if an opponent, most."""
        state, (planner, _) = view.state, super()._best_plan(view)

        def gain(pair: tuple[str, str]) -> float:
            old, new = pair
            size, owner = planner.size_of(new), state.ghost(old).colour or ""
            theirs = StepPlanner(state, owner, SideBelief())
            loss = theirs.value_as_it_is(old) - theirs.points.in_the_supply(theirs.size_of(old))
            # It may walk on before the look, so its depth counts and its cover does not.
            won = planner.points.stake(size, planner.depth_of(state.field_of(old) or ""))
            return won + (-loss if owner == view.colour else loss)

        for old, new in sorted(decision.pairs, key=gain, reverse=True):
            for spot in best_spots(planner, view.hall.without(old), new, state.field_of(old) or ""):
                yield Replace(old, spot)
            yield Replace(old)


def planners_plan(state: State, colour: str, steps: int) -> tuple[StepPlanner, StepPlan]:
    """Plan for a side on which the others are likely to be caught, too."""
    planners = _planners(when_my_turn_comes(state, colour), colour)
    kept = np.zeros(len(planners[0].forecast.sides))
    for planner, plan in likely_plans(state, colour) if len(planners) > 1 else ():
        kept += sum(each.stake * each.survival for each in planner.planned_spots(plan)) / (len(state.players) - 1)
    plans = ((each, each.best_plan(steps)) for each in planners)
    return max(plans, key=lambda pair: pair[1].value - pair[0].belief.own_pick * kept[pair[0].belief.side])


def _beliefs(state: State, colour: str) -> list[SideBelief]:
    """Whoever may get to pick the side does well to hide from one side above all."""
    own_pick = chance_to_pick(state, colour)
    return [SideBelief(side, own_pick, _WARINESS) for side in range(len(Forecast.of(state).sides) if own_pick else 1)]


def _planners(state: State, colour: str) -> list[StepPlanner]:
    return [StepPlanner(state, colour, belief, merges=True) for belief in _beliefs(state, colour)]


def _shelters(view: View, pieces: list[Piece]) -> list[tuple[Move, Hall]]:
    beliefs = _beliefs(view.state, view.colour)
    return [found for piece in pieces if (found := shelter(view.state, view.colour, piece, beliefs, view.random))]


def _by_lead(view: View, choices: list[tuple[Action, Hall]]) -> Iterator[Action]:
    """Those first whose hall lets this player's best plan beat the others' by most."""

    def lead(hall: Hall) -> float:
        state, total = replace(view.state, hall=hall), 0.0
        wary = SideBelief(wariness=chance_to_pick(state, view.colour))
        for colour in state.in_turn:
            is_own = colour == view.colour
            planners = _planners(state, colour) if is_own else [StepPlanner(state, colour, wary, merges=True)]
            plans = ((each, each.best_plan(steps_of(state, colour))) for each in planners)
            planner, plan = max(plans, key=lambda pair: pair[1].value)
            total += plan.value if is_own else -plan.value / (len(state.players) - 1)
            state = after(planner, plan, state)
        return total

    return (action for action, _ in sorted(choices, key=lambda choice: -lead(choice[1])))


def _best_side(view: View) -> Pick:
    """Pick by eye alone: see `cover_guess`."""
    state, forecast = view.state, Forecast.of(view.state)
    leads = dict.fromkeys(forecast.sides, 0.0)
    for ghost in view.hall.ghosts:
        owner = ghost.colour or ""
        fields_in = view.hall.board.depth(state.field_of(ghost.name) or "", state.home(owner))
        stake = ExpectedPoints.of(state, owner).stake(ghost.size or "", fields_in)
        stake *= 1 if owner == view.colour else -1 / (len(state.players) - 1)
        guesses = looks_hidden(view.hall, ghost, forecast.doors).reshape(forecast.looks, len(leads), -1)
        for side, guess in zip(leads, guesses.prod(axis=0).mean(axis=1).tolist(), strict=True):
            leads[side] += stake * guess
    return Pick(max(leads, key=leads.__getitem__))


def _break_tie(view: View, tie: BreakTie) -> Pick:
    """Prefer furniture that goes toward its own side, and in a draught its own ghosts, while there is still room."""
    home, steps = view.state.home(view.colour), dict(tie.tied)

    def suits(option: str) -> bool:
        step = steps[option]
        return (
            step.push.door.side == home
            if isinstance(step, PushNearest)
            else option in view.state.ghosts_of(view.colour)
        )

    return Pick(max(steps, key=suits))
