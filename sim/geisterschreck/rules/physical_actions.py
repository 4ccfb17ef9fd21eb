"""The pieces of physical work that the rules ask for: moving furniture and ghosts."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from geisterschreck import physics
from geisterschreck.errors import IllegalActionError, InputError
from geisterschreck.hall import Hall, Piece, Point, Pose
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.pose import facing
from geisterschreck.physics import Motion, Placement
from geisterschreck.physics.contact import overlapping, touching
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.free_space import ghost_spots, on_the_floor
from geisterschreck.physics.placement.holding import hold
from geisterschreck.physics.settling import displacement
from geisterschreck.rules.actions import Move, Spot
from geisterschreck.rules.events import Moved, NoRoom
from geisterschreck.rules.state import State

_STORED_MM = 0.1  # how closely a stored keyframe must match


class PhysicalAction(ABC):
    work: ClassVar[str]
    """Its name in a record."""

    @property
    def subject(self) -> str | None:
        """The piece that it sets down, if it is one."""
        return None

    @property
    def refusal(self) -> NoRoom:
        return NoRoom(self.subject or "", self.takes)

    @property
    def takes(self) -> tuple[str, ...]:
        """The ghosts that it is meant to take out of the hall."""
        return ()

    @abstractmethod
    def do(self, stage: HallEditor) -> bool:
        """False if its ghost finds no room."""

    def is_done_by(self, moved: Moved, state: State) -> bool:
        """Whether a stored result is one of this chore, as far as that can be told without physics."""
        return True


@dataclass(frozen=True)
class TakeAway(PhysicalAction):
    ghosts: tuple[str, ...]
    work = "take-away"

    @property
    def takes(self) -> tuple[str, ...]:
        return self.ghosts

    def do(self, stage: HallEditor) -> bool:
        stage.take_away(self.ghosts)
        return True

    def is_done_by(self, moved: Moved, state: State) -> bool:
        return set(self.ghosts) <= set(moved.gone) and _spares_bystanders(moved, state.hall, self.ghosts)


@dataclass(frozen=True)
class MoveFurniture(PhysicalAction):
    move: Move
    work = "move-furniture"

    @property
    def subject(self) -> str:
        return self.move.piece

    def held(self, state: State) -> Piece:
        """The piece just before it is let go. Raises if the move is illegal."""
        move, hall = self.move, state.hall
        riders = HallEditor(state).riders(piece for piece in hall.furniture if piece.name == move.piece)
        rest = hall.without(move.piece, *(ghost.name for ghost in riders))
        try:
            piece = hall.edition.piece(move.piece)
            placement = Placement(
                piece, move.at, turn=move.turn, tilt=move.tilt, lie=move.lie, on=move.on, lean=move.lean
            )
            held = hold(rest, placement)
        except InputError as error:
            raise IllegalActionError("furniture-place", str(error)) from None
        for fault in faults(hall, held):
            raise IllegalActionError("within-the-hall", f"{held.name} {fault}.")
        for support in overlapping(held, [rest[name] for name in placement.references.values()]):
            raise IllegalActionError("furniture-place", f"{held.name} would overlap {support.name}.")
        return held

    def do(self, stage: HallEditor) -> bool:
        stage.let_go(self.held(stage.state))
        return True

    def is_done_by(self, moved: Moved, state: State) -> bool:
        held = self.held(state)
        start = _first_keyframe(moved, held.name)
        return start is not None and displacement(held, held.pose, start) < _STORED_MM


@dataclass(frozen=True)
class SetGhost(PhysicalAction):
    """On the first of some fields that has room, in place of other ghosts."""

    ghost: str
    fields: tuple[str, ...]
    spot: Spot | None = None
    instead_of: tuple[str, ...] = ()
    wish: Point | None = None
    """With a wish, a spot that is taken is no fault: the ghost goes as near to it as it can."""
    work = "set-ghost"

    @property
    def subject(self) -> str:
        return self.ghost

    @property
    def takes(self) -> tuple[str, ...]:
        return self.instead_of

    def do(self, stage: HallEditor) -> bool:
        stage.take_away([self.ghost, *self.instead_of])
        stage.tidy()
        if self.spot is not None:
            try:
                stage.set_ghost(*self._on_its_spot(stage, self.spot))
                return True
            except IllegalActionError:
                if self.wish is None:
                    raise
        turn = facing(*INWARD[stage.state.home(stage.state.ghost(self.ghost).colour)])
        found = stage.room_for(self.ghost, self.fields, self.wish, self.spot.turn if self.spot else turn)
        if found is not None:
            stage.set_ghost(found)
        return found is not None

    def _on_its_spot(self, stage: HallEditor, spot: Spot) -> tuple[Piece, Motion | None]:
        hall, field, lying = stage.hall, self.fields[0], stage.state.lying
        ghost, motion = self._held(hall, spot, lying), None
        if spot.on or spot.inside or spot.under:
            outcome = physics.settle(hall.with_pieces(ghost), [ghost.name], others_held=True)
            if outcome.still_moving:
                raise IllegalActionError("ghost-place", f"{ghost.name} does not come to rest there.")
            ghost, motion = outcome.hall[ghost.name], outcome.motion if outcome.motion.poses else None
        if not stage.is_legal(ghost, field):
            fault = next(faults(hall, ghost, lying=lying), f"is no longer on {field}")
            raise IllegalActionError("ghost-place", f"once at rest there, {self.ghost} {fault}.")
        return ghost, motion

    def _held(self, hall: Hall, spot: Spot, lying: bool) -> Piece:
        """The ghost just before it is let go on its spot."""
        ghost, field = hall.edition.piece(self.ghost), self.fields[0]
        x, y = spot.at or hall.board.centre_of(field)
        if hall.board.field_at(x, y) != field:
            raise IllegalActionError("ghost-place", f"({x:g}, {y:g}) is not on {field}.")
        if not (spot.on or spot.inside or spot.under):
            resting = on_the_floor(ghost, lying=lying, turn=spot.turn)
            for found in ghost_spots(resting, hall.pieces, np.array([[x, y]]), (x, y, 0)):
                return found
            raise IllegalActionError("ghost-place", f"{self.ghost} has no room at ({x:g}, {y:g}).")
        try:
            lie = "left" if lying else None
            held = hold(
                hall,
                Placement(ghost, (x, y), turn=spot.turn, lie=lie, on=spot.on, inside=spot.inside, under=spot.under),
            )
        except InputError as error:
            raise IllegalActionError("ghost-place", str(error)) from None
        for other in overlapping(held, hall.pieces):
            raise IllegalActionError("ghost-place", f"{other.name} is in the way of {self.ghost}.")
        return held

    def is_done_by(self, moved: Moved, state: State) -> bool:
        after = moved.applied_to(state.hall)
        if self.ghost not in after or any(name in after for name in self.instead_of):
            return False
        if self.spot is not None and self.wish is None:
            held = self._held(after.without(self.ghost), self.spot, state.lying)
            track = moved.motions[-1].poses.get(self.ghost) if moved.motions else None
            if not track or displacement(held, held.pose, track[0]) > _STORED_MM:
                return False
        on_its_field = after.board.field_at(*after[self.ghost].pose.centre[:2]) in self.fields
        return on_its_field and _spares_bystanders(moved, state.hall, (self.ghost, *self.instead_of))


def _spares_bystanders(moved: Moved, hall: Hall, lifted: tuple[str, ...]) -> bool:
    """Lifting ghosts that touch nothing can move nothing else."""
    may_disturb = any(touching(hall[name], hall.pieces, 1) for name in lifted if name in hall)
    return may_disturb or {*moved.poses, *moved.gone} <= set(lifted)


def _first_keyframe(moved: Moved, name: str) -> Pose | None:
    return next((motion.poses[name][0] for motion in moved.motions if name in motion.poses), None)
