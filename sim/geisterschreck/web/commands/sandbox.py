"""Commands for the sandbox."""

import math
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from geisterschreck.errors import InputError
from geisterschreck.hall import Hall
from geisterschreck.messages import Message
from geisterschreck.sight.verdict import Eye
from geisterschreck.text.verdicts import eye_shift
from geisterschreck.web.commands.registry import command
from geisterschreck.web.gestures import Gesture, Place
from geisterschreck.web.sandbox import advice
from geisterschreck.web.sandbox.moves import try_gesture
from geisterschreck.web.sandbox.sandbox import Sandbox
from geisterschreck.web.sandbox.sight import seen_with_the_eye_at
from geisterschreck.web.views.stage import preview_json
from geisterschreck.web.visitor import Visitor
from geisterschreck.web.workers import Job


def sandbox_of(visitor: Visitor) -> Sandbox:
    if visitor.kept.screen != "sandbox":
        raise InputError(Message("not-possible-now"))
    return visitor.sandbox


def sandbox_to_change(visitor: Visitor) -> Sandbox:
    """An answer that is being worked out would no longer fit."""
    sandbox = sandbox_of(visitor)
    visitor.cancel()
    return sandbox


@command
def move(visitor: Visitor, gesture: Gesture) -> None:
    sandbox_to_change(visitor).make(gesture)


@command
def prepare(visitor: Visitor, gesture: Gesture) -> None:
    """Have a worker try a gesture ahead of its preview. The search for a lean that holds can take long."""
    sandbox = sandbox_of(visitor)
    job, then = partial(try_gesture, sandbox.hall, gesture), partial(sandbox.remember, sandbox.hall, gesture)
    visitor.begin(Message("trying"), job, then)


@command
def preview(visitor: Visitor, gesture: Gesture, is_prepared: bool = False) -> dict[str, Any]:
    sandbox = sandbox_of(visitor)
    if is_prepared and not sandbox.has_tried(gesture):
        raise InputError(Message("was-cancelled"))
    outcome = sandbox.tried(gesture)
    return preview_json(sandbox.hall, outcome.hall, sandbox.scenario.rules, outcome.warnings, visitor.say)


@command
def look_from(visitor: Visitor, door: str) -> None:
    sandbox_to_change(visitor).look_from(door)


@command
def peek(visitor: Visitor, shift: Place) -> str:
    """Say whom the referee sees from this place in the keyhole."""
    scenario, say = sandbox_of(visitor).scenario, visitor.say
    if math.hypot(*shift) > scenario.hall.board.eye_shift + 1e-6:
        raise InputError(Message("not-possible-now"))
    seen = seen_with_the_eye_at(scenario, shift)
    return say("peek" if seen else "peek-at-nobody", shift=eye_shift(shift, say) or say("in-the-middle"), ghosts=seen)


@command
def set_rules(visitor: Visitor, mirror: bool, ghosts_give_cover: bool, eye: Eye) -> None:
    sandbox = sandbox_to_change(visitor)
    sandbox.change(rules=replace(sandbox.scenario.rules, mirror=mirror, ghosts_give_cover=ghosts_give_cover, eye=eye))


@command
def rename(visitor: Visitor, title: str) -> None:
    sandbox_to_change(visitor).change(title=title.strip())


@command
def clear(visitor: Visitor) -> None:
    sandbox = sandbox_to_change(visitor)
    sandbox.change(hall=Hall(sandbox.hall.edition))


@command
def ask(visitor: Visitor, question: Literal["dispute", "map", "move"], selected: str | None = None) -> None:
    scenario = sandbox_of(visitor).scenario
    ghost = selected if selected and scenario.hall[selected].is_ghost else None
    job = {"dispute": advice.disputed, "map": advice.mapped, "move": advice.suggested}[question]
    _ask(visitor, question, partial(job, scenario, selected if question == "move" else ghost, visitor.say))


@command
def ask_for_a_fort(visitor: Visitor, pieces: list[str], cover: list[str]) -> None:
    _ask(visitor, "fort", partial(advice.fortified, sandbox_of(visitor).scenario, pieces, cover, visitor.say))


def _ask(visitor: Visitor, question: str, job: Job) -> None:
    asked_about, visitor.answer = visitor.sandbox.present, None

    def show(answer: advice.Answer) -> None:
        visitor.answer = asked_about, answer

    visitor.begin(Message(f"working-on-{question}"), job, show)


@command
def close_answer(visitor: Visitor) -> None:
    visitor.answer = None


@command
def open_the_report(visitor: Visitor) -> None:
    visitor.document = visitor.present_answer.document if visitor.present_answer else None


@command
def take(visitor: Visitor, offer: int) -> None:
    answer = visitor.present_answer
    if answer is None or not 0 <= offer < len(answer.offers):
        raise InputError(Message("not-possible-now"))
    sandbox_to_change(visitor).change(hall=answer.offers[offer].hall)
