"""The bot that looks ahead to the end of the game."""

from collections.abc import Iterator
from itertools import islice

from geisterschreck.rules.actions import Action, Pass
from geisterschreck.rules.game import View
from geisterschreck.rules.movement_cards import UseCard
from geisterschreck.rules.setup import SetUpFurniture
from geisterschreck.rules.walking import SpendSteps
from geisterschreck.strategy.bots.lookahead.furniture import furniture_moves
from geisterschreck.strategy.bots.lookahead.rounds import own_search
from geisterschreck.strategy.bots.planner import Planner

_PLANS_TRIED = 12


class Builder(Planner):
    """Moves furniture and ghosts for the greatest lead at the end. It picks the side by eye, as the planner does."""

    def _wishes(self, view: View) -> Iterator[Action]:
        match view.decision:
            case SetUpFurniture() | UseCard():
                yield from (move for move, _ in furniture_moves(view))
            case SpendSteps():
                plans = own_search(view.state, view.colour).plans(view.state.steps_left(view.colour))
                yield from (next(plan.walks, Pass()) for plan in islice(plans, _PLANS_TRIED))
            case _:
                yield from super()._wishes(view)
