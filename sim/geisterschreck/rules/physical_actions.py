"""What the rules ask a hand to do. Each action only names its work; physics/placement/ carries it out."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from geisterschreck.errors import IllegalActionError, InputError
from geisterschreck.hall import Door, Point
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.pose import facing
from geisterschreck.messages import message_of
from geisterschreck.physics.placement import rearranging
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.ghosts import Spot, is_at_level, nearest_free_spot
from geisterschreck.rules.events import NoRoom
from geisterschreck.rules.state import State


@contextmanager
def under_rule(rule: str) -> Iterator[None]:
    """Whatever is refused within breaks this rule."""
    try:
        yield
    except InputError as error:
        raise IllegalActionError(rule, message_of(error)) from None


class PhysicalAction(ABC):
    work: ClassVar[str]
    """Its name in a record."""

    @property
    def subject(self) -> str | None:
        """The piece that it sets down, if it is one."""
        return None

    @property
    def takes(self) -> tuple[str, ...]:
        """The ghosts that it is meant to take out of the hall."""
        return ()

    @property
    def refusal(self) -> NoRoom:
        return NoRoom(self.subject or "", self.takes)

    @abstractmethod
    def do(self, editor: HallEditor, state: State) -> NoRoom | None:
        """Gives `refusal` if its ghost finds no room."""


@dataclass(frozen=True)
class _OnOnePiece(PhysicalAction):
    piece: str

    @property
    def subject(self) -> str:
        return self.piece


@dataclass(frozen=True)
class TakeAway(PhysicalAction):
    ghosts: tuple[str, ...]
    work = "take-away"

    @property
    def takes(self) -> tuple[str, ...]:
        return self.ghosts

    def do(self, editor: HallEditor, state: State) -> None:
        editor.take_away(self.ghosts)


@dataclass(frozen=True)
class SetGhost(_OnOnePiece):
    """Set a ghost on the first of some fields that has room, in place of other ghosts."""

    fields: tuple[str, ...]
    spot: Spot | None = None
    instead_of: tuple[str, ...] = ()
    wish: Point | None = None
    """With a wish, a spot that is taken is no fault: the ghost goes as near to it as it can."""
    levels: tuple[float | None, ...] = (None,)
    """The heights at which it may stand, the best first; None is any. Each is tried on all fields before the next."""
    work = "set-ghost"

    @property
    def takes(self) -> tuple[str, ...]:
        return self.instead_of

    def do(self, editor: HallEditor, state: State) -> NoRoom | None:
        editor.take_away([self.piece, *self.instead_of])
        editor.tidy()
        if self.spot is not None:
            try:
                with under_rule("ghost-place"):
                    ghost, motion = editor.rest_on_spot(self.piece, self.fields[0], self.spot)
                if is_at_level(ghost, self.levels[0]):
                    editor.set_ghost(ghost, motion)
                    return None
            except IllegalActionError:
                if self.wish is None:
                    raise
        turn = self.spot.turn if self.spot else facing(*INWARD[state.home(state.ghost(self.piece).colour)])
        nearest = partial(nearest_free_spot, editor.hall, self.piece, self.fields, self.wish, turn, lying=state.lying)
        for level in dict.fromkeys(self.levels):
            if (found := nearest(level=level)) is not None:
                editor.set_ghost(found)
                return None
        return self.refusal


@dataclass(frozen=True)
class TurnGhosts(PhysicalAction):
    """Lay them all down or stand them all up, whichever the round asks for."""

    work = "turn-ghosts"

    def do(self, editor: HallEditor, state: State) -> None:
        editor.lift(editor.hall.ghosts)


@dataclass(frozen=True)
class ToppleFurniture(PhysicalAction):
    right: tuple[str, ...]
    work = "topple"

    def do(self, editor: HallEditor, state: State) -> None:
        rearranging.lay_all_on_their_side(editor, self.right)


@dataclass(frozen=True)
class TakeStacksApart(PhysicalAction):
    """No ghost loses its field by it."""

    work = "take-stacks-apart"

    def do(self, editor: HallEditor, state: State) -> None:
        rearranging.take_stacks_apart(editor)


@dataclass(frozen=True)
class PushToDoor(_OnOnePiece):
    door: Door
    work = "push-to-door"

    def do(self, editor: HallEditor, state: State) -> None:
        rearranging.slide_to_door(editor, self.piece, self.door)


@dataclass(frozen=True)
class StandMirrorUp(_OnOnePiece):
    piece: str = "mirror"
    work = "stand-mirror-up"

    def do(self, editor: HallEditor, state: State) -> None:
        rearranging.turn_to_the_middle(editor, self.piece, state.home(state.holder))


@dataclass(frozen=True)
class SetBeforeTheMirror(_OnOnePiece):
    work = "set-before-the-mirror"

    def do(self, editor: HallEditor, state: State) -> NoRoom | None:
        found = rearranging.spot_before_the_mirror(editor.hall, self.piece)
        if found is None:
            return self.refusal
        editor.set_ghost(found)
        return None
