"""A game at the terminal: asking, telling, undoing and saving."""

import getpass
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TextIO, TypeVar

from bierspassmotor.answers import read_bid, read_bids, read_card, read_fact
from bierspassmotor.bots import BOTS, bid_of
from bierspassmotor.deck import CLOCK_TIMES, Card
from bierspassmotor.errors import InputError
from bierspassmotor.files import set_aside
from bierspassmotor.game import ROUND_LENGTH, Game
from bierspassmotor.narration import Narrator, card_list, card_menu, seat_names, spelled
from bierspassmotor.saved_game import HUMAN, SavedGame, save
from bierspassmotor.text import folded, harmless
from bierspassmotor.words import Words

T = TypeVar("T")


class QuitError(Exception):
    """A player asked to stop."""


class _UndoError(Exception):
    """A player asked to go back, which abandons the open question."""


class Terminal:
    def __init__(self, saved: SavedGame, path: Path | None, screen: TextIO) -> None:
        self.game = saved.game
        self.words = Words(saved.language, saved.tokens)
        self.names = list(seat_names(self.words, saved.bots, saved.names))
        self._saved, self._path, self._screen = saved, path, screen
        self._narrator = Narrator(self.words, self.names)
        self._people = saved.bots.count(HUMAN)

    def begin(self, resumed: bool) -> None:
        words, game, path = self.words, self.game, self._path
        aside = set_aside(path) if path and not resumed else None
        seats = zip(self.names, self._saved.bots, strict=True)
        labels = [name if bot == HUMAN else f"{name} ({bot})" for name, bot in seats]
        self._say(words("notice") + "\n")
        self._say(words("game.seats", names=", ".join(labels)))
        if game.seed is not None:
            self._say(words("game.seed", seed=game.seed))
        if any(card.assumed for card in game.deck.cards):
            self._say(words("game.assumed"))
        if aside:
            self._say(harmless(words("game.set_aside", path=path, aside=aside)))
        if path:
            save(self._saved, path)  # now, so that a place that cannot be written is known before the game
            self._say(harmless(words("game.saved", path=path)))
        if self._people:
            self._say(words("game.help"))
        if resumed:
            self._say(self._narrator.end(game) if game.over else "\n" + self._narrator.tally(game))

    def play(self) -> None:
        """To the end, unless a QuitError, an EOFError or a KeyboardInterrupt stops it."""
        while True:
            try:
                while not self.game.over:
                    self._auction()
                if self._people:
                    self._ask(self.words("ask.finish"), self._finish)
                return
            except _UndoError:
                self._say(self.words("game.undone" if self.game.history else "game.nothing_to_undo"))
                self._keep(self.game.undo() if self.game.history else self.game)

    def _auction(self) -> None:
        self._say(self._narrator.heading(self.game))
        game, card = self.game, None
        if game.wants_card:
            if len(game.history) % ROUND_LENGTH == 0 or game is self._saved.game:
                self._say(card_menu(self.words, game.deck))
            card = self._ask(self.words("ask.card"), partial(read_card, words=self.words, game=game))
        try:
            if game.wants_card:
                if card not in game.pile:
                    self._keep(game.define(card := card or self._new_card()))
                    self._say(self.words("game.defined", card=self.words.name(card)))
                game = self.game.turn(card.name)
            self._say(self._narrator.offer(game))
            bids = self._table_bids(game) if game.seed is None else [self._bid(seat) for seat in range(game.players)]
        except _UndoError:
            if not self.game.wants_card:
                raise
            self._say(self.words("game.card_undone"))
            return
        self._keep(game.bid(bids))
        self._say(self._narrator.outcome(game, self.game))

    def _new_card(self) -> Card:
        def ask(key: str) -> Any:
            return self._ask(self.words(f"ask.{key}"), partial(read_fact, words=self.words, key=key))

        facts = {key: ask(key) for key in ("name", "wins", "when")}
        facts["needs"] = 1 if facts["when"] in CLOCK_TIMES else ask("needs")
        while not (facts.get("beers") or facts.get("shots")):
            facts |= {key: ask(key) for key in ("beers", "shots")}
        facts["german"] = facts["name"]
        with suppress(InputError):  # a card that the deck has keeps both its names
            facts |= {key: getattr(self.game.deck[facts["name"]], key) for key in ("name", "german")}
        return Card(**facts, copies=1, assumed=("copies",))

    def _table_bids(self, game: Game) -> list[int]:
        question = self.words("ask.bids", names=", ".join(self.names))
        return self._ask(question, partial(read_bids, words=self.words, names=self.names, game=game))

    def _bid(self, seat: int) -> int:
        bot, name, hand = self._saved.bots[seat], self.names[seat], self.game.hands[seat]
        if bot != HUMAN:
            return bid_of(BOTS[bot], self.game, seat)
        hidden = self._people > 1
        question = self.words("ask.hidden_bid" if hidden else "ask.bid", name=name, hand=spelled(hand))
        return self._ask(question, partial(read_bid, words=self.words, name=name, hand=hand), hidden=hidden)

    def _finish(self, answer: str) -> None:
        if answer.strip():
            raise InputError(self.words("again.over"))

    def _ask(self, question: str, read: Callable[[str], T], *, hidden: bool = False) -> T:
        while True:
            answer = self._line(question, hidden)
            match folded(answer):
                case "quit" | "ende":
                    raise QuitError
                case "undo" | "zurueck":
                    raise _UndoError
                case "tally" | "stand":
                    self._say(self._narrator.tally(self.game))
                case "cards" | "karten":
                    self._say(card_list(self.words, self.game.deck))
                case "help" | "hilfe" | "?":
                    self._say(self.words("game.help"))
                case _:
                    try:
                        return read(answer)
                    except InputError as error:
                        self._say(str(error))

    def _line(self, question: str, hidden: bool) -> str:
        at_keyboard = sys.stdin is not None and sys.stdin.isatty()
        if hidden and at_keyboard:
            try:
                return getpass.getpass(question)
            except UnicodeError:  # getpass opens the terminal anew, with no tolerance for stray bytes
                return ""
        print(question, end="", file=self._screen, flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise EOFError
        if not at_keyboard:
            self._say("")
        return line.removeprefix("\ufeff")

    def _keep(self, game: Game) -> None:
        self.game = game
        try:
            if self._path:
                save(replace(self._saved, game=game), self._path)
        except InputError as error:
            if not self._people:
                raise
            # A full disk should not end the evening: the next save holds everything.
            print(self.words("game.not_saved", cause=error), file=sys.stderr)

    def _say(self, text: str) -> None:
        print(text, file=self._screen, flush=True)
