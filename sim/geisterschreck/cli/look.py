from pathlib import Path
from typing import Annotated, Any, cast

import typer

import geisterschreck as gs
from geisterschreck.cli.common.terminal import (
    UNEXPECTED,
    EditionOption,
    JsonOption,
    LineOption,
    RoundOption,
    ScenarioArgument,
    complain,
    open_scenario,
    print_json,
    print_warnings,
    say,
)
from geisterschreck.filesystem import check_not_read, check_output


def look(
    source: ScenarioArgument,
    door: Annotated[str | None, typer.Option(help="Look from here, not from the scenario's door.")] = None,
    all_doors: Annotated[bool, typer.Option("--all-doors", help="Look from every door.")] = False,
    engine: Annotated[str, typer.Option(help="pybullet, the referee, or the quicker embree.")] = "pybullet",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write a picture (.png).")] = None,
    round: RoundOption = None,
    line: LineOption = None,
    edition: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Let a scenario settle, then say which ghosts the keyhole sees."""
    from geisterschreck.cli.printing.tables import print_verdicts

    if door is not None and all_doors:
        raise gs.InputError("--door and --all-doors contradict each other. Keep one.")
    if output is not None:
        check_output(output, [".png"])
    scenario = open_scenario(source, round, line, edition)
    check_not_read([output], scenario.files)
    chosen = scenario.door if door is None else door
    if chosen is None and not all_doors:
        raise gs.InputError(f'{source}: it names no door. Add door = "south-1", or give --door or --all-doors.')

    verdicts = gs.look_all(scenario.hall, None if all_doors else chosen, rules=scenario.rules, engine=cast(Any, engine))
    if output is not None:
        gs.draw(verdicts, output, title=scenario.title)
    differences = scenario.differences(verdicts)

    print_warnings(scenario)
    if as_json:
        poses = {piece.name: piece.pose for piece in scenario.hall.pieces}
        print_json(
            {
                "title": scenario.title,
                "engine": engine,
                "pieces": {name: {"centre": p.centre, "quaternion": p.quaternion} for name, p in poses.items()},
                "looks": [verdict.to_json() for verdict in verdicts],
                "as_expected": None if differences is None else not differences,
                "warnings": scenario.warnings,
            }
        )
    else:
        print_verdicts(scenario.title, verdicts)
        if differences == []:
            say("As expected.")
        elif differences is None and scenario.expect:
            say(f"Not checked: the scenario's expectation, which is for {scenario.door}.")
        if output is not None:
            say(f"Picture: {output}")
    for difference in differences or ():
        complain(f"{source}: {difference}")
    if differences:
        raise typer.Exit(UNEXPECTED)
