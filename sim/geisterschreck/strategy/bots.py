"""What a bot is, the shipped ones, and finding one by its name."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Protocol

from geisterschreck.errors import BotError, suggest
from geisterschreck.rules.actions import OUT, Action, Pass, Walk
from geisterschreck.rules.game import View
from geisterschreck.rules.routes import depth, route
from geisterschreck.rules.state import POINTS_OUT
from geisterschreck.strategy.tactics.hider import Hider
from geisterschreck.strategy.tactics.planner import Planner


class Bot(Protocol):
    def decide(self, view: View) -> Action:
        """A legal answer to `view.decision`."""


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
        worth = POINTS_OUT[state.ghost(action.ghost).size or ""]
        steps = len(route(board, home, start, [action.to]))
        if action.to == OUT:
            return 0, -worth, steps
        gain = depth(board, action.to, home) - (depth(board, start, home) if start else 0)
        if gain <= 0 or action.ghost in state.out:
            return (3,)
        return 1, -worth, start is None, -gain, steps, action.merge is None


BOTS: dict[str, type[Bot]] = {"random": RandomBot, "runner": Runner, "hider": Hider, "planner": Planner}


def load_bot(name: str) -> Bot:
    """A shipped bot, or "module:Class" from the current folder or an installed package."""
    if name in BOTS:
        return BOTS[name]()
    module, colon, class_name = name.partition(":")
    if not colon:
        raise BotError(f'there is no bot "{name}". {suggest(name, [*BOTS, "human"])} Name your own as module:Class.')
    sys.path.append(folder := str(Path.cwd()))
    try:
        bot: Bot = getattr(import_module(module), class_name)()
    except (Exception, SystemExit) as error:
        raise BotError(f'cannot load the bot "{name}": {type(error).__name__}: {error}') from error
    finally:
        sys.path.remove(folder)
    if not callable(getattr(bot, "decide", None)):
        raise BotError(f'the bot "{name}" has no method decide(self, view). Add it.')
    return bot


def name_of(bot: Bot | str) -> str:
    if isinstance(bot, str):
        return bot
    own_name = getattr(bot, "seat_name", f"{type(bot).__module__}:{type(bot).__qualname__}")
    return next((name for name, kind in BOTS.items() if kind is type(bot)), str(own_name))
