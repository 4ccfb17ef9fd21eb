from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common.terminal import open_edition, say


def scenarios(
    edition: Annotated[str | None, typer.Option(metavar="FILE", help="Try each with your own box.")] = None,
) -> None:
    """List the shipped scenarios, and where to find their files."""
    from geisterschreck.filesystem import shipped

    box = open_edition(edition)
    for name in gs.shipped_scenarios():
        say(name if box is None else f"{name:<32}{_outcome(name, box)}")
    say()
    say(f"To start one of your own, copy a file from {shipped('scenarios')}")


def _outcome(name: str, edition: "gs.Edition") -> str:
    try:
        scenario = gs.load(name, edition=edition)
    except gs.InputError as error:
        return f"cannot be set up: {str(error).partition('.toml, ')[2]}"
    differences = scenario.differences(gs.look_all(scenario.hall, scenario.door, rules=scenario.rules))
    return " ".join(differences or ["as expected"])
