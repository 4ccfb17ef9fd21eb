"""The bots, and how one is found by its name."""

from geisterschreck.strategy.bots.builder import Builder
from geisterschreck.strategy.bots.hider import Hider
from geisterschreck.strategy.bots.loading import BOTS, load_bot
from geisterschreck.strategy.bots.planner import Planner
from geisterschreck.strategy.bots.protocol import Bot
from geisterschreck.strategy.bots.simple import RandomBot, Runner

__all__ = ["BOTS", "Bot", "Builder", "Hider", "Planner", "RandomBot", "Runner", "load_bot"]
