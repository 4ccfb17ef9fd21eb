"""The options that one game and a tournament share."""

from typing import Annotated, Any

import typer

import geisterschreck as gs
from geisterschreck.cli.terminal import open_scenario

DEFAULT_BOTS = "planner,hider"

MidnightOption = Annotated[bool, typer.Option("--midnight", help="With the midnight cards.")]
MergeOption = Annotated[bool, typer.Option("--merge", help="With merging.")]
FurnitureOption = Annotated[
    str | None, typer.Option(metavar="SCENARIO", help="Take only its furniture, edition and house rules.")
]


def furnishing(source: str | None, round: int | None) -> dict[str, Any]:
    """The keywords that --furniture stands for."""
    if source is None:
        if round is not None:
            raise gs.InputError("--round picks the furniture from a record. Give that as --furniture.")
        return {}
    scenario = open_scenario(source, round, line=None)
    return {"hall": gs.remove(scenario.hall, *(ghost.name for ghost in scenario.hall.ghosts)), "rules": scenario.rules}
