"""A game's events as they were told and shown, by the lines of its record."""

from collections.abc import Sequence
from dataclasses import dataclass

from geisterschreck.rules.events import Event, Looked, Overruled
from geisterschreck.rules.history import FIRST_EVENT_LINE
from geisterschreck.rules.state import State
from geisterschreck.text.events import Narrator
from geisterschreck.text.language import Language


@dataclass(frozen=True)
class ShownLook:
    looked: Looked
    """After an overruling, it has what the real table saw."""
    state: State
    """Nobody has been sent back yet."""
    doubts: tuple[str, ...]
    is_overruled: bool = False


class GameLog:
    def __init__(self, start: State, say: Language) -> None:
        self.narrator = Narrator(start, say)
        self.states = {FIRST_EVENT_LINE - 1: start}
        """Each is as onlookers saw it, without the secret plans."""
        self.sentences: dict[int, str] = {}
        self.looks: dict[int, ShownLook] = {}

    def follow(self, history: Sequence[Event]) -> None:
        """Catch up. A history only ever grows."""
        known = len(self.sentences)
        for line, event in enumerate(history[known:], FIRST_EVENT_LINE + known):
            self.sentences[line] = self.narrator.tell(event)
            self.states[line] = self.narrator.state
            if isinstance(event, Looked):
                self.looks[line] = ShownLook(event, self.narrator.state, self.narrator.doubts)
            elif isinstance(event, Overruled) and (look := self.looks.get(event.look)):
                is_changed = event.seen != event.seen_by_referee
                self.looks[line] = ShownLook(event.applied_to(look.looked), look.state, look.doubts, is_changed)
