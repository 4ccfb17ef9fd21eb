"""The shipped bots, and finding a bot by its name."""

import sys
from importlib import import_module
from pathlib import Path

from geisterschreck.errors import BotError, suggest
from geisterschreck.messages import Message
from geisterschreck.strategy.bots.builder import Builder
from geisterschreck.strategy.bots.hider import Hider
from geisterschreck.strategy.bots.planner import Planner
from geisterschreck.strategy.bots.protocol import Bot
from geisterschreck.strategy.bots.simple import RandomBot, Runner

BOTS: dict[str, type[Bot]] = {
    "random": RandomBot,
    "runner": Runner,
    "hider": Hider,
    "planner": Planner,
    "builder": Builder,
}


def load_bot(name: str) -> Bot:
    """Make a shipped bot, or "module:Class" from the current folder or an installed package."""
    if name in BOTS:
        return BOTS[name]()
    module, colon, class_name = name.partition(":")
    if not colon:
        raise BotError(Message("bot-unknown", name=name, hint=suggest(name, [*BOTS, "human"])))
    sys.path.append(folder := str(Path.cwd()))
    try:
        bot: Bot = getattr(import_module(module), class_name)()
    except (Exception, SystemExit) as error:
        raise BotError(Message("bot-does-not-load", name=name, kind=type(error).__name__, cause=error)) from error
    finally:
        sys.path.remove(folder)
    if not callable(getattr(bot, "decide", None)):
        raise BotError(Message("bot-cannot-decide", name=name))
    return bot


def name_of(bot: Bot | str) -> str:
    if isinstance(bot, str):
        return bot
    own_name = getattr(bot, "seat_name", f"{type(bot).__module__}:{type(bot).__qualname__}")
    return next((name for name, kind in BOTS.items() if kind is type(bot)), str(own_name))
