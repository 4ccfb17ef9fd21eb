"""Whether contact forces can hold some pieces as they are. Both answers leave a margin for what a simulation finds."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Hall, Piece, Pose
from geisterschreck.hall.pose import DOWN, UP, as_point
from geisterschreck.physics.bullet.distance import separations
from geisterschreck.physics.bullet.rigid_body import body_of
from geisterschreck.physics.contact import centre_of_mass, touching

_NEAR_MM, _SNUG_MM = 0.15, 0.03
_MORE_FRICTION, _LESS_FRICTION = 1.5, 0.5
_LEVEL = 0.999  # of a contact's normal
_SHAKE = 0.03  # sideways, of gravity
_ARM_MM, _OFF_BALANCE = 10, 0.05  # what is left over, of a piece's weight and of that weight on this arm
_FEELING_DEGREES = 0.3
_FEELING_AXES = [UP, DOWN, *(as_point(Pose().rotated(UP, 7 + 30 * step).rotation[:, 0]) for step in range(12))]


class _Contact(NamedTuple):
    piece: str
    other: str | None
    """None is the floor."""
    point: Array
    normal: Array


def heaps(hall: Hall, names: Iterable[str], fixed: Collection[str] = ()) -> list[list[Piece]]:
    """Give the groups of touching pieces to which these belong. A `fixed` piece is in none, and joins none."""
    free, found = {piece.name: piece for piece in hall.pieces if piece.name not in fixed}, []
    for name in (name for name in names if name in free):
        heap = [free.pop(name)]
        for piece in heap:  # grows as it goes
            heap += [free.pop(other.name) for other in touching(piece, free.values(), _NEAR_MM)]
        found.append(heap)
    return found


def may_rest(hall: Hall, heap: Sequence[Piece], within: float = _NEAR_MM) -> bool:
    """Whether the pieces could be at rest, with ample friction. The rest of the hall is held.

    What is `within` so many millimetres counts as touching.
    """
    return _left_over(hall, heap, list(_contacts(hall, heap, within)), _MORE_FRICTION, np.array(DOWN)) < _OFF_BALANCE


def must_rest(hall: Hall, heap: Sequence[Piece]) -> bool:
    """Whether the pieces are plainly stacked, on level faces and with room to spare."""
    level = [each for each in _contacts(hall, heap, _SNUG_MM) if abs(each.normal[2]) > _LEVEL]
    pulls = (np.array([x, y, -1]) for x, y in product((-_SHAKE, _SHAKE), repeat=2))
    return all(_left_over(hall, heap, level, _LESS_FRICTION, pull) < 1e-4 for pull in pulls)


def _contacts(hall: Hall, heap: Sequence[Piece], within: float) -> Iterator[_Contact]:
    for piece in heap:
        for corner in piece.hull[piece.hull[:, 2] < within]:
            yield _Contact(piece.name, None, corner, np.array(UP))
    held = hall.without(*(piece.name for piece in heap)).pieces
    for piece, other in (*combinations(heap, 2), *product(heap, held)):
        if touching(piece, [other], within):
            yield from _patches(piece, other, within)


def _patches(piece: Piece, other: Piece, within: float) -> Iterator[_Contact]:
    """Bullet gives one point where two faces meet. Tipping a piece slightly each way finds the patch's corners."""
    reach = within + np.radians(_FEELING_DEGREES) * piece.shape.radius
    for axis in _FEELING_AXES:
        tipped = piece.at(piece.pose.rotated(axis, _FEELING_DEGREES))
        back = piece.pose @ tipped.pose.inverse()
        for gap, normal, point in separations(tipped, other, reach):
            if gap + (back.apply(point) - point) @ normal < within:
                yield _Contact(piece.name, other.name, np.array(point), np.array(normal))


def _left_over(hall: Hall, heap: Sequence[Piece], contacts: list[_Contact], grip: float, pull: Array) -> float:
    """Give the least force and moment that the contacts leave unbalanced, in each piece's own weights."""
    from scipy.optimize import nnls  # slow to import, and seldom needed

    if not contacts:
        return np.inf
    friction = hall.edition.friction
    points, normals = np.array([each.point for each in contacts]), np.array([each.normal for each in contacts])
    spreads = grip * np.array([[friction.floor if each.other is None else friction.pieces] for each in contacts])
    along = np.cross(normals, np.eye(3)[np.abs(normals).argmin(axis=1)])
    along /= np.linalg.norm(along, axis=1, keepdims=True)
    # The four edges of each contact's friction pyramid.
    forces = np.array([normals + spreads * side * way for way in (along, np.cross(normals, along)) for side in (1, -1)])
    masses, rows = [body_of(piece.shape).mass for piece in heap], []
    for piece, mass in zip(heap, masses, strict=True):
        signs = np.array([[(each.piece == piece.name) - (each.other == piece.name)] for each in contacts])
        moments = np.cross(points - centre_of_mass(piece), forces) / _ARM_MM
        rows.append((np.concatenate([forces, moments], axis=2) * signs * max(masses) / mass).reshape(-1, 6).T)
    return float(nnls(np.vstack(rows), np.tile([*-pull, 0, 0, 0], len(heap)), maxiter=100 * len(contacts))[1])
