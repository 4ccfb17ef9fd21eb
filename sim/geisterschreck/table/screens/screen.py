"""What all screens have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from geisterschreck.render.language import Language
from geisterschreck.table.desk import Desk
from geisterschreck.table.tableau import Pointer, Tableau
from geisterschreck.table.widgets import Widget
from geisterschreck.table.worker import Job

TURNS = (("↺", 90), ("↺", 15), ("↻", -15), ("↻", -90))


class Screen(Pointer, ABC):
    def __init__(self, desk: Desk) -> None:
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
    def tableau(self) -> Tableau: ...

    def spare_work(self) -> Job | None:
        """What is left to do while the user does nothing."""
        return None
