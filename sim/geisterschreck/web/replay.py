"""Stepping through a record."""

from dataclasses import replace
from functools import cached_property

from geisterschreck.errors import located
from geisterschreck.formats.record import ENDING
from geisterschreck.formats.record.known_names import check_event
from geisterschreck.formats.record.record import Record, load_record_upload, record_bytes
from geisterschreck.formats.scenario.scenario import Expectation, Scenario
from geisterschreck.messages import Message
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_game import FilmedGame
from geisterschreck.rules.actions import Move
from geisterschreck.rules.events import Acted
from geisterschreck.rules.history import FIRST_EVENT_LINE
from geisterschreck.text.language import Language
from geisterschreck.web.games.log import GameLog
from geisterschreck.web.kept.formats import KeptRecord


class Replay:
    def __init__(self, record: Record, say: Language) -> None:
        self.record, self.log = record, GameLog(record.opening.state, say)
        self.moments = [(FIRST_EVENT_LINE - 1, say("step-prompt"))]
        """Each has the line to show, and its caption. The kept state counts them, so they must stay the same."""
        for line, event in enumerate(record.events, FIRST_EVENT_LINE):
            with located(record.path, Message("line-of-a-file", number=line)):
                check_event(event, self.log.narrator.state)
            self.log.follow(record.events[: line - 1])
            acted = event if isinstance(event, Acted) else None
            if self.log.sentences[line] and not (acted and acted.decision in ("keyhole", "tie", "topple")):
                has_a_result = acted is not None and isinstance(acted.action, Move)  # which is the next event
                self.moments.append((min(line + has_a_result, len(record.events) + 1), self.log.sentences[line]))

    @classmethod
    def restored(cls, kept: KeptRecord, say: Language) -> "Replay":
        return cls(load_record_upload(kept.title + ENDING, kept.record.encode()), say)

    def kept(self) -> KeptRecord:
        return KeptRecord(title=self.record.path.stem, record=record_bytes(self.record).decode())

    def clamped(self, moment: int) -> int:
        return min(max(moment, 0), len(self.moments) - 1)

    def scenario(self, moment: int) -> Scenario:
        return replace(self.record.scenario(line=self.moments[moment][0]), expect=Expectation())

    def seconds_of(self, first: int, last: int) -> tuple[float, float | None]:
        """Say when these moments begin and end in the record's video. The last moment runs to its end."""
        start, end = self._film.span_of(self.moments[first][0], self.moments[last][0])
        return start * bool(first), None if last == len(self.moments) - 1 else max(end, start + 1)

    @cached_property
    def _film(self) -> FilmedGame:
        return FilmedGame(self.record, Style())
