"""Starting games, and finding them again."""

import threading
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from pydantic import BaseModel, ConfigDict

from geisterschreck import physics
from geisterschreck.errors import InputError, check_choice
from geisterschreck.formats.record import ENDING
from geisterschreck.formats.record.record import load_record_upload
from geisterschreck.formats.record.verify import resume
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Hall
from geisterschreck.hall.board import Side
from geisterschreck.messages import Message
from geisterschreck.rules.game import Game
from geisterschreck.strategy.bots.loading import BOTS
from geisterschreck.strategy.playing import new_game
from geisterschreck.text.language import Language
from geisterschreck.web.games.hosted_game import HostedGame
from geisterschreck.web.kept.formats import KeptGame, KeptSeat, new_id
from geisterschreck.web.kept.shelf import Shelf
from geisterschreck.web.workers import Workers

HERE, PHONE = "here", "phone"


class SeatForm(BaseModel):
    model_config = ConfigDict(extra="forbid")

    colour: str
    side: Side
    player: str
    """It is "here" for a person at the host's screen, "phone" for one at their own, or a shipped bot's name."""
    name: str = ""


class GameForm(BaseModel):
    model_config = ConfigDict(extra="forbid")

    seats: list[SeatForm]
    """The first holds the die."""
    midnight: bool = False
    merge: bool = False
    furniture: bool = False
    """Whether the sandbox's furniture stays as it is, in place of the set-up."""
    real: bool = False


class Lobby:
    """A game stays in memory for as long as a visitor or a bot is busy with it."""

    def __init__(self, shelf: Shelf[KeptGame], workers: Workers, announce: Callable[[str], None]) -> None:
        self.shelf, self._workers, self._announce = shelf, workers, announce
        self._games: WeakValueDictionary[str, HostedGame] = WeakValueDictionary()
        self._lock = threading.Lock()

    def start(self, form: GameForm, sandbox: Scenario, host: str, say: Language) -> HostedGame:
        game = game_from(form, sandbox, say)
        seats = {
            seat.colour: KeptSeat(bot=seat.player) if seat.player in BOTS else KeptSeat(holder=host)
            for seat in form.seats
        }
        names = {seat.colour: seat.name.strip() for seat in form.seats if seat.name.strip()}
        hosted = self._hosted(new_id(), game, KeptGame(host=host, seats=seats, names=names))
        for seat in (seat for seat in form.seats if seat.player == PHONE):
            hosted.invite(seat.colour)
        return self._admitted(hosted)

    def find(self, id: str) -> HostedGame:
        if (hosted := self._games.get(id)) is not None:
            return hosted
        kept = self.shelf.read(id)
        for seat in (seat for seat in kept.seats.values() if seat.bot is not None):
            check_choice("player", seat.bot or "", BOTS)
        game = resume(load_record_upload(self.shelf.path(id).with_suffix(ENDING), kept.record.encode()))
        return self._admitted(self._hosted(id, game, kept))

    def _hosted(self, id: str, game: Game, kept: KeptGame) -> HostedGame:
        return HostedGame(id, game, kept, self.shelf, self._workers, partial(self._announce, id))

    def _admitted(self, hosted: HostedGame) -> HostedGame:
        """Two visitors may have read the same game at once."""
        with self._lock:
            hosted = self._games.setdefault(hosted.id, hosted)
        with hosted.lock:
            hosted.go_on()
        return hosted


def game_from(form: GameForm, sandbox: Scenario, say: Language) -> Game:
    """The game has the sandbox's edition and house rules. People who share a screen can keep no secrets."""
    players, hall = [seat.player for seat in form.seats], sandbox.hall
    for player in players:
        check_choice("player", player, [HERE, PHONE, *BOTS])
    if not {HERE, PHONE} & {*players}:
        raise InputError(Message("needs-a-person"))
    sides = {seat.colour: seat.side for seat in form.seats}
    if len(sides) < len(players):
        raise InputError(Message("need-a-colour-each"))
    names = [seat.name.strip() or say.label(seat.colour) for seat in form.seats]
    return new_game(
        sides,
        names=names if any(seat.name.strip() for seat in form.seats) else None,
        hall=physics.remove(hall, *(ghost.name for ghost in hall.ghosts)).hall
        if form.furniture
        else Hall(hall.edition),
        midnight=form.midnight,
        merge=form.merge,
        manual=form.real,
        open_moves=form.real or players.count(HERE) > 1,
        rules=sandbox.rules,
    )
