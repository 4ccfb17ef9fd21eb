import re
from pathlib import Path
from typing import Annotated, Any

import typer

import geisterschreck as gs
from geisterschreck.cli.common import INTERRUPTED, arguments
from geisterschreck.cli.common.inputs import open_record, open_scenario, under_eye
from geisterschreck.cli.common.terminal import print_error, print_json, print_line, use_language, warn
from geisterschreck.formats.record import is_record
from geisterschreck.messages import Message


def replay(
    source: Annotated[str, typer.Argument(metavar="RECORD|SCENARIO", help="A game's record, or a scenario.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .mp4, .gif, .html, .glb or .png file.")],
    camera: Annotated[str, typer.Option(help="director, overview, top or keyhole.")] = "director",
    size: Annotated[
        str | None,
        typer.Option(metavar="WxH", help="In pixels; for a storyboard, W.  [default: 1280x720; for a GIF 640x360]"),
    ] = None,
    fps: Annotated[int | None, typer.Option(help="Frames a second.  [default: 24; for a GIF 10]")] = None,
    rounds: Annotated[
        str | None, typer.Option("--rounds", "--round", metavar="N[-M]", help="Only these rounds, such as 3 or 2-4.")
    ] = None,
    line: arguments.LineOption = None,
    quality: Annotated[str, typer.Option(help="draft, normal or best.")] = "normal",
    lang: Annotated[str, typer.Option("--lang", "--language", help="en or de.")] = "en",
    eye: arguments.EyeOption = None,
    edition: arguments.EditionOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Turn a game or a scenario into a video, a web page, a 3D animation or a storyboard."""
    from geisterschreck.cli.common.progress_bar import progress_bar

    say = use_language(lang)
    pixels = None if size is None else _size(size)
    span = None if rounds is None else _pair("--rounds", rounds, "-–:", "give-rounds", or_one=True)
    if eye is not None and is_record(source):
        raise gs.InputError(Message("eye-of-a-record", source=source))
    if rounds is not None and line is not None:
        raise gs.InputError(Message("replay-rounds-or-line"))
    is_game = is_record(source) and line is None
    subject = open_record(source, edition) if is_game else under_eye(open_scenario(source, None, line, edition), eye)
    picture: dict[str, Any] = {"camera": camera, "size": pixels, "fps": fps, "quality": quality}
    try:
        with progress_bar(say("bar-rendering"), stays=True) as progress:
            seconds = gs.replay(subject, output, rounds=span, lang=say.code, progress=progress, **picture)
    except KeyboardInterrupt:
        print_error(say("stopped-unwritten"))
        raise typer.Exit(INTERRUPTED) from None
    warn(*(warnings := subject.warnings if isinstance(subject, gs.Scenario) else _warnings_of_looks(subject, span)))
    if as_json:
        print_json({"output": str(output), "seconds": round(seconds, 3), "warnings": warnings})
    else:
        print_line(say("wrote-file", path=output))


def _warnings_of_looks(record: "gs.Record", rounds: tuple[int, int] | None) -> tuple[str, ...]:
    lines = (line for line, look in record.looks.items() if rounds is None or rounds[0] <= look.round <= rounds[1])
    return tuple(dict.fromkeys(warning for line in lines for warning in record.scenario(line=line).warnings))


def _size(text: str) -> tuple[int, int] | int:
    return int(text) if re.fullmatch(r"\s*\d{1,9}\s*", text) else _pair("--size", text, "x×*", "give-size")


def _pair(flag: str, text: str, joints: str, remedy: str, *, or_one: bool = False) -> tuple[int, int]:
    numbers = re.fullmatch(rf"\s*(\d{{1,9}})\s*(?:[{joints}]\s*(\d{{1,9}})\s*)?", text, re.IGNORECASE)
    if numbers is None or not (numbers[2] or or_one):
        raise gs.InputError(Message("flag-unreadable", flag=flag, text=text, remedy=Message(remedy)))
    return int(numbers[1]), int(numbers[2] or numbers[1])
