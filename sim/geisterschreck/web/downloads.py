"""The files that a visitor can fetch. Each is their own."""

from dataclasses import replace

from geisterschreck.errors import InputError
from geisterschreck.formats.record import ENDING
from geisterschreck.formats.record.record import Record, record_bytes
from geisterschreck.formats.scenario.saving import scenario_text
from geisterschreck.messages import Message
from geisterschreck.web.documents import Document
from geisterschreck.web.replay import Replay
from geisterschreck.web.visitor import Visitor


def open_record(visitor: Visitor) -> Record:
    """Give that of the game or the replay on their screen."""
    if (game := visitor.game) is not None:
        with game.lock:
            return game.record(visitor.say)
    return open_replay(visitor).record


def open_replay(visitor: Visitor) -> Replay:
    if visitor.replay is None or visitor.kept.screen != "replay":
        raise InputError(Message("not-possible-now"))
    return visitor.replay


def download(visitor: Visitor, what: str) -> Document:
    if what == "hall":
        scenario = visitor.sandbox.scenario
        title = visitor.say.translate(scenario.title)
        return Document(title, ".toml", scenario_text(replace(scenario, title=title)).encode())
    if what == "record":
        record = open_record(visitor)
        return Document(record.path.stem, ENDING, record_bytes(record))
    if what == "document" and visitor.document is not None:
        return visitor.document
    raise InputError(Message("not-possible-now"))
