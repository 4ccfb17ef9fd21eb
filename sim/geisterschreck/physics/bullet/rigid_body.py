"""A Shape as pybullet needs it: convex hulls around the centre of mass, in centimetres."""

from dataclasses import dataclass
from functools import lru_cache

from geisterschreck.hall import Point, Pose, Shape
from geisterschreck.hall.pose import Quaternion, as_point
from geisterschreck.physics.bullet.client import Client
from geisterschreck.physics.bullet.hull_file import as_obj, load_obj
from geisterschreck.physics.bullet.mass import MM_PER_UNIT, solid_of


@dataclass(frozen=True)
class RigidBody:
    mass: float
    inertia: Point
    frame: Pose
    """The centre of mass and the principal axes, in the shape's own frame."""
    hulls_obj: str

    def create_in(self, client: Client) -> int:
        return load_obj(client, self.hulls_obj)

    def to_bullet(self, pose: Pose) -> tuple[Point, Quaternion]:
        body = pose @ self.frame
        x, y, z = body.centre
        return (x / MM_PER_UNIT, y / MM_PER_UNIT, z / MM_PER_UNIT), body.quaternion

    def from_bullet(self, position: Point, quaternion: Quaternion) -> Pose:
        x, y, z = position
        return Pose((x * MM_PER_UNIT, y * MM_PER_UNIT, z * MM_PER_UNIT), quaternion) @ self.frame.inverse()


@lru_cache(maxsize=256)
def body_of(shape: Shape) -> RigidBody:
    masses, frame, *hulls = solid_of(shape)
    (mass, *inertia), (*centre, x, y, z, w) = masses[0].tolist(), frame[0].tolist()
    return RigidBody(mass, as_point(inertia), Pose(as_point(centre), (x, y, z, w)), as_obj(hulls))
