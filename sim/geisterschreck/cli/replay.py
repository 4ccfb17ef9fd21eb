import re
from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common.terminal import (
    INTERRUPTED,
    EditionOption,
    JsonOption,
    LineOption,
    complain,
    open_record,
    open_scenario,
    print_json,
    print_warnings,
    say,
)
from geisterschreck.formats.record import is_record


def replay(
    source: Annotated[str, typer.Argument(metavar="RECORD|SCENARIO", help="A game's record, or a scenario.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .mp4, .gif, .html, .glb or .png file.")],
    camera: Annotated[str, typer.Option(help="director, overview, top or keyhole.")] = "director",
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="In pixels.  [default: 1280x720; for a GIF 640x360]")
    ] = None,
    fps: Annotated[int | None, typer.Option(help="Frames a second.  [default: 24; for a GIF 10]")] = None,
    rounds: Annotated[
        str | None, typer.Option("--rounds", "--round", metavar="N[-M]", help="Only these rounds, such as 3 or 2-4.")
    ] = None,
    line: LineOption = None,
    quality: Annotated[str, typer.Option(help="draft, normal or best.")] = "normal",
    lang: Annotated[str, typer.Option("--lang", "--language", help="en or de.")] = "en",
    edition: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Turn a game or a scenario into a video, a web page, a 3D animation or a storyboard."""
    from geisterschreck.cli.common.progress_bar import progress_bar

    pixels = None if size is None else _pair("--size", size, "x×*", "a width and a height, such as 1280x720")
    span = None if rounds is None else _pair("--rounds", rounds, "-–:", "a round, or two such as 2-4", or_one=True)
    is_game = is_record(source) and line is None
    subject = open_record(source, edition) if is_game else open_scenario(source, None, line, edition)
    if isinstance(subject, gs.Scenario):
        print_warnings(subject)
    try:
        with progress_bar("Rendering", stays=True) as progress:
            seconds = gs.replay(
                subject,
                output,
                camera=camera,
                size=pixels,
                fps=fps,
                rounds=span,
                quality=quality,
                lang=lang,
                progress=progress,
            )
    except KeyboardInterrupt:
        complain("Stopped. Nothing was written.")
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        print_json({"output": str(output), "seconds": round(seconds, 3)})
    else:
        say(f"Wrote {output}")


def _pair(flag: str, text: str, joints: str, remedy: str, *, or_one: bool = False) -> tuple[int, int]:
    numbers = re.fullmatch(rf"\s*(\d{{1,9}})\s*(?:[{joints}]\s*(\d{{1,9}})\s*)?", text, re.IGNORECASE)
    if numbers is None or not (numbers[2] or or_one):
        raise gs.InputError(f'{flag}: "{text}" cannot be read. Give {remedy}.')
    return int(numbers[1]), int(numbers[2] or numbers[1])
