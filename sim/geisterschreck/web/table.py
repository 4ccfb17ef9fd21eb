"""The table as a whole: its visitors, and what they can have done. It knows nothing of HTTP."""

import threading
from collections import deque
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from geisterschreck.text.language import LanguageCode
from geisterschreck.web.commands import games, general, photos, replays, sandbox  # noqa: F401  # they register themselves
from geisterschreck.web.commands.registry import carry_out
from geisterschreck.web.games.lobby import Lobby
from geisterschreck.web.kept.shelf import StateFolder
from geisterschreck.web.refusals import as_sentence, refusal_of
from geisterschreck.web.sandbox.sight import FullVerdict, what_is_judged
from geisterschreck.web.views.assets import JsonObject
from geisterschreck.web.views.page import page_json
from geisterschreck.web.visitor import Hosting, Start, Visitor
from geisterschreck.web.workers import Workers

_REMEMBERED = 16
"""So many visitors without an open page stay in memory, with their steps to undo."""


class _OutdatedError(Exception):
    pass


class BrowserTable:
    def __init__(self, start: Start, workers: Workers, link: str, *, is_private: bool) -> None:
        folder = StateFolder()
        lobby = Lobby(folder.games, workers, self._announce)
        self.hosting = Hosting(start, folder, workers, lobby, self._announce, link, is_private)
        self.listeners: set[Callable[[str], None]] = set()
        """Each is called, on any thread, with the id of a visitor or game that has changed."""
        self._visitors: WeakValueDictionary[str, Visitor] = WeakValueDictionary()
        self._recent: deque[Visitor] = deque(maxlen=_REMEMBERED)
        self._lock = threading.Lock()

    def visitor(self, id: str, language: LanguageCode | None = None, *, is_local: bool = False) -> Visitor:
        with self._lock:
            visitor = self._visitors.get(id) or self._visitors.setdefault(id, Visitor(id, self.hosting))
            if visitor not in self._recent:
                self._recent.append(visitor)
        with visitor.lock:
            visitor.arrive(language or visitor.browser_language, is_local=is_local)
        return visitor

    def answer(self, visitor: Visitor, name: str, arguments: dict[str, Any]) -> JsonObject:
        """Carry out a command. The answer has its "result", or why not as "refusal". A change is on disk by then."""
        with visitor.lock:
            try:
                notices, result = len(visitor.notices), carry_out(visitor, name, arguments)
                if result is not None:
                    return {"result": result}
                del visitor.notices[:notices]
                visitor.keep()
                answer: JsonObject = {"result": None}
            except Exception as error:
                answer = {"refusal": as_sentence(refusal_of(error), visitor.say)}
        self._announce(visitor.id)
        return answer

    def view(self, visitor: Visitor) -> JsonObject:
        """What cannot be shown must not lock its visitor out, so they then get a new hall."""
        with visitor.lock:
            try:
                return page_json(visitor)
            except Exception as error:
                visitor.notices.append(refusal_of(error))
                visitor.open(self.hosting.start.scenario)
                return page_json(visitor)

    def fill_in(self, visitor: Visitor) -> None:
        """Work out the details of the sandbox's verdict, without holding up the next move."""
        scenario, known = visitor.sandbox.scenario, visitor.full_verdict
        if visitor.kept.screen != "sandbox" or (known is not None and known.is_about(scenario)):
            return

        def give_way() -> None:
            with visitor.lock:
                if what_is_judged(visitor.sandbox.scenario) != what_is_judged(scenario):
                    raise _OutdatedError

        try:
            visitor.full_verdict = FullVerdict.of(scenario, give_way)
        except _OutdatedError:
            return
        except Exception as error:
            visitor.notices[:] = [refusal_of(error)]
        self._announce(visitor.id)

    def _announce(self, id: str) -> None:
        for listener in list(self.listeners):
            listener(id)
