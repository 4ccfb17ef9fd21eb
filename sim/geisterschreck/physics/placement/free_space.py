"""Finding room for a piece: the nearest place where it overlaps nothing and statics says that it stays."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from geisterschreck.hall import Array, Board, Flags, Hall, Piece, Point, Pose, Shape
from geisterschreck.hall.pose import DOWN, UP, as_point
from geisterschreck.physics.bullet.rigid_body import body_of
from geisterschreck.physics.contact import TOLERANCE_MM, advance, at_height, displacement, gap, stands_firmly
from geisterschreck.physics.placement.ledges import ledges

_GHOST_GRID_MM, _FURNITURE_GRID_MM = 1.5, 2.0
TOUCH_MM = 0.02  # Bullet rounds a hull's corners by less than this
_CLEAR_MM = 0.1
_MOST_GRID_STEPS = 300  # across the hall; a huge one needs no finer grid
_FINE_GRID_MM = 0.5
_SAME_LEVEL_MM = 5  # a face that slopes is still one level
_SLOPE_SHIFT = 0.25  # of its height: the most that a slope that it stands on moves a ghost's centre aside


@lru_cache(maxsize=256)
def on_the_floor(ghost: Piece, *, lying: bool, turn: float) -> Piece:
    """The ghost at rest over the origin: upright, or on its left side."""
    return at_height(ghost.at((_on_its_side(ghost.shape) if lying else Pose()).rotated(UP, turn)), 0)


@lru_cache(maxsize=16)
def _on_its_side(shape: Shape) -> Pose:
    """Lay it on the facet of its hull that lies to the left of its centre of mass."""
    planes = shape.hull_planes[shape.hull_planes[:, 0] < -1e-6]
    reach = (planes[:, :3] @ body_of(shape).frame.centre + planes[:, 3]) / planes[:, 0]
    return Pose().aligned(planes[reach.argmin(), :3], DOWN)


def grid_within(low: Sequence[float], high: Sequence[float], piece: Piece, step: float = _GHOST_GRID_MM) -> Array:
    """Places for the piece's centre at which all of it is between two corners."""
    first, last = np.array([low, high]) - (piece.bounds[:, :2] - piece.pose.centre[:2])
    if (first > last).any():
        return np.empty((0, 2))
    xs, ys = (np.linspace(a, b, math.ceil((b - a) / step) + 1) for a, b in zip(first, last, strict=True))
    return np.column_stack([np.repeat(xs, len(ys)), np.tile(ys, len(xs))])


def are_at_level(heights: Array, level: float | None) -> Flags:
    """The floor is a level of its own, however low a ledge is. None stands for any level."""
    if level is None:
        return np.ones(len(heights), dtype=bool)
    return np.asarray((np.abs(heights - level) < _SAME_LEVEL_MM) & ((heights > TOLERANCE_MM) == (level > TOLERANCE_MM)))


def ghost_spots(
    ghost: Piece, others: Sequence[Piece], places: Array, wish: Point, level: float | None = None
) -> Iterator[Piece]:
    """The ghost over each of the places where it can rest, on the floor or on furniture; nearest first.

    `ghost` comes from `on_the_floor`, and `wish` is a point below it.
    """
    if not len(places):
        return
    low, high = places.min(axis=0), places.max(axis=0)
    middle, reach = (low + high) / 2, math.dist(low, high) / 2 + ghost.shape.radius
    near = [other for other in others if math.dist(middle, other.pose.centre[:2]) < reach + other.shape.radius]
    footings = [(np.column_stack([places, np.zeros(len(places))]), Pose())]
    for furniture in (other for other in near if not other.is_ghost):
        footings += ledges(ghost, furniture, places)
    points = np.vstack([points for points, _ in footings])
    ends = np.cumsum([len(points) for points, _ in footings])

    def stood_at(index: int) -> Piece:
        _, slope = footings[np.searchsorted(ends, index, side="right")]
        return ghost.at(Pose(as_point(points[index]), slope.quaternion) @ ghost.pose)

    is_open = are_at_level(points[:, 2], level)
    # Most places in a crowded field are ruled out at once: there, the cores of two ghosts would meet.
    for other in (other for other in near if other.is_ghost):
        least = ghost.shape.core + other.shape.core - _SLOPE_SHIFT * ghost.pose.centre[2] * (points[:, 2] > 0)
        is_open &= np.linalg.norm(points + ghost.pose.centre - other.pose.centre, axis=1) >= least
    yield from _free(stood_at, points, wish, near, -TOUCH_MM, is_open)


def on_open_floor(ghost: Piece, others: Sequence[Piece], x: float, y: float) -> Piece | None:
    """The ghost on the floor right there, if nothing is in its way. Far quicker than a search."""
    placed = ghost.shifted(x, y, 0)
    return placed if all(gap(placed, other) >= -TOUCH_MM for other in others) else None


def free_floor(
    board: Board,
    piece: Piece,
    others: Sequence[Piece],
    turned: Callable[[Piece], Piece] = lambda piece: piece,
    *,
    within: float | None = None,
) -> Piece | None:
    """The piece on the nearest floor within the hall that is clear of the others.

    `turned` can give it another heading at each place. With `within`, it goes no farther than that.
    """
    x, y, _ = piece.pose.centre
    piece = at_height(piece, 0)
    if within is None:
        step = max(_FURNITURE_GRID_MM, board.width / _MOST_GRID_STEPS)
        grid = grid_within((0, 0), (board.width, board.width), piece, step)
        places = np.vstack([slid_in(board, piece).pose.centre[:2], grid])
    else:
        steps = np.arange(-within, within + _FINE_GRID_MM / 2, _FINE_GRID_MM)
        shifts = np.column_stack([np.repeat(steps, len(steps)), np.tile(steps, len(steps))])
        places = shifts[np.linalg.norm(shifts, axis=1) <= within] + (x, y)

    def stood_at(index: int) -> Piece:
        east, north = (places[index] - (x, y)).tolist()
        return turned(piece.shifted(east, north, 0))

    points = np.column_stack([places, np.zeros(len(places))])
    free = _free(stood_at, points, (x, y, 0), others, _CLEAR_MM, np.ones(len(places), dtype=bool))
    return next((placed for placed in free if board.overhang(placed.bounds) <= 1e-6), None)


def upright_on_free_floor(hall: Hall, piece: Piece) -> Piece | None:
    """The piece standing square to the hall, as near to its south-west corner as other furniture allows."""
    ways = (piece.at(Pose().rotated(UP, turn)) for turn in (0, 90))
    return next(filter(None, (free_floor(hall.board, way, hall.furniture) for way in ways)), None)


def _free(
    stood_at: Callable[[int], Piece],
    points: Array,
    wish: Point,
    others: Sequence[Piece],
    clearance: float,
    is_open: Flags,
) -> Iterator[Piece]:
    suspects = list(others)
    for index in np.argsort(((points - wish) ** 2).sum(axis=1).round(6), kind="stable").tolist():
        if not is_open[index]:
            continue
        piece = stood_at(index)
        for rank, other in enumerate(suspects):
            if (shortfall := clearance - gap(piece, other, _CLEAR_MM)) > 0:
                # No shorter shift can free it, and the same piece is likely to block the next place.
                is_open &= ((points - points[index]) ** 2).sum(axis=1) >= shortfall**2
                suspects.insert(0, suspects.pop(rank))
                break
        else:
            yield piece


def slid_in(board: Board, piece: Piece) -> Piece:
    """Move the piece by the least that brings all of it within the hall."""
    east, north = (np.maximum(-piece.bounds[0, :2], 0) - np.maximum(piece.bounds[1, :2] - board.width, 0)).tolist()
    return piece.shifted(east, north, 0)


def squared(piece: Piece) -> Piece:
    """Lay the piece flat on the floor, on whichever face it can stand on that is nearest to being down."""
    faces = sorted((sign * axis for axis in piece.pose.rotation.T for sign in (1, -1)), key=lambda face: face[2])
    flat = [at_height(piece.at(piece.pose.aligned(face, DOWN)), 0) for face in faces]
    return next(filter(stands_firmly, flat), flat[0])


def lies_flat(piece: Piece) -> bool:
    """Whether it has one of its faces on the floor, and so needs no other support."""
    return displacement(piece, piece.pose, squared(piece).pose) < 2 * TOLERANCE_MM


def over_each_field(board: Board, piece: Piece) -> Iterator[str | tuple[float, float]]:
    """Each field, or a point near it where the piece, turned as it is, would stick out over the edge."""
    half = piece.bounds[1, :2] - piece.pose.centre[:2]
    centres = np.array([board.centre_of(field) for field in board.cells])
    for field, (x, y) in zip(
        board.cells, np.minimum(np.maximum(centres, half), board.width - half).tolist(), strict=True
    ):
        at = round(x, 2), round(y, 2)
        yield field if at == board.centre_of(field) else at


def slid_toward(board: Board, piece: Piece, goal: Sequence[float], others: Sequence[Piece]) -> Piece:
    """Slide the piece straight toward a point until it meets the hall's edge or another piece."""
    way = np.subtract(goal[:2], piece.pose.centre[:2])
    way /= np.linalg.norm(way)
    spare = np.where(way > 0, board.width - piece.bounds[1, :2], piece.bounds[0, :2])
    distance = min(room / abs(rate) for room, rate in zip(spare, way, strict=True) if abs(rate) > 1e-9)
    for other in others:
        if (stopped := advance(piece, (way[0], way[1], 0), other)) is not None:
            distance = min(distance, math.dist(stopped.pose.centre, piece.pose.centre) - _CLEAR_MM)
    east, north = (way * max(distance, 0)).tolist()
    return piece.shifted(east, north, 0)
