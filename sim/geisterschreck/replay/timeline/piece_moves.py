"""Animates stored motions: pieces are lifted, carried and let go, and then fall as physics recorded it."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from geisterschreck.hall import Pose
from geisterschreck.physics import Motion
from geisterschreck.physics.outcome import FingertipPath
from geisterschreck.replay.timeline import fingertip, incidents, keyframes
from geisterschreck.replay.timeline.builder import TimelineBuilder
from geisterschreck.replay.timeline.director import FLIGHT_SECONDS
from geisterschreck.replay.timeline.timeline import Actor
from geisterschreck.scene.scene import Transform

SLOW_MOTION = 2
"""Pieces this small fall too fast to follow."""

_LONGEST_FALL_SECONDS, _CARRY_SECONDS, _LOWER_SECONDS, _PUSH_SECONDS = 4, 1.3, 0.7, 0.7
_THE_SAME_MM = 0.3


def move_pieces(
    builder: TimelineBuilder,
    start: float,
    motions: Sequence[Motion],
    final: Mapping[str, Pose],
    *,
    pushed: str | None = None,
    path: FingertipPath | None = None,
) -> float:
    """Give the time at which every piece is in its final pose.

    The piece `pushed` is not lifted, and `path` may say where the fingertip went.
    """
    batches = list(_batches(builder, [*motions, *(Motion(poses={name: (pose,)}) for name, pose in final.items())]))
    _lift_out_of_the_way(builder, start, batches)
    for batch in batches:
        start = _play(builder, start, batch, pushed, path)
        pushed = pushed if all(pushed not in motion.poses for motion in batch) else None
    for name, pose in final.items():
        builder.actor(name).track.hold(start - 0.01)
        builder.actor(name).track.add(start, Transform(pose))
    return start


def _play(
    builder: TimelineBuilder, start: float, batch: list[Motion], pushed: str | None, path: FingertipPath | None
) -> float:
    """Bring the pieces to where they are let go, and let them fall."""
    firsts = {builder.actor(name): track[0] for motion in batch for name, track in motion.poses.items()}
    absent = [actor for actor in firsts if not actor.at(start).scale]
    brought = [actor for actor, pose in firsts.items() if actor in absent or not _is_at(actor, actor.at(start), pose)]
    tipped = next((actor for actor in brought if actor.name == pushed), None)  # in a game, until it can only fall
    news = [motion for motion in batch if motion.times[-1] or brought]
    movers = [mover for motion in news for mover in incidents.movers_in(builder, motion)]

    ready = start + bool(movers) * (FLIGHT_SECONDS + incidents.LEAD_SECONDS)
    if absent or tipped:  # these are over so soon that they wait for the camera
        start = max(start, ready - (fingertip.REACH_SECONDS + _PUSH_SECONDS if tipped else _LOWER_SECONDS + 0.2))
    arrivals = [_bring(builder, actor, start, pose, actor.name == pushed) for actor, pose in firsts.items()]
    end = release = max([ready, *arrivals])

    finger_at = None if tipped is None else np.array(firsts[tipped].centre)
    for motion in batch:
        times = _fall(builder, release, motion)
        end = max(end, times[-1])
        if path is not None:
            finger_at = fingertip.follow(builder, path, release, (end - release) / motion.times[-1])
        elif pushed and pushed in motion.poses and motion.times[-1] and tipped is None:
            finger_at = fingertip.push(builder, pushed, times, motion.poses[pushed])
    if not movers:
        return end
    is_held = finger_at is None and builder.actor(movers[0].piece.name) in brought
    return incidents.film(builder, movers, release, end, finger_at, is_held=is_held)


def _batches(builder: TimelineBuilder, motions: Iterable[Motion]) -> Iterable[list[Motion]]:
    """Motions in a row that share no piece, and are all of ghosts or all of furniture, are shown together."""

    def is_of_ghosts(motion: Motion) -> bool:
        return all(builder.actor(name).is_ghost for name in motion.poses)

    batch: list[Motion] = []
    for motion in motions:
        shares = any(name in other.poses for other in batch for name in motion.poses)
        if batch and (shares or is_of_ghosts(motion) != is_of_ghosts(batch[0])):
            yield batch
            batch = []
        batch.append(motion)
    yield from [batch] if batch else []


def _lift_out_of_the_way(builder: TimelineBuilder, start: float, batches: list[list[Motion]]) -> None:
    """What is set down only after the first batch waits in the air."""
    handled: set[str] = set()
    for batch in batches:
        firsts = {name: track[0] for motion in batch for name, track in motion.poses.items() if name not in handled}
        for name, pose in firsts.items() if handled else ():
            actor = builder.actor(name)
            now = actor.at(start)
            if now.scale and not _is_at(actor, now, pose):
                keyframes.slide(actor, start, 0.35, now.pose.shifted((0, 0, 55 * builder.unit)))
        handled |= set(firsts)


def _bring(builder: TimelineBuilder, actor: Actor, start: float, pose: Pose, is_pushed: bool) -> float:
    start = max(start, actor.track.times[-1])
    now = actor.at(start)
    if not now.scale:
        return keyframes.lower(actor, start, _LOWER_SECONDS, pose, 50 * builder.unit)
    if _is_at(actor, now, pose):
        return start
    if is_pushed:
        end = keyframes.slide(actor, start + fingertip.REACH_SECONDS, _PUSH_SECONDS, pose)
        fingertip.push(builder, actor.name, (end - _PUSH_SECONDS, end), (now.pose, pose))
        return end
    seconds = 0.7 if actor.is_ghost else _CARRY_SECONDS
    return keyframes.carry(actor, start, seconds, pose, _clear_height(builder, actor, start, pose))


def _fall(builder: TimelineBuilder, start: float, motion: Motion) -> list[float]:
    """Give the time of each of the motion's keyframes."""
    seconds = motion.times[-1]
    if not seconds:
        return [start]
    pace = min(SLOW_MOTION, _LONGEST_FALL_SECONDS / seconds)
    for name, track in motion.poses.items():
        keyframes.follow(builder.actor(name), start, [pace * time for time in motion.times], track)
    return [start + pace * time for time in motion.times]


def _is_at(actor: Actor, now: Transform, pose: Pose) -> bool:
    return bool(np.abs(now.pose.apply(actor.mesh.box) - pose.apply(actor.mesh.box)).max() < _THE_SAME_MM)


def _clear_height(builder: TimelineBuilder, actor: Actor, time: float, pose: Pose) -> float:
    """Give the height that its centre needs to pass over the furniture on its way."""
    origin = actor.at(time).pose
    way = np.linspace(origin.centre, pose.centre, 12)[:, :2]
    reach, tops = np.abs(actor.mesh.box).max(), [0.0]
    for other in builder.timeline.pieces.values():
        transform = other.at(time)
        if other is not actor and transform.scale and not (other.is_ghost or actor.is_ghost):
            box = transform.pose.apply(other.mesh.box)
            if ((way > box[:, :2].min(axis=0) - reach) & (way < box[:, :2].max(axis=0) + reach)).all(axis=1).any():
                tops.append(box[:, 2].max())
    return float(min(max(tops), 80 * builder.unit) + reach + 6 * builder.unit)
