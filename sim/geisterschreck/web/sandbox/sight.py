"""The referee's verdict on the sandbox's hall. Who is seen is quick to tell; how much and why takes longer."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Hall
from geisterschreck.pictures.views.framing import Framing, framings_of
from geisterschreck.sight import HouseRules, Verdict, look, survey
from geisterschreck.sight.aiming import shifted_eye
from geisterschreck.sight.engines.selection import REFEREE
from geisterschreck.sight.from_one_eye import OneEye
from geisterschreck.sight.verdict import Shift


@dataclass(frozen=True)
class FullVerdict:
    verdict: Verdict
    framings: list[Framing]
    by_door: Mapping[str, tuple[str, ...]]
    """The ghosts that each door sees."""

    @classmethod
    def of(cls, scenario: Scenario) -> "FullVerdict":
        hall, rules = scenario.hall, scenario.rules
        verdict = look(hall, scenario.door or "", rules=rules)
        framings = framings_of(hall, rules, verdict.door, {name: verdict[name].via for name in verdict.seen})
        return cls(verdict, framings, _seen_by_each_door(hall, rules))

    def is_about(self, scenario: Scenario) -> bool:
        verdict = self.verdict
        return (verdict.hall, verdict.door.name, verdict.rules) == (scenario.hall, scenario.door, scenario.rules)


@lru_cache(maxsize=16)
def seen_from(hall: Hall, door: str, rules: HouseRules) -> tuple[str, ...]:
    return survey(hall, door, rules=rules, engine=REFEREE)[door]


def seen_with_the_eye_at(scenario: Scenario, shift: Shift) -> list[str]:
    hall = scenario.hall
    eye, sight = shifted_eye(hall.board.door(scenario.door or ""), *shift), OneEye(hall, scenario.rules)
    return [ghost.name for ghost in hall.ghosts if sight.sees(eye, ghost)]


@lru_cache(maxsize=16)
def _seen_by_each_door(hall: Hall, rules: HouseRules) -> dict[str, tuple[str, ...]]:
    return survey(hall, rules=rules, engine=REFEREE)
