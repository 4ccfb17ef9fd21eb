"""How a hand worked under the first rulings. Records of them are verified by it; no game is played so any more."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from geisterschreck.formats.record.recorded_editor import NotAsRecordedError, RecordedEditor
from geisterschreck.hall import Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics.contact import overlapping
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.free_space import free_floor, slid_toward, squared
from geisterschreck.physics.placement.holding import hold_plainly
from geisterschreck.physics.placement.rearranging import floor_facing_the_middle
from geisterschreck.physics.placement.relations import riders
from geisterschreck.physics.placement.request import Placement
from geisterschreck.rules.physical_actions import PhysicalAction, PushToDoor, SetGhost, StandMirrorUp
from geisterschreck.rules.state import State


class FirstRulingsEditor(RecordedEditor):
    """What a piece carries falls, and what is in its way goes on the nearest free floor."""

    def pick_up(self, furniture: Iterable[Piece]) -> None:
        pieces = list(furniture)
        self.lift(riders(self.hall, pieces))
        self.take_away(piece.name for piece in pieces)

    def set_down(self, held: Piece, *, sparing: Iterable[str] = ()) -> None:
        hall, in_the_way = self.hall, overlapping(held, self.hall.furniture)
        own = [piece for piece in hall.furniture if piece.name == held.name]
        ghosts = {*overlapping(held, hall.ghosts), *riders(hall, in_the_way + own)}
        lifted = self._remember(ghost for ghost in hall.ghosts if ghost in ghosts)
        self.let_go(held, lifted + [piece.name for piece in in_the_way])
        for piece in in_the_way:
            self.lay_on_the_floor(squared(piece))

    def lay_on_the_floor(self, piece: Piece) -> None:
        self.set_down(_found(free_floor(self.hall.board, piece, self.hall.without(piece.name).furniture)))

    def hold(self, hall: Hall, placement: Placement) -> Piece:
        return hold_plainly(hall, placement)

    def do_if_ghosts_keep_their_fields(self, work: Callable[[HallEditor], None]) -> bool:
        """No work was given up for a ghost's sake."""
        work(self)
        return True


def as_first_ruled(action: PhysicalAction) -> PhysicalAction:
    match action:
        case SetGhost():
            return replace(action, levels=(None,))
        case PushToDoor(piece, door):
            return _PushAllTheWay(piece, door)
        case StandMirrorUp():
            return _StandMirrorOnTheFloor()
    return action


class _PushAllTheWay(PushToDoor):
    def do(self, editor: HallEditor, state: State) -> None:
        hall, others = editor.hall, editor.hall.without(self.piece).furniture
        editor.set_down(slid_toward(hall.board, hall[self.piece], hall.board.mark_of(self.door), others))


class _StandMirrorOnTheFloor(StandMirrorUp):
    def do(self, editor: HallEditor, state: State) -> None:
        rest, mirror = editor.hall.without(self.piece), editor.hall[self.piece]
        editor.set_down(_found(floor_facing_the_middle(rest, mirror, state.home(state.holder))))


def _found(placed: Piece | None) -> Piece:
    """Without free floor, a game of the first rulings stopped before it wrote the line."""
    if placed is None:
        raise NotAsRecordedError(Message("stored-hall-differs"))
    return placed
