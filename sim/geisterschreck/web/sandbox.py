"""A scenario that is being changed, with undo and redo."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from geisterschreck.formats.scenario.scenario import Expectation, Scenario
from geisterschreck.hall import Hall
from geisterschreck.meshes.shapes import roughness_warnings
from geisterschreck.messages import Message
from geisterschreck.sight import HouseRules, Verdict, look

_MOST_STEPS = 500


class Sandbox:
    def __init__(self, scenario: Scenario) -> None:
        self._past: deque[Scenario] = deque(maxlen=_MOST_STEPS)
        self._future: list[Scenario] = []
        self.scenario = _with_a_door(scenario)

    @property
    def hall(self) -> Hall:
        return self.scenario.hall

    @property
    def verdict(self) -> Verdict:
        """The pybullet mask gives it."""
        return _look(self.hall, self.scenario.door, self.scenario.rules)

    def open(self, scenario: Scenario) -> None:
        """Go on with another scenario. This too can be undone."""
        if (opened := _with_a_door(scenario)) != self.scenario:
            self._past.append(self.scenario)
            self._future = []
        self.scenario = opened  # an equal one may have other warnings

    def change(self, warnings: Iterable[str] = (), **changes: Any) -> None:
        """Change these fields of the scenario, and add warnings. What it expected and recorded no longer applies."""
        kept = _warnings_that_hold(self.scenario, changes.get("hall", self.hall))
        together = tuple(dict.fromkeys([*kept, *warnings]))
        if "door" in changes or changes.get("hall", self.hall).board != self.hall.board:
            changes["outlook"] = None
        self.open(replace(self.scenario, expect=Expectation(), motions=(), warnings=together, **changes))

    def look_from(self, door: str) -> None:
        """Move the keyhole, which adds no step to the undo history."""
        if door != self.scenario.door:
            self.scenario = replace(self.scenario, door=door, expect=Expectation(), outlook=None)

    def undo(self) -> None:
        if self._past:
            self._future.append(self.scenario)
            self._return_to(self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self.scenario)
            self._return_to(self._future.pop())

    def _return_to(self, scenario: Scenario) -> None:
        """Within one scenario, the keyhole stays."""
        left, self.scenario = self.scenario, scenario
        if (left.title, left.hall.board) == (scenario.title, scenario.hall.board):
            self.look_from(left.door or "")


def _warnings_that_hold(scenario: Scenario, hall: Hall) -> Iterable[str]:
    """A warning about a piece stays until that piece moves."""
    if hall == scenario.hall:
        return scenario.warnings
    unmoved = {piece.name for piece in hall.pieces if piece in scenario.hall.pieces}
    kept = [each for each in scenario.warnings if isinstance(each, Message) and each.values.get("piece") in unmoved]
    return kept + roughness_warnings(hall.pieces)


def _with_a_door(scenario: Scenario) -> Scenario:
    board = scenario.hall.board
    return scenario if scenario.door else replace(scenario, door=board.doors[(board.fields - 1) // 2].name)


@lru_cache(maxsize=16)
def _look(hall: Hall, door: str, rules: HouseRules) -> Verdict:
    return look(hall, door, rules=rules)
