from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common.terminal import (
    EditionOption,
    JsonOption,
    LineOption,
    RoundOption,
    ScenarioArgument,
    open_scenario,
    print_json,
    print_warnings,
    say,
)
from geisterschreck.filesystem import check_not_read, check_output


def export(
    source: ScenarioArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .glb file, or .toml for exact poses.")],
    round: RoundOption = None,
    line: LineOption = None,
    edition: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write a hall at rest as glTF, or as an exact scenario."""
    check_output(output, [".glb", ".toml"])
    scenario = open_scenario(source, round, line, edition)
    check_not_read([output], scenario.files)
    if output.suffix.lower() == ".glb":
        gs.export(scenario.hall, output)
    else:
        gs.save(scenario, output)
    print_warnings(scenario)
    if as_json:
        print_json({"output": str(output), "warnings": scenario.warnings})
    else:
        say(f"Wrote {output}")
