from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

import geisterschreck as gs
from geisterschreck.cli.common import UNEXPECTED, arguments
from geisterschreck.cli.common.inputs import open_scenario, with_eye
from geisterschreck.cli.common.terminal import print_error, print_json, print_line, use_language, warn
from geisterschreck.filesystem import check_not_read, check_output, write_whole
from geisterschreck.messages import Message
from geisterschreck.text.language import Language

if TYPE_CHECKING:
    from geisterschreck.physics.placement.refusals import OverlapError


def look(
    source: arguments.ScenarioArgument,
    door: Annotated[str | None, typer.Option(help="Look from here, not from the scenario's door.")] = None,
    all_doors: Annotated[bool, typer.Option("--all-doors", help="Look from every door.")] = False,
    engine: Annotated[str, typer.Option(help="pybullet, the referee, or the quicker embree.")] = "pybullet",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write a picture (.png).")] = None,
    round: arguments.RoundOption = None,
    line: arguments.LineOption = None,
    lang: arguments.LangOption = "en",
    eye: arguments.EyeOption = None,
    edition: arguments.EditionOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Let a scenario settle, then say which ghosts the keyhole sees."""
    from geisterschreck.cli.printing.verdicts import print_verdicts
    from geisterschreck.physics.placement.refusals import OverlapError

    say = use_language(lang)
    if door is not None and all_doors:
        raise gs.InputError(Message("door-or-all-doors"))
    if output is not None:
        check_not_read([check_output(output, [".png"])], [Path(source)])
    try:
        scenario = open_scenario(source, round, line, edition)
    except OverlapError as error:
        if output is not None:
            _draw_the_overlap(error, output, say)
        raise
    check_not_read([output], scenario.files)
    chosen = scenario.door if door is None else door
    if chosen is None and not all_doors:
        raise gs.InputError(Message("look-needs-door", source=source))

    rules = with_eye(scenario.rules, eye)
    verdicts = gs.look_all(scenario.hall, None if all_doors else chosen, rules=rules, engine=cast(Any, engine))
    differences = scenario.differences(verdicts)

    warn(*scenario.warnings)
    if as_json:
        pieces = {p.name: {"centre": p.pose.centre, "quaternion": p.pose.quaternion} for p in scenario.hall.pieces}
        found = {"pieces": pieces, "looks": [verdict.to_json() for verdict in verdicts]}
        checks = {"as_expected": None if differences is None else not differences, "warnings": scenario.warnings}
        print_json({"title": scenario.title, "engine": engine, **found, **checks})
    else:
        print_verdicts(scenario.title, verdicts, say)
        if differences == []:
            print_line(say("as-expected"))
        elif differences is None and scenario.expect:
            key = "expectation-not-checked" if rules == scenario.rules else "expectation-other-eye"
            print_line(say(key, door=scenario.door or "", eye=scenario.rules.eye))
    for difference in differences or ():
        print_error(f"{source}: {say.translate(difference)}")
    if output is not None:
        gs.draw(verdicts, output, title=scenario.title, lang=say.code, warnings=scenario.warnings)
        if not as_json:
            print_line(say("wrote-picture", path=output))
    if differences:
        raise typer.Exit(UNEXPECTED)


def _draw_the_overlap(error: "OverlapError", output: Path, say: Language) -> None:
    from geisterschreck.pictures.overlap import overlap_png

    write_whole(output, overlap_png(error, say))
    error.args = (Message("with-remedy", refusal=error, remedy=Message("wrote-picture", path=output)),)
