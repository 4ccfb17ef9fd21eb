"""Animates ghosts as they walk, merge and run away."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from geisterschreck.hall import Piece, Point, Pose
from geisterschreck.hall.board import INWARD
from geisterschreck.replay.timeline import keyframes
from geisterschreck.replay.timeline.builder import TimelineBuilder
from geisterschreck.rules.actions import OUT
from geisterschreck.scene import props, scenery
from geisterschreck.scene.colours import ghost_colour
from geisterschreck.scene.scene import Transform


def walk(builder: TimelineBuilder, ghost: Piece, home: str, path: Sequence[str], arrival: Pose | None) -> float:
    """Walk from where it is, or in by its door, and give the time at the end. Without an arrival, it leaves."""
    actor, board = builder.actor(ghost.name), builder.board
    origin = actor.at(builder.now)
    onward = np.multiply((*INWARD[home], 0), 0.5 * board.field + 0.8 * board.eye_outside)
    fields = [board.centre_of(field) for field in path if field != OUT]
    start = origin.pose if origin.scale or arrival is None else arrival
    height = -float((actor.mesh.corners @ start.rotation[2]).min())
    stops: list[Point] = [(x, y, height) for x, y in fields]
    if not origin.scale:
        origin = Transform(Pose(stops[0] if stops else start.centre, start.quaternion).shifted(-onward), 0)
    if arrival is None:
        last = Transform(Pose(stops[-1] if stops else start.centre, start.quaternion).shifted(onward), 0)
    else:
        last, stops = Transform(arrival), stops[:-1]

    end = keyframes.glide(actor, builder.now, origin, stops, last, 4 * builder.unit)
    for index, (x, y) in enumerate(fields):
        footprint = builder.prop("step", props.footprint(board, ghost_colour(ghost)))
        passed = builder.now + (end - builder.now) * (index + 0.5) / len(path)
        keyframes.appear(footprint, passed, Pose((x, y, scenery.MARKS)), 0.1)
        keyframes.vanish(footprint, end + 0.25)
    return end


def merge(builder: TimelineBuilder, start: float, ghosts: Iterable[str], into: str, pose: Pose) -> float:
    """Merge the ghosts in the air, where no furniture hides them."""
    meeting = pose.shifted((0, 0, 55 * builder.unit))
    for name in ghosts:
        keyframes.vanish(builder.actor(name), keyframes.slide(builder.actor(name), start, 0.5, meeting), 0.2)
    burst = builder.prop("merge", props.halo(0.6 * builder.board.field), obstructs=True)
    keyframes.vanish(burst, keyframes.appear(burst, start + 0.5, Pose(meeting.centre), 0.45), 0.002)
    born = keyframes.appear(builder.actor(into), start + 0.65, meeting, 0.3)
    return keyframes.slide(builder.actor(into), born + 0.2, 0.4, pose)


def flee(builder: TimelineBuilder, homes: Mapping[str, str]) -> float:
    """Send each ghost flying to its own side."""
    board, ends = builder.board, [builder.now]
    for index, (name, home) in enumerate(homes.items()):
        actor, inward = builder.actor(name), np.array(INWARD[home])
        place = np.array(actor.at(builder.now).pose.centre[:2])
        depth = (place - board.width / 2) @ inward + board.width / 2
        x, y = (place - inward * (depth + board.eye_outside)).tolist()
        ends.append(keyframes.flee(actor, builder.now + 0.3 * index / len(homes), 1.2, (x, y, 75 * builder.unit)))
    return max(ends)
