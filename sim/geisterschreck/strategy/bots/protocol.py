"""What a bot is."""

from typing import Protocol

from geisterschreck.rules.actions import Action
from geisterschreck.rules.game import View


class Bot(Protocol):
    def decide(self, view: View) -> Action:
        """A legal answer to `view.decision`."""
