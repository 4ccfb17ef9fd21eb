"""Going through a record again: the rules run anew, and the record stands in for physics.

Falling pieces can land differently on another machine, so stored poses are checked but never simulated.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from geisterschreck.errors import IllegalActionError, InputError
from geisterschreck.filesystem import PathLike
from geisterschreck.formats.record.lines import TYPES, event_line
from geisterschreck.formats.record.record import FIRST_EVENT_LINE, Record, load_record
from geisterschreck.physics.contact import TOLERANCE_MM, gap, touching
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.settling import displacement
from geisterschreck.rules.events import Acted, Event, Judged, Looked, Moved, NoRoom
from geisterschreck.rules.game import Game
from geisterschreck.rules.midnight_chores import SetBeforeTheMirror
from geisterschreck.rules.physical_actions import PhysicalAction, SetGhost
from geisterschreck.rules.physics_port import PhysicsPort
from geisterschreck.rules.state import State
from geisterschreck.sight.engines import embree
from geisterschreck.sight.engines.selection import REFEREE

_SLACK_MM = 0.1
_FROZEN_SLACK_MM = 1.0
# In pixels, mm² and share. Rounding on another machine can move a whole column along an upright edge.
_SLACKS = (200, 12.5, 0.03)


@dataclass(frozen=True)
class Difference:
    line: int
    round: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line} ({f'round {self.round}' if self.round else 'set-up'}): {self.message}"


def verify(record: Record | PathLike) -> Difference | None:
    """Check each action and judge each look again. Gives the first difference, if there is one."""
    result = _rerun(record if isinstance(record, Record) else load_record(record))
    return result if isinstance(result, Difference) else None


def resume(record: Record | PathLike) -> Game:
    """The game as it stood where the record ends."""
    record = record if isinstance(record, Record) else load_record(record)
    result = _rerun(record)
    if isinstance(result, Difference):
        raise InputError(f"{record.path}, {result} To resume before it, delete that line and all after it.")
    return result.after_chance()


class _DiffersError(Exception):
    pass


def _rerun(record: Record) -> Game | Difference:
    game, table = record.opening, _RecordedPhysics(record.events)
    try:
        while (stored := table.upcoming) is not None:
            if not isinstance(stored, Acted):
                raise _DiffersError(f'the record has "{TYPES[type(stored)]}", but {game.question}.')
            if (outcome := game.chance()) not in (None, stored.action):
                raise _DiffersError(f"the record has {stored.action}, but the seed gives {outcome}.")
            table.action_line = table.line
            game = game.step(stored.action, table)
    except IllegalActionError as error:
        return Difference(table.action_line, game.state.round, f"this action is illegal: {error}")
    except _DiffersError as error:
        return Difference(table.line, game.state.round, str(error))
    return game


class _RecordedPhysics(PhysicsPort):
    """Answers from the record. Where that ends, it is a real table again."""

    def __init__(self, events: tuple[Event, ...]) -> None:
        self._events = events
        self.line = self.action_line = FIRST_EVENT_LINE

    @property
    def upcoming(self) -> Event | None:
        index = self.line - FIRST_EVENT_LINE
        return self._events[index] if index < len(self._events) else None

    def witness(self, event: Event) -> None:
        if (stored := self.upcoming) is not None and stored != event:
            raise _DiffersError(_contrast(stored, event))
        self.line += 1

    def attempt(self, chore: PhysicalAction, state: State) -> Moved | NoRoom:
        stored = self.upcoming
        if stored is None:
            return super().attempt(chore, state)
        if stored == chore.refusal and isinstance(chore, SetGhost | SetBeforeTheMirror):
            return chore.refusal
        if not (isinstance(stored, Moved) and (stored.work, stored.piece) == (chore.work, chore.subject)):
            raise _DiffersError(f'the rules call for the work "{chore.work}" here, which the record lacks.')
        for fault in _impossibilities(stored, chore, state):
            raise _DiffersError(f"{fault}.")
        return replace(stored, planned=state.before_plan is not None)

    def has_room(self, chore: PhysicalAction, state: State) -> bool:
        return super().has_room(chore, state) if self.upcoming is None else self.upcoming != chore.refusal

    def look(self, state: State, door: str) -> Looked:
        if not embree.is_installed():
            state = replace(state, options=replace(state.options, engine=REFEREE))
        stored, judged = self.upcoming, super().look(state, door)
        if not isinstance(stored, Looked) or [g.name for g in stored.ghosts] != [g.name for g in judged.ghosts]:
            return judged
        for then, now in zip(stored.ghosts, judged.ghosts, strict=True):
            if stored.door == door and not _agree(then, now):
                raise _DiffersError(f"from {door}, the record has {now.name} {_call(then)}, but it is {_call(now)}.")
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


def _call(ghost: Judged) -> str:
    return ("seen" if ghost.seen else "hidden") + (
        f" ({ghost.pixels} pixels, {ghost.area_mm2} mm²)" if ghost.pixels else ""
    )


def _contrast(stored: Event, found: Event) -> str:
    then, now = json.loads(event_line(stored)), json.loads(event_line(found))
    key = next(key for key in now if then.get(key) != now[key])
    then, now = then.get(key), now[key]
    while type(then) is type(now) and isinstance(now, list | dict) and len(then) == len(now):
        step = next(step for step in (now if isinstance(now, dict) else range(len(now))) if then[step] != now[step])
        key, then, now = step if isinstance(step, str) else key, then[step], now[step]
    return f'for "{key}" the record has {json.dumps(then)[:80]}, but the rules give {json.dumps(now)[:80]}.'


def _impossibilities(moved: Moved, chore: PhysicalAction, state: State) -> Iterator[str]:
    before, after = state.hall, moved.applied_to(state.hall)
    slack = _FROZEN_SLACK_MM if moved.still_moving else _SLACK_MM
    for name in moved.gone:
        if name not in before or not before[name].is_ghost:
            yield f"{name} cannot leave the hall here"
    for name, pose in moved.poses.items():
        piece = after[name]
        if name not in before and name != chore.subject:
            yield f"{name} appears from nowhere"
        ends = [motion.poses[name][-1] for motion in moved.motions if name in motion.poses]
        if not ends or displacement(piece, ends[-1], pose) > _SLACK_MM:
            yield f"{name} is not where its motion ends"
        for fault in faults(after, piece, lying=state.lying):
            yield f"{name} {fault}"
        if piece.bounds[0, 2] < -slack:
            yield f"{name} reaches into the floor"
        for other in after.pieces:
            if other is not piece and gap(piece, other) < -slack:
                yield f"{name} overlaps {other.name}"
    for piece in after.pieces:
        if piece.bounds[0, 2] > TOLERANCE_MM and not moved.still_moving and not touching(piece, after.pieces, 1):
            yield f"{piece.name} hangs in the air"
    if not chore.is_done_by(moved, state):
        yield f"{chore.subject or 'the hall'} is not where the action puts it"
