"""What physics makes of a gesture in the sandbox."""

from dataclasses import replace

from geisterschreck import physics
from geisterschreck.errors import InputError
from geisterschreck.hall import Hall
from geisterschreck.hall.pose import UP, as_point
from geisterschreck.messages import Message, message_of
from geisterschreck.physics import Outcome, Placement
from geisterschreck.physics.placement import dragging
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.knocking_over import knock_over
from geisterschreck.physics.placement.request import turn_and_face
from geisterschreck.progress import Progress, no_progress
from geisterschreck.web import gestures

ILLEGAL = "scenario-breaks-a-rule"


def try_gesture(hall: Hall, gesture: gestures.Gesture, progress: Progress = no_progress) -> Outcome | str:
    """Give what it leads to, with a warning for whatever a game would not allow; or why it is refused."""
    try:
        outcome = _outcome_of(hall, gesture)
    except InputError as error:
        return message_of(error)
    moved = (piece for piece in outcome.hall.pieces if piece not in hall.pieces)
    illegal = [Message(ILLEGAL, reason=fault) for piece in moved for fault in faults(outcome.hall, piece)]
    return replace(outcome, warnings=(*outcome.warnings, *illegal))


def _outcome_of(hall: Hall, gesture: gestures.Gesture) -> Outcome:
    name = gesture.piece
    if isinstance(gesture, gestures.DropGesture) and name not in hall:
        return dragging.add(hall, name, gesture.at)
    piece = hall[name]
    pose, (x, y, _) = piece.pose, piece.pose.centre
    match gesture:
        case gestures.DropGesture(at=at):
            return dragging.drop(hall, name, at)
        case gestures.NudgeGesture(by=(east, north)):
            return dragging.drop(hall, name, (x + east, y + north))
        case gestures.TurnGesture(degrees=degrees):
            return dragging.drop(hall, name, turned=pose.rotated(UP, degrees))
        case gestures.TiltGesture(degrees=degrees):
            return dragging.drop(hall, name, turned=pose.rotated(as_point(pose.rotation[:, 0]), degrees))
        case gestures.LayGesture(face=face):
            lying = Placement(piece, (x, y), turn=turn_and_face(pose)[0], lie=face)
            return dragging.drop(hall, name, turned=lying.orientation)
        case gestures.ExactGesture(at=at, turn=turn, tilt=tilt, face=face):
            return dragging.drop(hall, name, at, Placement(piece, at, turn=turn, tilt=tilt, lie=face).orientation)
        case gestures.RelateGesture(relation="lean", other=other):
            return physics.lean(hall, name, other)
        case gestures.RelateGesture():
            on, inside, under = gesture.whereabouts
            return physics.place(hall, name, on=on, inside=inside, under=under)
        case gestures.KnockGesture(toward=side):
            return knock_over(hall, name, side)
        case gestures.RemoveGesture():
            return physics.remove(hall, name)
    raise InputError(Message("not-possible-now"))
