"""The rulings on lifting things out of the way, putting them back, and clearing up after a fall."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from geisterschreck import physics
from geisterschreck.errors import InputError
from geisterschreck.hall import Piece, Point
from geisterschreck.physics import Motion, Outcome, Placement
from geisterschreck.physics.contact import TOLERANCE_MM, overlapping
from geisterschreck.physics.placement.faults import faults, is_on_or_in
from geisterschreck.physics.placement.free_space import (
    free_floor,
    ghost_spots,
    grid_within,
    on_open_floor,
    on_the_floor,
    slid_in,
    squared,
)
from geisterschreck.rules.events import Moved
from geisterschreck.rules.routes import nearest_first
from geisterschreck.rules.state import State

_SLIDES_BEFORE_THE_FLOOR = 3


def foot_point(ghost: Piece) -> Point:
    x, y, _ = ghost.pose.centre
    return x, y, float(ghost.bounds[0, 2])


class HallEditor:
    """The hall during one piece of work."""

    def __init__(self, state: State) -> None:
        self.state, self.hall = state, state.hall
        self._motions: list[Motion] = []
        self._still_moving: list[str] = []
        self._in_order = {piece.name: piece for piece in state.hall.pieces}  # each as it last stood legally
        self._lifted: list[Piece] = []

    def take_away(self, names: Iterable[str]) -> None:
        if present := [name for name in names if name in self.hall]:
            self._follow(physics.remove(self.hall, *present))

    def lift(self, ghosts: Iterable[Piece]) -> None:
        """Until `tidy` puts them back."""
        self.take_away(self._remember(ghosts))

    def riders(self, furniture: Iterable[Piece]) -> list[Piece]:
        pieces = list(furniture)
        return [ghost for ghost in self.hall.ghosts if any(is_on_or_in(ghost, piece) for piece in pieces)]

    def let_go(self, held: Piece) -> None:
        """Of a furniture piece. Whatever is in its way is lifted and put back nearby."""
        in_the_way = overlapping(held, self.hall.pieces)
        furniture = [piece for piece in in_the_way if not piece.is_ghost]
        riders = self.riders(furniture + [piece for piece in self.hall.furniture if piece.name == held.name])
        ghosts = self._remember(g for g in self.hall.ghosts if g in in_the_way or g in riders)
        removing = ghosts + [piece.name for piece in furniture]
        self._follow(physics.arrange(self.hall, [Placement(held, pose=held.pose)], removing=removing))
        for piece in furniture:
            self.lay_on_the_floor(squared(piece))

    def lay_on_the_floor(self, piece: Piece, turned: Callable[[Piece], Piece] = lambda piece: piece) -> None:
        """As near to where it is held as other furniture allows."""
        placed = free_floor(self.hall.board, piece, self.hall.without(piece.name).furniture, turned)
        if placed is None:
            raise InputError(f"the hall has no free floor for {piece.name}. Give the edition a larger board.")
        self.let_go(placed)

    def set_ghost(self, ghost: Piece, motion: Motion | None = None) -> None:
        """Already at rest. It displaces nothing."""
        self._follow(Outcome(self.hall.with_pieces(ghost), motion or Motion(poses={ghost.name: (ghost.pose,)})))
        self._in_order[ghost.name] = ghost

    def is_legal(self, ghost: Piece, field: str | None) -> bool:
        on_its_field = self.hall.board.field_holding(ghost.bounds, TOLERANCE_MM) == field
        return on_its_field and not any(faults(self.hall, ghost, lying=self.state.lying))

    def room_for(self, name: str, fields: Sequence[str], wish: Point | None, turn: float) -> Piece | None:
        """The ghost on the first of the fields that has room, nearest to `wish` or to the field's centre."""
        board, lying = self.hall.board, self.state.lying
        headings = (turn, 0, 90, 45, 135) if lying else (turn, 0)
        for field in fields:
            centre = np.array(board.centre_of(field))
            aim = wish or (centre[0], centre[1], 0)
            for heading in dict.fromkeys(headings):
                ghost = on_the_floor(self.state.ghost(name), lying=lying, turn=heading)
                if aim[2] < TOLERANCE_MM:
                    spot = on_open_floor(ghost, self.hall.pieces, aim[0], aim[1])
                    if spot is not None and self.is_legal(spot, field):
                        return spot
                places = np.vstack([aim[:2], grid_within(centre - board.field / 2, centre + board.field / 2, ghost)])
                for spot in ghost_spots(ghost, self.hall.pieces, places, aim):
                    if self.is_legal(spot, field):
                        return spot
        return None

    def tidy(self) -> None:
        """Bring back what sticks out, then stand every lifted or displaced ghost on its field again."""
        slides: Counter[str] = Counter()
        while piece := next(filter(self._is_out_of_order, self.hall.pieces), None):
            slides[piece.name] += 1
            if piece.is_ghost:
                self.lift([piece])
            elif slides[piece.name] <= _SLIDES_BEFORE_THE_FLOOR:
                self.let_go(slid_in(self.hall.board, piece))
            else:
                self.lay_on_the_floor(squared(piece))
        # All get their own field first, so that a ghost without room takes nobody else's.
        for most_fields in (1, None):
            for ghost in sorted(self._lifted, key=lambda ghost: -ghost.shape.radius):
                if ghost.name not in self.hall:
                    fields = nearest_first(self.hall.board, self._field_of(ghost), self.state.home(ghost.colour))
                    if spot := self.room_for(ghost.name, fields[:most_fields], foot_point(ghost), ghost.pose.turn):
                        self.set_ghost(spot)
        self._lifted = []

    def result(self, work: str, piece: str | None) -> Moved:
        before = self.state.hall
        return Moved(
            work,
            piece,
            poses={p.name: p.pose for p in self.hall.pieces if p.name not in before or before[p.name].pose != p.pose},
            gone=tuple(name for name in before.names if name not in self.hall),
            motions=tuple(motion.condensed() for motion in self._motions),
            still_moving=tuple(dict.fromkeys(self._still_moving)),
            planned=self.state.before_plan is not None,
        )

    def _is_out_of_order(self, piece: Piece) -> bool:
        if self._in_order.get(piece.name) is piece:
            return False
        if piece.is_ghost:
            return not self.is_legal(piece, self._field_of(self._in_order[piece.name]))
        return any(faults(self.hall, piece))

    def _field_of(self, ghost: Piece) -> str:
        return self.hall.board.field_at(*ghost.pose.centre[:2]) or ""

    def _remember(self, ghosts: Iterable[Piece]) -> list[str]:
        names = [ghost.name for ghost in ghosts]
        self._lifted += [self._in_order[name] for name in names]
        return names

    def _follow(self, outcome: Outcome) -> None:
        self.hall = outcome.hall
        self._still_moving += outcome.still_moving
        if outcome.motion.poses:
            self._motions.append(outcome.motion)
