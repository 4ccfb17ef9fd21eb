"""One browser's place at the table. All its tabs show the same."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from geisterschreck.errors import InputError
from geisterschreck.filesystem import copy_aside
from geisterschreck.formats.record.record import Record
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Edition
from geisterschreck.text.language import Language, LanguageCode
from geisterschreck.web.documents import Document
from geisterschreck.web.games.hosted_game import HostedGame
from geisterschreck.web.games.lobby import Lobby
from geisterschreck.web.kept.first_format import take_over_earlier_runs
from geisterschreck.web.kept.formats import KeptVisitor, ScreenName, new_id
from geisterschreck.web.kept.shelf import StateFolder
from geisterschreck.web.refusals import refusal_of
from geisterschreck.web.replay import Replay
from geisterschreck.web.sandbox.advice import Answer
from geisterschreck.web.sandbox.sandbox import OpenHall, Sandbox
from geisterschreck.web.sandbox.sight import FullVerdict
from geisterschreck.web.workers import Job, Work, Workers


@dataclass(frozen=True)
class Start:
    """What the command line asked for."""

    scenario: Scenario
    record: Record | None = None
    digest: str = ""
    """It is empty unless a file was named. Somebody who comes back is shown each such file once."""
    edition: Edition | None = None
    """Every scenario that is opened gets this edition in place of its own."""
    language: LanguageCode | None = None


@dataclass(frozen=True)
class Hosting:
    """What all visitors share."""

    start: Start
    folder: StateFolder
    workers: Workers
    lobby: Lobby
    announce: Callable[[str], None]
    """It tells the pages that the visitor or game with this id has changed."""
    link: str
    """The address to give to others."""
    is_private: bool


class Visitor:
    """Whoever calls it holds its `lock`, which is taken before a game's."""

    def __init__(self, id: str, hosting: Hosting) -> None:
        self.id, self.hosting = id, hosting
        self.halls, self.records = hosting.folder.halls(id), hosting.folder.records(id)
        self.kept = KeptVisitor()
        self.browser_language: LanguageCode = "en"
        self.sandbox = Sandbox(OpenHall.of(new_id(), hosting.start.scenario))
        self.full_verdict: FullVerdict | None = None
        self.answer: tuple[OpenHall, Answer] | None = None
        self.game: HostedGame | None = None
        self.replay: Replay | None = None
        self.document: Document | None = None
        """The page that is open over the hall."""
        self.work: tuple[str, Work] | None = None
        self.notices: list[str] = []
        """What is to be said, that is not the answer to a command."""
        self.lock = threading.RLock()
        self._has_arrived = False
        self._written: tuple[KeptVisitor, OpenHall] = KeptVisitor(), self.sandbox.present

    @property
    def say(self) -> Language:
        return Language(self.kept.language or self.hosting.start.language or self.browser_language)

    @property
    def present_answer(self) -> Answer | None:
        return self.answer[1] if self.answer and self.answer[0] is self.sandbox.present else None

    def waiting_look(self, game: HostedGame) -> int | None:
        """Give the line of the first look that they have not closed yet."""
        return next((line for line in game.looks if line > self.kept.games[game.id]), None)

    def arrive(self, language: LanguageCode, *, is_local: bool) -> None:
        """Go back to the kept place. Whatever of it cannot be read is named, and left on disk as it is."""
        self.browser_language = language
        if self._has_arrived:
            return
        self._has_arrived, folder = True, self.hosting.folder
        if self.id in folder.visitors:
            with self._noting_refusals(then=partial(copy_aside, folder.visitors.path(self.id))):
                self.kept = folder.visitors.read(self.id)
        elif is_local:
            self.kept = take_over_earlier_runs(folder, self.id)
        kept, screen = self.kept, self.kept.screen
        if kept.hall:
            with self._noting_refusals():
                self.reopen_hall(kept.hall)
        if kept.record:
            with self._noting_refusals():
                self.reopen_record(kept.record)
        self.sandbox, self._written = Sandbox(self.sandbox.present), (self._written[0], self.sandbox.present)
        kept.screen = "replay" if screen == "replay" and self.replay else "sandbox"
        if screen == "game" and kept.game:
            with self._noting_refusals():
                self.sit_at(self.hosting.lobby.find(kept.game))
        if self.hosting.start.digest not in ("", kept.start) and not (self.game and self.game.is_running):
            self.open_the_start()
        with self._noting_refusals():
            self.keep()

    def open_the_start(self) -> None:
        start = self.hosting.start
        self.kept.start = start.digest
        self.open(start.record or start.scenario)

    def open(self, opened: Scenario | Record) -> None:
        """Go on with a new hall or record. The earlier ones stay."""
        if isinstance(opened, Record):
            self.replay = Replay(opened, self.say)
            self.kept.record, self.kept.moment = self.records.add(self.replay.kept()), 0
            self.show("replay")
        else:
            hall = OpenHall.of("", opened)
            self.sandbox.open(replace(hall, id=self.halls.id_for(hall.kept(self.say))))
            self.show("sandbox")

    def reopen_hall(self, id: str) -> None:
        self.sandbox.open(OpenHall.restored(id, self.halls.read(id)))
        self.show("sandbox")

    def reopen_record(self, id: str) -> None:
        self.replay = Replay.restored(self.records.read(id), self.say)
        self.kept.moment = self.replay.clamped(self.kept.moment if id == self.kept.record else 0)
        self.kept.record = id
        self.show("replay")

    def sit_at(self, game: HostedGame) -> None:
        self.game, self.kept.game = game, game.id
        self.kept.games.setdefault(game.id, len(game.game.history) + 1)
        self.show("game")

    def show(self, screen: ScreenName) -> None:
        self.kept.screen, self.game = screen, self.game if screen == "game" else None

    def begin(self, label: str, job: Job, then: Callable[[Any], None]) -> None:
        """Start long work in place of any other. `then` gets its result."""
        self.cancel()
        self.work = label, self.hosting.workers.start(job, partial(self._work_has_news, then))

    def cancel(self) -> None:
        self.hosting.workers.cancel(self.work[1] if self.work else None)
        self.work = None

    def keep(self) -> None:
        """Write what has changed. The hall that the table starts with is kept only once it has been changed."""
        hall = self.sandbox.present
        if hall is not self._written[1]:
            self.halls.write(hall.id, hall.kept(self.say))
            self.kept.hall = hall.id
        if self.kept != self._written[0]:
            self.hosting.folder.visitors.write(self.id, self.kept)
        self._written = self.kept.model_copy(deep=True), hall

    def _work_has_news(self, then: Callable[[Any], None], work: Work) -> None:
        with self.lock:
            if work.is_done and self.work and self.work[1] is work:
                self.work = None
                with self._noting_refusals():
                    if work.refusal is not None:
                        raise InputError(work.refusal)
                    then(work.result)
                    self.keep()
        self.hosting.announce(self.id)

    @contextmanager
    def _noting_refusals(self, then: Callable[[], object] = lambda: None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.notices.append(refusal_of(error))
            then()
