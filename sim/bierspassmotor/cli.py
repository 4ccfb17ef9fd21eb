"""The command line: its options, and how it ends."""

import io
import os
import sys
from argparse import Action, ArgumentParser, Namespace
from pathlib import Path
from typing import Any, NoReturn, TextIO

from bierspassmotor import commands
from bierspassmotor.errors import InputError

_ABOUT = "An unofficial simulator of the card game Bierspassmotor. Start with: bierspassmotor play"
_TOKENS = "count points instead of drinks"
_BROKEN_PIPE = 141  # as a shell reports SIGPIPE


class _Once(Action):
    """argparse itself would keep an option's last value, and drop the others without a word."""

    def __call__(self, parser: ArgumentParser, namespace: Namespace, value: Any, option: str | None = None) -> None:
        given = vars(namespace).setdefault("given", set())
        if self.dest in given:
            parser.error(f"{self.option_strings[0]} is given twice, but takes only one value")
        given.add(self.dest)
        setattr(namespace, self.dest, value)


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)
        self.register("action", None, _Once)

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file, flush=True)  # argparse would not notice a full disk

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See: {self.prog} --help")


def _parser() -> ArgumentParser:
    parser = _Parser(prog="bierspassmotor", description=_ABOUT)
    top = parser.add_subparsers(required=True, metavar="{play,simulate,deck}")
    play = top.add_parser("play", help="play one game, or keep a real table's score")
    simulate = top.add_parser("simulate", help="drinks per seat and cause over many games")
    deck = top.add_parser("deck", help="write and check a deck of your own")

    play.set_defaults(run=commands.play)
    play.add_argument("--players", type=int, metavar="P", help="3 to 6; without --bots, all are people")
    play.add_argument("--names", metavar="A,B,C", help="the players, clockwise")
    play.add_argument("--bots", metavar="A,B,C", help="human, random or counter for each seat, or one for all")
    play.add_argument("--scorekeeper", "--manual", action="store_true", help="ask for a real table's cards and bids")
    play.add_argument("--output", "-o", type=Path, metavar="FILE", help=f"save here, not in {commands.USUAL_SAVE}")
    play.add_argument("--resume", action="store_true", help="go on with the saved game")
    counting = play.add_mutually_exclusive_group()
    counting.add_argument("--tokens", action="store_true", default=None, help=_TOKENS)
    counting.add_argument("--no-tokens", action="store_false", dest="tokens", default=None, help="count drinks again")

    simulate.set_defaults(run=commands.simulate)
    simulate.add_argument("--players", type=int, metavar="P", help=f"3 to 6 (default {commands.USUAL_PLAYERS})")
    simulate.add_argument("--games", type=int, default=1000, metavar="N", help="default %(default)s")
    simulate.add_argument("--bots", metavar="A,B,C", help="random (default) or counter for each seat, or one for all")

    for command in (play, simulate):
        command.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same games")
        command.add_argument("--deck", type=Path, metavar="FILE", help="a deck of your own")
        command.add_argument("--json", action="store_true", help="print the result as JSON")

    deck_commands = deck.add_subparsers(required=True, metavar="{new,check,schema}")
    new = deck_commands.add_parser("new", help="the standard deck, to edit")
    check = deck_commands.add_parser("check", help="list a deck's cards, or say what is wrong")
    schema = deck_commands.add_parser("schema", help="a JSON Schema for editors")
    check.set_defaults(run=commands.check_deck)
    check.add_argument("deck", type=Path, nargs="?", metavar="FILE", help="by default the standard deck")
    for command, run in ((new, commands.new_deck), (schema, commands.deck_schema)):
        command.set_defaults(run=run)
        command.add_argument("--output", "-o", type=Path, metavar="FILE", help="by default it is printed")

    for command in (simulate, check):
        command.add_argument("--tokens", action="store_true", help=_TOKENS)
    for command in (play, simulate, check):
        command.add_argument("--lang", metavar="en|de", help="English (default) or German")
    return parser


def main(arguments: list[str] | None = None) -> NoReturn:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every terminal has every letter
    try:
        options = _parser().parse_args((sys.argv[1:] if arguments is None else arguments) or ["--help"])
        status = options.run(options)
        print(end="", flush=True)
    except InputError as error:
        _complain(error)
        status = commands.BAD_INPUT
    except KeyboardInterrupt:
        status = commands.INTERRUPTED
    except OSError as error:  # files have their own messages
        _give_up(sys.stdout)
        status = _BROKEN_PIPE if isinstance(error, BrokenPipeError) else commands.BAD_INPUT
        if status == commands.BAD_INPUT:
            _complain(f"cannot go on: {error.strerror}. Is there room for what is printed?")
    sys.exit(status)


def _complain(message: object) -> None:
    try:
        print(message, file=sys.stderr)
    except OSError:
        _give_up(sys.stderr)


def _give_up(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or Python's last flush fails again
