"""A player's wish for a furniture move, and the mask's judgement of how a hall meets it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from geisterschreck.errors import InputError, check_choice, located, suggest
from geisterschreck.hall import Hall, Piece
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
from geisterschreck.strategy.hiding.refining import safest_first

_COARSE_GRID_MM = 10


@dataclass(frozen=True)
class Goal:
    cover: tuple[str, ...]
    """The ghosts and fields to hide."""
    expose: tuple[str, ...]
    newcomer: Piece | None
    """The ghost that is to hide on those fields, at rest over the origin."""
    next_doors: DoorChances
    rules: HouseRules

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
            cover = [[*board.cells][spots.fields(board)[hidden.argmax()] if len(spots) else 0]]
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

    def best_spot(self, hall: Hall, field: str, *, safest: bool = False) -> Piece | None:
        """Give the newcomer on the field's best spot; with `safest`, the one of those that a moving head sees least."""
        assert self.newcomer is not None
        spots, doors = _spots_on(hall, [field], self.newcomer, GRID_MM), self.next_doors.doors
        if not len(spots):
            return None
        hidden = Visibility(hall, self.rules).estimate_hidden(spots, doors).sum(axis=1)
        spots = spots[hidden == hidden.max()]
        merits = np.zeros(len(spots))
        if safest:
            merits += Visibility(hall, self.under("any").rules).estimate_hidden(spots, doors).sum(axis=1)
        return spots.piece(safest_first(spots, merits)[0])

    def chances(self, hall: Hall) -> dict[str, float]:
        """Give each ghost's chance of staying hidden, and for each field that of its best spot."""
        chances, shared = {}, Visibility(hall, self.rules, fastest_engine())
        for name in self.names:
            if (ghost := self.best_spot(hall, name) if name in self.fields else hall[name]) is None:
                chances[name] = 0.0
            else:
                view = shared.with_piece(ghost) if name in self.fields else shared
                chances[name] = float(self.next_doors.chance(~view.doors_seeing(ghost)))
        return chances

    def score(self, chances: dict[str, float]) -> float:
        """It is counted in whole doors, so that equal scores are equal."""
        doors = len(self.next_doors.looks)
        won = (round(doors * (1 - chance if name in self.expose else chance)) for name, chance in chances.items())
        return sum(won) / (doors * len(chances))


def _spots_on(hall: Hall, fields: Sequence[str], ghost: Piece, grid: float) -> Spots:
    return legal_spots(hall, ghost, places_in(hall.board, fields, ghost, grid), only_sure=True)
