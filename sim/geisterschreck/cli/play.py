from pathlib import Path
from typing import Annotated, Any

import typer

import geisterschreck as gs
from geisterschreck.cli.common import arguments
from geisterschreck.cli.common.arguments import DEFAULT_BOTS
from geisterschreck.cli.common.inputs import open_furniture, with_eye
from geisterschreck.cli.common.terminal import use_language, warn
from geisterschreck.filesystem import check_output
from geisterschreck.messages import Message

_BOTS_HELP = "2 to 4 of builder, planner, hider, runner, random, human or module:Class."
_NAMES_HELP = "The players' names. Without --bots, all are people."
_SEATS_HELP = "Such as blue:west,red:south, with the die's holder first."
_MANUAL_HELP = "Follow a real table: ask for its cards and dice, and take undos and corrections."


def play(
    bots: Annotated[str | None, typer.Option(help=f"{_BOTS_HELP}  [default: {DEFAULT_BOTS}]")] = None,
    names: Annotated[str | None, typer.Option(metavar="A,B", help=_NAMES_HELP)] = None,
    seats: Annotated[str | None, typer.Option(metavar="COLOUR:SIDE,…", help=_SEATS_HELP)] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same game.")] = None,
    midnight: arguments.MidnightOption = False,
    merge: arguments.MergeOption = False,
    eye: arguments.EyeOption = None,
    manual: Annotated[bool, typer.Option("--manual", help=_MANUAL_HELP)] = False,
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
    from geisterschreck.cli.common.game_options import Seating
    from geisterschreck.cli.common.terminal_game import resume_game, run_game

    say = use_language(lang)
    if output is not None:
        check_output(output, [".jsonl"])
    seating = Seating.read(seats, names, bots)
    given = {"midnight": midnight, "merge": merge, "manual": manual, "engine": engine}
    options: dict[str, Any] = {key: value for key, value in given.items() if value}
    if furniture is not None or round is not None or not resume:
        options |= open_furniture(furniture, round, edition, [] if resume else [output])
    if eye is not None:
        rules = with_eye(options.get("rules"), eye)
        options |= {"eye": rules.eye} if resume and "rules" not in options else {"rules": rules}
    if resume:
        resume_game(output, seating, options | ({} if seed is None else {"seed": seed}), edition, say, as_json=as_json)
        return
    players = seating.players(manual=manual)
    open_moves = manual or players.count("human") > 1
    game = gs.new_game(seating.seats or len(players), names=seating.names, seed=seed, open_moves=open_moves, **options)
    if manual and not seating.counts:
        warn(Message("bots-at-a-real-table"))
    if manual and seed is not None and set(players) == {"human"}:
        warn(Message("seed-decides-nothing"))
    run_game(
        game, seating.clockwise(players, [each.colour for each in game.start.players]), output, say, as_json=as_json
    )
