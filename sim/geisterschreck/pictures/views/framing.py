"""Where to point a camera at the keyhole, so that it shows a seen ghost."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from geisterschreck.hall import Door, Hall, Piece, Point
from geisterschreck.pictures.views.closeup import magnified
from geisterschreck.scene.camera import Shot, at_the_keyhole
from geisterschreck.sight import Glimpse, HouseRules
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.sight.verdict import MIRROR
from geisterschreck.sight.visibility import Visibility

Ways = Sequence[str] | None
"""The ways by which a ghost is seen, if that is known."""

_SPREAD_PER_FIELD = 3.3  # so that the ghost fits into the round part of a video's keyhole


class Framing(NamedTuple):
    ghost: Piece
    path: tuple[Point, ...]
    shot: Shot
    is_sliver: bool
    by_mirror: bool
    share: float | None
    """How much of it shows. A ghost that a real table saw may not show to the referee at all."""

    @property
    def shows(self) -> bool:
        return self.share is not None


def framings_of(hall: Hall, rules: HouseRules, door: Door, seen: Mapping[str, Ways]) -> list[Framing]:
    """They run from left to right. Who is seen is given; sight is asked only where, which no record holds."""
    if not seen:
        return []
    visibility = Visibility(hall, rules, fastest_engine())
    sightings = [visibility.judge(door, hall[name]) for name in seen]
    framings = (framing_of(hall[each.name], door, each.glimpses, seen[each.name]) for each in sightings)
    return sorted(framings, key=lambda framing: -framing.shot.heading)


def framing_of(ghost: Piece, door: Door, glimpses: Sequence[Glimpse], ways: Ways, closest_mm: float = 4) -> Framing:
    fitting = (glimpse for glimpse in glimpses if not ways or glimpse.way in ways)
    best = min(fitting, key=lambda glimpse: glimpse.way == MIRROR, default=None)
    path = best.path if best else (door.eye, ghost.pose.centre)
    field, magnification = magnified(ghost, best) if best else (1.25 * ghost.shape.radius, 1)
    wide, distance = at_the_keyhole(replace(door, eye=path[0])), sum(math.dist(*leg) for leg in pairwise(path))
    spread = min(_SPREAD_PER_FIELD * max(field, closest_mm) / max(distance, 1), wide.spread)
    by_mirror = best.way == MIRROR if best else ways == (MIRROR,)
    return Framing(
        ghost, path, wide.aimed_at(path[1], spread), magnification > 1, by_mirror, best.share if best else None
    )
