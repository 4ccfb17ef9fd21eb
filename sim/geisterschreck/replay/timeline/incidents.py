"""Finds the falls, leans and stacks in a motion, and has them filmed from close by."""

from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Piece, Pose
from geisterschreck.physics import Motion
from geisterschreck.physics.contact import touching, was_knocked_over
from geisterschreck.physics.placement.relations import needs_no_support
from geisterschreck.replay.timeline import fingertip
from geisterschreck.replay.timeline.builder import Incident, IncidentKind, TimelineBuilder
from geisterschreck.replay.timeline.director import FLIGHT_SECONDS
from geisterschreck.replay.timeline.shots import heading_of, padded

LEAD_SECONDS, HOLD_SECONDS = 0.9, 0.9
"""How long the camera is there before a piece is let go, and after it rests."""

_MOVES_MM, _RAISED_MM, _LEANS_DEGREES = 6, 3, 8
_POSES_FRAMED = 5


class Mover(NamedTuple):
    kind: IncidentKind
    piece: Piece
    """It is posed as it is let go."""
    poses: tuple[Pose, ...]
    millimetres: float


def movers_in(builder: TimelineBuilder, motion: Motion) -> list[Mover]:
    """Give what is worth a close look: furniture before ghosts, and then what moves most."""
    movers = []
    for name, poses in motion.poses.items():
        first, last = (builder.piece(name).at(pose) for pose in (poses[0], poses[-1]))
        moved = float(np.linalg.norm(last.hull - first.hull, axis=1).max())
        is_slanted = np.abs(last.pose.rotation[2]).max() < np.cos(np.radians(_LEANS_DEGREES))
        drops = first.pose.centre[2] - last.pose.centre[2] > _MOVES_MM * builder.unit
        if drops or was_knocked_over(first, last):
            movers.append(Mover("fall", first, poses, moved))
        elif last.is_ghost:
            continue
        elif is_slanted and not needs_no_support(last):
            movers.append(Mover("lean", first, poses, moved))
        elif moved > _MOVES_MM * builder.unit:
            movers.append(Mover("slide", first, poses, moved))
        elif last.bounds[0, 2] > _RAISED_MM * builder.unit:
            movers.append(Mover("stack", first, poses, moved))
    return sorted(movers, key=lambda mover: (mover.piece.is_ghost, -mover.millimetres))


def film(
    builder: TimelineBuilder, movers: list[Mover], start: float, end: float, finger_at: Array | None, *, is_held: bool
) -> float:
    """Watch them from being let go until they rest, and give the time at which the camera is back.

    `finger_at` is where a finger pushes. If the first of them `is_held`, a finger lets it go.
    """
    lead = movers[0]
    shown = [
        mover.piece.at(mover.poses[index])
        for mover in movers
        for index in sorted({*np.linspace(0, len(mover.poses) - 1, _POSES_FRAMED).astype(int).tolist()})
    ]
    beside = touching(lead.piece.at(lead.poses[-1]), builder.timeline.pieces_at(end), 1)
    points = np.vstack([piece.hull for piece in (*shown, *beside)])
    frame = np.vstack(
        [padded(points, 17 * builder.unit), *([] if finger_at is None else [padded([finger_at], 25 * builder.unit)])]
    )
    first, last = start - LEAD_SECONDS, end + HOLD_SECONDS
    arms = fingertip.arms_at(builder, start)
    shot = builder.director.close_shot(first, last + 3 * FLIGHT_SECONDS, shown, frame, _axis(lead), arms)
    builder.director.watch(first, last, shot)
    if is_held and not lead.piece.is_ghost:
        fingertip.let_go(builder, lead.piece, shot.heading, start - 0.5, start + 0.15)
    builder.incidents.append(Incident(lead.kind, lead.piece.name, first, last, lead.millimetres))
    return last + FLIGHT_SECONDS / 2


def _axis(mover: Mover) -> float | None:
    """Give the heading along which it shows from the side."""
    if mover.kind == "lean":
        rotation = mover.poses[-1].rotation
        return heading_of(rotation[:, np.abs(rotation[2]).argmin()])
    return None if mover.kind == "stack" else heading_of(fingertip.way_of(mover.piece, mover.poses)) + 90
