import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import geisterschreck as gs
from geisterschreck.cli.common import arguments, clips
from geisterschreck.cli.common.inputs import open_scenario, with_eye
from geisterschreck.cli.common.terminal import print_json, print_line, use_language, warn
from geisterschreck.filesystem import check_not_read, check_output
from geisterschreck.messages import Message


def dispute(
    source: arguments.ScenarioArgument,
    ghost: Annotated[str | None, typer.Option(help="Without it, all are ranked by how close their call is.")] = None,
    door: Annotated[str | None, typer.Option(help="Look from here, not from the scenario's door.")] = None,
    tolerance: Annotated[
        float | None, typer.Option(metavar="MM", help="How far each piece may be off.  [default: the scenario's, or 1]")
    ] = None,
    degrees: Annotated[float, typer.Option(help="How far each piece may be turned.")] = 2,
    size_error: Annotated[
        float | None,
        typer.Option(metavar="PERCENT", help="How far each size that is only assumed may be off.  [default: 5]"),
    ] = None,
    samples: Annotated[int, typer.Option(help="How many halls within those errors to try.")] = 400,
    seed: Annotated[int, typer.Option(help="For those samples.")] = 0,
    eye: arguments.EyeOption = None,
    lang: arguments.LangOption = "en",
    outputs: Annotated[
        list[Path] | None,
        typer.Option("--output", "-o", help="Write the evidence (.html, .png) or a clip (.mp4, .gif); repeatable."),
    ] = None,
    video_size: clips.VideoSizeOption = None,
    round: arguments.RoundOption = None,
    line: arguments.LineOption = None,
    edition: arguments.EditionOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Say how sure a verdict is, with evidence."""
    from geisterschreck.cli.printing.disputes import print_disputes
    from geisterschreck.hall.spelling import match_name
    from geisterschreck.text.disputes import has_assumed_lengths, rests_on_assumed_sizes

    say, files = (
        use_language(lang),
        [check_output(output, [".html", ".png", *clips.CLIP_ENDINGS]) for output in outputs or ()],
    )
    pixels = clips.clip_size(video_size, files)
    scenario = open_scenario(source, round, line, edition)
    check_not_read(files, scenario.files)
    chosen = scenario.door if door is None else door
    if chosen is None:
        raise gs.InputError(Message("dispute-needs-door", source=source))
    if not scenario.hall.ghosts:
        raise gs.InputError(Message("nothing-to-dispute", source=source))
    options: dict[str, Any] = {"degrees": degrees, "samples": samples, "seed": seed}
    options |= {} if size_error is None else {"size_error": size_error}
    options["rules"] = with_eye(scenario.rules, eye)
    if (millimetres := scenario.tolerance_mm if tolerance is None else tolerance) is not None:
        options["tolerance"] = millimetres
    if ghost is None:
        cases = gs.dispute_all(scenario.hall, chosen, **options)
    else:
        name = match_name(ghost, scenario.hall.names)
        cases = (gs.dispute(scenario.hall, chosen, name, **options),)

    if size_error and not has_assumed_lengths(cases[0]):
        warn(Message("no-size-is-assumed"))
    if as_json or not sys.stdout.isatty():
        warn(*scenario.warnings)
    if not as_json:
        print_disputes(scenario.title, cases, scenario.warnings, say)
    if pages := [file for file in files if not clips.is_clip(file)]:
        gs.report(
            cases[0], *pages, title=scenario.title, lang=say.code, warnings=scenario.warnings, photos=scenario.photos
        )
    for file in filter(clips.is_clip, files):
        clips.write_clip(cases[0], scenario, file, pixels, say)
    if as_json:
        found = {"ghosts": [case.to_json() for case in cases]} if ghost is None else cases[0].to_json()
        doubts = {"sizes_assumed": rests_on_assumed_sizes(cases[0]), "warnings": scenario.warnings}
        print_json({"door": cases[0].door.name} | doubts | found)
    for file in () if as_json else files:
        print_line(f"→ {file}")
