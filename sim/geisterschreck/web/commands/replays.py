"""Commands for a record."""

from functools import partial
from typing import Literal

from geisterschreck.errors import InputError
from geisterschreck.messages import Message
from geisterschreck.web.commands.registry import command
from geisterschreck.web.documents import film_of, review_of
from geisterschreck.web.downloads import open_record
from geisterschreck.web.replay import Replay
from geisterschreck.web.visitor import Visitor


def _replay(visitor: Visitor) -> Replay:
    if visitor.replay is None or visitor.kept.screen != "replay":
        raise InputError(Message("not-possible-now"))
    return visitor.replay


@command
def go_to(visitor: Visitor, moment: int) -> None:
    visitor.kept.moment = _replay(visitor).clamped(moment)


@command
def branch(visitor: Visitor) -> None:
    visitor.open(_replay(visitor).scenario(visitor.kept.moment))


@command
def make_document(visitor: Visitor, kind: Literal["film", "review"]) -> None:
    job = partial(film_of if kind == "film" else review_of, open_record(visitor), visitor.say)
    visitor.begin(Message(f"working-on-{kind}"), job, partial(setattr, visitor, "document"))
