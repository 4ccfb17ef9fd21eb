"""A look on the stage: through the keyhole, and to each seen ghost in turn."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Door, Hall, Piece, Point, Pose
from geisterschreck.hall.colours import ghost_colour
from geisterschreck.render.closeup import magnified
from geisterschreck.render.replay import camera, movements, props
from geisterschreck.render.replay.notices import Pointer, Ruling
from geisterschreck.render.replay.production import Production
from geisterschreck.render.replay.script import Actor, Glance, Look
from geisterschreck.sight import Glimpse
from geisterschreck.sight.engines import fastest_engine
from geisterschreck.sight.judging import judge
from geisterschreck.sight.keyhole import open_keyhole
from geisterschreck.sight.verdict import MIRROR

_CLOSEST_MM = 4
_SPREAD_PER_FIELD = 3.3  # so that the field fits into the keyhole's round part


class _Aim(NamedTuple):
    ghost: Piece
    path: tuple[Point, ...]
    field_mm: float
    is_sliver: bool
    by_mirror: bool


def stage_look(
    stage: Production, hall: Hall, door: Door, seen: Mapping[str, Sequence[str] | None], hidden: Sequence[str]
) -> list[Actor]:
    """`seen` has each seen ghost's ways, if they are known. It ends with them marked, and gives the marks."""
    say, wide = stage.say, camera.at_the_keyhole(door)
    aims = sorted(_aims(stage, hall, door, seen), key=lambda aim: -wide.aimed_at(aim.path[1], 1).heading)
    stage.show(caption=say("looks-from", door=say.door(door)), speaker=None, exhibit=None, ruling=None)
    if stage.camera == "director":
        stage.fly(camera.at_the_keyhole(door, 75 * stage.unit, 0.9), 1.2)
        stage.fly(wide, 0.8)
    stage.now += 0.6
    if stage.follows_looks and not aims:
        stage.fly(wide._replace(heading=wide.heading + 40), 0.6)
        stage.fly(wide._replace(heading=wide.heading - 40), 1.2)

    marks, glances, labels = [], [], []
    haste = min(1, math.sqrt(4 / max(len(aims), 1)))
    for aim in aims:
        distance = sum(math.dist(*leg) for leg in pairwise(aim.path))
        shot = wide.aimed_at(aim.path[1], min(_SPREAD_PER_FIELD * aim.field_mm / max(distance, 1), wide.spread))
        if stage.follows_looks:
            stage.fly(shot, 0.6 * haste)
        name = say.ghost(aim.ghost.name)
        labels.append(say("in-the-mirror", ghost=name) if aim.by_mirror else name)
        glances.append(Glance(aim.ghost.name, labels[-1], stage.now + 0.2, shot))
        marks += _marks(stage, aim)
        stage.show(
            0.9 * haste,
            caption=say("spotted-sliver" if aim.is_sliver else "spotted", ghost=labels[-1]),
            speaker=ghost_colour(aim.ghost),
            marked=tuple(glance.ghost for glance in glances),
            pointer=Pointer(name, aim.path[1] if stage.follows_looks else aim.ghost.pose.centre, aim.is_sliver),
        )
        stage.show(pointer=None)

    ruling = Ruling(say("keyhole-at", door=say.door(door)), tuple(labels), tuple(map(say.ghost, hidden)))
    summary = say("caught" if aims else "nobody-seen", seen=len(aims), hidden=len(hidden))
    stage.show(caption=summary, speaker=None, ruling=ruling)
    if stage.follows_looks:
        stage.fly(stage.resting_shot, 1)
    stage.script.looks.append(Look(stage.now, tuple(glances), stage.now))
    stage.now += 0.8
    return marks


def _aims(stage: Production, hall: Hall, door: Door, seen: Mapping[str, Sequence[str] | None]) -> list[_Aim]:
    """Who is seen is given. Sight is asked only where to point the camera, which no record holds."""
    if not seen:
        return []
    with open_keyhole(hall, stage.rules, fastest_engine()) as keyhole:
        sightings = [judge(keyhole, np.array(door.eye), hall[name]) for name in seen]
    return [_aim(hall[each.name], door, each.glimpses, seen[each.name]) for each in sightings]


def _aim(ghost: Piece, door: Door, glimpses: Sequence[Glimpse], ways: Sequence[str] | None) -> _Aim:
    fitting = [glimpse for glimpse in glimpses if not ways or glimpse.way in ways]
    if not fitting:
        return _Aim(ghost, (door.eye, ghost.pose.centre), 1.25 * ghost.shape.radius, False, ways == (MIRROR,))
    best = min(fitting, key=lambda glimpse: glimpse.way == MIRROR)
    field, magnification = magnified(ghost, best)
    return _Aim(ghost, best.path, max(field, _CLOSEST_MM), magnification > 1, best.way == MIRROR)


def _marks(stage: Production, aim: _Aim) -> list[Actor]:
    (x, y, _), (low, high) = aim.ghost.pose.centre, aim.ghost.bounds
    beam = stage.prop("line of sight", props.beam(np.array(aim.path), stage.board), obstructs=True)
    halo = stage.prop("seen", props.halo(0.68 * max((high - low)[:2])), obstructs=True)
    movements.appear(beam, stage.now, Pose(aim.path[0]), 0.15)
    movements.appear(halo, stage.now, Pose((x, y, low[2] + 0.4)), 0.15)
    return [beam, halo]
