"""Whether forces can hold a piece as it is. This only picks what is worth simulating; the simulation decides."""

import numpy as np

from geisterschreck.hall import Array, Friction, Piece
from geisterschreck.physics.bullet.distance import separations
from geisterschreck.physics.bullet.rigid_body import body_of
from geisterschreck.physics.cones import is_in_cone
from geisterschreck.physics.contact import TOLERANCE_MM, centre_of_mass, foot

# With less friction and a smaller foot than there are, what passes does not hang by a thread.
_FRICTION_SHARE, _FOOT_SHARE = 0.85, 0.9
_MOST_ASIDE = 0.5  # of a contact's normal; with more, the piece would slide off sideways


def past_its_edge(piece: Piece, toward: Array) -> float:
    """How many millimetres its centre of mass is beyond its foot. If that is positive, it needs a support."""
    return float(centre_of_mass(piece) @ toward - (foot(piece) @ toward).max())


def can_lean(piece: Piece, support: Piece, toward: Array, friction: Friction) -> bool:
    """Whether both can be in balance, seen from the side. A light support may slide or tip, so it counts too."""
    plane, bodies = np.array([toward, (0, 0, 1)]), (piece, support)
    centres = [plane @ centre_of_mass(body) for body in bodies]

    def effects(point: Array, normal: Array, grip: float, signs: tuple[int, int]) -> list[Array]:
        """For both edges of a contact's friction cone: the force and moment on each body."""
        forces = (normal + side * _FRICTION_SHARE * grip * np.array([normal[1], -normal[0]]) for side in (1, -1))
        arms = [(point - centre) / piece.shape.radius for centre in centres]
        return [
            np.concatenate([sign * np.array([x, z, a * z - b * x]) for sign, (a, b) in zip(signs, arms, strict=True)])
            for x, z in forces
        ]

    columns = []
    for body, signs in zip(bodies, ((1, 0), (0, 1)), strict=True):
        grip = friction.floor if body.bounds[0, 2] < TOLERANCE_MM else friction.pieces
        along = foot(body) @ toward
        for end in along.mean() + _FOOT_SHARE * (np.array([along.min(), along.max()]) - along.mean()):
            columns += effects(np.array([end, body.bounds[0, 2]]), np.array([0.0, 1.0]), grip, signs)
    for contact in separations(piece, support, TOLERANCE_MM):
        if np.linalg.norm(normal := plane @ contact.normal) ** 2 > 1 - _MOST_ASIDE**2:
            columns += effects(plane @ contact.point, normal, friction.pieces, (1, -1))

    weights = np.array([0, 1, 0, 0, body_of(support.shape).mass / body_of(piece.shape).mass, 0])
    # A support that does not stand by itself is held by something that is not known here.
    rows = 6 if max(past_its_edge(support, toward), past_its_edge(support, -toward)) < 0 else 3
    return is_in_cone(np.transpose(columns)[:rows], weights[:rows])
