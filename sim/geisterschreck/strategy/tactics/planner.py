"""The bot that uses every decision."""

from collections.abc import Iterator
from dataclasses import replace

from geisterschreck.hall import Hall
from geisterschreck.rules.actions import Action, Pass, Pick, Replace, Topple
from geisterschreck.rules.flow import Flow
from geisterschreck.rules.furniture import SetUpFurniture, UseCard
from geisterschreck.rules.game import View
from geisterschreck.rules.looking import PickSide
from geisterschreck.rules.midnight import BreakTie, ChooseSides, Push, ReplaceGhost
from geisterschreck.rules.routes import depth
from geisterschreck.rules.state import State
from geisterschreck.rules.table import Table
from geisterschreck.strategy.tactics.building import bulkiest, shelter
from geisterschreck.strategy.tactics.eyeballing import looks_hidden
from geisterschreck.strategy.tactics.footwork import best_spots
from geisterschreck.strategy.tactics.forecast import Forecast, Stance, chance_to_pick
from geisterschreck.strategy.tactics.hider import Hider
from geisterschreck.strategy.tactics.prospects import Prospects
from geisterschreck.strategy.tactics.worth import USUAL_STEPS, Worth

_WARINESS = 0.25
_PIECES_WEIGHED = 2


class Planner(Hider):
    """Hides like the hider. It also builds cover, takes the others' away, merges, and picks the side."""

    def _wishes(self, view: View) -> Iterator[Action]:
        match view.decision:
            case SetUpFurniture():
                missing = [piece for piece in view.hall.edition.furniture if piece.name not in view.hall]
                yield from (move for move, _ in self._shelters(view, [bulkiest(missing)[0].name]))
            case UseCard() as card:
                pieces = bulkiest([view.hall[name] for name in card.movable(view.state)])[:_PIECES_WEIGHED]
                yield from _by_lead(view, [(Pass(), view.hall), *self._shelters(view, [p.name for p in pieces])])
            case ChooseSides():
                ways = (Topple(), Topple(tuple(piece.name for piece in view.hall.furniture)))
                yield from _by_lead(view, [(way, _hall_after(view, way)) for way in ways])
            case PickSide():
                yield _best_side(view)
            case ReplaceGhost() as decision:
                yield from self._replacements(view, decision)
            case BreakTie() as tie:
                yield _break_tie(view, tie)
        yield from super()._wishes(view)

    def _outlooks(self, view: View) -> list[Prospects]:
        return [Prospects(view.state, view.colour, s, merges=True) for s in _stances(view.state, view.colour)]

    @staticmethod
    def _shelters(view: View, pieces: list[str]) -> Iterator[tuple[Action, Hall]]:
        for name in pieces:
            piece, stances = view.hall.edition.piece(name), _stances(view.state, view.colour)
            if (found := shelter(view.state, view.colour, piece, stances, view.random)) is not None:
                move, furniture = found
                yield move, furniture.with_pieces(*view.hall.ghosts)

    def _replacements(self, view: View, decision: ReplaceGhost) -> Iterator[Replace]:
        """Where the new ghost gains most, and the old one's owner loses least or, if an opponent, most."""
        state, (prospects, _) = view.state, self._best_plan(view)

        def gain(pair: tuple[str, str]) -> float:
            old, new = pair
            size, owner = prospects.size_of(new), state.ghost(old).colour or ""
            theirs = Prospects(state, owner, Stance())
            loss = theirs.value_as_it_is(old) - theirs.worth.in_the_supply(theirs.size_of(old))
            # It may walk on before the look, so its depth counts and its cover does not.
            won = prospects.worth.stake(size, prospects.depth_of(state.field_of(old) or ""))
            return won + (-loss if owner == view.colour else loss)

        for old, new in sorted(decision.pairs, key=gain, reverse=True):
            for spot in best_spots(prospects, view.hall.without(old), new, state.field_of(old) or ""):
                yield Replace(old, spot)
            yield Replace(old)


def _stances(state: State, colour: str) -> list[Stance]:
    """Whoever may get to pick the side does well to hide from one side above all."""
    own_pick = chance_to_pick(state, colour)
    return [Stance(side, own_pick, _WARINESS) for side in range(len(Forecast.of(state).sides) if own_pick else 1)]


def _by_lead(view: View, choices: list[tuple[Action, Hall]]) -> Iterator[Action]:
    """Those first whose hall lets this player's best plan beat the others' by most."""

    def lead(hall: Hall) -> float:
        state = replace(view.state, hall=hall)

        def value(colour: str, stance: Stance) -> float:
            return (
                Prospects(state, colour, stance, merges=True).best_plan(state.steps_left(colour) or USUAL_STEPS).value
            )

        wary = Stance(wariness=chance_to_pick(state, view.colour))
        others = [value(player.colour, wary) for player in state.players if player.colour != view.colour]
        return max(value(view.colour, stance) for stance in _stances(state, view.colour)) - sum(others) / len(others)

    return (action for action, _ in sorted(choices, key=lambda choice: -lead(choice[1])))


def _hall_after(view: View, action: Action) -> Hall:
    flow = Flow(view.state, Table())
    flow.answer(action)
    return flow.state.hall


def _best_side(view: View) -> Pick:
    """By eye alone: see `eyeballing`."""
    state, forecast = view.state, Forecast.of(view.state)
    leads = dict.fromkeys(forecast.sides, 0.0)
    for ghost in view.hall.ghosts:
        owner = ghost.colour or ""
        fields_in = depth(view.hall.board, state.field_of(ghost.name) or "", state.home(owner))
        stake = Worth.of(state, owner).stake(ghost.size or "", fields_in)
        stake *= 1 if owner == view.colour else -1 / (len(state.players) - 1)
        guesses = looks_hidden(view.hall, ghost, forecast.doors).reshape(forecast.looks, len(leads), -1)
        for side, guess in zip(leads, guesses.prod(axis=0).mean(axis=1).tolist(), strict=True):
            leads[side] += stake * guess
    return Pick(max(leads, key=leads.__getitem__))


def _break_tie(view: View, tie: BreakTie) -> Pick:
    """Furniture toward its own side; in a draught, its own ghosts first, while there is still room."""
    home, steps = view.state.home(view.colour), dict(tie.tied)

    def suits(option: str) -> bool:
        step = steps[option]
        return step.chore.door.side == home if isinstance(step, Push) else option in view.state.ghosts_of(view.colour)

    return Pick(max(steps, key=suits))
