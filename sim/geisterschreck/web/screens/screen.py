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
    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def say(self) -> Language:
        return self.session.say

    @property
    @abstractmethod
    def prompt(self) -> str:
        """It tells the user what to do here."""

    @abstractmethod
    def widgets(self) -> Iterator[Widget]: ...

    @abstractmethod
    def content(self) -> ViewerContent: ...

    def idle_work(self) -> Job | None:
        """Give a job to run while the user does nothing, if there is one."""
        return None
