"""Pushing a piece with a fingertip, which slides it or knocks it over."""

import math
from dataclasses import replace

import numpy as np

from geisterschreck.checks import check_number
from geisterschreck.errors import PlacementError, suggest
from geisterschreck.hall import Hall, Piece, Pose, Shape
from geisterschreck.hall.board import Side
from geisterschreck.hall.pose import UP, as_point
from geisterschreck.messages import Message
from geisterschreck.physics.bullet.world import STEP_S
from geisterschreck.physics.contact import advance, was_knocked_over
from geisterschreck.physics.outcome import FingertipPath, Outcome
from geisterschreck.physics.placement.request import MOST_DEGREES
from geisterschreck.physics.settling import Stroke, settle

_BEARINGS = {"east": 0, "north": 90, "west": 180, "south": 270}
# A level edge: wide enough to push straight, and thin enough to have one height.
FINGERTIP = Piece(" fingertip ", Shape.box(4, 8, 0.5))
_SPEED_MM_S = 40
_LONGEST_MM = 1000


def heading_of(toward: Side | float, piece: str) -> Pose:
    """The turn that takes east to a compass direction, or to so many degrees anticlockwise from it."""
    if isinstance(toward, str) and toward not in _BEARINGS:
        raise PlacementError(Message("no-such-direction", name=toward, hint=suggest(toward, _BEARINGS)), piece)
    bearing = _BEARINGS[toward] if isinstance(toward, str) else toward
    check_number(bearing, -MOST_DEGREES, MOST_DEGREES, "degrees", "toward", piece)
    return Pose().rotated(UP, bearing)


def push(hall: Hall, piece: str, toward: Side | float, *, height: float, distance: float) -> Outcome:
    """Touch the piece at `height`, in line with its centre, and move on by `distance`.

    `toward` is a compass direction, or degrees anticlockwise from east.
    """
    target, heading = hall[piece], heading_of(toward, piece)
    check_number(height, 0, _LONGEST_MM, "millimetres", "height", piece)
    check_number(distance, 0.1, _LONGEST_MM, "millimetres", "distance", piece)

    direction = heading.rotation[:, 0]
    start = (*target.pose.centre[:2], height) - direction * (target.shape.radius + FINGERTIP.shape.radius)
    fingertip = advance(FINGERTIP.at(heading.shifted(start)), as_point(direction), target)
    if fingertip is None:
        low, high = target.bounds[:, 2]
        key = "push-through-a-gap" if low < height < high else "push-misses"
        raise PlacementError(Message(key, piece=piece, height=height, low=abs(low), high=high), piece)
    steps = math.ceil(distance / _SPEED_MM_S / STEP_S)
    velocity = as_point(direction * distance / (steps * STEP_S))
    outcome = settle(hall, [piece], stroke=Stroke(fingertip, piece, velocity, steps))
    tip = fingertip.pose.centre + direction * FINGERTIP.shape.size[0] / 2
    outcome = replace(
        outcome, fingertip=FingertipPath(as_point(tip), as_point(tip + direction * distance), steps * STEP_S)
    )

    after = outcome.hall[piece]
    moved = float(np.subtract(after.pose.centre, target.pose.centre) @ direction)
    if moved < 0.9 * distance - 1 and not was_knocked_over(target, after):
        slipped = Message("push-slipped", piece=piece, moved=max(moved, 0), distance=distance)
        return replace(outcome, warnings=(*outcome.warnings, slipped))
    return outcome
