"""A game in the terminal: narrated, recorded, and with people in some seats."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import typer

from geisterschreck.cli.common import BAD_INPUT, INTERRUPTED
from geisterschreck.cli.common.game_options import Seating
from geisterschreck.cli.common.human import Human, Stopped
from geisterschreck.cli.common.inputs import open_record
from geisterschreck.cli.common.streams import stdout_to_stderr
from geisterschreck.cli.common.terminal import lang_flag, print_error, print_json, print_line, program, warn
from geisterschreck.cli.printing.game import print_scores
from geisterschreck.errors import BotError, InputError
from geisterschreck.filesystem import copy_aside, reserved
from geisterschreck.formats.record.record import Record, holds_all_of
from geisterschreck.formats.record.verify import resume
from geisterschreck.messages import Message
from geisterschreck.rules.events import Ended, Event, RoundBegan
from geisterschreck.rules.game import Game
from geisterschreck.rules.options import Player, seat
from geisterschreck.strategy import playing
from geisterschreck.strategy.bots.loading import BOTS
from geisterschreck.text.events import Narrator
from geisterschreck.text.language import Language


def run_game(game: Game, names: Sequence[str], record: Path | None, say: Language, *, as_json: bool = False) -> None:
    """Play a new game. A file that has the record's name is kept under another."""
    with nullcontext() if record is None else _in_place_of_what_was_there(record):
        _play(game, names, record, say, as_json=as_json)


def _play(game: Game, names: Sequence[str], record: Path | None, say: Language, *, as_json: bool) -> None:
    is_told = Human.seat_name in names or game.state.options.manual or not as_json
    narrator, seats = Narrator(game.start, say), dict(zip(game.start.players, names, strict=True))
    person = Human(narrator.say, [player.colour for player, name in seats.items() if name == Human.seat_name])

    def tell(event: Event) -> None:
        sentence = narrator.tell(event)
        if not is_told or isinstance(event, Ended):  # the winner is named below the scores
            return
        if isinstance(event, RoundBegan):
            print_line()
        if sentence:
            print_line(sentence if isinstance(event, RoundBegan) else f"  {sentence}")
        for detail in narrator.details(event):
            print_line(f"    {detail}")

    # With --json, whatever people or bots need to print must stay out of the document.
    with stdout_to_stderr() if as_json else nullcontext() as results:
        bots_turn = playing.turns_of(game, names, unplayed=Human.seat_name)

        def turn(game: Game) -> Game | None:
            return person.turn(game) if person.is_asked(game) else bots_turn(game)

        if is_told:
            print_line(say("seed-and-seats", seed=game.seed, seats=[_seated(*each, say) for each in seats.items()]))
        for event in game.history:
            tell(event)
        try:
            game = playing.take_turns(game, turn, names, record, tell)
        except BotError as error:
            raise BotError(f"{say.translate(error).rstrip('.')}.{_how_to_go_on(record, names, say)}") from error
        except KeyboardInterrupt as stop:
            ended = isinstance(stop, Stopped) and not stop.on_purpose
            print_error(say("input-ended" if ended else "stopped") + _how_to_go_on(record, names, say))
            raise typer.Exit(BAD_INPUT if ended else 0 if isinstance(stop, Stopped) else INTERRUPTED) from None

        if as_json:
            print_json(_as_json(game, names), results)
            return
    print_scores(game, names, say)
    if record is not None:
        print_line(say("wrote-record", path=record))


def _as_json(game: Game, bots: Sequence[str]) -> dict[str, Any]:
    players = [
        {"bot": bot} | vars(standing) | ({"name": player.name} if player.name else {})
        for standing, player, bot in zip(game.state.standings, game.start.players, bots, strict=True)
    ]
    return {"seed": game.seed, "rounds": game.state.round, "winners": game.winners, "players": players}


def _seated(player: Player, bot: str, say: Language) -> str:
    seated = say("seated", colour=player.colour, bot=bot, side=player.home)
    return say("seated-by-name", name=player.name, seated=seated) if player.name else seated


def resume_game(
    path: Path | None,
    seating: Seating,
    given: dict[str, Any],
    edition: str | None,
    say: Language,
    *,
    as_json: bool,
) -> None:
    """Go on with a record's game. Options that are given again must be those of the record."""
    if path is None:
        raise InputError(Message("resume-needs-record"))
    with reserved(path):
        record = open_record(path, edition)
        names = _check_resuming(record, path, seating, given)
        _play(resume(record), names, path, say, as_json=as_json)


def _check_resuming(record: Record, path: Path, seating: Seating, given: dict[str, Any]) -> Sequence[str]:
    """Refuse options that do not fit the record, and say who plays on."""
    opening = record.opening
    recorded = vars(opening.state.options) | {"seed": opening.seed, "hall": opening.hall}
    recorded["eye"] = opening.state.options.rules.eye
    for key in (key for key, value in given.items() if value != recorded[key]):
        flag = "furniture" if key in ("hall", "rules") else key
        raise InputError(Message("resume-flag-differs", path=path, flag=flag))
    names = _resumed_bots(seating, opening, path)
    if names is None and _has_own_bots(record.bots):
        # A file alone must never make us run code.
        raise InputError(Message("resume-own-bots", path=path, bots=",".join(record.bots)))
    if names is not None and record.finished and tuple(names) != record.bots:
        raise InputError(Message("resume-is-over", path=path))
    return names or record.bots


def _resumed_bots(seating: Seating, opening: Game, path: Path) -> list[str] | None:
    """Check that the seats and names are the recorded ones, and give the bots in the game's order."""
    players = opening.state.players
    colours = [player.colour for player in players]
    if seating.seats and seat(seating.seats, opening.hall.edition) != tuple(Player(p.colour, p.home) for p in players):
        raise InputError(Message("resume-flag-differs", path=path, flag="seats"))
    if seating.bots is not None and len(seating.bots) != len(players):
        raise InputError(Message("resume-seat-count", path=path, seats=len(players)))
    names, recorded = seating.names, [player.name for player in players]
    if names is not None and (len(names) != len(players) or recorded != [*seating.clockwise(names, colours)]):
        raise InputError(Message("resume-flag-differs", path=path, flag="names"))
    return None if seating.bots is None else seating.clockwise(seating.bots, colours)


def _has_own_bots(names: Sequence[str]) -> bool:
    return any(name not in (*BOTS, Human.seat_name) for name in names)


def _how_to_go_on(record: Path | None, names: Sequence[str], say: Language) -> str:
    if record is None:
        return ""
    bots = ["--bots", ",".join(names)] if _has_own_bots(names) else []
    command = f"{program()} " + shlex.join(["play", "--resume", "-o", str(record), *bots])
    return " " + say("how-to-go-on", command=command + lang_flag(say))


@contextmanager
def _in_place_of_what_was_there(record: Path) -> Iterator[None]:
    """Reserve the record. A copy of what it held stays, unless the new record turns out to hold all of that."""
    file = record.absolute()  # a bot may change the working directory
    with reserved(record):
        earlier = copy_aside(file) if file.is_file() else None
        try:
            yield
        finally:
            if earlier is not None:
                content = file.read_bytes()
                if earlier.stat().st_size <= len(content) and holds_all_of(content, earlier.read_bytes()):
                    earlier.unlink()
                else:
                    warn(Message("record-set-aside", path=record, earlier=record.with_name(earlier.name)))
