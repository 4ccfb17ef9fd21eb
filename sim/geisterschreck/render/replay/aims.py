"""Where to point a camera at the keyhole, so that it shows a seen ghost."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Door, Hall, Piece, Point
from geisterschreck.render.closeup import magnified
from geisterschreck.render.replay.camera import Shot, at_the_keyhole
from geisterschreck.sight import Glimpse, HouseRules
from geisterschreck.sight.engines import fastest_engine
from geisterschreck.sight.judging import judge
from geisterschreck.sight.keyhole import open_keyhole
from geisterschreck.sight.verdict import MIRROR

Ways = Sequence[str] | None
"""By which a ghost is seen, if that is known."""

_CLOSEST_MM = 4
_SPREAD_PER_FIELD = 3.3  # so that the ghost fits into the round part of a video's keyhole


class Aim(NamedTuple):
    ghost: Piece
    path: tuple[Point, ...]
    shot: Shot
    is_sliver: bool
    by_mirror: bool


def aims_at(hall: Hall, rules: HouseRules, door: Door, seen: Mapping[str, Ways]) -> list[Aim]:
    """From left to right. Who is seen is given; sight is asked only where it shows, which no record holds."""
    if not seen:
        return []
    with open_keyhole(hall, rules, fastest_engine()) as keyhole:
        sightings = [judge(keyhole, np.array(door.eye), hall[name]) for name in seen]
    aims = (_aim(hall[each.name], door, each.glimpses, seen[each.name]) for each in sightings)
    return sorted(aims, key=lambda aim: -aim.shot.heading)


def _aim(ghost: Piece, door: Door, glimpses: Sequence[Glimpse], ways: Ways) -> Aim:
    fitting = (glimpse for glimpse in glimpses if not ways or glimpse.way in ways)
    best = min(fitting, key=lambda glimpse: glimpse.way == MIRROR, default=None)
    path = best.path if best else (door.eye, ghost.pose.centre)
    field, magnification = magnified(ghost, best) if best else (1.25 * ghost.shape.radius, 1)
    wide, distance = at_the_keyhole(door), sum(math.dist(*leg) for leg in pairwise(path))
    spread = min(_SPREAD_PER_FIELD * max(field, _CLOSEST_MM) / max(distance, 1), wide.spread)
    by_mirror = best.way == MIRROR if best else ways == (MIRROR,)
    return Aim(ghost, path, wide.aimed_at(path[1], spread), magnification > 1, by_mirror)
