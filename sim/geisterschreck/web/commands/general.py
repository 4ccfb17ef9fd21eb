"""Commands for every screen: language, undo, long work, and the lists of halls and games."""

from dataclasses import replace
from typing import Any, Literal

from geisterschreck.errors import InputError, check_choice
from geisterschreck.filesystem import shipped
from geisterschreck.formats.scenario.loading import load, shipped_scenarios
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Hall, Pose
from geisterschreck.hall.pose import Quaternion
from geisterschreck.messages import Message
from geisterschreck.physics.placement.request import tilt_of, turn_and_face
from geisterschreck.text.language import LanguageCode
from geisterschreck.web.commands.registry import command
from geisterschreck.web.kept.formats import Id
from geisterschreck.web.replay import Replay
from geisterschreck.web.views.lists import examples_json, library_json, open_ones
from geisterschreck.web.visitor import Visitor

Shelved = Literal["hall", "game", "record"]


@command
def ping(visitor: Visitor) -> bool:
    return True


@command
def speak(visitor: Visitor, language: LanguageCode) -> None:
    visitor.kept.language, visitor.answer = language, None
    if visitor.replay is not None:
        visitor.replay = Replay(visitor.replay.record, visitor.say)


@command
def undo(visitor: Visitor) -> None:
    if (game := visitor.game) is not None:
        with game.lock:
            game.undo(visitor.id)
            game.go_on()
    elif visitor.kept.screen == "sandbox":
        visitor.cancel()
        visitor.sandbox.undo()


@command
def redo(visitor: Visitor) -> None:
    if visitor.kept.screen == "sandbox":
        visitor.cancel()
        visitor.sandbox.redo()


@command
def cancel(visitor: Visitor) -> None:
    visitor.cancel()


@command
def close_document(visitor: Visitor) -> None:
    visitor.document = None


@command
def go_to_the_sandbox(visitor: Visitor) -> None:
    visitor.show("sandbox")


@command
def open_the_start(visitor: Visitor) -> None:
    visitor.open_the_start()


@command
def describe(visitor: Visitor, quaternion: Quaternion) -> dict[str, Any]:
    """Give a rotation in a scenario's words."""
    turn, face = turn_and_face(pose := Pose(quaternion=quaternion))
    return {"turn": turn, "tilt": tilt_of(pose), "face": face}


@command
def examples(visitor: Visitor) -> list[dict[str, Any]]:
    return examples_json(visitor.say)


@command
def new_hall(visitor: Visitor, example: str | None = None) -> None:
    if example is None:
        visitor.open(Scenario(Hall(visitor.hosting.start.edition or visitor.sandbox.hall.edition)))
    else:
        check_choice("example", example, shipped_scenarios())
        scenario = load(shipped("scenarios") / f"{example}.toml", edition=visitor.hosting.start.edition)
        visitor.open(replace(scenario, title=Message(f"example-{example}")))


@command
def library(visitor: Visitor) -> list[dict[str, Any]]:
    return library_json(visitor)


@command
def reopen(visitor: Visitor, kind: Shelved, id: Id) -> None:
    if kind == "hall" and id == visitor.sandbox.present.id:
        visitor.show("sandbox")
    elif kind == "hall":
        visitor.reopen_hall(id)
    elif kind == "record":
        visitor.reopen_record(id)
    elif id in visitor.kept.games:
        visitor.sit_at(visitor.hosting.lobby.find(id))
    else:
        raise InputError(Message("not-your-game"))


@command
def delete(visitor: Visitor, kind: Shelved, id: Id) -> None:
    """A game only leaves the visitor's list, since others may sit at it."""
    kept = visitor.kept
    if (kind, id) in open_ones(visitor):
        raise InputError(Message("cannot-delete-what-is-open"))
    if kind == "game":
        kept.games.pop(id, None)
    else:
        (visitor.halls if kind == "hall" else visitor.records).delete(id)
    if kind == "record" and id == kept.record:
        kept.record = visitor.replay = None
