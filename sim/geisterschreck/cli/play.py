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
from geisterschreck.cli.common.terminal import EditionOption, JsonOption, RoundOption
from geisterschreck.filesystem import check_output


def play(
    bots: Annotated[
        str | None,
        typer.Option(
            help=f"2 to 4 of planner, hider, runner, random, human or module:Class.  [default: {DEFAULT_BOTS}]"
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same game.")] = None,
    midnight: MidnightOption = False,
    merge: MergeOption = False,
    manual: Annotated[bool, typer.Option("--manual", help="Ask for a real table's cards and dice.")] = False,
    furniture: FurnitureOption = None,
    round: RoundOption = None,
    engine: Annotated[str | None, typer.Option(help="pybullet, the referee, or the quicker embree.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write a record (.jsonl).")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the game in that record.")] = False,
    edition: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play one game, with bots or people."""
    from geisterschreck.cli.common.terminal_game import resume_game, run_game

    if output is not None:
        check_output(output, [".jsonl"])
    names = None if bots is None else [name.strip() for name in bots.split(",")]
    given = {"midnight": midnight, "merge": merge, "manual": manual, "engine": engine}
    options: dict[str, Any] = {key: value for key, value in given.items() if value}
    if furniture is not None or round is not None or not resume:
        options |= furnishing(furniture, round, edition, [] if resume else [output])
    if resume:
        resume_game(output, names, options | ({} if seed is None else {"seed": seed}), edition, as_json=as_json)
        return
    names = names or DEFAULT_BOTS.split(",")
    game = gs.new_game(len(names), seed=seed, open_moves=manual or names.count("human") > 1, **options)
    run_game(game, names, output, as_json=as_json)
