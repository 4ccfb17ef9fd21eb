"""A game in the terminal: narrated, recorded, and with people in some seats."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Any

import typer

from geisterschreck.cli.common.human import Human, Stopped
from geisterschreck.cli.common.terminal import BAD_INPUT, INTERRUPTED, complain, open_record, print_json, say
from geisterschreck.cli.printing.tables import print_scores
from geisterschreck.errors import BotError, InputError
from geisterschreck.filesystem import set_aside
from geisterschreck.formats.record.verify import resume
from geisterschreck.rules.events import Event
from geisterschreck.rules.game import Game
from geisterschreck.strategy import playing
from geisterschreck.strategy.bots.loading import BOTS, load_bot
from geisterschreck.text.narration import narrate


def run_game(game: Game, names: Sequence[str], record: Path | None, *, as_json: bool = False) -> None:
    is_told = Human.seat_name in names or game.state.options.manual or not as_json

    def tell(event: Event) -> None:
        for line in narrate(event, game.hall.board) if is_told else ():
            say(line)

    # With --json, whatever people or bots need to print must stay out of the document.
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        bots = [Human() if name == Human.seat_name else load_bot(name) for name in names]
        if is_told:
            seats = zip(game.start.players, names, strict=True)
            say(f"Seed {game.seed}: {', '.join(f'{p.colour} ({name}) from the {p.home}' for p, name in seats)}.")
        for event in game.history:
            tell(event)
        try:
            with nullcontext() if record is None else _keeping_what_was_there(record):
                game = playing.play(game, bots, record=record, dealer=Human(), on_event=tell)
        except BotError as error:
            raise BotError(f"{str(error).rstrip('.')}.{_how_to_go_on(record, names)}") from error
        except KeyboardInterrupt as stop:
            ended = isinstance(stop, Stopped) and not stop.on_purpose
            complain(f"{'The input ended before the game did' if ended else 'Stopped'}.{_how_to_go_on(record, names)}")
            raise typer.Exit(BAD_INPUT if ended else 0 if isinstance(stop, Stopped) else INTERRUPTED) from None

    if as_json:
        players = [{"bot": name} | vars(player) for player, name in zip(game.state.standings, names, strict=True)]
        print_json({"seed": game.seed, "rounds": game.state.round, "winners": game.winners, "players": players})
    else:
        print_scores(game, names)
        if record is not None:
            say(f"Record: {record}")


def resume_game(
    path: Path | None, names: list[str] | None, given: dict[str, Any], edition: str | None, *, as_json: bool
) -> None:
    """Options that are given again must be those of the record."""
    if path is None:
        raise InputError("--resume needs the record to go on with. Give it as -o game.jsonl.")
    record = open_record(path, edition)
    opening = record.opening
    recorded = vars(opening.state.options) | {"seed": opening.seed, "hall": opening.hall}
    for key in (key for key, value in given.items() if value != recorded[key]):
        flag = "furniture" if key in ("hall", "rules") else key
        raise InputError(f"{path}: --{flag} differs from the recorded game. Leave it out.")
    if names is None and _has_own_bots(record.bots):
        # A file alone must never make us run code.
        raise InputError(f"{path}: it names bots of somebody's own. To run them, give --bots {','.join(record.bots)}")
    if names is not None and record.finished and tuple(names) != record.bots:
        raise InputError(f"{path}: its game is over, so other bots have nothing to play. Leave out --bots.")
    if names is not None and len(names) != len(record.bots):
        raise InputError(f"{path}: its game has {len(record.bots)} seats. Give as many bots.")
    run_game(resume(record), names or record.bots, path, as_json=as_json)


def _has_own_bots(names: Sequence[str]) -> bool:
    return any(name not in (*BOTS, Human.seat_name) for name in names)


def _how_to_go_on(record: Path | None, names: Sequence[str]) -> str:
    if record is None:
        return ""
    bots = ["--bots", ",".join(names)] if _has_own_bots(names) else []
    command = shlex.join(["geisterschreck", "play", "--resume", "-o", str(record), *bots])
    return f" The game so far is kept. To go on: {command}"


@contextmanager
def _keeping_what_was_there(record: Path) -> Iterator[None]:
    """An existing file gets another name, unless the new record turns out to hold all of it."""
    earlier = set_aside(record) if record.is_file() else None
    try:
        yield
    finally:
        if earlier is not None and not record.exists():
            earlier.rename(record)
        elif earlier is not None:
            content = record.read_bytes()
            if earlier.stat().st_size <= len(content) and content.startswith(earlier.read_bytes()):
                earlier.unlink()
            else:
                complain(f"warning: {record} held something else, which is now {earlier}.")
