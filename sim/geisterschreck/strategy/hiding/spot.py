"""A place for a ghost, with its chances against an eye in the keyhole's middle and against a moving head."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from geisterschreck.hall import Flags, Hall, Pose
from geisterschreck.physics.contact import TOLERANCE_MM
from geisterschreck.physics.placement.relations import whereabouts
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.sight.verdict import Eye
from geisterschreck.strategy.hiding.chances import DoorChances


@dataclass(frozen=True)
class HidingSpot:
    """`hidden_from`, `chance` and `chance_worst` go by the house rule `eye`."""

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
    chance_middle: float = 0
    chance_any_eye: float = 0
    """These are `chance` under each of the two rules."""
    hidden_from_any_eye: tuple[str, ...] = ()
    undecided: tuple[str, ...] = ()
    """Those of the last for which there is no proof."""

    def to_json(self) -> dict[str, Any]:
        return {"in" if key == "inside" else key: value for key, value in vars(self).items() if key != "pose"}


def describe(hall: Hall, spots: Spots, hidden: Mapping[Eye, Flags], eye: Eye, chances: DoorChances) -> list[HidingSpot]:
    """`hidden` has, for each rule, a row for each spot and a column for each door."""
    doors, fields = [door.name for door in hall.board.doors], list(hall.board.cells)
    heights = np.where(spots.heights > TOLERANCE_MM, spots.heights.round(2), 0).tolist()
    means, worst = {each: chances.chance(hidden[each]).tolist() for each in hidden}, chances.chance_worst(hidden[eye])
    described = []
    for row, (cell, where) in enumerate(zip(spots.fields(hall.board), whereabouts(hall, spots), strict=True)):
        pose, names = spots.piece(row).pose, {each: tuple(compress(doors, hidden[each][row])) for each in hidden}
        place = (round(pose.centre[0], 3), round(pose.centre[1], 3)), heights[row], fields[cell], *where
        by_the_rule = names[eye], means[eye][row], float(worst[row])
        described.append(HidingSpot(*place, *by_the_rule, pose, means["middle"][row], means["any"][row], names["any"]))
    return described


def best_first(spots: Sequence[HidingSpot]) -> tuple[HidingSpot, ...]:
    """Of equal chances, that which survives a moving head comes first."""
    return tuple(sorted(spots, key=lambda spot: (-spot.chance, -spot.chance_any_eye, -spot.chance_worst)))
