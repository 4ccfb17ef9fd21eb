from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common import INTERRUPTED, arguments
from geisterschreck.cli.common.inputs import open_record, open_scenario, under_eye
from geisterschreck.cli.common.numbers import read_pair, read_seconds, read_size
from geisterschreck.cli.common.terminal import print_error, print_json, print_line, use_language, warn
from geisterschreck.formats.record import is_record
from geisterschreck.messages import Message


def replay(
    source: Annotated[str, typer.Argument(metavar="RECORD|SCENARIO", help="A game's record, or a scenario.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .mp4, .gif, .html, .glb or .png file.")],
    camera: Annotated[
        str, typer.Option(help="director, overview, top, keyhole, or your own: EYE_X,Y,Z,TARGET_X,Y,Z[,DEGREES].")
    ] = "director",
    size: Annotated[
        str | None,
        typer.Option(metavar="WxH", help="In pixels; for a storyboard, W.  [default: 1280x720; for a GIF 640x360]"),
    ] = None,
    fps: Annotated[int | None, typer.Option(help="Frames a second.  [default: 24; for a GIF 10]")] = None,
    rounds: Annotated[
        str | None, typer.Option("--rounds", "--round", metavar="N[-M]", help="Only these rounds, such as 3 or 2-4.")
    ] = None,
    line: arguments.LineOption = None,
    highlights: Annotated[
        bool, typer.Option("--highlights", help="Only a game's best moments, in 20 to 40 s.")
    ] = False,
    names: Annotated[
        str | None, typer.Option(metavar="A,B", help="The players' names, in the scoreboard's order.")
    ] = None,
    title: Annotated[str, typer.Option(help="It stands over every frame.")] = "",
    start: Annotated[
        str | None, typer.Option("--from", metavar="S", help="Begin at this second, such as 12.5 or 1:05.")
    ] = None,
    end: Annotated[str | None, typer.Option("--to", metavar="S", help="End at this second.")] = None,
    speed: Annotated[float, typer.Option(metavar="X", help="2 is twice as fast, and 0.25 is slow motion.")] = 1,
    still: Annotated[str | None, typer.Option(metavar="S", help="Only the frame at this second, as a .png.")] = None,
    quality: Annotated[str, typer.Option(help="draft, normal or best.")] = "normal",
    lang: Annotated[str, typer.Option("--lang", "--language", help="en or de.")] = "en",
    eye: arguments.EyeOption = None,
    edition: arguments.EditionOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Turn a game or a scenario into a video, a web page, a 3D animation or a storyboard."""
    from geisterschreck.cli.common.progress_bar import progress_bar
    from geisterschreck.replay.options import ReplayOptions
    from geisterschreck.replay.writing import write_replay

    say = use_language(lang)
    pixels = None if size is None else read_size("--size", size)
    span = None if rounds is None else read_pair("--rounds", rounds, "-–:", "give-rounds", or_one=True)
    if eye is not None and is_record(source):
        raise gs.InputError(Message("eye-of-a-record", source=source))
    if rounds is not None and line is not None:
        raise gs.InputError(Message("replay-rounds-or-line"))
    is_game = is_record(source) and line is None
    subject = open_record(source, edition) if is_game else under_eye(open_scenario(source, None, line, edition), eye)
    times = [read_seconds(flag, text) for flag, text in (("--from", start), ("--to", end), ("--still", still))]
    options = ReplayOptions(
        camera=camera, size=pixels, fps=fps, rounds=span, quality=quality, title=title,
        names=None if names is None else names.split(","),
        start=times[0], end=times[1], speed=speed, still=times[2], highlights=highlights,
    )  # fmt: skip
    try:
        with progress_bar(say("bar-rendering"), stays=True) as progress:
            seconds = write_replay(subject, output, options, say, progress, named_by=_words(source, line, eye, edition))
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
    warnings = (warning for line in lines for warning in record.scenario(line=line).warnings)
    # A look alone gives the referee's verdict, and warns of an overruling. A replay shows the game as it counts.
    return tuple(dict.fromkeys(each for each in warnings if getattr(each, "key", "") != "look-was-overruled"))


def _words(source: str, line: int | None, eye: str | None, edition: str | None) -> list[str]:
    from geisterschreck.replay.command import file_word

    flags = {"--line": line, "--eye": eye, "--edition": edition and file_word(Path(edition))}
    return [file_word(Path(source)), *(word for flag, value in flags.items() if value for word in (flag, str(value)))]
