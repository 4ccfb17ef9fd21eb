"""Opens the editions, records and scenarios that a command's arguments name."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import geisterschreck as gs
from geisterschreck.cli.common.terminal import warn
from geisterschreck.filesystem import check_not_read
from geisterschreck.formats.record import is_record
from geisterschreck.messages import Message


def open_edition(source: str | None) -> "gs.Edition | None":
    return None if source is None else gs.load_edition(source)


def open_record(source: str | Path, edition: str | None = None) -> "gs.Record":
    """A game was played with one edition, so `edition` can only confirm that."""
    record = gs.load_record(source)
    if edition is not None and not gs.load_edition(edition).has_the_parts_of(record.opening.hall.edition):
        raise gs.InputError(Message("record-of-other-edition", source=source, edition=edition))
    return record


def open_scenario(source: str, round: int | None, line: int | None, edition: str | None = None) -> "gs.Scenario":
    if is_record(source):
        scenario = open_record(source, edition).scenario(round=round, line=line)
        given = open_edition(edition)
        return scenario if given is None else replace(scenario, files=scenario.files + given.files)
    if round is not None or line is not None:
        raise gs.InputError(Message("round-needs-record", source=source))
    return gs.load(source, edition=open_edition(edition))


def with_eye(rules: "gs.HouseRules | None", eye: str | None) -> "gs.HouseRules":
    """Give the house rules, by default the game's own, as --eye changes them."""
    rules = rules or gs.HouseRules()
    return rules if eye is None else replace(rules, eye=cast(Any, eye.strip().lower()))


def under_eye(scenario: "gs.Scenario", eye: str | None) -> "gs.Scenario":
    """What the scenario expects is dropped if --eye changes its rule."""
    rules = with_eye(scenario.rules, eye)
    return scenario if rules == scenario.rules else replace(scenario, rules=rules, expect=type(scenario.expect)())


def open_furniture(
    source: str | None, round: int | None, edition: str | None, outputs: Iterable[Path | None]
) -> dict[str, Any]:
    """Give the keywords of a new game that --furniture and --edition stand for."""
    from geisterschreck.meshes.shapes import roughness_warnings

    if source is None:
        if round is not None:
            raise gs.InputError(Message("round-needs-furniture"))
        if (box := open_edition(edition)) is None:
            return {}
        check_not_read(outputs, box.files)
        warn(*roughness_warnings(box.furniture + box.ghosts))
        return {"hall": gs.empty_hall(box)}
    if is_record(source) and round is None:
        raise gs.InputError(Message("furniture-needs-round", source=source))
    scenario = open_scenario(source, round, None, edition)
    check_not_read(outputs, scenario.files)
    warn(*scenario.warnings)
    return {"hall": gs.remove(scenario.hall, *(ghost.name for ghost in scenario.hall.ghosts)), "rules": scenario.rules}
