"""Distances between pieces, with no simulation."""

import math
from typing import NamedTuple

from geisterschreck.hall import Piece, Point, Shape
from geisterschreck.physics.bullet.client import Client, Pool
from geisterschreck.physics.bullet.mass import MM_PER_UNIT
from geisterschreck.physics.bullet.rigid_body import body_of

_MOST_SHAPES = 256


class Separation(NamedTuple):
    """How two convex parts lie to each other."""

    gap: float
    """It is negative where they overlap."""
    normal: Point
    """The direction in which the first piece gets away from the second."""
    point: Point
    """It lies on the second piece."""


class _DistanceClient(Client):
    """A query leaves no trace, so this client keeps its shapes from one to the next."""

    def __init__(self) -> None:
        super().__init__()
        self._shapes: dict[Shape, int] = {}

    def shape_ids(self, *shapes: Shape) -> list[int]:
        if len(self._shapes) > _MOST_SHAPES:
            self.resetSimulation()
            self._shapes.clear()
        for shape in shapes:
            if shape not in self._shapes:
                self._shapes[shape] = body_of(shape).create_in(self)
        return [self._shapes[shape] for shape in shapes]


_clients = Pool(_DistanceClient, most_uses=math.inf)  # a query makes no new shape


def separations(first: Piece, second: Piece, within: float) -> list[Separation]:
    """One entry for each pair of convex parts that are at most `within` millimetres apart."""
    (first_low, first_high), (second_low, second_high) = first.bounds.tolist(), second.bounds.tolist()
    if max(low - high for low, high in zip(first_low + second_low, second_high + first_high, strict=True)) > within:
        return []
    first_position, first_rotation = body_of(first.shape).to_bullet(first.pose)
    second_position, second_rotation = body_of(second.shape).to_bullet(second.pose)
    with _clients.lend() as client:
        first_id, second_id = client.shape_ids(first.shape, second.shape)
        points = client.getClosestPoints(
            bodyA=-1,
            bodyB=-1,
            distance=within / MM_PER_UNIT,
            collisionShapeA=first_id,
            collisionShapeB=second_id,
            collisionShapePositionA=first_position,
            collisionShapePositionB=second_position,
            collisionShapeOrientationA=first_rotation,
            collisionShapeOrientationB=second_rotation,
        )
    return [
        Separation(gap * MM_PER_UNIT, normal, (x * MM_PER_UNIT, y * MM_PER_UNIT, z * MM_PER_UNIT))
        for (x, y, z), normal, gap in (point[6:9] for point in points)
    ]
