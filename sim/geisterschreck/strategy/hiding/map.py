"""The hiding map: every legal spot for a ghost, with the doors that it is hidden from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from geisterschreck import physics
from geisterschreck.checks import check_count
from geisterschreck.display import Drawable
from geisterschreck.errors import InputError
from geisterschreck.hall import Array, Flags, Hall, Piece, Pose
from geisterschreck.hall.board import Side
from geisterschreck.messages import Message
from geisterschreck.physics.contact import TOLERANCE_MM
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.free_space import on_the_floor
from geisterschreck.physics.placement.legal_spots import legal_spots, places_in
from geisterschreck.physics.placement.relations import whereabouts
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.progress import Progress, no_progress, part_of
from geisterschreck.rules.outlook import Outlook
from geisterschreck.sight import HouseRules
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.hiding.chances import DoorChances
from geisterschreck.strategy.hiding.reach import fields_in_reach, ghost_named
from geisterschreck.strategy.hiding.refining import safest_first, spots_around, stood_on

GRID_MM = 3.0
_FINEST_MM, _COARSEST_MM = 0.5, 5
_MOST_PLACES = 400_000
_REFINING_STEPS = 5
_TRIES = 4  # of a neighbourhood's spots, until one stays where it is set down


@dataclass(frozen=True)
class HidingSpot:
    at: tuple[float, float]
    height: float
    """The height of what the ghost stands on."""
    field: str
    on: str | None
    inside: str | None
    under: str | None
    hidden_from: tuple[str, ...]
    chance: float
    """The chance of staying hidden when the keyhole goes to a random other side."""
    chance_worst: float
    """The same when it goes to the worst of them."""
    pose: Pose

    def to_json(self) -> dict[str, Any]:
        keys = ("at", "height", "field", "on", "inside", "under", "hidden_from", "chance", "chance_worst")
        return {"in" if key == "inside" else key: getattr(self, key) for key in keys}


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
        return _described(self.hall, self._grid_spots, self._hidden, self.next_doors)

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
    visibility, estimating = Visibility(rest, rules), 1 / (1 + best / 2)
    hidden = visibility.estimate_hidden(spots, board.doors, progress=part_of(progress, 0, estimating))

    confirmed: list[HidingSpot] = []
    eligible = np.isin(spots.fields(board), wanted)
    for start in _places_apart(rest, spots[eligible], _merits(chances, hidden[eligible])) if best else ():
        nearby = Spots.of(start)
        if board.field_at(*start.pose.centre[:2]) in fields:
            nearby = Spots.joined([nearby, spots_around(rest, resting, start, grid, _REFINING_STEPS)])
        ranking = safest_first(nearby, _merits(chances, visibility.estimate_hidden(nearby, board.doors)))
        trials = (stood_on(rest, nearby.piece(row)) for row in ranking[:_TRIES])
        if (rested := next(filter(None, trials), None)) is not None:
            verdicts = ~Visibility(rest.with_pieces(rested), rules).doors_seeing(rested)
            confirmed += _described(rest, Spots.of(rested), verdicts[None], chances)
            progress(min(estimating + (1 - estimating) * len(confirmed) / best, 1))
        if len(confirmed) == best:
            break
    progress(1)
    outlook = door if isinstance(door, Outlook) else Outlook(door)
    return HidingMap(rest, piece.name, outlook.door, rules, grid, _by_falling_chance(confirmed), spots, hidden, outlook)


def check_grid(grid: float, width: float) -> None:
    if isinstance(grid, bool) or not isinstance(grid, Real) or not _FINEST_MM <= float(grid) <= _COARSEST_MM:
        raise InputError(Message("bad-grid", grid=repr(grid), low=_FINEST_MM, high=_COARSEST_MM))
    if (width / grid) ** 2 > _MOST_PLACES:
        raise InputError(Message("grid-too-fine", grid=grid, most=_MOST_PLACES))


def _merits(chances: DoorChances, hidden: Flags) -> Array:
    """The chance; the worst side only breaks ties."""
    return np.asarray(chances.chance(hidden) + chances.chance_worst(hidden) / 1000)


def _places_apart(hall: Hall, spots: Spots, merits: Array) -> Iterator[Piece]:
    """Best first; each on another field or level than those before it, and clear of them."""
    fields, width = spots.fields(hall.board), spots.ghost.shape.size[0]
    is_open = np.ones(len(spots), dtype=bool)
    for row in np.argsort(-merits, kind="stable").tolist():
        if is_open[row]:
            is_open &= (fields != fields[row]) | (np.abs(spots.heights - spots.heights[row]) > width)
            is_open &= np.linalg.norm(spots.centres - spots.centres[row], axis=1) > width
            yield spots.piece(row)


def _described(hall: Hall, spots: Spots, hidden: Flags, chances: DoorChances) -> tuple[HidingSpot, ...]:
    doors, fields = np.array([door.name for door in hall.board.doors]), list(hall.board.cells)
    heights = np.where(spots.heights > TOLERANCE_MM, spots.heights.round(2), 0).tolist()
    means, worst = chances.chance(hidden).tolist(), chances.chance_worst(hidden).tolist()
    described = []
    for row, (cell, where) in enumerate(zip(spots.fields(hall.board), whereabouts(hall, spots), strict=True)):
        pose, hidden_from = spots.piece(row).pose, tuple(doors[hidden[row]].tolist())
        at = (round(pose.centre[0], 3), round(pose.centre[1], 3))
        described.append(HidingSpot(at, heights[row], fields[cell], *where, hidden_from, means[row], worst[row], pose))
    return _by_falling_chance(described)


def _by_falling_chance(spots: Sequence[HidingSpot]) -> tuple[HidingSpot, ...]:
    return tuple(sorted(spots, key=lambda spot: (-spot.chance, -spot.chance_worst)))
