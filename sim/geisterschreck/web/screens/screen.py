"""What all screens have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from geisterschreck.text.language import Language
from geisterschreck.web.panel.widgets import Widget
from geisterschreck.web.session import Session
from geisterschreck.web.viewer.content import GestureHandler, ViewerContent
from geisterschreck.web.worker import Job

TURNS = (("↺", 90), ("↺", 15), ("↻", -15), ("↻", -90))


class Screen(GestureHandler, ABC):
    def __init__(self, desk: Session) -> None:
        self.desk = desk

    @property
    def say(self) -> Language:
        return self.desk.say

    @property
    @abstractmethod
    def prompt(self) -> str:
        """What to do here."""

    @abstractmethod
    def widgets(self) -> Iterator[Widget]: ...

    @abstractmethod
    def tableau(self) -> ViewerContent: ...

    def spare_work(self) -> Job | None:
        """What is left to do while the user does nothing."""
        return None
