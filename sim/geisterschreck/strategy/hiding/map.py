"""The hiding map: every legal spot for a ghost, with the doors that it is hidden from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from numbers import Real
from typing import NamedTuple

import numpy as np

from geisterschreck import physics
from geisterschreck.checks import check_count
from geisterschreck.display import Drawable
from geisterschreck.errors import InputError
from geisterschreck.hall import Array, Flags, Hall, Piece
from geisterschreck.hall.board import Side
from geisterschreck.messages import Message
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.free_space import on_the_floor
from geisterschreck.physics.placement.legal_spots import legal_spots, places_in
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.progress import Progress, no_progress, part_of
from geisterschreck.rules.outlook import Outlook
from geisterschreck.sight import HouseRules
from geisterschreck.sight.verdict import EYES, Eye
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.hiding.chances import DoorChances
from geisterschreck.strategy.hiding.reach import fields_in_reach, ghost_named
from geisterschreck.strategy.hiding.refining import safest_first, spots_around, stood_on
from geisterschreck.strategy.hiding.spot import HidingSpot, best_first, describe

GRID_MM = 3.0
_FINEST_MM, _COARSEST_MM = 0.5, 5
_MOST_PLACES = 400_000
_REFINING_STEPS = 5
_CONTENDERS = 20  # spots of the grid for each that is to be confirmed
_TRIES = 4  # of a neighbourhood's spots, until one stays where it is set down


class Heat(NamedTuple):
    places: Array
    """Each spot's `at` and `height`."""
    chance: Array
    chance_worst: Array


@dataclass(frozen=True, eq=False, repr=False)
class HidingMap(Drawable):
    hall: Hall
    """The hall without the ghost that is to hide."""
    ghost: str
    door: str | None
    rules: HouseRules
    grid: float
    best: tuple[HidingSpot, ...]
    """These are refined, at rest and judged by the referee. The highest chance comes first."""
    _grid_spots: Spots
    _hidden: Flags
    outlook: Outlook | None = None

    @property
    def next_doors(self) -> DoorChances:
        return DoorChances.after(self.hall.board, self.outlook or self.door)

    @cached_property
    def spots(self) -> tuple[HidingSpot, ...]:
        """All spots of the grid, as estimated. The highest chance comes first."""
        hall, rules, spots = self.hall, self.rules, self._grid_spots
        hidden = {eye: self._hidden if eye == rules.eye else _estimates(hall, rules, spots, eye) for eye in EYES}
        return best_first(describe(hall, spots, hidden, rules.eye, self.next_doors))

    @property
    def heat(self) -> Heat:
        """What a picture needs of `spots`, at a fraction of their cost."""
        spots, doors = self._grid_spots, self.next_doors
        places = np.column_stack([spots.centres[:, :2], spots.heights])
        return Heat(places, doors.chance(self._hidden), doors.chance_worst(self._hidden))

    def hall_with(self, spot: HidingSpot) -> Hall:
        """The hall with the ghost on one of the map's spots."""
        return self.hall.with_pieces(self.hall.edition.piece(self.ghost).at(spot.pose))

    def __repr__(self) -> str:
        best = f", the best on {self.best[0].field} at {self.best[0].chance:.0%}" if self.best else ""
        return f"<HidingMap for {self.ghost}: {len(self._grid_spots)} spots{best}>"


def hiding_map(
    hall: Hall,
    ghost: str = "small",
    *,
    door: str | Outlook | None = None,
    rules: HouseRules | None = None,
    steps: int | None = None,
    home: Side | None = None,
    grid: float = GRID_MM,
    best: int = 5,
    best_on: str | Sequence[str] | None = None,
    progress: Progress = no_progress,
) -> HidingMap:
    """Where a ghost, given by its size or name, stays hidden once the keyhole moves on from `door`.

    With `steps`, only where it gets to from its field or, if it is not in the hall, from its `home` side.
    The `best` spots are confirmed; with `best_on`, the best on those fields.
    """
    board, rules, chances = hall.board, rules or HouseRules(), DoorChances.after(hall.board, door)
    piece = ghost_named(hall, ghost)
    fields = fields_in_reach(hall, piece.name, steps, home)
    check_grid(grid, board.width)
    check_count("best", best, 0, 100)
    wanted = [board.index_of(field) for field in ([best_on] if isinstance(best_on, str) else best_on or board.cells)]
    rest = physics.remove(hall, piece.name).hall if piece.name in hall else hall
    resting = on_the_floor(piece, lying=False, turn=0)

    spots = legal_spots(rest, resting, places_in(board, fields, resting, grid))
    if piece.name in hall and not any(faults(hall, hall[piece.name])):
        spots = Spots.joined([spots, Spots.of(hall[piece.name])])  # it may also stay
    estimating = 1 / (1 + best / 2)
    hidden = _estimates(rest, rules, spots, rules.eye, part_of(progress, 0, estimating))

    confirmed: list[HidingSpot] = []
    eligible = np.isin(spots.fields(board), wanted if best else [])
    merits = _merits(rest, rules, spots[eligible], hidden[eligible], chances, _CONTENDERS * best)
    for start in _places_apart(rest, spots[eligible], merits):
        nearby = Spots.of(start)
        if board.field_at(*start.pose.centre[:2]) in fields:
            nearby = Spots.joined([nearby, spots_around(rest, resting, start, grid, _REFINING_STEPS)])
        merits = _merits(rest, rules, nearby, _estimates(rest, rules, nearby, rules.eye), chances, 1)
        ranking = safest_first(nearby, merits)
        trials = (stood_on(rest, nearby.piece(row)) for row in ranking[:_TRIES])
        if (rested := next(filter(None, trials), None)) is not None:
            confirmed.append(_judged(rest, rules, rested, chances))
            progress(min(estimating + (1 - estimating) * len(confirmed) / best, 1))
        if len(confirmed) == best:
            break
    progress(1)
    outlook = door if isinstance(door, Outlook) else Outlook(door)
    return HidingMap(rest, piece.name, outlook.door, rules, grid, best_first(confirmed), spots, hidden, outlook)


def check_grid(grid: float, width: float) -> None:
    if isinstance(grid, bool) or not isinstance(grid, Real) or not _FINEST_MM <= float(grid) <= _COARSEST_MM:
        raise InputError(Message("bad-grid", grid=repr(grid), low=_FINEST_MM, high=_COARSEST_MM))
    if (width / grid) ** 2 > _MOST_PLACES:
        raise InputError(Message("grid-too-fine", grid=grid, most=_MOST_PLACES))


def _estimates(hall: Hall, rules: HouseRules, spots: Spots, eye: Eye, progress: Progress = no_progress) -> Flags:
    return Visibility(hall, replace(rules, eye=eye)).estimate_hidden(spots, hall.board.doors, progress=progress)


def _merits(hall: Hall, rules: HouseRules, spots: Spots, hidden: Flags, chances: DoorChances, top: int) -> Array:
    """Give each chance. Ties are broken by the worst side, and before that among the `top` best by a moving head."""
    chance = chances.chance(hidden)
    merits = chance + chances.chance_worst(hidden) / 1e6
    if rules.eye == "middle" and len(spots):
        contenders = chance >= np.sort(chance)[-top:][0]
        merits[contenders] += chances.chance(_estimates(hall, rules, spots[contenders], "any")) / 1e3
    return np.asarray(merits)


def _judged(hall: Hall, rules: HouseRules, ghost: Piece, chances: DoorChances) -> HidingSpot:
    referee = Visibility(hall.with_pieces(ghost), replace(rules, eye="any"))
    seen, undecided = referee.outcomes(ghost)
    centred = referee.eyes_seeing(np.array([door.eye for door in hall.board.doors]), ghost)
    [spot] = describe(hall, Spots.of(ghost), {"middle": ~centred[None], "any": ~seen[None]}, rules.eye, chances)
    return replace(spot, undecided=tuple(door.name for door in compress(hall.board.doors, undecided)))


def _places_apart(hall: Hall, spots: Spots, merits: Array) -> Iterator[Piece]:
    """Best first; each on another field or level than those before it, and clear of them."""
    fields, width = spots.fields(hall.board), spots.ghost.shape.size[0]
    is_open = np.ones(len(spots), dtype=bool)
    for row in np.argsort(-merits, kind="stable").tolist():
        if is_open[row]:
            is_open &= (fields != fields[row]) | (np.abs(spots.heights - spots.heights[row]) > width)
            is_open &= np.linalg.norm(spots.centres - spots.centres[row], axis=1) > width
            yield spots.piece(row)
