import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

import geisterschreck as gs
from geisterschreck.cli.common.game_options import (
    DEFAULT_BOTS,
    FurnitureOption,
    MergeOption,
    MidnightOption,
    furnishing,
)
from geisterschreck.cli.common.terminal import (
    INTERRUPTED,
    EditionOption,
    JsonOption,
    RoundOption,
    complain,
    print_json,
    say,
)
from geisterschreck.filesystem import check_output


def tournament(
    bots: Annotated[str, typer.Option(help="2 to 4 of planner, hider, runner, random or module:Class.")] = DEFAULT_BOTS,
    games: Annotated[int, typer.Option(help="How many, with the seats rotated.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, help="Worker processes.  [default: one for each core]")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    midnight: MidnightOption = False,
    merge: MergeOption = False,
    furniture: FurnitureOption = None,
    round: RoundOption = None,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output", "-o", help="Write each game (.csv; a run resumes from it) or plots (.png); repeatable."
        ),
    ] = None,
    edition: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play many games between bots."""
    from geisterschreck.cli.common.progress_bar import progress_bar
    from geisterschreck.cli.printing.tournament import print_tournament

    files = [check_output(output, [".csv", ".png"]) for output in outputs or ()]
    tables = [file for file in files if file.suffix.lower() == ".csv"]
    results = tables[0] if tables else None
    if len(tables) > 1:
        raise gs.InputError("a tournament keeps its games in one .csv file. Give only one.")
    options: dict[str, Any] = {"seed": seed, "jobs": jobs, "scheduler": scheduler, "midnight": midnight, "merge": merge}
    options |= furnishing(furniture, round, edition, files)
    try:
        # What a bot prints as it is loaded must stay out of the JSON.
        with redirect_stdout(sys.stderr), progress_bar("Playing", stays=True) as progress:
            names = [name.strip() for name in bots.split(",")]
            played = gs.tournament(names, games, results=results, progress=progress, **options)
    except KeyboardInterrupt:
        complain("Stopped." + (f" The games so far are in {results}: the same command goes on." if results else ""))
        raise typer.Exit(INTERRUPTED) from None

    flags = ["--midnight"] * midnight + ["--merge"] * merge + (["--furniture", furniture] if furniture else [])
    flags += [] if round is None else ["--round", str(round)]
    flags += [] if edition is None else ["--edition", edition]
    for failure in played.failures:
        again = ["geisterschreck", "play", "--bots", ",".join(failure.bots), "--seed", str(failure.seed), *flags]
        complain(f"warning: game {failure.game} failed: {failure.error.rstrip('.')}. To see it: {shlex.join(again)}")
    if not played.games:
        raise gs.InputError("every game failed, so there is nothing to count. Mend the bot, and run again.")
    for file in files:
        if file != results:
            gs.draw_tournament(played, file)
    if as_json:
        print_json(played.to_json())
    else:
        print_tournament(played)
        for file in files:
            say(f"→ {file}")
