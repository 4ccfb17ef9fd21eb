"""Starting a game, and the loop that plays it to its end."""

import secrets
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from geisterschreck.errors import BotError, IllegalActionError, InputError
from geisterschreck.filesystem import PathLike, check_output, reserved, write_whole
from geisterschreck.formats.edition.loading import empty_hall
from geisterschreck.formats.record import ENDING
from geisterschreck.formats.record.record import append_to_record, game_bytes
from geisterschreck.hall import Hall
from geisterschreck.hall.board import Side
from geisterschreck.messages import Message
from geisterschreck.rules.events import Event
from geisterschreck.rules.game import Game
from geisterschreck.rules.options import Options, seat
from geisterschreck.rules.setup import opening
from geisterschreck.sight import HouseRules
from geisterschreck.sight.engines.selection import REFEREE, EngineName
from geisterschreck.strategy.bots.loading import BOTS, load_bot, name_of
from geisterschreck.strategy.bots.protocol import Bot

NextTurn = Callable[[Game], Game | None]
"""Gives the game after the next answer, or None at its end."""
Clock = Callable[[str], AbstractContextManager[object]]
"""Is entered while a bot's own code runs, with words that say which bot that is."""


def new_game(
    players: int | Mapping[str, Side] = 2,
    *,
    names: Sequence[str] | None = None,
    seed: int | None = None,
    hall: Hall | None = None,
    midnight: bool = False,
    merge: bool = False,
    manual: bool = False,
    open_moves: bool = False,
    engine: EngineName = REFEREE,
    rules: HouseRules | None = None,
) -> Game:
    """Start a game. `players` is a count or each colour's side, with the die's holder first.

    `names` are the players' own, in that order. `hall` has the furniture that is set up.
    """
    hall, rules = hall or empty_hall(), rules or HouseRules()
    options = Options(midnight=midnight, merge=merge, manual=manual, open_moves=open_moves, engine=engine, rules=rules)
    start = opening(hall, seat(players, hall.edition, names), options)
    return Game(start, secrets.randbelow(10**15) if seed is None else int(seed), start).after_chance()


def play(
    game: Game,
    bots: Sequence[Bot | str],
    *,
    record: PathLike | None = None,
    dealer: Bot | None = None,
    on_event: Callable[[Event], None] = lambda event: None,
) -> Game:
    """Play on to the end, with one bot for each seat.

    The record is written as the game goes. In a manual game, the `dealer` gives the cards and dice.
    """
    if game.state.options.manual and dealer is None and len(bots) == len(game.state.players):
        raise InputError(Message("needs-a-dealer"))
    if dealer is not None and not game.state.options.manual:
        warnings.warn(Message("dealer-without-manual"), stacklevel=2)
    bots_turn = turns_of(game, bots)

    def turn(game: Game) -> Game | None:
        if game.decision is not None and game.decision.by_chance and dealer is not None:
            return _turn(game, game.decision.player, dealer, Message("the-dealer"))
        return bots_turn(game)

    path = None if record is None else check_output(record, [ENDING])
    with nullcontext() if path is None else reserved(path):
        return take_turns(game, turn, [*map(name_of, bots)], path, on_event)


def turns_of(
    game: Game, bots: Sequence[Bot | str], unplayed: str | None = None, clock: Clock = nullcontext
) -> NextTurn:
    """Load a bot for each seat, except for those named `unplayed`, and let them answer."""
    colours = [player.colour for player in game.state.players]
    if len(bots) != len(colours):
        raise InputError(Message("a-bot-for-each-seat", seats=len(colours), bots=len(bots)))
    given = {colour: bot for colour, bot in zip(colours, bots, strict=True) if bot != unplayed}
    seats = {colour: _loaded(bot, clock) if isinstance(bot, str) else bot for colour, bot in given.items()}

    def turn(game: Game) -> Game | None:
        if game.decision is None:
            return None
        colour = game.decision.player
        return _turn(game, colour, seats[colour], Message("the-bot", name=name_of(given[colour])), clock)

    return turn


def _loaded(name: str, clock: Clock) -> Bot:
    with clock(Message("bot-being-loaded", bot=Message("the-bot", name=name))):
        return load_bot(name)


def take_turns(
    game: Game, turn: NextTurn, bots: Sequence[str], record: Path | None, on_event: Callable[[Event], None]
) -> Game:
    """Record and tell each turn, until there is none. The caller has reserved the record."""
    if record is not None:
        write_whole(record, game_bytes(game, bots))
        record = record.absolute()  # a bot may change the working directory
    while (after := turn(game)) is not None:
        known, game = len(game.history), after
        if record is not None:
            append_to_record(record, game.history[known:])
        for event in game.history[known:]:
            on_event(event)
    return game


def _turn(game: Game, colour: str, bot: Bot, name: str, clock: Clock = nullcontext) -> Game:
    round = game.state.round
    culprit = Message("bot-in-round" if round else "bot-in-set-up", bot=name, who=colour, round=round)
    try:
        with clock(culprit):
            action = bot.decide(game.view(colour))
    except StopIteration:  # `next` of no candidates
        raise BotError(Message("bot-is-stuck", bot=culprit)) from None
    except (Exception, SystemExit) as error:
        if isinstance(error, OSError) and type(bot) in BOTS.values():  # a full disk is not the bot's fault
            raise
        frames = traceback.extract_tb(error.__traceback__)
        frame = [frame for frame in frames if frame.filename == frames[:2][-1].filename][-1]  # in the bot's own file
        cause = {"kind": type(error).__name__, "error": error, "file": frame.filename, "line": frame.lineno}
        raise BotError(Message("bot-failed", bot=culprit, **cause)) from error
    try:
        return game.apply(action)
    except IllegalActionError as error:
        raise BotError(Message("bot-broke-a-rule", bot=culprit, reason=error)) from error
