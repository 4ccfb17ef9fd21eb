"""The options that one game and a tournament share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

import geisterschreck as gs
from geisterschreck.cli.common.terminal import complain, open_edition, open_scenario, print_warnings
from geisterschreck.filesystem import check_not_read

DEFAULT_BOTS = "planner,hider"

MidnightOption = Annotated[bool, typer.Option("--midnight", help="With the midnight cards.")]
MergeOption = Annotated[bool, typer.Option("--merge", help="With merging.")]
FurnitureOption = Annotated[
    str | None, typer.Option(metavar="SCENARIO", help="Take only its furniture, edition and house rules.")
]


def furnishing(
    source: str | None, round: int | None, edition: str | None, outputs: Iterable[Path | None]
) -> dict[str, Any]:
    """The keywords that --furniture and --edition stand for."""
    from geisterschreck.meshes.shapes import roughness_warnings

    if source is None:
        if round is not None:
            raise gs.InputError("--round picks the furniture from a record. Give that as --furniture.")
        if (box := open_edition(edition)) is None:
            return {}
        check_not_read(outputs, box.files)
        for warning in roughness_warnings(box.furniture + box.ghosts):
            complain(f"warning: {warning}")
        return {"hall": gs.empty_hall(box)}
    scenario = open_scenario(source, round, None, edition)
    check_not_read(outputs, scenario.files)
    print_warnings(scenario)
    return {"hall": gs.remove(scenario.hall, *(ghost.name for ghost in scenario.hall.ghosts)), "rules": scenario.rules}
