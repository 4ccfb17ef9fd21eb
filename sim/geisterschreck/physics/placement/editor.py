"""Work in a crowded hall: lifting things out of the way, putting them back, and clearing up after a fall."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from copy import copy

from geisterschreck.errors import PlacementError
from geisterschreck.hall import Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics.contact import TOLERANCE_MM, at_height, overlapping
from geisterschreck.physics.outcome import Motion, Outcome
from geisterschreck.physics.placement.faults import faults, is_well_placed
from geisterschreck.physics.placement.free_space import slid_in, squared
from geisterschreck.physics.placement.ghosts import Spot, foot_point, hold_on_spot, nearest_free_spot, off_their_fields
from geisterschreck.physics.placement.putting_back import nearby_place, nearest_room, on_top_of_all, stays
from geisterschreck.physics.placement.relations import load_of, riders
from geisterschreck.physics.placement.request import Placement
from geisterschreck.physics.placement.setting_down import arrange, hold_steadily, remove
from geisterschreck.physics.settling import settle

_SLIDES_BEFORE_THE_FLOOR = 3
_TRIES_BEFORE_FREEZING = 6


def with_their_loads(hall: Hall, pieces: Iterable[Piece]) -> list[Piece]:
    """These pieces and all the furniture that they carry, the lowest first."""
    names = {each.name for piece in pieces for each in (piece, *load_of(hall, piece.name))}
    return sorted((each for each in hall.furniture if each.name in names), key=lambda each: each.bounds[0, 2].round())


def in_the_way_of(hall: Hall, held: Piece) -> list[Piece]:
    """The furniture that must be lifted for a piece to be set down, apart from what that piece carries."""
    own = with_their_loads(hall, [held])
    blocking = overlapping(held, (piece for piece in hall.furniture if piece not in own))
    return [piece for piece in with_their_loads(hall, blocking) if piece not in own]


class HallEditor:
    """A hall during one piece of work, which ends with `tidy`. It collects the motions on the way.

    With `lying`, ghosts belong on their side. A ghost that loses its field takes the nearest with room, and of
    equally near ones that which is nearer to the side that `side_of` gives for it.

    Only `take_away`, `let_go`, `hold`, `stays` and `settle_alone` simulate, so a record can stand in for those.
    """

    def __init__(self, hall: Hall, *, lying: bool = False, side_of: Callable[[Piece], str] = lambda _: "south") -> None:
        self.hall, self.lying, self._side_of = hall, lying, side_of
        self.motions: list[Motion] = []
        self.still_moving: list[str] = []
        self.made_way: dict[str, Piece] = {}
        """The furniture that was lifted out of another piece's way, as it stood then."""
        self._last_good = {piece.name: piece for piece in hall.pieces}
        self._lifted: list[Piece] = []

    def take_away(self, names: Iterable[str]) -> None:
        if present := [name for name in names if name in self.hall]:
            self._follow(remove(self.hall, *present))

    def let_go(self, held: Piece, removing: Collection[str] = (), *, as_measured: bool = False) -> None:
        """Let go of a piece where it is held, and take others out at the same moment."""
        placement = Placement(held, pose=held.pose, as_measured=as_measured)
        self._follow(arrange(self.hall, [placement], removing=removing))

    def hold(self, hall: Hall, placement: Placement) -> Piece:
        return hold_steadily(hall, placement)

    def stays(self, hall: Hall, held: Piece) -> bool:
        return stays(hall, held)

    def settle_alone(self, hall: Hall, name: str) -> Outcome:
        return settle(hall, [name], others_held=True)

    def lift(self, ghosts: Iterable[Piece]) -> None:
        """Take ghosts out until `tidy` puts them back."""
        self.take_away(self._remember(ghosts))

    def pick_up(self, furniture: Iterable[Piece]) -> None:
        """Take furniture out, after lifting the ghosts on and in it. Other furniture that it carried is set down."""
        pieces = list(furniture)
        lifted = with_their_loads(self.hall, pieces)
        self.lift(riders(self.hall, lifted))
        self.take_away(piece.name for piece in lifted)
        for piece in (piece for piece in lifted if piece not in pieces):
            self._put_back(piece)

    def set_down(self, held: Piece, *, sparing: Iterable[str] = ()) -> None:
        """Let go of a furniture piece where it is held. Its load and whatever is in its way are lifted and put back.

        The ghosts named in `sparing` are not lifted.
        """
        hall, in_the_way = self.hall, in_the_way_of(self.hall, held)
        self.made_way = {piece.name: piece for piece in in_the_way} | self.made_way
        own = with_their_loads(hall, [held])
        ghosts = {*overlapping(held, hall.ghosts), *riders(hall, in_the_way + own)} - {hall[name] for name in sparing}
        furniture = [piece for piece in in_the_way + own if piece.name != held.name]
        removing = self._remember(ghost for ghost in hall.ghosts if ghost in ghosts) + [p.name for p in furniture]
        self.let_go(held, removing)
        for piece in furniture:
            self._put_back(piece)

    def lay_on_the_floor(self, piece: Piece) -> None:
        """Set a piece down on the floor, as near to where it is held as other furniture allows, or else on that."""
        lifted = with_their_loads(self.hall, [piece])
        if (placed := nearest_room(self.hall.without(*(each.name for each in lifted)), piece, self.stays)) is None:
            self._freeze(piece)
        else:
            self.set_down(placed)

    def rest_on_spot(self, name: str, field: str, spot: Spot) -> tuple[Piece, Motion | None]:
        """Give a ghost at rest on its spot while all else is held, and how it moved. Raises PlacementError."""
        hall, lying = self.hall, self.lying
        ghost, motion = hold_on_spot(hall, name, field, spot, lying=lying, holding=self.hold), None
        if spot.on or spot.inside or spot.under:
            outcome = self.settle_alone(hall.with_pieces(ghost), name)
            if outcome.still_moving:
                raise PlacementError(Message("finds-no-rest", piece=name), name)
            ghost, motion = outcome.hall[name], outcome.motion if outcome.motion.poses else None
        if not is_well_placed(hall, ghost, field, lying=lying):
            fault = next(faults(hall, ghost, lying=lying), None) or Message("left-its-field", piece=name, field=field)
            raise PlacementError(Message("once-at-rest", fault=fault), name)
        return ghost, motion

    def set_ghost(self, ghost: Piece, motion: Motion | None = None) -> None:
        """Add a ghost that is at rest already, and displaces nothing."""
        self._follow(Outcome(self.hall.with_pieces(ghost), motion or Motion(poses={ghost.name: (ghost.pose,)})))
        self._last_good[ghost.name] = ghost

    def do_if_ghosts_keep_their_fields(self, work: Callable[["HallEditor"], None]) -> bool:
        """Do some work and tidy up. If that costs a ghost its field, nothing changes and this gives False."""
        trial = copy(self)
        trial.motions, trial.still_moving = [*self.motions], [*self.still_moving]
        trial._last_good, trial._lifted = {**self._last_good}, [*self._lifted]
        work(trial)
        trial.tidy()
        if off_their_fields(self.hall, trial.hall):
            return False
        vars(self).update(vars(trial))
        return True

    def tidy(self) -> None:
        """Bring back what sticks out, then stand every lifted or displaced ghost on its field again."""
        tries: Counter[str] = Counter()
        while piece := next(filter(self._is_displaced, self.hall.pieces), None):
            tries[piece.name] += 1
            if piece.is_ghost:
                self.lift([piece])
            elif tries[piece.name] <= _SLIDES_BEFORE_THE_FLOOR:
                self.set_down(_out_of_the_floor(slid_in(self.hall.board, piece)))
            elif tries[piece.name] <= _TRIES_BEFORE_FREEZING:
                self.lay_on_the_floor(squared(piece))
            else:
                self._freeze(piece)
        # All get their own field first, so that a ghost without room takes nobody else's.
        for most_fields in (1, None):
            for ghost in sorted(self._lifted, key=lambda ghost: -ghost.shape.radius):
                if ghost.name not in self.hall:
                    fields = self.hall.board.fields_near(self._field_of(ghost), self._side_of(ghost))[:most_fields]
                    wish, turn = foot_point(ghost), ghost.pose.turn
                    if spot := nearest_free_spot(self.hall, ghost.name, fields, wish, turn, lying=self.lying):
                        self.set_ghost(spot)
        self._lifted = []

    def _put_back(self, piece: Piece) -> None:
        if (placed := nearby_place(self.hall, piece, self.stays)) is None:
            self.lay_on_the_floor(squared(piece))
        else:
            self.set_down(placed)

    def _freeze(self, piece: Piece) -> None:
        """The last resort for a piece that stays nowhere. Nothing is simulated, so nothing else can fall."""
        self._hold_still(on_top_of_all(self.hall.without(piece.name), piece))

    def _hold_still(self, held: Piece) -> None:
        hall = self.hall.without(*self._remember(overlapping(held, self.hall.ghosts))).with_pieces(held)
        self._follow(Outcome(hall, Motion(poses={held.name: (held.pose,)}), (held.name,)))
        self._last_good[held.name] = held

    def _is_displaced(self, piece: Piece) -> bool:
        if self._last_good.get(piece.name) is piece:
            return False
        if piece.is_ghost:
            return not is_well_placed(self.hall, piece, self._field_of(self._last_good[piece.name]), lying=self.lying)
        return any(faults(self.hall, piece))

    def _field_of(self, ghost: Piece) -> str:
        """For a ghost whose centre is beyond the hall's edge, give the nearest field."""
        board = self.hall.board
        x, y = (min(max(along, 0), board.width - board.field / 2) for along in ghost.pose.centre[:2])
        return board.field_at(x, y) or ""

    def _remember(self, ghosts: Iterable[Piece]) -> list[str]:
        names = [ghost.name for ghost in ghosts]
        self._lifted += [self._last_good[name] for name in names]
        return names

    def _follow(self, outcome: Outcome) -> None:
        self.hall = outcome.hall
        self.still_moving += outcome.still_moving
        if outcome.motion.poses:
            self.motions.append(outcome.motion)


def _out_of_the_floor(piece: Piece) -> Piece:
    """A fall can leave a piece a little deeper in the floor than a hand may set it down."""
    return at_height(piece, 0) if piece.bounds[0, 2] < -TOLERANCE_MM else piece
