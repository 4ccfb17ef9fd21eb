"""Work in a crowded hall: lifting things out of the way, putting them back, and clearing up after a fall."""

from collections import Counter
from collections.abc import Callable, Iterable

from geisterschreck.errors import InputError
from geisterschreck.hall import Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics.contact import overlapping
from geisterschreck.physics.outcome import Motion, Outcome
from geisterschreck.physics.placement.faults import faults, is_well_placed
from geisterschreck.physics.placement.free_space import free_floor, slid_in, squared
from geisterschreck.physics.placement.ghosts import foot_point, nearest_free_spot
from geisterschreck.physics.placement.relations import riders
from geisterschreck.physics.placement.request import Placement
from geisterschreck.physics.placement.setting_down import arrange, remove

_SLIDES_BEFORE_THE_FLOOR = 3


class HallEditor:
    """A hall during one piece of work, which ends with `tidy`. It collects the motions on the way.

    With `lying`, ghosts belong on their side. A ghost that loses its field takes the nearest with room, and of
    equally near ones that which is nearer to the side that `side_of` gives for it.
    """

    def __init__(self, hall: Hall, *, lying: bool = False, side_of: Callable[[Piece], str] = lambda _: "south") -> None:
        self.hall, self.lying, self._side_of = hall, lying, side_of
        self.motions: list[Motion] = []
        self.still_moving: list[str] = []
        self._last_good = {piece.name: piece for piece in hall.pieces}
        self._lifted: list[Piece] = []

    def take_away(self, names: Iterable[str]) -> None:
        if present := [name for name in names if name in self.hall]:
            self._follow(remove(self.hall, *present))

    def lift(self, ghosts: Iterable[Piece]) -> None:
        """Take ghosts out until `tidy` puts them back."""
        self.take_away(self._remember(ghosts))

    def pick_up(self, furniture: Iterable[Piece]) -> None:
        """Take furniture out, after lifting the ghosts on and in it."""
        pieces = list(furniture)
        self.lift(riders(self.hall, pieces))
        self.take_away(piece.name for piece in pieces)

    def set_down(self, held: Piece) -> None:
        """Let go of a furniture piece where it is held. Whatever is in its way is lifted and put back nearby."""
        in_the_way = overlapping(held, self.hall.pieces)
        furniture = [piece for piece in in_the_way if not piece.is_ghost]
        carried = riders(self.hall, furniture + [piece for piece in self.hall.furniture if piece.name == held.name])
        ghosts = self._remember(ghost for ghost in self.hall.ghosts if ghost in in_the_way or ghost in carried)
        removing = ghosts + [piece.name for piece in furniture]
        self._follow(arrange(self.hall, [Placement(held, pose=held.pose)], removing=removing))
        for piece in furniture:
            self.lay_on_the_floor(squared(piece))

    def lay_on_the_floor(self, piece: Piece, turned: Callable[[Piece], Piece] = lambda piece: piece) -> None:
        """Set a piece down on the floor, as near to where it is held as other furniture allows."""
        placed = free_floor(self.hall.board, piece, self.hall.without(piece.name).furniture, turned)
        if placed is None:
            raise InputError(Message("board-too-small", piece=piece.name))
        self.set_down(placed)

    def set_ghost(self, ghost: Piece, motion: Motion | None = None) -> None:
        """Add a ghost that is at rest already, and displaces nothing."""
        self._follow(Outcome(self.hall.with_pieces(ghost), motion or Motion(poses={ghost.name: (ghost.pose,)})))
        self._last_good[ghost.name] = ghost

    def tidy(self) -> None:
        """Bring back what sticks out, then stand every lifted or displaced ghost on its field again."""
        slides: Counter[str] = Counter()
        while piece := next(filter(self._is_displaced, self.hall.pieces), None):
            slides[piece.name] += 1
            if piece.is_ghost:
                self.lift([piece])
            elif slides[piece.name] <= _SLIDES_BEFORE_THE_FLOOR:
                self.set_down(slid_in(self.hall.board, piece))
            else:
                self.lay_on_the_floor(squared(piece))
        # All get their own field first, so that a ghost without room takes nobody else's.
        for most_fields in (1, None):
            for ghost in sorted(self._lifted, key=lambda ghost: -ghost.shape.radius):
                if ghost.name not in self.hall:
                    fields = self.hall.board.fields_near(self._field_of(ghost), self._side_of(ghost))[:most_fields]
                    wish, turn = foot_point(ghost), ghost.pose.turn
                    if spot := nearest_free_spot(self.hall, ghost.name, fields, wish, turn, lying=self.lying):
                        self.set_ghost(spot)
        self._lifted = []

    def _is_displaced(self, piece: Piece) -> bool:
        if self._last_good.get(piece.name) is piece:
            return False
        if piece.is_ghost:
            return not is_well_placed(self.hall, piece, self._field_of(self._last_good[piece.name]), lying=self.lying)
        return any(faults(self.hall, piece))

    def _field_of(self, ghost: Piece) -> str:
        return self.hall.board.field_at(*ghost.pose.centre[:2]) or ""

    def _remember(self, ghosts: Iterable[Piece]) -> list[str]:
        names = [ghost.name for ghost in ghosts]
        self._lifted += [self._last_good[name] for name in names]
        return names

    def _follow(self, outcome: Outcome) -> None:
        self.hall = outcome.hall
        self.still_moving += outcome.still_moving
        if outcome.motion.poses:
            self.motions.append(outcome.motion)
