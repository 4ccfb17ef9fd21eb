"""Stored motions on the stage: pieces are lifted, carried and let go, and then fall as physics recorded it."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from geisterschreck.hall import Pose
from geisterschreck.physics import Motion
from geisterschreck.replay.timeline import keyframes
from geisterschreck.replay.timeline.builder import TimelineBuilder
from geisterschreck.replay.timeline.timeline import Actor
from geisterschreck.scene.objects import Transform

SLOW_MOTION = 2
"""Pieces this small fall too fast to follow."""

_LONGEST_FALL_SECONDS, _CARRY_SECONDS = 4, 1.3
_THE_SAME_MM = 0.3


def handle(
    stage: TimelineBuilder,
    start: float,
    motions: Sequence[Motion],
    final: Mapping[str, Pose],
    *,
    pushed: str | None = None,
) -> float:
    """Gives the time at which every piece is in its final pose. The piece `pushed` is not lifted."""
    waves = list(_waves(stage, [*motions, *(Motion(poses={name: (pose,)}) for name, pose in final.items())]))
    _lift_out_of_the_way(stage, start, waves)
    for wave in waves:
        firsts = {name: track[0] for motion in wave for name, track in motion.poses.items()}
        arrivals = [_bring(stage, stage.actor(name), start, pose, name == pushed) for name, pose in firsts.items()]
        start = max([start, *arrivals])
        start = max(_fall(stage, start, motion) for motion in wave)
    for name, pose in final.items():
        stage.actor(name).track.hold(start - 0.01)
        stage.actor(name).track.add(start, Transform(pose))
    return start


def _waves(stage: TimelineBuilder, motions: Iterable[Motion]) -> Iterable[list[Motion]]:
    """Motions in a row that share no piece, and are all of ghosts or all of furniture, are shown together."""

    def is_of_ghosts(motion: Motion) -> bool:
        return all(stage.actor(name).is_ghost for name in motion.poses)

    wave: list[Motion] = []
    for motion in motions:
        shares = any(name in other.poses for other in wave for name in motion.poses)
        if wave and (shares or is_of_ghosts(motion) != is_of_ghosts(wave[0])):
            yield wave
            wave = []
        wave.append(motion)
    yield from [wave] if wave else []


def _lift_out_of_the_way(stage: TimelineBuilder, start: float, waves: list[list[Motion]]) -> None:
    """What is set down only after the first wave waits in the air."""
    handled: set[str] = set()
    for wave in waves:
        firsts = {name: track[0] for motion in wave for name, track in motion.poses.items() if name not in handled}
        for name, pose in firsts.items() if handled else ():
            actor = stage.actor(name)
            now = actor.at(start)
            if now.scale and not _is_at(actor, now, pose):
                keyframes.slide(actor, start, 0.35, now.pose.shifted((0, 0, 55 * stage.unit)))
        handled |= set(firsts)


def _bring(stage: TimelineBuilder, actor: Actor, start: float, pose: Pose, is_pushed: bool) -> float:
    start = max(start, actor.track.times[-1])
    now = actor.at(start)
    if not now.scale:
        return keyframes.lower(actor, start, 0.6, pose, 50 * stage.unit)
    if _is_at(actor, now, pose):
        return start
    if is_pushed:
        return keyframes.slide(actor, start, 0.6, pose)
    seconds = 0.7 if actor.is_ghost else _CARRY_SECONDS
    return keyframes.carry(actor, start, seconds, pose, _clear_height(stage, actor, start, pose))


def _fall(stage: TimelineBuilder, start: float, motion: Motion) -> float:
    seconds = motion.times[-1]
    if not seconds:
        return start
    pace = min(SLOW_MOTION, _LONGEST_FALL_SECONDS / seconds)
    for name, track in motion.poses.items():
        keyframes.follow(stage.actor(name), start, [pace * time for time in motion.times], track)
    return start + pace * seconds


def _is_at(actor: Actor, now: Transform, pose: Pose) -> bool:
    return bool(np.abs(now.pose.apply(actor.mesh.box) - pose.apply(actor.mesh.box)).max() < _THE_SAME_MM)


def _clear_height(stage: TimelineBuilder, actor: Actor, time: float, pose: Pose) -> float:
    """How high its centre must be to pass over the furniture on its way."""
    origin = actor.at(time).pose
    way = np.linspace(origin.centre, pose.centre, 12)[:, :2]
    reach, tops = np.abs(actor.mesh.box).max(), [0.0]
    for other in stage.script.pieces.values():
        placing = other.at(time)
        if other is not actor and placing.scale and not (other.is_ghost or actor.is_ghost):
            box = placing.pose.apply(other.mesh.box)
            if ((way > box[:, :2].min(axis=0) - reach) & (way < box[:, :2].max(axis=0) + reach)).all(axis=1).any():
                tops.append(box[:, 2].max())
    return float(min(max(tops), 80 * stage.unit) + reach + 6 * stage.unit)
