"""A player's wish for a furniture move, and the mask's judgement of how a hall meets it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from operator import itemgetter

import numpy as np

from geisterschreck.errors import InputError, check_choice, located, suggest
from geisterschreck.hall import Board, Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics.placement.free_space import on_the_floor
from geisterschreck.physics.placement.legal_spots import legal_spots, places_in
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.rules.outlook import Outlook
from geisterschreck.sight import HouseRules
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.sight.estimates import ROUGH
from geisterschreck.sight.verdict import Eye
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.hiding.chances import DoorChances
from geisterschreck.strategy.hiding.map import GRID_MM
from geisterschreck.strategy.hiding.reach import ghost_named
from geisterschreck.strategy.hiding.refining import safest_first, stood_on

_COARSE_GRID_MM = 10
_SPOTS_JUDGED, _MOST_RANKED = 3, 400


@dataclass(frozen=True)
class Goal:
    cover: tuple[str, ...]
    """The ghosts and fields to hide."""
    expose: tuple[str, ...]
    newcomer: Piece | None
    """The ghost that is to hide on those fields, at rest over the origin."""
    next_doors: DoorChances
    rules: HouseRules
    residents: tuple[Piece, ...] = ()
    """In a fort, a ghost for each covered field. They are judged together, and otherwise each field by itself."""

    @classmethod
    def checked(
        cls,
        rest: Hall,
        cover: Sequence[str],
        expose: Sequence[str],
        size: str,
        door: str | Outlook | None,
        rules: HouseRules,
    ) -> "Goal":
        """With nothing named, the goal covers all ghosts or, if there are none, the best hidden field."""
        board, ghosts = rest.board, [ghost.name for ghost in rest.ghosts]
        cover = [str(name).upper() if str(name).upper() in board.cells else name for name in cover]
        for name in cover:
            if name not in ghosts and name not in board.cells:
                hint = suggest(name, ghosts) if ghosts else Message("no-ghost-to-cover")
                raise InputError(Message("cannot-cover", name=name, hint=hint, last=[*board.cells][-1]))
        for name in expose:
            with located("expose"):
                check_choice("ghost", name, ghosts)
            if name in cover:
                raise InputError(Message("covered-and-exposed", ghost=name))
        next_doors, cover = DoorChances.after(board, door), cover if cover or expose else ghosts
        if set(cover) <= set(ghosts) and (cover or expose):
            return cls(tuple(dict.fromkeys(cover)), tuple(dict.fromkeys(expose)), None, next_doors, rules)

        newcomer = on_the_floor(ghost_named(rest, size), lying=False, turn=0)
        if newcomer.name in rest:
            raise InputError(Message("newcomer-in-the-hall", ghost=newcomer.name))
        if not cover:
            spots = _spots_on(rest, list(board.cells), newcomer, _COARSE_GRID_MM)
            hidden = Visibility(rest, rules).estimate_hidden(spots, next_doors.doors, ROUGH).sum(axis=1)
            cover = [_middlemost(board, spots[hidden == hidden.max(initial=0)])]
        return cls(tuple(dict.fromkeys(cover)), tuple(dict.fromkeys(expose)), newcomer, next_doors, rules)

    @property
    def names(self) -> tuple[str, ...]:
        return self.cover + self.expose

    @property
    def fields(self) -> list[str]:
        return [name for name in self.cover if name in self.next_doors.board.cells and self.newcomer is not None]

    def under(self, eye: Eye) -> "Goal":
        return replace(self, rules=replace(self.rules, eye=eye))

    def free_spots(self, rest: Hall) -> dict[str, Spots]:
        """Give the newcomer's spots on each field. Raises InputError if one has none."""
        found = {}
        for field in self.fields:
            assert self.newcomer is not None
            found[field] = _spots_on(rest, [field], self.newcomer, GRID_MM)
            if not len(found[field]):
                raise InputError(Message("field-too-full", field=field, size=self.newcomer.size))
        return found

    def with_residents(self, hall: Hall) -> "Goal":
        """Take another ghost for each covered field. Raises InputError if the box has too few."""
        ghosts: list[Piece] = []
        for _ in self.fields:
            assert self.newcomer is not None
            if not ghosts and self.newcomer.name in hall:
                raise InputError(Message("newcomer-in-the-hall", ghost=self.newcomer.name))
            ghost = ghost_named(hall.with_pieces(*ghosts), str(self.newcomer.size)) if ghosts else self.newcomer
            ghosts.append(ghost.at(self.newcomer.pose))
        return replace(self, residents=tuple(ghosts))

    def occupied(self, hall: Hall) -> Hall:
        """Set each resident down on its field's best spot. A moving head breaks ties."""
        doors = self.next_doors.doors
        for field, ghost in zip(self.fields, self.residents, strict=False):
            spots, view = self._best_spots(hall, field), Visibility(hall, self.rules, fastest_engine())
            spots = spots[:: 1 + len(spots) // _MOST_RANKED]
            merits = Visibility(hall, self.under("any").rules).estimate_hidden(spots, doors).sum(axis=1)
            standing = (stood_on(hall, ghost.at(spots.piece(row).pose)) for row in safest_first(spots, merits))
            judged: list[tuple[int, Piece]] = []
            for spot in islice(filter(None, standing), _SPOTS_JUDGED):
                judged.append((int((~view.with_piece(spot).doors_seeing(spot, doors)).sum()), spot))
                if judged[-1][0] >= view.estimate_hidden(Spots.of(spot), doors).sum():  # it missed no slit
                    break
            hall = hall.with_pieces(max(judged, key=itemgetter(0))[1]) if judged else hall
        return hall

    def chances(self, hall: Hall) -> dict[str, float]:
        """Give each ghost's chance of staying hidden, and for each field that of its resident or of its best spot."""
        residents = {field: ghost.name for field, ghost in zip(self.fields, self.residents, strict=False)}
        chances, shared = dict.fromkeys(self.names, 0.0), Visibility(hall, self.rules, fastest_engine())
        for name in self.names:
            if name in self.fields and not residents:
                if len(spots := self._best_spots(hall, name)):
                    ghost = spots.piece(_most_central(spots))
                    chances[name] = self._chance(shared.with_piece(ghost), ghost)
            elif residents.get(name, name) in hall:
                chances[name] = self._chance(shared, hall[residents.get(name, name)])
        return chances

    def _chance(self, view: Visibility, ghost: Piece) -> float:
        return float(self.next_doors.chance(~view.doors_seeing(ghost)))

    def _best_spots(self, hall: Hall, field: str) -> Spots:
        assert self.newcomer is not None
        spots = _spots_on(hall, [field], self.newcomer, GRID_MM)
        hidden = Visibility(hall, self.rules).estimate_hidden(spots, self.next_doors.doors).sum(axis=1)
        return spots[hidden == hidden.max(initial=0)]

    def score(self, chances: dict[str, float]) -> float:
        """It is counted in whole doors, so that equal scores are equal."""
        doors = len(self.next_doors.looks)
        won = (round(doors * (1 - chance if name in self.expose else chance)) for name, chance in chances.items())
        return sum(won) / (doors * len(chances))


def _most_central(spots: Spots) -> int:
    return int(np.linalg.norm(spots.centres - spots.centres.mean(axis=0), axis=1).argmin())


def _middlemost(board: Board, spots: Spots) -> str:
    """Give the field of these spots that has most room for furniture around it."""
    fields: list[str] = [[*board.cells][row] for row in np.unique(spots.fields(board))] or [*board.cells]
    return min(fields, key=lambda field: math.dist(board.centre_of(field), (board.width / 2, board.width / 2)))


def _spots_on(hall: Hall, fields: Sequence[str], ghost: Piece, grid: float) -> Spots:
    return legal_spots(hall, ghost, places_in(hall.board, fields, ghost, grid), only_sure=True)
