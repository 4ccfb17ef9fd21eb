"""The physical work of the midnight cards."""

import math
from dataclasses import dataclass

import numpy as np

from geisterschreck.hall import Door, Hall, Piece, Pose
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.glass import glass_of
from geisterschreck.hall.pose import UP, as_point, facing
from geisterschreck.physics import Placement
from geisterschreck.physics.contact import TOLERANCE_MM, at_height, stands_firmly, touching, was_knocked_over
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.free_space import ghost_spots, grid_within, on_the_floor, slid_toward, squared
from geisterschreck.physics.placement.holding import hold
from geisterschreck.physics.settling import displacement
from geisterschreck.rules.events import Moved
from geisterschreck.rules.physical_actions import PhysicalAction
from geisterschreck.rules.state import State


@dataclass(frozen=True)
class TurnGhosts(PhysicalAction):
    """Lay them all down or stand them all up, whichever the round asks for."""

    work = "turn-ghosts"

    def do(self, stage: HallEditor) -> bool:
        stage.lift(stage.hall.ghosts)
        return True


@dataclass(frozen=True)
class ToppleFurniture(PhysicalAction):
    right: tuple[str, ...]
    work = "topple"

    def do(self, stage: HallEditor) -> bool:
        furniture = stage.hall.furniture
        stage.lift(stage.riders(furniture))
        stage.take_away(piece.name for piece in furniture)
        for piece in sorted(furniture, key=lambda piece: piece.bounds[0, 2].round()):
            stage.lay_on_the_floor(self._on_its_side(piece, stage.hall))
        return True

    def _on_its_side(self, piece: Piece, hall: Hall) -> Piece:
        faces = ["right", "left"] if piece.name in self.right else ["left", "right"]
        at, turn = piece.pose.centre[:2], piece.pose.turn
        flat = [hold(hall, Placement(piece, at, turn=turn, lie=face)) for face in (*faces, "back")]
        return next(filter(stands_firmly, flat), flat[-1])

    def is_done_by(self, moved: Moved, state: State) -> bool:
        laid = [self._on_its_side(piece, state.hall) for piece in state.hall.furniture]
        may_roll = not all(map(stands_firmly, laid))
        return all(
            any(not was_knocked_over(piece, piece.at(pose)) for pose in _telling_poses(moved, state, piece, may_roll))
            for piece in laid
        )


def _telling_poses(moved: Moved, state: State, piece: Piece, may_roll: bool) -> list[Pose]:
    """Where it came to rest. A user's mesh may have no firm side, so then also where it was let go."""
    starts = [motion.poses[piece.name][0] for motion in moved.motions if may_roll and piece.name in motion.poses]
    return [moved.applied_to(state.hall)[piece.name].pose, *starts]


@dataclass(frozen=True)
class TakeStacksApart(PhysicalAction):
    work = "take-stacks-apart"

    def do(self, stage: HallEditor) -> bool:
        stacked = [piece for piece in stage.hall.furniture if _is_propped_up(piece, stage.hall)]
        stage.lift(stage.riders(stacked))
        stage.take_away(piece.name for piece in stacked)
        for piece in stacked:
            stage.lay_on_the_floor(squared(piece))
        return True


def _is_propped_up(piece: Piece, hall: Hall) -> bool:
    is_flat_on_the_floor = displacement(piece, piece.pose, squared(piece).pose) < 2 * TOLERANCE_MM
    return not is_flat_on_the_floor and bool(touching(piece, hall.pieces, 10 * TOLERANCE_MM))


@dataclass(frozen=True)
class PushToDoor(PhysicalAction):
    piece: str
    door: Door
    work = "push-to-door"

    @property
    def subject(self) -> str:
        return self.piece

    def do(self, stage: HallEditor) -> bool:
        hall = stage.hall
        mark = hall.board.mark_of(self.door)
        stage.let_go(slid_toward(hall.board, hall[self.piece], mark, hall.without(self.piece).furniture))
        return True


@dataclass(frozen=True)
class StandMirrorUp(PhysicalAction):
    work = "stand-mirror-up"

    @property
    def subject(self) -> str:
        return "mirror"

    def do(self, stage: HallEditor) -> bool:
        middle, holder = stage.hall.board.width / 2, stage.state.home(stage.state.holder)

        def facing_the_middle(mirror: Piece) -> Piece:
            x, y, _ = mirror.pose.centre
            at_the_middle = math.hypot(middle - x, middle - y) < TOLERANCE_MM
            turn = facing(*INWARD[holder]) + 180 if at_the_middle else facing(middle - x, middle - y)
            return at_height(mirror.at(Pose((x, y, 0)).rotated(UP, turn)), 0)

        stage.lay_on_the_floor(facing_the_middle(stage.hall["mirror"]), facing_the_middle)
        return True

    def is_done_by(self, moved: Moved, state: State) -> bool:
        upright = at_height(state.hall.edition.piece("mirror"), 0)
        return any(pose.slant < 1 for pose in _telling_poses(moved, state, upright, not stands_firmly(upright)))


@dataclass(frozen=True)
class SetBeforeTheMirror(PhysicalAction):
    ghost: str
    work = "set-before-the-mirror"

    @property
    def subject(self) -> str:
        return self.ghost

    def do(self, stage: HallEditor) -> bool:
        board, glass = stage.hall.board, glass_of(stage.hall)
        assert glass is not None
        left, right = glass.corners[:2]
        ghost = on_the_floor(stage.state.ghost(self.ghost), lying=False, turn=facing(*-glass.normal[:2]))
        centres = np.array([board.centre_of(field) for field in board.cells])
        places = np.vstack([grid_within(c - board.field / 2, c + board.field / 2, ghost) for c in centres])
        across = (places - left[:2]) @ (right - left)[:2] / math.dist(left, right) ** 2
        places = places[(across >= 0) & (across <= 1) & ((places - left[:2]) @ glass.normal[:2] > 0)]
        for spot in ghost_spots(ghost, stage.hall.pieces, places, as_point((left + right) / 2 * (1, 1, 0))):
            if spot.bounds[0, 2] < glass.corners[2, 2] and not any(faults(stage.hall, spot)):
                stage.set_ghost(spot)
                return True
        return False

    def is_done_by(self, moved: Moved, state: State) -> bool:
        return self.ghost in moved.poses
