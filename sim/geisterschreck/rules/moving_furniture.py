"""Moving a furniture piece: one card moves one piece."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from geisterschreck.errors import IllegalActionError
from geisterschreck.hall import Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics import Placement
from geisterschreck.physics.contact import overlapping
from geisterschreck.physics.placement.editor import HallEditor, in_the_way_of, with_their_loads
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.free_space import upright_on_free_floor
from geisterschreck.physics.placement.ghosts import off_their_fields
from geisterschreck.physics.placement.holding import hold, hold_plainly
from geisterschreck.physics.placement.putting_back import NEARBY_MM, is_nearby
from geisterschreck.physics.placement.refusals import refuse_own_load
from geisterschreck.physics.placement.relations import load_of, riders
from geisterschreck.physics.placement.setting_down import piece_named
from geisterschreck.physics.placement.trying import set_down_cleanly
from geisterschreck.rules.actions import Move
from geisterschreck.rules.options import FIRST_RULINGS, NEWEST_RULINGS
from geisterschreck.rules.physical_actions import PhysicalAction, under_rule
from geisterschreck.rules.state import State


@dataclass(frozen=True)
class MoveFurniture(PhysicalAction):
    move: Move
    rulings: int = NEWEST_RULINGS
    """The revision under which the move was made."""
    work = "move-furniture"

    @property
    def subject(self) -> str:
        return self.move.piece

    def do(self, editor: HallEditor, state: State) -> None:
        self.carry_out(editor)

    def carry_out(self, editor: HallEditor) -> None:
        """Raises IllegalActionError if the move breaks a rule. This needs no game."""
        before = editor.hall
        held = self.held(before, editor.hold)
        editor.set_down(held, sparing=self._supports(before))
        editor.tidy()
        self.check_the_others(before, editor.hall, editor.made_way.values())

    def held(self, hall: Hall, holding: Callable[[Hall, Placement], Piece]) -> Piece:
        """The piece just before it is let go. Raises IllegalActionError if it cannot be there."""
        with under_rule("furniture-place"):
            piece = piece_named(hall, self.subject)
            placement = self.move.placement_of(piece)
            if self.rulings == FIRST_RULINGS:
                carried = riders(hall, [piece] if piece.name in hall else [])
                held = hold_plainly(hall.without(piece.name, *(ghost.name for ghost in carried)), placement)
            else:
                held = holding(self._without_what_is_lifted(hall, placement), placement)
        for fault in faults(hall, held):
            raise IllegalActionError("within-the-hall", fault)
        supports = [hall[name] for _, name in placement.references]
        for support in overlapping(held, supports):
            raise IllegalActionError("furniture-place", Message("would-overlap", piece=held.name, other=support.name))
        for other in overlapping(held, hall.furniture) if self.rulings > FIRST_RULINGS else ():
            for support in (each for each in load_of(hall, other.name) if each in supports):
                reason = Message("would-lift-its-support", piece=held.name, other=other.name, support=support.name)
                raise IllegalActionError("furniture-place", reason)
        return held

    def is_straightforward(self, hall: Hall) -> bool:
        """Whether no furniture is in the piece's way, and a lean holds at the first try."""
        try:
            if in_the_way_of(hall, self.held(hall, hold)):
                return False
        except IllegalActionError:
            return False
        if self.move.lean is None:
            return True
        placement = self.move.placement_of(hall[self.subject])
        return set_down_cleanly(self._without_what_is_lifted(hall, placement), placement) is not None

    def check_the_others(self, before: Hall, after: Hall, made_way: Iterable[Piece]) -> None:
        """Raise IllegalActionError unless all ghosts are on their fields, and what made way is back nearby."""
        if self.rulings == FIRST_RULINGS:
            return
        for piece in made_way:
            if not is_nearby(piece, after[piece.name]) and not must_make_room(before, self.subject):
                reason = Message("would-shove", piece=self.subject, other=piece.name, mm=NEARBY_MM)
                raise IllegalActionError("one-piece", reason)
        for ghost in off_their_fields(before, after):
            reason = Message("would-evict", piece=self.subject, ghost=ghost, field=before.field_of(ghost))
            raise IllegalActionError("one-piece", reason)

    def _supports(self, hall: Hall) -> list[str]:
        return [name for _, name in self.move.placement_of(piece_named(hall, self.subject)).references]

    def _without_what_is_lifted(self, hall: Hall, placement: Placement) -> Hall:
        """A ghost that the move names stays, if it only stands under the piece."""
        named, load = self._supports(hall), [piece.name for piece in load_of(hall, self.subject)]
        refuse_own_load(placement, load)
        carried = (ghost.name for ghost in riders(hall, with_their_loads(hall, [placement.piece])))
        return hall.without(self.subject, *load, *(name for name in carried if name not in named))


@lru_cache(maxsize=8)
def must_make_room(hall: Hall, name: str) -> bool:
    """Whether a piece is yet to be set up, and has no free floor to stand on. Then others may be shifted for it."""
    return name not in hall and upright_on_free_floor(hall, hall.edition.piece(name)) is None
