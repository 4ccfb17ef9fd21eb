"""What each command does with its options. Each returns the exit status."""

import json
import os
import shlex
import subprocess
import sys
from argparse import Namespace
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from bierspassmotor import saved_game, simulation
from bierspassmotor.deck_file import STANDARD, load_deck
from bierspassmotor.deck_schema import schema
from bierspassmotor.errors import InputError, located
from bierspassmotor.files import check_output, reserved, write_whole
from bierspassmotor.game import check_players, new_game
from bierspassmotor.narration import card_list
from bierspassmotor.results import game_document, simulation_document, simulation_text
from bierspassmotor.saved_game import HUMAN, SavedGame, read_names, read_seats
from bierspassmotor.terminal import QuitError, Terminal
from bierspassmotor.text import harmless
from bierspassmotor.words import Words, read_language

DONE, BAD_INPUT, INTERRUPTED = 0, 2, 130
USUAL_SAVE = Path("bierspassmotor.json")
USUAL_SEATS = (HUMAN, "counter", "random")
USUAL_PLAYERS = 4


def play(options: Namespace) -> int:
    saved = _resumed(options) if options.resume else _new(options)
    path = options.output or (USUAL_SAVE if options.resume or HUMAN in saved.bots else None)
    if path:
        check_output(path, ".json", options.deck)
    with reserved(path) if path else nullcontext():
        # Another run may have saved since the file was read.
        return _play(_resumed(options) if options.resume else saved, path, options)


def _play(saved: SavedGame, path: Path | None, options: Namespace) -> int:
    terminal = Terminal(saved, path, sys.stderr if options.json else sys.stdout)
    terminal.begin(options.resume)
    status = DONE
    try:
        terminal.play()
    except (QuitError, EOFError, KeyboardInterrupt) as stop:
        status = _stopped(stop, terminal, path)
    if options.json and status == DONE:
        print(json.dumps(game_document(terminal.game, saved.bots, terminal.names), indent=2))
    return status


def _new(options: Namespace) -> SavedGame:
    names = _names(options)
    players = len(names) if names and options.players is None else options.players
    if players is None and options.bots is None and options.scorekeeper:
        raise InputError("the scorekeeper has to know who plays. Give --names or --players.")
    bots = USUAL_SEATS if players is None and options.bots is None else _seats(options.bots, players, usual=HUMAN)
    game = new_game(len(bots), seed=options.seed, deck=load_deck(options.deck), manual=options.scorekeeper)
    return SavedGame(game=game, bots=bots, names=names, language=_language(options), tokens=bool(options.tokens))


def _resumed(options: Namespace) -> SavedGame:
    """The options that began the game may be repeated, but only those that leave its auctions alone may change."""
    path = options.output or USUAL_SAVE
    saved = saved_game.load(path, load_deck(options.deck) if options.deck else None)
    game = saved.game
    fits = {
        "--players": options.players in (None, game.players),
        "--seed": options.seed in (None, game.seed),
        "--scorekeeper": not options.scorekeeper or game.seed is None,
    }
    for option, fitting in fits.items():
        if not fitting:
            raise InputError(f"{path}: {option} does not fit this game. Leave it out, or begin a new game.")
    bots = saved.bots if options.bots is None else _seats(options.bots, game.players, usual=HUMAN)
    if game.over and bots != saved.bots:
        raise InputError(f"{path}: this game is over, so --bots cannot change who played it. Leave it out.")
    return replace(
        saved,
        bots=bots,
        names=_names(options) or saved.names,
        language=_language(options, saved.language),
        tokens=saved.tokens if options.tokens is None else options.tokens,
    )


def _stopped(stop: BaseException, terminal: Terminal, path: Path | None) -> int:
    if terminal.game.over:
        print(file=sys.stderr)
        return DONE
    message = terminal.words("game.input_ended" if isinstance(stop, EOFError) else "game.stopped")
    if path:
        command = ["bierspassmotor", "play", "--resume", *(() if path == USUAL_SAVE else ("-o", str(path)))]
        typed = subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)
        message += " " + terminal.words("game.go_on", command=harmless(typed))
    print(f"\n{message}", file=sys.stderr)
    return DONE if isinstance(stop, QuitError) else BAD_INPUT if isinstance(stop, EOFError) else INTERRUPTED


def simulate(options: Namespace) -> int:
    bots = _seats(options.bots, options.players, usual="random")
    if HUMAN in bots:
        raise InputError("--bots: a simulation has no human seats. Use random or counter.")
    words, deck = Words(_language(options), options.tokens), load_deck(options.deck)

    def progress(done: int) -> None:
        if done == 1:  # not before, so that a bad option gives its message alone
            print(words("notice"), end="\n\n", file=sys.stderr if options.json else sys.stdout, flush=True)
        if sys.stderr.isatty() and (done % 100 == 0 or done == options.games):
            line = words("simulation.progress", done=done, games=options.games)
            print(line if done < options.games else " " * len(line), end="\r", file=sys.stderr, flush=True)

    result = simulation.simulate(bots, options.games, seed=options.seed, deck=deck, progress=progress)
    if options.json:
        print(json.dumps(simulation_document(result, bots), indent=2))
    else:
        print(simulation_text(result, bots, deck, words))
    return DONE


def check_deck(options: Namespace) -> int:
    print(card_list(Words(_language(options), options.tokens), load_deck(options.deck)))
    return DONE


def new_deck(options: Namespace) -> int:
    return _put(STANDARD.read_text("utf-8"), options.output, ".toml")


def deck_schema(options: Namespace) -> int:
    return _put(json.dumps(schema(), indent=2) + "\n", options.output, ".json")


def _put(text: str, path: Path | None, ending: str) -> int:
    if path is None:
        print(text, end="")
        return DONE
    check_output(path, ending)
    if os.path.lexists(path):
        raise InputError(f"{path}: this file exists. Choose another name, or remove it first.")
    write_whole(path, text)
    print(harmless(f"Wrote {path}."))
    return DONE


def _seats(written: str | None, players: int | None, usual: str) -> tuple[str, ...]:
    """One name stands for all seats."""
    with located("--bots"):
        bots = (usual,) if written is None else read_seats(written.split(","))
    if players is None:
        players = USUAL_PLAYERS if len(bots) == 1 else len(bots)
    check_players(players)
    if len(bots) not in (1, players):
        raise InputError(f"--bots names {len(bots)} seats, but there are {players} players.")
    return bots * (players // len(bots))


def _names(options: Namespace) -> tuple[str, ...]:
    with located("--names"):
        return () if options.names is None else read_names(options.names.split(","))


def _language(options: Namespace, usual: str = "en") -> str:
    return usual if options.lang is None else read_language(options.lang)
