"""Going through a record again: the rules run anew, and the record stands in for physics.

Falling pieces can land differently on another machine, so a stored fall is checked, not simulated. Only a line that
fails is simulated, since this machine's own result is honest in any case.
"""

import json
from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

from geisterschreck.errors import IllegalActionError, InputError
from geisterschreck.filesystem import PathLike
from geisterschreck.formats.record.lines import TYPES, event_line, lowest_format
from geisterschreck.formats.record.record import Record, load_record
from geisterschreck.formats.record.verify_moves import faults_at_the_start, impossibilities, is_there_room
from geisterschreck.messages import Message, message_of
from geisterschreck.rules.corrections import Amendment
from geisterschreck.rules.events import Acted, Event, Judged, Looked, Moved, NoRoom, RulingsRevised
from geisterschreck.rules.flow import Flow
from geisterschreck.rules.game import Game
from geisterschreck.rules.history import FIRST_EVENT_LINE, in_force, state_after
from geisterschreck.rules.options import FIRST_RULINGS
from geisterschreck.rules.physical_actions import PhysicalAction, SetBeforeTheMirror, SetGhost
from geisterschreck.rules.physics_port import PhysicsPort
from geisterschreck.rules.state import State
from geisterschreck.sight.engines import embree
from geisterschreck.sight.engines.selection import REFEREE

# In pixels, mm² and share. Rounding on another machine can move a whole column along an upright edge.
_SLACKS = (200, 12.5, 0.03)


@dataclass(frozen=True)
class Difference:
    line: int
    round: int
    message: str

    @property
    def sentence(self) -> Message:
        """The message with its place."""
        return Message("difference-in-round" if self.round else "difference-in-set-up", **vars(self))

    def __str__(self) -> str:
        return self.sentence


def verify(record: Record | PathLike) -> Difference | None:
    """Check each action and judge each look again. Gives the first difference, if there is one."""
    result = _rerun(record if isinstance(record, Record) else load_record(record))
    return result if isinstance(result, Difference) else None


def resume(record: Record | PathLike) -> Game:
    """Give the game as it stood where the record ends."""
    record = record if isinstance(record, Record) else load_record(record)
    result = _rerun(record)
    if isinstance(result, Difference):
        raise InputError(Message("cannot-resume", path=record.path, difference=result.sentence))
    return result.after_chance()


class RecordedAction(NamedTuple):
    line: int
    acted: Acted
    before: State
    answered: State
    """The action is carried out, but nothing that follows by itself."""
    after: State
    """The next decision is open."""


def actions_in_force(record: Record) -> tuple[list[RecordedAction], State]:
    """Give the actions that were not taken back, and the state in which the record ends."""
    actions: list[RecordedAction] = []
    if isinstance(result := _rerun(record, actions), Difference):
        raise InputError(Message("does-not-verify", path=record.path, difference=result.sentence))
    kept = in_force(record.events)
    return [action for action in actions if action.line in kept], result.state


class _DiffersError(Exception):
    pass


def _rerun(record: Record, actions: list[RecordedAction] | None = None) -> Game | Difference:
    """`actions` collects each action with its states."""
    game, physics = record.opening, _RecordedPhysics(record.events)
    for fault in faults_at_the_start(game.hall):
        return Difference(1, 0, fault)
    try:
        while (stored := physics.upcoming) is not None:
            may_go_on = game.decision or game.state.options.manual  # even its end can be undone
            if isinstance(stored, RulingsRevised) and stored.revision > game.state.rulings and may_go_on:
                physics.witness(stored)
                game = replace(game, state=state_after(game.state, stored), history=(*game.history, stored))
                continue
            if not isinstance(stored, Acted | Amendment):
                raise _DiffersError(Message("stored-no-action", stored=TYPES[type(stored)], question=game.question))
            if isinstance(stored, Acted) and (outcome := game.chance()) not in (None, stored.action):
                raise _DiffersError(Message("stored-other-chance", stored=stored.action, outcome=outcome))
            if game.state.rulings == FIRST_RULINGS and lowest_format(stored) > 1:
                raise _DiffersError(Message("stored-newer-move"))
            physics.action_line = physics.line
            before, line, from_here = game.state, physics.line, copy(physics)
            game = game.step(stored.action, physics) if isinstance(stored, Acted) else game.amend(stored, physics)
            if actions is not None and isinstance(stored, Acted):
                (answering := Flow(before, from_here)).answer(stored.action)
                actions.append(RecordedAction(line, stored, before, answering.state, game.state))
    except IllegalActionError as error:
        return Difference(physics.action_line, game.state.round, Message("stored-illegal", reason=error))
    except _DiffersError as error:
        return Difference(physics.line, game.state.round, message_of(error))
    return game


class _RecordedPhysics(PhysicsPort):
    """It answers from the record, and where that ends, from real physics again."""

    def __init__(self, events: tuple[Event, ...]) -> None:
        self._events = events
        self.line = self.action_line = FIRST_EVENT_LINE

    @property
    def upcoming(self) -> Event | None:
        index = self.line - FIRST_EVENT_LINE
        return self._events[index] if index < len(self._events) else None

    def rulings(self, state: State) -> int:
        if (stored := self.upcoming) is None:
            return super().rulings(state)
        return stored.revision if isinstance(stored, RulingsRevised) else state.rulings

    def witness(self, event: Event) -> None:
        if (stored := self.upcoming) is not None and stored != event:
            raise _DiffersError(_contrast(stored, event))
        self.line += 1

    def attempt(self, action: PhysicalAction, state: State) -> Moved | NoRoom:
        stored = self.upcoming
        if stored is None:
            return super().attempt(action, state)
        if stored == action.refusal and isinstance(action, SetGhost | SetBeforeTheMirror):
            self.has_room(action, state)
            return action.refusal
        if not (isinstance(stored, Moved) and (stored.work, stored.piece) == (action.work, action.subject)):
            raise _DiffersError(Message("stored-work-missing", work=action.work))
        try:
            for fault in impossibilities(stored, action, state):
                raise _DiffersError(fault)
        except (_DiffersError, IllegalActionError):
            if super().attempt(action, state) != stored:  # if the action is illegal here too, this says why
                raise
        return replace(stored, planned=state.before_plan is not None)

    def has_room(self, action: PhysicalAction, state: State) -> bool:
        if self.upcoming is None:
            return super().has_room(action, state)
        stored = self.upcoming != action.refusal
        if is_there_room(action, state) not in (None, stored) and super().has_room(action, state) != stored:
            raise _DiffersError(Message("stored-without-room" if stored else "stored-has-room", ghost=action.subject))
        return stored

    def look(self, state: State, door: str) -> Looked:
        if not embree.is_installed():
            state = replace(state, options=replace(state.options, engine=REFEREE))
        stored, judged = self.upcoming, super().look(state, door)
        if not isinstance(stored, Looked) or [g.name for g in stored.ghosts] != [g.name for g in judged.ghosts]:
            return judged
        for then, now in zip(stored.ghosts, judged.ghosts, strict=True):
            if stored.door == door and not _agree(then, now):
                raise _DiffersError(
                    Message("stored-other-verdict", door=door, ghost=now.name, then=_call(then), now=_call(now))
                )
        return replace(judged, ghosts=stored.ghosts)


def _agree(then: Judged, now: Judged) -> bool:
    if then.pixels is None or now.pixels is None:
        return then.seen == now.seen
    figures = zip((then.pixels, then.area_mm2, then.share), (now.pixels, now.area_mm2, now.share), _SLACKS, strict=True)
    lists = ((then.via, now.via), (then.covered_by, now.covered_by))
    return (
        then.seen == now.seen
        and all(abs((old or 0) - (new or 0)) <= slack for old, new, slack in figures)
        and all(len({*(old or ())} ^ {*(new or ())}) <= 1 for old, new in lists)
    )


def _call(ghost: Judged) -> Message:
    verdict = Message("stored-seen" if ghost.seen else "stored-hidden")
    return (
        Message("stored-figures", verdict=verdict, pixels=ghost.pixels, area=ghost.area_mm2)
        if ghost.pixels
        else verdict
    )


def _contrast(stored: Event, found: Event) -> str:
    then, now = json.loads(event_line(stored)), json.loads(event_line(found))
    key = next(key for key in now if then.get(key) != now[key])
    then, now = then.get(key), now[key]
    while type(then) is type(now) and isinstance(now, list | dict) and len(then) == len(now):
        step = next(step for step in (now if isinstance(now, dict) else range(len(now))) if then[step] != now[step])
        key, then, now = step if isinstance(step, str) else key, then[step], now[step]
    return Message("stored-other-value", key=key, then=json.dumps(then)[:80], now=json.dumps(now)[:80])
