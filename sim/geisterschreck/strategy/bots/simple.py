"""Two bots that ignore cover."""

from geisterschreck.rules.actions import OUT, Action, Pass, Walk
from geisterschreck.rules.game import View
from geisterschreck.rules.routes import route
from geisterschreck.rules.scoring import POINTS_OUT


class RandomBot:
    """Any legal action."""

    def decide(self, view: View) -> Action:
        return next(view.candidates(key=lambda _: view.random.random()))


class Runner:
    """Crosses as fast as it can, with its most valuable ghosts first. It ignores cover."""

    def decide(self, view: View) -> Action:
        return next(view.candidates(key=lambda action: (self._rank(view, action), view.random.random())))

    @staticmethod
    def _rank(view: View, action: Action) -> tuple[int, ...]:
        """Lower is better: leaving, then advancing, then passing, then anything else."""
        if not isinstance(action, Walk):
            return (2,) if isinstance(action, Pass) else (3,)
        state, board = view.state, view.hall.board
        home, start = state.home(view.colour), state.field_of(action.ghost)
        points = POINTS_OUT[state.ghost(action.ghost).size or ""]
        steps = len(route(board, home, start, [action.to]))
        if action.to == OUT:
            return 0, -points, steps
        gain = board.depth(action.to, home) - (board.depth(start, home) if start else 0)
        if gain <= 0 or action.ghost in state.out:
            return (3,)
        return 1, -points, start is None, -gain, steps, action.merge is None
