"""The game loop."""

import secrets
import traceback
from collections.abc import Callable, Sequence
from typing import Any

from geisterschreck.errors import BotError, IllegalActionError, InputError
from geisterschreck.filesystem import PathLike
from geisterschreck.formats.edition.loading import empty_hall
from geisterschreck.formats.record.record import append_to_record, save_record
from geisterschreck.hall import Hall
from geisterschreck.rules.events import Event
from geisterschreck.rules.game import Game
from geisterschreck.rules.options import Options, seat
from geisterschreck.rules.rounds import opening
from geisterschreck.strategy.bots.loading import load_bot, name_of
from geisterschreck.strategy.bots.protocol import Bot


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
    colours = [player.colour for player in game.state.players]
    if len(bots) != len(colours):
        raise InputError(f"the game has {len(colours)} seats, but {len(bots)} bots are given. Give one for each.")
    if game.state.options.manual and dealer is None:
        raise InputError("a manual game needs a dealer for its cards and dice. Give one.")
    names = dict(zip(colours, map(name_of, bots), strict=True))
    seats = {colour: load_bot(bot) if isinstance(bot, str) else bot for colour, bot in zip(colours, bots, strict=True)}
    if record is not None:
        save_record(game, record, list(names.values()))

    while (decision := game.decision) is not None:
        known, colour = len(game.history), decision.player
        if decision.by_chance and dealer is not None:
            game = _turn(game, colour, dealer, "the dealer")
        else:
            game = _turn(game, colour, seats[colour], f'the bot "{names[colour]}"')
        if record is not None:
            append_to_record(record, game.history[known:])
        for event in game.history[known:]:
            on_event(event)
    return game


def _turn(game: Game, colour: str, bot: Bot, name: str) -> Game:
    culprit = f"{name}, playing {colour} in {f'round {game.state.round}' if game.state.round else 'the set-up'},"
    try:
        action = bot.decide(game.view(colour))
    except StopIteration:  # `next` of no candidates
        raise BotError(f"{culprit} found no legal action. If the hall is too full, `edition check` says so.") from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        frame = [frame for frame in frames if frame.filename == frames[:2][-1].filename][-1]  # in the bot's own file
        raise BotError(
            f"{culprit} failed: {type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
        ) from error
    try:
        return game.apply(action)
    except IllegalActionError as error:
        raise BotError(f"{culprit} made an illegal move: {error}") from error


def new_game(
    players: int | dict[str, str] = 2, *, seed: int | None = None, hall: Hall | None = None, **options: Any
) -> Game:
    """A game at its first decision. `options` are those of `Options`; `hall` has the furniture that is set up."""
    hall = hall or empty_hall()
    start = opening(hall, seat(players, hall.edition), Options(**options))
    return Game(start, secrets.randbelow(10**15) if seed is None else int(seed), start).after_chance()
