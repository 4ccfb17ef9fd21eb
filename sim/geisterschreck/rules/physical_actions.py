"""What the rules ask a hand to do. Each action only names its work; physics/placement/ carries it out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar

from geisterschreck.errors import IllegalActionError, InputError
from geisterschreck.hall import Door, Hall, Piece, Point
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.pose import facing
from geisterschreck.messages import Message, message_of
from geisterschreck.physics import Placement
from geisterschreck.physics.contact import overlapping
from geisterschreck.physics.placement import rearranging
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.ghosts import Spot, nearest_free_spot, rest_on_spot
from geisterschreck.physics.placement.holding import hold_plainly
from geisterschreck.physics.placement.relations import riders
from geisterschreck.physics.placement.setting_down import hold_steadily, piece_named
from geisterschreck.rules.actions import Move
from geisterschreck.rules.events import NoRoom
from geisterschreck.rules.options import FIRST_RULINGS, NEWEST_RULINGS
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
class MoveFurniture(PhysicalAction):
    move: Move
    rulings: int = NEWEST_RULINGS
    """The revision under which the move was made."""
    work = "move-furniture"

    @property
    def subject(self) -> str:
        return self.move.piece

    def held(self, hall: Hall, holding: Callable[[Hall, Placement], Piece] = hold_steadily) -> Piece:
        """The piece just before it is let go. Raises IllegalActionError if it cannot be there."""
        carried = riders(hall, [piece for piece in hall.furniture if piece.name == self.subject])
        rest = hall.without(self.subject, *(ghost.name for ghost in carried))
        with under_rule("furniture-place"):
            placement = self.move.placement_of(piece_named(hall, self.subject))
            held = holding(rest, placement)
        for fault in faults(hall, held):
            raise IllegalActionError("within-the-hall", fault)
        for support in overlapping(held, [rest[name] for _, name in placement.references]):
            raise IllegalActionError("furniture-place", Message("would-overlap", piece=held.name, other=support.name))
        return held

    def do(self, editor: HallEditor, state: State) -> None:
        editor.set_down(self.held(state.hall, hold_plainly if self.rulings == FIRST_RULINGS else hold_steadily))


@dataclass(frozen=True)
class SetGhost(_OnOnePiece):
    """Set a ghost on the first of some fields that has room, in place of other ghosts."""

    fields: tuple[str, ...]
    spot: Spot | None = None
    instead_of: tuple[str, ...] = ()
    wish: Point | None = None
    """With a wish, a spot that is taken is no fault: the ghost goes as near to it as it can."""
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
                    editor.set_ghost(
                        *rest_on_spot(editor.hall, self.piece, self.fields[0], self.spot, lying=state.lying)
                    )
                return None
            except IllegalActionError:
                if self.wish is None:
                    raise
        turn = self.spot.turn if self.spot else facing(*INWARD[state.home(state.ghost(self.piece).colour)])
        found = nearest_free_spot(editor.hall, self.piece, self.fields, self.wish, turn, lying=state.lying)
        if found is None:
            return self.refusal
        editor.set_ghost(found)
        return None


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
