from pathlib import Path
from typing import Annotated, Any

import typer

import geisterschreck as gs
from geisterschreck.cli.common import arguments
from geisterschreck.cli.common.arguments import DEFAULT_BOTS
from geisterschreck.cli.common.inputs import open_furniture
from geisterschreck.cli.common.terminal import use_language
from geisterschreck.filesystem import check_output

_BOTS_HELP = "2 to 4 of planner, hider, runner, random, human or module:Class."


def play(
    bots: Annotated[str | None, typer.Option(help=f"{_BOTS_HELP}  [default: {DEFAULT_BOTS}]")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same game.")] = None,
    midnight: arguments.MidnightOption = False,
    merge: arguments.MergeOption = False,
    manual: Annotated[bool, typer.Option("--manual", help="Ask for a real table's cards and dice.")] = False,
    furniture: arguments.FurnitureOption = None,
    round: arguments.RoundOption = None,
    engine: Annotated[str | None, typer.Option(help="pybullet, the referee, or the quicker embree.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write a record (.jsonl).")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the game in that record.")] = False,
    lang: arguments.LangOption = "en",
    edition: arguments.EditionOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Play one game, with bots or people."""
    from geisterschreck.cli.common.terminal_game import resume_game, run_game

    say = use_language(lang)
    if output is not None:
        check_output(output, [".jsonl"])
    names = None if bots is None else [name.strip() for name in bots.split(",")]
    given = {"midnight": midnight, "merge": merge, "manual": manual, "engine": engine}
    options: dict[str, Any] = {key: value for key, value in given.items() if value}
    if furniture is not None or round is not None or not resume:
        options |= open_furniture(furniture, round, edition, [] if resume else [output])
    if resume:
        resume_game(output, names, options | ({} if seed is None else {"seed": seed}), edition, say, as_json=as_json)
        return
    names = names or DEFAULT_BOTS.split(",")
    game = gs.new_game(len(names), seed=seed, open_moves=manual or names.count("human") > 1, **options)
    run_game(game, names, output, say, as_json=as_json)
