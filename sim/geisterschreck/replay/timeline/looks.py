"""Animates a look: the camera goes to the keyhole, and then to each seen ghost in turn."""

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
from geisterschreck.text.events import seen_ghost
from geisterschreck.text.verdicts import count_seen, house_rules


def add_look(
    builder: TimelineBuilder, hall: Hall, door: Door, seen: Mapping[str, Ways], hidden: Sequence[str], note: str = ""
) -> list[Actor]:
    """Add the look, and give the marks that it leaves on the seen ghosts. `seen` has their ways, if those are known."""
    say, wide = builder.say, camera.at_the_keyhole(door)
    framings = framings_of(hall, builder.rules, door, seen)
    builder.show(
        caption=say("looks-from", door=say.door(door.name)), caption_colour=None, popup=None, look_summary=None
    )
    if builder.camera == "director":
        builder.fly(camera.at_the_keyhole(door, 75 * builder.unit, 0.9), 1.2)
        builder.fly(wide, 0.8)
    builder.now += 0.6
    if builder.follows_looks and not framings:
        builder.fly(wide._replace(heading=wide.heading + 40), 0.6)
        builder.fly(wide._replace(heading=wide.heading - 40), 1.2)

    marks, closeups, labels = [], [], []
    pace = min(1, math.sqrt(4 / max(len(framings), 1)))
    for framing in framings:
        if builder.follows_looks:
            builder.fly(framing.shot, 0.6 * pace)
        labels.append(seen_ghost(framing.ghost.name, framing.by_mirror, say))
        closeups.append(Closeup(framing.ghost.name, labels[-1], builder.now + 0.2, framing.shot))
        marks += _marks(builder, framing)
        point = framing.path[1] if builder.follows_looks else framing.ghost.pose.centre
        builder.show(
            0.9 * pace,
            caption=say("spotted-sliver" if framing.is_sliver else "spotted", ghost=labels[-1]),
            caption_colour=ghost_colour(framing.ghost),
            marked=tuple(closeup.ghost for closeup in closeups),
            callout=Callout(say.name(framing.ghost.name), point, framing.is_sliver),
        )
        builder.show(callout=None)

    look_summary = LookSummary(
        say("keyhole-at", door=say.door(door.name)),
        tuple(labels),
        tuple(map(say.name, hidden)),
        f"{house_rules(builder.rules, say)} {note}".strip(),
    )
    summary = count_seen(door.name, len(framings), len(framings) + len(hidden), say)
    builder.show(caption=f"{summary} {look_summary.note}".strip(), caption_colour=None, look_summary=look_summary)
    if builder.follows_looks:
        builder.fly(builder.resting_shot, 1)
    builder.timeline.looks.append(TimedLook(builder.now, tuple(closeups), builder.now))
    builder.now += 0.8
    return marks


def _marks(builder: TimelineBuilder, framing: Framing) -> list[Actor]:
    (x, y, _), (low, high) = framing.ghost.pose.centre, framing.ghost.bounds
    beam = builder.prop("line of sight", props.beam(np.array(framing.path), builder.board), obstructs=True)
    halo = builder.prop("seen", props.halo(0.68 * max((high - low)[:2])), obstructs=True)
    keyframes.appear(beam, builder.now, Pose(framing.path[0]), 0.15)
    keyframes.appear(halo, builder.now, Pose((x, y, low[2] + 0.4)), 0.15)
    return [beam, halo]
