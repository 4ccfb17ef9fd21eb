"""Finding room for a piece: the nearest place where it overlaps nothing and statics says that it stays."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np
from scipy.spatial import ConvexHull

from geisterschreck.hall import Array, Board, Piece, Point, Pose, Shape
from geisterschreck.hall.pose import as_point
from geisterschreck.physics.bullet.solid import solid_of
from geisterschreck.physics.contact import DOWN, UP, advance, at_height, gap, stands_firmly

_GHOST_GRID_MM, _FURNITURE_GRID_MM = 1.5, 2.0
_TOUCH_MM = 0.02  # Bullet rounds a hull's corners by less than this
_CLEAR_MM = 0.1
# A standing ghost stays on any slope that still counts as upright; a lying one would roll.
_STEEPEST_DEGREES = {False: 14, True: 3}


def on_the_floor(ghost: Piece, *, lying: bool, turn: float) -> Piece:
    """The ghost at rest over the origin: upright, or on its left side."""
    return at_height(ghost.at((_on_its_side(ghost.shape) if lying else Pose()).rotated(UP, turn)), 0)


@lru_cache(maxsize=16)
def _on_its_side(shape: Shape) -> Pose:
    """On the facet of its hull that lies to the left of its centre of mass."""
    planes = ConvexHull(shape.hull).equations
    planes = planes[planes[:, 0] < -1e-6]
    reach = (planes[:, :3] @ solid_of(shape).frame.centre + planes[:, 3]) / planes[:, 0]
    return Pose().aligned(planes[reach.argmin(), :3], DOWN)


def grid_within(low: Sequence[float], high: Sequence[float], piece: Piece, step: float = _GHOST_GRID_MM) -> Array:
    """Places for the piece's centre at which all of it is between two corners."""
    first, last = np.array([low, high]) - (piece.bounds[:, :2] - piece.pose.centre[:2])
    if (first > last).any():
        return np.empty((0, 2))
    xs, ys = (np.linspace(a, b, math.ceil((b - a) / step) + 1) for a, b in zip(first, last, strict=True))
    return np.column_stack([np.repeat(xs, len(ys)), np.tile(ys, len(xs))])


def ghost_spots(ghost: Piece, others: Sequence[Piece], places: Array, wish: Point) -> Iterator[Piece]:
    """The ghost over each of the places where it can rest, on the floor or on furniture; nearest first.

    `ghost` comes from `on_the_floor`, and `wish` is a point below it.
    """
    if not len(places):
        return
    low, high = places.min(axis=0) - ghost.shape.radius, places.max(axis=0) + ghost.shape.radius
    near = [other for other in others if (other.bounds[0, :2] < high).all() and (other.bounds[1, :2] > low).all()]
    ledges = [(np.column_stack([places, np.zeros(len(places))]), Pose())]
    ledges += [ledge for other in near if not other.is_ghost for ledge in _ledges(ghost, other, places)]
    points = np.vstack([points for points, _ in ledges])
    slopes = [slope for points, slope in ledges for _ in range(len(points))]

    def stood_at(index: int) -> Piece:
        return ghost.at(Pose(as_point(points[index]), slopes[index].quaternion) @ ghost.pose)

    yield from _free(stood_at, points, wish, near, -_TOUCH_MM)


def _ledges(ghost: Piece, furniture: Piece, places: Array) -> Iterator[tuple[Array, Pose]]:
    """For each level face of the furniture: the points on it that carry the ghost's whole foot, and its slope."""
    feet = ghost.hull[ghost.hull[:, 2] < 1e-3]
    least_rise = math.cos(math.radians(_STEEPEST_DEGREES[ghost.pose.slant > 45]))
    for planes in furniture.shape.part_planes:
        normals = planes[:, :3] @ furniture.pose.rotation.T
        offsets = planes[:, 3] - normals @ furniture.pose.centre
        for face in np.flatnonzero(normals[:, 2] >= least_rise):
            normal, slope = normals[face], Pose().aligned(UP, normals[face])
            points = np.column_stack([places, -(places @ normal[:2] + offsets[face]) / normal[2]])
            beyond = points @ normals.T + offsets + (slope.apply(feet) @ normals.T).max(axis=0)
            yield points[(beyond < 2e-3).all(axis=1)], slope


def free_floor(
    board: Board, piece: Piece, others: Sequence[Piece], turned: Callable[[Piece], Piece] = lambda piece: piece
) -> Piece | None:
    """The piece on the nearest floor within the hall that is clear of the others.

    `turned` can give it another heading at each place.
    """
    x, y, _ = piece.pose.centre
    piece = at_height(piece, 0)
    grid = grid_within((0, 0), (board.width, board.width), piece, _FURNITURE_GRID_MM)
    places = np.vstack([slid_in(board, piece).pose.centre[:2], grid])

    def stood_at(index: int) -> Piece:
        east, north = (places[index] - (x, y)).tolist()
        return turned(piece.shifted(east, north, 0))

    free = _free(stood_at, np.column_stack([places, np.zeros(len(places))]), (x, y, 0), others, _CLEAR_MM)
    return next((placed for placed in free if board.overhang(placed.bounds) <= 1e-6), None)


def _free(
    stood_at: Callable[[int], Piece], points: Array, wish: Point, others: Sequence[Piece], clearance: float
) -> Iterator[Piece]:
    is_open = np.ones(len(points), dtype=bool)
    for index in np.argsort(((points - wish) ** 2).sum(axis=1).round(6), kind="stable").tolist():
        if is_open[index]:
            piece = stood_at(index)
            least_gap = min((gap(piece, other, _CLEAR_MM) for other in others), default=math.inf)
            if least_gap >= clearance:
                yield piece
            else:  # no shorter shift can free it
                is_open &= ((points - points[index]) ** 2).sum(axis=1) >= (clearance - least_gap) ** 2


def slid_in(board: Board, piece: Piece) -> Piece:
    """Moved by the least that brings all of it within the hall."""
    east, north = (np.maximum(-piece.bounds[0, :2], 0) - np.maximum(piece.bounds[1, :2] - board.width, 0)).tolist()
    return piece.shifted(east, north, 0)


def squared(piece: Piece) -> Piece:
    """Flat on the floor, on whichever face it can stand on that is nearest to being down."""
    faces = sorted((sign * axis for axis in piece.pose.rotation.T for sign in (1, -1)), key=lambda face: face[2])
    flat = [at_height(piece.at(piece.pose.aligned(face, DOWN)), 0) for face in faces]
    return next(filter(stands_firmly, flat), flat[0])


def slid_toward(board: Board, piece: Piece, goal: Sequence[float], others: Sequence[Piece]) -> Piece:
    """Slid straight toward a point until it meets the hall's edge or another piece."""
    way = np.subtract(goal[:2], piece.pose.centre[:2])
    way /= np.linalg.norm(way)
    spare = np.where(way > 0, board.width - piece.bounds[1, :2], piece.bounds[0, :2])
    distance = min(room / abs(rate) for room, rate in zip(spare, way, strict=True) if abs(rate) > 1e-9)
    for other in others:
        if (stopped := advance(piece, (way[0], way[1], 0), other)) is not None:
            distance = min(distance, math.dist(stopped.pose.centre, piece.pose.centre) - _CLEAR_MM)
    east, north = (way * max(distance, 0)).tolist()
    return piece.shifted(east, north, 0)
