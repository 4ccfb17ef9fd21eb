"""Whether the poses in a record are a possible result of an action, as far as that can be told without simulating."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from geisterschreck.errors import IllegalActionError, InputError
from geisterschreck.formats.record.first_rulings import FirstRulingsEditor, as_first_ruled
from geisterschreck.formats.record.known_names import check_event
from geisterschreck.formats.record.recorded_editor import MayFallError, NotAsRecordedError, RecordedEditor, StillEditor
from geisterschreck.hall import Hall
from geisterschreck.messages import Message, message_of
from geisterschreck.physics.balance import heaps, may_rest
from geisterschreck.physics.contact import displacement, gap, touching
from geisterschreck.physics.falls import STORED_MM
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.refusals import MEASURING_SLACK_MM
from geisterschreck.rules.corrections import SetRight
from geisterschreck.rules.events import Moved
from geisterschreck.rules.moving_furniture import MoveFurniture
from geisterschreck.rules.options import FIRST_RULINGS
from geisterschreck.rules.physical_actions import PhysicalAction, PushToDoor, SetBeforeTheMirror, SetGhost
from geisterschreck.rules.physics_port import editor_for
from geisterschreck.rules.state import State

_FROZEN_SLACK_MM = 1.0


def faults_at_the_start(hall: Hall) -> Iterator[Message]:
    """Say why furniture cannot stand as a header gives it. Measured pieces need not be in balance."""
    measured = [piece.name for piece in hall.pieces if piece.as_measured]
    for piece in hall.pieces:
        yield from _misfits(hall, piece.name, STORED_MM, measured)
    for heap in (heap for heap in heaps(hall, hall.names, measured) if not may_rest(hall, heap)):
        yield Message("fall-ends-off-balance", piece=heap[0].name)


def impossibilities(moved: Moved, action: PhysicalAction, state: State) -> Iterator[str]:
    """Say why a line is not the result of its action. Raises IllegalActionError if the action breaks a rule."""
    try:
        check_event(moved, state)
    except InputError as error:
        yield message_of(error)
        return
    if plain := list(_plain_faults(moved, state)):
        yield from plain
        return
    is_first = state.rulings == FIRST_RULINGS
    editor = editor_for(state, FirstRulingsEditor if is_first else RecordedEditor)
    editor.follow(moved, _aims(action, moved.applied_to(state.hall)))
    try:
        if (as_first_ruled(action) if is_first else action).do(editor, state) is not None:
            yield Message("stored-without-room", ghost=action.subject)
        editor.tidy()
        editor.finish()
    except NotAsRecordedError as error:
        (fault,) = error.args
        is_shove = fault.key == "stored-piece-elsewhere" and fault.values["piece"] != action.subject
        is_ruled = is_shove and isinstance(action, MoveFurniture) and action.rulings > FIRST_RULINGS
        yield message_of(IllegalActionError("one-piece", fault)) if is_ruled else fault


def is_there_room(action: PhysicalAction, state: State) -> bool | None:
    """Whether the action's ghost finds room; None if that depends on how something falls."""
    with suppress(MayFallError):
        ruled = as_first_ruled(action) if state.rulings == FIRST_RULINGS else action
        return ruled.do(editor_for(state, StillEditor), state) is None
    return None


def _plain_faults(moved: Moved, state: State) -> Iterator[Message]:
    """What no work could leave behind."""
    before, after = state.hall, moved.applied_to(state.hall)
    for name in moved.gone:
        if name not in before or name in after or not before[name].is_ghost or moved.gone.count(name) > 1:
            yield Message("stored-cannot-leave", piece=name)
    if not all(motion.poses for motion in moved.motions):
        yield Message("record-bad-motion")
    for name, pose in moved.poses.items():
        if name not in before and name != moved.piece:
            yield Message("stored-from-nowhere", piece=name)
        ends = [motion.poses[name][-1] for motion in moved.motions if name in motion.poses]
        if not ends or displacement(after[name], ends[-1], pose) > STORED_MM:
            yield Message("stored-motion-ends-elsewhere", piece=name)
        yield from faults(after, after[name], lying=state.lying)
        yield from _misfits(after, name, _FROZEN_SLACK_MM if moved.still_moving else STORED_MM)


def _misfits(hall: Hall, name: str, slack: float, measured: Collection[str] = ()) -> Iterator[Message]:
    piece = hall[name]
    if piece.bounds[0, 2] < -slack:
        yield Message("stored-in-the-floor", piece=name)
    for other in hall.without(name).pieces:
        if gap(piece, other) < -(MEASURING_SLACK_MM if name in measured and other.name in measured else slack):
            yield Message("stored-overlap", piece=name, other=other.name)
    if piece.bounds[0, 2] > MEASURING_SLACK_MM and not touching(piece, hall.pieces, MEASURING_SLACK_MM):
        yield Message("stored-in-the-air", piece=name)


def _aims(action: PhysicalAction, after: Hall) -> dict[str, tuple[float, float] | None]:
    """Give the point that the action's own piece goes nearest to, or None if its place is given exactly."""
    match action:
        case SetGhost(ghost, wish=None, spot=None):
            return {ghost: after.board.centre_of(after.field_of(ghost) or action.fields[0])}
        case SetGhost(ghost, wish=wish):
            return {ghost: wish and wish[:2]}
        case SetBeforeTheMirror(ghost):
            return {ghost: after["mirror"].pose.centre[:2]}
        case MoveFurniture() | SetRight() | PushToDoor():
            return {action.subject: None}
    return {}
