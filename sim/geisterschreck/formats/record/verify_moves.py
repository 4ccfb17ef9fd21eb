"""Whether the poses in a record are a possible result of an action, as far as that can be told without simulating."""

from collections.abc import Iterator
from itertools import islice

from geisterschreck.hall import Hall, Piece, Pose
from geisterschreck.messages import Message
from geisterschreck.physics.contact import (
    TOLERANCE_MM,
    at_height,
    displacement,
    gap,
    stands_firmly,
    touching,
    was_knocked_over,
)
from geisterschreck.physics.placement.editor import in_the_way_of
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.free_space import free_floor
from geisterschreck.physics.placement.ghosts import hold_on_spot, off_their_fields
from geisterschreck.physics.placement.holding import hold, hold_plainly, holds
from geisterschreck.physics.placement.lowering import level_of
from geisterschreck.physics.placement.rearranging import floor_facing_the_middle, on_its_side
from geisterschreck.physics.placement.request import Placement
from geisterschreck.physics.placement.setting_down import MOST_LEAN_TRIALS
from geisterschreck.rules import physical_actions
from geisterschreck.rules.corrections import SetRight
from geisterschreck.rules.events import Moved
from geisterschreck.rules.moving_furniture import MoveFurniture
from geisterschreck.rules.options import FIRST_RULINGS
from geisterschreck.rules.physical_actions import PhysicalAction, SetGhost, under_rule
from geisterschreck.rules.state import State

_SLACK_MM = 0.1
_FROZEN_SLACK_MM = 1.0


def impossibilities(moved: Moved, action: PhysicalAction, state: State) -> Iterator[Message]:
    before, after = state.hall, moved.applied_to(state.hall)
    slack = _FROZEN_SLACK_MM if moved.still_moving else _SLACK_MM
    for name in moved.gone:
        if name not in before or not before[name].is_ghost:
            yield Message("stored-cannot-leave", piece=name)
    for name, pose in moved.poses.items():
        piece = after[name]
        if name not in before and name != action.subject:
            yield Message("stored-from-nowhere", piece=name)
        tracks = _tracks(moved, name)
        if not tracks or displacement(piece, tracks[-1][-1], pose) > _SLACK_MM:
            yield Message("stored-motion-ends-elsewhere", piece=name)
        yield from faults(after, piece, lying=state.lying)
        if piece.bounds[0, 2] < -slack:
            yield Message("stored-in-the-floor", piece=name)
        for other in after.pieces:
            if other is not piece and gap(piece, other) < -slack:
                yield Message("stored-overlap", piece=name, other=other.name)
    for piece in after.pieces:
        if piece.bounds[0, 2] > TOLERANCE_MM and not moved.still_moving and not touching(piece, after.pieces, 1):
            yield Message("stored-in-the-air", piece=piece.name)
    if not _is_result_of(moved, action, state):
        yield (
            Message("stored-piece-elsewhere", piece=action.subject)
            if action.subject
            else Message("stored-hall-differs")
        )


def _is_result_of(moved: Moved, action: PhysicalAction, state: State) -> bool:
    hall, after = state.hall, moved.applied_to(state.hall)
    match action:
        case physical_actions.TakeAway(ghosts):
            return set(ghosts) <= set(moved.gone) and _spares_bystanders(moved, hall, ghosts)
        case MoveFurniture():
            return _moves_the_furniture(moved, action, hall)
        case SetRight():
            return _sets_it_right(moved, action, hall)
        case SetGhost():
            return _sets_the_ghost(moved, action, state)
        case physical_actions.ToppleFurniture(right):
            laid = [on_its_side(hall, piece, right=piece.name in right) for piece in hall.furniture]
            may_roll = not all(map(stands_firmly, laid))
            ends = ((piece, _telling_poses(moved, hall, piece, may_roll)) for piece in laid)
            return all(
                any(not was_knocked_over(piece, piece.at(pose)) for pose in poses)
                or free_floor(hall.board, piece, after.without(piece.name).furniture) is None
                for piece, poses in ends
            )
        case physical_actions.StandMirrorUp(name):
            upright = at_height(hall.edition.piece(name), 0)
            poses = _telling_poses(moved, hall, upright, level_of(after[name]) > 0 or not stands_firmly(upright))
            is_upright = any(pose.slant < 1 for pose in poses)
            return is_upright or floor_facing_the_middle(hall.without(name), hall[name], "south") is None
        case physical_actions.TakeStacksApart() | physical_actions.PushToDoor() if state.rulings > FIRST_RULINGS:
            return not off_their_fields(hall, after)
        case physical_actions.SetBeforeTheMirror(ghost):
            return ghost in moved.poses
    return True


def _moves_the_furniture(moved: Moved, action: MoveFurniture, hall: Hall, *, may_shove: bool = False) -> bool:
    def is_let_go_at(held: Piece) -> bool:
        return any(displacement(held, held.pose, track[0]) < _SLACK_MM for track in _tracks(moved, held.name)[:1])

    def hold_as_recorded(rest: Hall, placement: Placement) -> Piece:
        """Which of a lean's poses stays is found by simulating, so it can differ between machines."""
        poses = islice(holds(rest, placement), MOST_LEAN_TRIALS)
        return next(filter(is_let_go_at, poses), None) or hold(rest, placement)

    if not is_let_go_at(held := action.held(hall, hold_as_recorded)):
        return False
    if not may_shove:
        action.check_the_others(hall, moved.applied_to(hall), in_the_way_of(hall, held))
    return True


def _sets_it_right(moved: Moved, action: SetRight, hall: Hall) -> bool:
    after, name = moved.applied_to(hall), action.subject
    if not (action.as_measured or hall.edition.piece(name).is_ghost):
        return _moves_the_furniture(moved, MoveFurniture(action.move), hall, may_shove=True)
    if name not in after:
        return False
    held = action.held(hall)
    poses = [after[name].pose] if action.as_measured else [track[0] for track in _tracks(moved, name)[:1]]
    return any(displacement(held, held.pose, pose) < _SLACK_MM for pose in poses)


def _sets_the_ghost(moved: Moved, action: SetGhost, state: State) -> bool:
    after, name = moved.applied_to(state.hall), action.piece
    if name not in after or any(other in after for other in action.instead_of):
        return False
    if action.spot is not None and action.wish is None:
        with under_rule("ghost-place"):
            holding = hold_plainly if state.rulings == FIRST_RULINGS else hold
            field, rest = action.fields[0], after.without(name)
            held = hold_on_spot(rest, name, field, action.spot, lying=state.lying, holding=holding)
        track = moved.motions[-1].poses.get(name) if moved.motions else None
        if not track or displacement(held, held.pose, track[0]) > _SLACK_MM:
            return False
    is_on_its_field = after.field_of(name) in action.fields
    return is_on_its_field and _spares_bystanders(moved, state.hall, (name, *action.instead_of))


def _spares_bystanders(moved: Moved, hall: Hall, lifted: tuple[str, ...]) -> bool:
    """Lifting ghosts that touch nothing can move nothing else."""
    may_disturb = any(touching(hall[name], hall.pieces, 1) for name in lifted if name in hall)
    return may_disturb or {*moved.poses, *moved.gone} <= set(lifted)


def _telling_poses(moved: Moved, hall: Hall, piece: Piece, may_roll: bool) -> list[Pose]:
    """Where it came to rest. A user's mesh may have no firm side, so then also where it was let go."""
    return [moved.applied_to(hall)[piece.name].pose, *(track[0] for track in _tracks(moved, piece.name) if may_roll)]


def _tracks(moved: Moved, name: str) -> list[tuple[Pose, ...]]:
    return [motion.poses[name] for motion in moved.motions if name in motion.poses]
