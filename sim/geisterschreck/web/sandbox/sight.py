"""The referee's verdict on the sandbox's hall. Who is seen is quick to tell; how much and why takes longer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Hall
from geisterschreck.pictures.views.framing import Framing, framing_of
from geisterschreck.sight import HouseRules, Verdict, survey
from geisterschreck.sight.aiming import shifted_eye
from geisterschreck.sight.engines.selection import REFEREE
from geisterschreck.sight.from_one_eye import OneEye
from geisterschreck.sight.verdict import Shift
from geisterschreck.sight.visibility import Visibility


@dataclass(frozen=True)
class FullVerdict:
    verdict: Verdict
    framings: list[Framing]
    by_door: Mapping[str, tuple[str, ...]]
    """The ghosts that each door sees."""

    @classmethod
    def of(cls, scenario: Scenario, give_way: Callable[[], None]) -> "FullVerdict":
        """`give_way` is called before each piece of the work. It may wait, or raise to end it."""
        hall, door = scenario.hall, scenario.hall.board.door(scenario.door or "")
        visibility, sightings, doors_seeing = Visibility(hall, scenario.rules, REFEREE), [], {}
        for ghost in hall.ghosts:
            give_way()
            sightings.append(visibility.judge(door, ghost))
            give_way()
            doors_seeing[ghost.name] = visibility.doors_seeing(ghost, hall.board.doors)
        framings = [framing_of(hall[each.name], door, each.glimpses, each.via) for each in sightings if each.seen]
        by_door = {
            each.name: tuple(name for name, seen in doors_seeing.items() if seen[row])
            for row, each in enumerate(hall.board.doors)
        }
        return cls(Verdict(hall, door, scenario.rules, tuple(sightings)), framings, by_door)

    def is_about(self, scenario: Scenario) -> bool:
        verdict = self.verdict
        return (verdict.hall, verdict.door.name, verdict.rules) == what_is_judged(scenario)


def what_is_judged(scenario: Scenario) -> tuple[Hall, str | None, HouseRules]:
    return scenario.hall, scenario.door, scenario.rules


@lru_cache(maxsize=16)
def seen_from(hall: Hall, door: str, rules: HouseRules) -> tuple[str, ...]:
    return survey(hall, door, rules=rules, engine=REFEREE)[door]


def seen_with_the_eye_at(scenario: Scenario, shift: Shift) -> list[str]:
    hall = scenario.hall
    eye, sight = shifted_eye(hall.board.door(scenario.door or ""), *shift), OneEye(hall, scenario.rules)
    return [ghost.name for ghost in hall.ghosts if sight.sees(eye, ghost)]
