"""Animates a look: the camera goes to the keyhole, and then to each seen ghost in turn."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from geisterschreck.hall import Door, Hall, Piece, Pose
from geisterschreck.pictures.views.framing import Framing, Ways, framings_of
from geisterschreck.replay.timeline import keyframes, shots
from geisterschreck.replay.timeline.builder import TimelineBuilder
from geisterschreck.replay.timeline.overlay import Callout, LookSummary
from geisterschreck.replay.timeline.timeline import Actor, Closeup, TimedLook
from geisterschreck.scene import camera, props
from geisterschreck.scene.camera import Shot
from geisterschreck.scene.colours import ghost_colour
from geisterschreck.text.events import seen_ghost
from geisterschreck.text.language import Language, capitalised
from geisterschreck.text.verdicts import count_seen, house_rules


def add_look(
    builder: TimelineBuilder, hall: Hall, door: Door, seen: Mapping[str, Ways], hidden: Sequence[str], note: str = ""
) -> list[Actor]:
    """Add the look, and give the marks that it leaves on the seen ghosts. `seen` has their ways, if those are known."""
    say, wide = builder.say, camera.at_the_keyhole(door)
    framings = sorted(framings_of(hall, builder.rules, door, seen), key=lambda framing: not framing.shows)
    question = say("looks-from", door=say.door(door.name))
    builder.show(caption=question, caption_colour=None, card=None, look_summary=None)
    enter_the_keyhole(builder, 1.8)
    builder.now += 0.6
    if not framings:
        builder.fly(wide._replace(heading=wide.heading + 40), 0.6)
        builder.fly(wide._replace(heading=wide.heading - 40), 1.2)

    marks, closeups = [], list[Closeup]()
    pace = 1 if len(framings) <= 4 else 0.8
    for framing in framings:
        ghost = framing.ghost
        builder.fly(framing.shot if framing.shows else from_above(builder, ghost), 0.5 * pace)
        name = told_apart(hall, ghost.name, say)
        label = seen_ghost(name, framing.by_mirror, say)
        listed = label if framing.shows else say("only-counts", ghost=name)
        closeups.append(Closeup(ghost.name, listed, builder.now + 0.2, framing.shot))
        marks += _marks(builder, framing)
        key = "counts-as-spotted" if not framing.shows else "spotted-sliver" if framing.is_sliver else "spotted"
        builder.show(
            1.1 * pace,
            caption=say(key, ghost=label),
            caption_colour=ghost_colour(ghost),
            marked=tuple(closeup.ghost for closeup in closeups),
            callout=callout_for(builder, framing),
        )
        builder.show(caption=question, caption_colour=None, callout=None)  # the camera is about to leave it

    look_summary = LookSummary(
        say("keyhole-at", door=say.door(door.name)),
        tuple(closeup.label for closeup in closeups),
        tuple(say.several(hidden, ("name",))),
        f"{house_rules(builder.rules, say)} {note}".strip(),
    )
    summary = count_seen(door.name, len(framings), len(framings) + len(hidden), say)
    builder.show(caption=f"{summary} {look_summary.note}".strip())
    builder.fly_back(1)
    builder.show(look_summary=look_summary)
    builder.timeline.looks.append(TimedLook(builder.now, tuple(closeups), builder.now))
    builder.now += 0.8
    return marks


def enter_the_keyhole(builder: TimelineBuilder, seconds: float) -> None:
    """Come round behind the keyhole, and go in."""
    door = builder.director.door
    assert door is not None
    builder.fly(shots.behind_the_keyhole(builder.board, door), 0.62 * seconds)
    builder.fly(camera.at_the_keyhole(door), 0.38 * seconds)


def toward_the_hidden(builder: TimelineBuilder, door: Door, ghosts: Sequence[Piece]) -> Shot:
    """Look through the keyhole at where the ghosts stand."""
    wide, middle = camera.at_the_keyhole(door), np.mean([ghost.pose.centre for ghost in ghosts], axis=0)
    return wide.aimed_at(middle, min(160 * builder.unit / max(math.dist(middle, door.eye), 1), wide.spread))


def from_above(builder: TimelineBuilder, ghost: Piece, heading: float | None = None) -> Shot:
    """Show a ghost with what stands around it."""
    frame, director = shots.padded(ghost.hull, 45 * builder.unit), builder.director
    return shots.framing(builder.board, frame, director.heading if heading is None else heading, -42, director.aspect)


def callout_for(builder: TimelineBuilder, framing: Framing) -> Callout:
    is_aimed_at = builder.director.follows_looks and framing.shows
    point = framing.path[1] if is_aimed_at else framing.ghost.pose.centre
    return Callout(capitalised(builder.say.name(framing.ghost.name)), point, is_ringed=(framing.share or 1) < 0.5)


def ring_around(ghost: Piece) -> Callout:
    """Mark where a ghost stands, without saying that it shows."""
    return Callout("", ghost.pose.centre, is_seen=False)


def told_apart(hall: Hall, ghost: str, say: Language) -> str:
    """Name a ghost, with its field if another in the hall looks the same."""
    has_a_twin = sum(say.name(other.name) == say.name(ghost) for other in hall.ghosts) > 1
    field = hall.field_of(ghost)
    return say("ghost-on-a-field", ghost=ghost, field=field) if has_a_twin and field else say.name(ghost)


def _marks(builder: TimelineBuilder, framing: Framing) -> list[Actor]:
    (x, y, _), (low, high) = framing.ghost.pose.centre, framing.ghost.bounds
    halo = builder.prop("seen", props.halo(0.68 * max((high - low)[:2])), obstructs=True)
    keyframes.appear(halo, builder.now, Pose((x, y, low[2] + 0.4)), 0.15)
    if not framing.shows:
        return [halo]
    beam = builder.prop("line of sight", props.beam(np.array(framing.path), builder.board), obstructs=True)
    keyframes.appear(beam, builder.now, Pose(framing.path[0]), 0.15)
    return [beam, halo]
