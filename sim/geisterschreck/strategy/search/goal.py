"""A player's wish for a furniture move, and the mask's judgement of how a hall meets it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from geisterschreck.errors import InputError, check_choice, located, suggest
from geisterschreck.hall import Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics.placement.free_space import on_the_floor
from geisterschreck.physics.placement.legal_spots import legal_spots, places_in
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.rules.outlook import Outlook
from geisterschreck.sight import HouseRules
from geisterschreck.sight.engines.selection import EngineName
from geisterschreck.sight.estimates import ROUGH
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.hiding.chances import DoorChances
from geisterschreck.strategy.hiding.reach import ghost_named
from geisterschreck.strategy.search.objective import Objective, Target

_SEARCHING_GRID_MM, _JUDGING_GRID_MM = 10, 3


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
            spots = _spots_on(rest, list(board.cells), newcomer, _SEARCHING_GRID_MM)
            hidden = Visibility(rest, rules).estimate_hidden(spots, next_doors.doors, ROUGH).sum(axis=1)
            cover = [[*board.cells][spots.fields(board)[hidden.argmax()] if len(spots) else 0]]
        return cls(tuple(dict.fromkeys(cover)), tuple(dict.fromkeys(expose)), newcomer, next_doors, rules)

    def objective(self, rest: Hall) -> Objective:
        targets = []
        for name in self.cover + self.expose:
            if name in rest.board.cells and self.newcomer is not None:
                spots = _spots_on(rest, [name], self.newcomer, _SEARCHING_GRID_MM)
                spots = spots if len(spots) else _spots_on(rest, [name], self.newcomer, _JUDGING_GRID_MM)
                if not len(spots):
                    raise InputError(Message("field-too-full", field=name, size=self.newcomer.size))
            else:
                spots = Spots.of(rest[name])
            targets.append(Target(spots, Visibility(rest.without(name), self.rules), name in self.cover))
        doors = self.next_doors.doors
        return Objective(targets, doors, np.full(len(doors), 1 / len(doors)))

    def chances(self, hall: Hall, engine: EngineName) -> dict[str, float]:
        """Give each ghost's chance of staying hidden, and for each field that of its best spot."""
        chances = {}
        for name in self.cover + self.expose:
            judged, ghost = hall, name
            if name in hall.board.cells and self.newcomer is not None:
                spots = _spots_on(hall, [name], self.newcomer, _JUDGING_GRID_MM)
                if not len(spots):
                    chances[name] = 0.0
                    continue
                best = Visibility(hall, self.rules).estimate_hidden(spots, self.next_doors.doors).sum(axis=1).argmax()
                judged, ghost = hall.with_pieces(spots.piece(int(best))), self.newcomer.name
            chances[name] = float(
                self.next_doors.chance(~Visibility(judged, self.rules, engine).doors_seeing(judged[ghost]))
            )
        return chances

    def score(self, chances: dict[str, float]) -> float:
        """It is counted in whole doors, so that equal scores are equal."""
        doors = len(self.next_doors.looks)
        won = (round(doors * (1 - chance if name in self.expose else chance)) for name, chance in chances.items())
        return sum(won) / (doors * len(chances))


def _spots_on(hall: Hall, fields: Sequence[str], ghost: Piece, grid: float) -> Spots:
    return legal_spots(hall, ghost, places_in(hall.board, fields, ghost, grid), only_sure=True)
