"""Commands for a record."""

from functools import partial
from typing import Literal

from geisterschreck.messages import Message
from geisterschreck.web.commands.registry import command
from geisterschreck.web.documents import clip_of, film_of, review_of
from geisterschreck.web.downloads import open_record, open_replay
from geisterschreck.web.views.assets import JsonObject
from geisterschreck.web.visitor import Visitor


@command
def go_to(visitor: Visitor, moment: int) -> None:
    visitor.kept.moment = open_replay(visitor).clamped(moment)


@command
def cut(visitor: Visitor, first: int, last: int) -> JsonObject:
    """Give the start of the command for a video of these moments, and their seconds in it."""
    replay = open_replay(visitor)
    start, end = replay.seconds_of(*sorted(map(replay.clamped, (first, last))))
    return {"words": clip_of(replay.record, visitor.say).words, "from": start, "to": end}


@command
def branch(visitor: Visitor) -> None:
    visitor.open(open_replay(visitor).scenario(visitor.kept.moment))


@command
def make_document(visitor: Visitor, kind: Literal["film", "review"]) -> None:
    job = partial(film_of if kind == "film" else review_of, open_record(visitor), visitor.say)
    visitor.begin(Message(f"working-on-{kind}"), job, partial(setattr, visitor, "document"))
