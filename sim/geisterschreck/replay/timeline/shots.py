"""Where to put the camera, so that its subject fills a picture of a given shape and nothing is in the way."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from geisterschreck.hall import Array, Board, Door, Piece
from geisterschreck.physics.segments import are_blocked
from geisterschreck.scene.camera import NARROWEST, Shot, at_the_keyhole
from geisterschreck.scene.scenery import margin_of, unit_of

AT_THE_KEYHOLE_MM, NEAR_THE_KEYHOLE_MM = 6, 120
"""A shot from so near its target is through the keyhole, or on its way there."""

SPREAD = 0.452
"""Outside the keyhole there is only this lens, since not every program can zoom a glTF camera."""

_SIGHT_POINTS = 24
_ASIDE, _PITCHES = (0, 20, -20, 40, -40), (-14, -24, -38)


def framing(board: Board, points: ArrayLike, heading: float, pitch: float, aspect: float) -> Shot:
    """Come as close as the points allow. `aspect` is the picture's width over its height."""
    aim = Shot(0, 0, 0, 0, heading, pitch, SPREAD)
    axes = np.array([aim.right, np.cross(aim.right, aim.forward), aim.forward])
    seen, slopes = np.asarray(points) @ axes.T, SPREAD / 2 * max(1, NARROWEST / aspect) * np.array([aspect, 1])
    far = (seen[:, :2] - slopes * seen[:, 2:]).max(axis=0)
    near = (seen[:, :2] + slopes * seen[:, 2:]).min(axis=0)
    depth = seen[:, 2].mean()
    distance = max(depth - ((near - far) / (2 * slopes)).min(), 1.1 * NEAR_THE_KEYHOLE_MM * unit_of(board))
    x, y, z = (np.append((near + far) / 2, depth) @ axes).tolist()
    return Shot(x, y, z, float(distance), heading, pitch, SPREAD)


def whole_hall(board: Board, heading: float, aspect: float, door: Door | None) -> Shot:
    """A narrow picture looks down more steeply, and of the carpet at its sides shows only where the keyhole stands."""
    unit, margin, middle = unit_of(board), margin_of(board), np.array([board.width / 2, board.width / 2, 0])
    if aspect >= NARROWEST:
        far_side = middle + board.width / 2 * Shot(0, 0, 0, 0, heading, 0, 0).forward + (0, 0, 85 * unit)
        return framing(board, [*_corners(board, margin), far_side], heading, -46, aspect)
    stand = np.empty((0, 3)) if door is None else np.add(door.eye, 13 * unit * np.vstack([np.eye(3), -np.eye(3)]))
    pitch = float(np.interp(aspect, (0.9, NARROWEST), (-62, -46)))
    shot = framing(board, [*_corners(board, 16 * unit), *stand], heading, pitch, aspect)
    # Any room to spare goes to the far wall, since below the carpet's edge there is nothing.
    edge = middle - (board.width / 2 + margin) * shot._replace(pitch=0).forward - shot.eye
    up = np.cross(shot.right, shot.forward)
    x, y, z = shot[:3] + up * max(edge @ up + SPREAD / 2 * NARROWEST / aspect * (edge @ shot.forward), 0)
    return shot._replace(x=x, y=y, z=z)


def _corners(board: Board, rim: float) -> list[tuple[float, float, float]]:
    return [(x, y, 0) for x, y in product((-rim, board.width + rim), repeat=2)]


def behind_the_keyhole(board: Board, door: Door) -> Shot:
    return at_the_keyhole(door, 75 * unit_of(board), 0.9)


def padded(points: ArrayLike, margin: float) -> Array:
    """Add room to each side and above."""
    offsets = margin * np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1)])
    return np.asarray(np.asarray(points)[:, None] + offsets).reshape(-1, 3)


def from_the_side(
    board: Board, subject: Array, frame: Array, headings: Sequence[float], others: Sequence[Piece], aspect: float
) -> Iterator[Shot]:
    """Give shots of the points `frame`, the best first: low, near an early heading, and with `subject` in sight."""
    points = subject[np.linspace(0, len(subject) - 1, _SIGHT_POINTS).astype(int)]
    ways = list(product(enumerate(headings), _ASIDE, _PITCHES))
    shots = [framing(board, frame, heading + aside, pitch, aspect) for (_, heading), aside, pitch in ways]
    starts, eyes = np.tile(points, (len(shots), 1)), np.repeat([shot.eye for shot in shots], len(points), axis=0)
    hidden = are_blocked(others, eyes, 0.98 * (starts - eyes)).reshape(len(shots), -1).mean(axis=1)
    costs = hidden + [0.03 * rank + abs(aside) / 150 - pitch / 100 for (rank, _), aside, pitch in ways]
    return (shots[index] for index in np.argsort(costs, kind="stable"))


def heading_of(way: ArrayLike) -> float:
    x, y, *_ = np.asarray(way, dtype=float)
    return math.degrees(math.atan2(y, x))
