"""Where a hand holds a piece just before letting go: touching what is below, and what it leans on."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from geisterschreck.checks import check_number
from geisterschreck.hall import Array, Hall, Piece, Pose
from geisterschreck.hall.pose import DOWN, UP
from geisterschreck.physics.bullet.distance import separations
from geisterschreck.physics.contact import TOLERANCE_MM, advance, at_height, gap, within_hull
from geisterschreck.physics.placement.request import Placement

_TIPPING_STEP_DEGREES = 0.5
_LIFTING_STEP_MM = 0.1


def hold(hall: Hall, placement: Placement) -> Piece:
    """The piece as it is held. `hall` has the pieces that the placement refers to."""
    if placement.pose is not None:
        return _exactly(hall, placement, placement.pose)
    base = next((hall[name] for key, name in placement.references.items() if key != "lean"), None)
    if placement.at is not None:
        x, y = placement.coordinates(placement.at, hall.board)
    else:
        assert base is not None
        x, y, _ = base.pose.centre

    def lower(piece: Piece) -> Piece | None:
        if base is None:
            return at_height(piece, 0)
        return (_onto if placement.on else _into if placement.inside else _beneath)(piece, base)

    held = lower(placement.piece.at(placement.orientation.shifted((x, y, 0))))
    if held is None:
        key = "comes-down-beside" if placement.on else "no-room-inside" if placement.inside else "no-room-under"
        raise placement.error(key, other=base and base.name, x=x, y=y)
    if placement.lean is None:
        return held
    support = hall[placement.lean]
    for toward in _tipping_directions(held, support):
        if (leaning := _tipped(held, toward, support, lower)) is not None:
            return leaning
    raise placement.error("cannot-reach-support", other=support.name, x=x, y=y)


def _exactly(hall: Hall, placement: Placement, pose: Pose) -> Piece:
    width = hall.board.width
    for coordinate in pose.centre:
        check_number(coordinate, -10 * width, 10 * width, "millimetres", "centre", placement.name)
    length = math.hypot(*pose.quaternion)
    if not abs(length - 1) < 0.01:
        raise placement.error("bad-quaternion", length=length)
    if abs(length - 1) > 1e-9:
        x, y, z, w = (component / length for component in pose.quaternion)
        pose = Pose(pose.centre, (x, y, z, w))
    return placement.piece.at(pose)


def _onto(piece: Piece, base: Piece) -> Piece | None:
    landed = advance(at_height(piece, base.bounds[1, 2] + 1), DOWN, base)
    return landed if landed is not None and landed.bounds[0, 2] > -TOLERANCE_MM else None


def _beneath(piece: Piece, base: Piece) -> Piece | None:
    standing = at_height(piece, _footing(base))
    return standing if gap(standing, base) > -TOLERANCE_MM and advance(standing, UP, base) else None


def _into(piece: Piece, base: Piece) -> Piece | None:
    """The piece in the base's lowest hollow that has room."""
    piece = standing = at_height(piece, _footing(base))
    while (clearance := gap(piece, base)) < -1e-3:
        piece = piece.shifted(0, 0, max(-clearance, _LIFTING_STEP_MM))
    if piece is not standing:
        piece = advance(piece, DOWN, base) or piece
    return piece if within_hull(base, piece.pose.centre) else None


def _footing(piece: Piece) -> float:
    """The height of what a piece stands on."""
    bottom = float(piece.bounds[0, 2])
    return bottom if bottom > TOLERANCE_MM else 0


def _tipping_directions(piece: Piece, support: Piece) -> Iterator[Array]:
    """Furniture tips over one of its own edges if it can; a ghost is round and tips straight at its support."""
    distance = math.dist(piece.pose.centre, support.pose.centre)
    at_centre = np.subtract(support.pose.centre, piece.pose.centre) * (1, 1, 0)
    pairs = separations(piece, support, distance + 1)
    bearing = -np.array(min(pairs).normal) * (1, 1, 0) if pairs else at_centre
    if np.linalg.norm(bearing) < 1e-6:  # one is above the other
        bearing = at_centre + np.array([0, 1e-6, 0])
    bearing /= np.linalg.norm(bearing)
    if not piece.is_ghost:
        edges = [sign * axis for axis in piece.pose.rotation.T if abs(axis[2]) < 1e-6 for sign in (1, -1)]
        yield from sorted((edge for edge in edges if edge @ bearing > 0.1), key=lambda edge: -edge @ bearing)
    yield bearing


def _tipped(piece: Piece, toward: Array, support: Piece, lower: Callable[[Piece], Piece | None]) -> Piece | None:
    axis = (-float(toward[1]), float(toward[0]), 0.0)

    def by(degrees: float) -> Piece:
        tipped = piece.at(piece.pose.rotated(axis, degrees))
        return lower(tipped) or tipped

    for beyond in np.arange(0, 90, _TIPPING_STEP_DEGREES).tolist():
        if gap(by(beyond), support) < 0:
            break
    else:
        return None
    clear = max(beyond - _TIPPING_STEP_DEGREES, 0)
    for _ in range(14):
        middle = (clear + beyond) / 2
        clear, beyond = (clear, middle) if gap(by(middle), support) < 0 else (middle, beyond)
    return by(beyond)
