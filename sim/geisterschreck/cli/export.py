from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common import arguments
from geisterschreck.cli.common.inputs import open_scenario
from geisterschreck.cli.common.terminal import print_json, print_line, use_language, warn
from geisterschreck.filesystem import check_not_read, check_output


def export(
    source: arguments.ScenarioArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .glb file, or .toml for exact poses.")],
    round: arguments.RoundOption = None,
    line: arguments.LineOption = None,
    lang: arguments.LangOption = "en",
    edition: arguments.EditionOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Write a hall at rest as glTF, or as an exact scenario."""
    say = use_language(lang)
    check_output(output, [".glb", ".toml"])
    scenario = open_scenario(source, round, line, edition)
    check_not_read([output], scenario.files)
    if output.suffix.lower() == ".glb":
        gs.export(scenario.hall, output)
    else:
        gs.save(scenario, output)
    warn(*scenario.warnings)
    if as_json:
        print_json({"output": str(output), "warnings": scenario.warnings})
    else:
        print_line(say("wrote-file", path=output))
