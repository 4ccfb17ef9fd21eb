"""A look on the stage: through the keyhole, and to each seen ghost in turn."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from geisterschreck.hall import Door, Hall, Pose
from geisterschreck.pictures.views.framing import Framing, Ways, framings_of
from geisterschreck.replay.timeline import keyframes
from geisterschreck.replay.timeline.builder import TimelineBuilder
from geisterschreck.replay.timeline.overlay import Callout, LookSummary
from geisterschreck.replay.timeline.timeline import Actor, Closeup, TimedLook
from geisterschreck.scene import camera, props
from geisterschreck.scene.colours import ghost_colour
from geisterschreck.text.verdicts import house_rules


def add_look(
    stage: TimelineBuilder, hall: Hall, door: Door, seen: Mapping[str, Ways], hidden: Sequence[str]
) -> list[Actor]:
    """`seen` has each seen ghost's ways, if they are known. It ends with them marked, and gives the marks."""
    say, wide = stage.say, camera.at_the_keyhole(door)
    aims = framings_of(hall, stage.rules, door, seen)
    stage.show(caption=say("looks-from", door=say.door(door.name)), speaker=None, exhibit=None, ruling=None)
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
        if stage.follows_looks:
            stage.fly(aim.shot, 0.6 * haste)
        name = say.name(aim.ghost.name)
        labels.append(say("in-the-mirror", ghost=name) if aim.by_mirror else name)
        glances.append(Closeup(aim.ghost.name, labels[-1], stage.now + 0.2, aim.shot))
        marks += _marks(stage, aim)
        stage.show(
            0.9 * haste,
            caption=say("spotted-sliver" if aim.is_sliver else "spotted", ghost=labels[-1]),
            speaker=ghost_colour(aim.ghost),
            marked=tuple(glance.ghost for glance in glances),
            pointer=Callout(name, aim.path[1] if stage.follows_looks else aim.ghost.pose.centre, aim.is_sliver),
        )
        stage.show(pointer=None)

    ruling = LookSummary(
        say("keyhole-at", door=say.door(door.name)),
        tuple(labels),
        tuple(map(say.name, hidden)),
        house_rules(stage.rules, say),
    )
    summary = say("caught" if aims else "nobody-seen", seen=len(aims), hidden=len(hidden))
    stage.show(caption=f"{summary} {ruling.house_rules}".strip(), speaker=None, ruling=ruling)
    if stage.follows_looks:
        stage.fly(stage.resting_shot, 1)
    stage.script.looks.append(TimedLook(stage.now, tuple(glances), stage.now))
    stage.now += 0.8
    return marks


def _marks(stage: TimelineBuilder, aim: Framing) -> list[Actor]:
    (x, y, _), (low, high) = aim.ghost.pose.centre, aim.ghost.bounds
    beam = stage.prop("line of sight", props.beam(np.array(aim.path), stage.board), obstructs=True)
    halo = stage.prop("seen", props.halo(0.68 * max((high - low)[:2])), obstructs=True)
    keyframes.appear(beam, stage.now, Pose(aim.path[0]), 0.15)
    keyframes.appear(halo, stage.now, Pose((x, y, low[2] + 0.4)), 0.15)
    return [beam, halo]
