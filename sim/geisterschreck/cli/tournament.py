import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

import geisterschreck as gs
from geisterschreck.cli.common import INTERRUPTED, arguments
from geisterschreck.cli.common.inputs import open_furniture, with_eye
from geisterschreck.cli.common.terminal import (
    lang_flag,
    print_error,
    print_json,
    print_line,
    program,
    use_language,
    warn,
)
from geisterschreck.filesystem import check_output
from geisterschreck.messages import Message


def tournament(
    bots: Annotated[
        str, typer.Option(help="2 to 4 of builder, planner, hider, runner, random or module:Class.")
    ] = "planner,hider",
    games: Annotated[int, typer.Option(help="How many, with the seats rotated.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, help="Worker processes.  [default: one for each core]")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    time_limit: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="For a bot to load, and for each decision.  [default: 30]")
    ] = None,
    midnight: arguments.MidnightOption = False,
    merge: arguments.MergeOption = False,
    eye: arguments.EyeOption = None,
    furniture: arguments.FurnitureOption = None,
    round: arguments.RoundOption = None,
    outputs: Annotated[
        list[Path] | None,
        typer.Option("--output", "-o", help="Each game (.csv; a run resumes from it) or plots (.png); repeatable."),
    ] = None,
    lang: arguments.LangOption = "en",
    edition: arguments.EditionOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Play many games between bots."""
    from geisterschreck.cli.common.progress_bar import progress_bar
    from geisterschreck.cli.printing.tournament import print_tournament

    say = use_language(lang)
    files = [check_output(output, [".csv", ".png"]) for output in outputs or ()]
    csv_files = [file for file in files if file.suffix.lower() == ".csv"]
    results = csv_files[0] if csv_files else None
    if len(csv_files) > 1:
        raise gs.InputError(Message("one-csv-only"))
    options: dict[str, Any] = {"seed": seed, "jobs": jobs, "scheduler": scheduler, "midnight": midnight, "merge": merge}
    options |= open_furniture(furniture, round, edition, files)
    options["rules"] = with_eye(options.get("rules"), eye)
    try:
        with progress_bar(say("bar-playing"), stays=True) as progress:
            names = [name.strip() for name in bots.split(",")]
            played = gs.tournament(names, games, results=results, time_limit=time_limit, progress=progress, **options)
    except KeyboardInterrupt:
        print_error(say("tournament-stopped" if results else "stopped", path=results))
        raise typer.Exit(INTERRUPTED) from None

    flags = ["--midnight"] * midnight + ["--merge"] * merge + (["--furniture", furniture] if furniture else [])
    flags += [] if round is None else ["--round", str(round)]
    flags += [] if edition is None else ["--edition", edition]
    flags += [] if eye is None else ["--eye", options["rules"].eye]
    for failure in played.failures:
        again = ["play", "--bots", ",".join(failure.bots), "--seed", str(failure.seed), *flags]
        error = say.translate(failure.error).rstrip(".")
        warn(
            say(
                "game-failed",
                game=failure.game,
                error=error,
                command=f"{program()} {shlex.join(again)}{lang_flag(say)}",
            )
        )
    if not played.games:
        raise gs.InputError(Message("all-games-failed"))
    if played.undecided:
        warn(say("undecided-looks", count=played.undecided))
    if as_json:
        print_json(played.to_json())
    else:
        print_tournament(played, say)
    for file in files:  # last, so that a plot that cannot be written does not cost the figures
        if file != results:
            gs.draw_tournament(played, file, lang=say.code)
        if not as_json:
            print_line(f"→ {file}")
