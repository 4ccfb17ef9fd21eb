"""A Shape as pybullet needs it: convex hulls around the centre of mass, in centimetres."""

import os
import tempfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import trimesh
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from geisterschreck.hall import Array, Point, Pose, Shape
from geisterschreck.hall.pose import Quaternion, as_point
from geisterschreck.physics.bullet.client import Client

# Bullet's tolerances suit bodies of about one unit: in metres, game pieces float and drift.
MM_PER_UNIT = 10.0
_MARGIN_MM = 0.001 * MM_PER_UNIT  # Bullet pads every hull by this, and it cannot be changed for a compound


@dataclass(frozen=True)
class RigidBody:
    mass: float
    inertia: Point
    frame: Pose
    """The centre of mass and the principal axes, in the shape's own frame."""
    hulls_obj: str

    def create_in(self, client: Client) -> int:
        # Only a file can hold more than 16 hulls: createCollisionShapeArray silently drops the rest.
        handle, name = tempfile.mkstemp(prefix="geisterschreck-", suffix=".obj")
        try:
            with os.fdopen(handle, "w", encoding="ascii") as file:
                file.write(self.hulls_obj)
            return int(client.createCollisionShape(client.GEOM_MESH, fileName=name))
        finally:
            Path(name).unlink()

    def to_bullet(self, pose: Pose) -> tuple[Point, Quaternion]:
        body = pose @ self.frame
        x, y, z = body.centre
        return (x / MM_PER_UNIT, y / MM_PER_UNIT, z / MM_PER_UNIT), body.quaternion

    def from_bullet(self, position: Point, quaternion: Quaternion) -> Pose:
        x, y, z = position
        return Pose((x * MM_PER_UNIT, y * MM_PER_UNIT, z * MM_PER_UNIT), quaternion) @ self.frame.inverse()


@lru_cache(maxsize=256)
def body_of(shape: Shape) -> RigidBody:
    """All pieces are taken to be solid and of one material, so only their volumes matter."""
    body = trimesh.Trimesh(shape.vertices / MM_PER_UNIT, shape.faces, process=False)
    if not body.is_volume:
        body = body.convex_hull
    # Rounding keeps the axes of a symmetric piece from following numerical noise.
    scale = np.trace(body.moment_inertia)
    moments, axes = np.linalg.eigh(np.round(body.moment_inertia / scale, 6))
    axes[:, 2] *= np.sign(np.linalg.det(axes))
    x, y, z, w = Rotation.from_matrix(axes).as_quat().tolist()
    frame = Pose(as_point(body.center_mass * MM_PER_UNIT), (x, y, z, w))
    hulls = [frame.inverse().apply(_shrunk(part)) / MM_PER_UNIT for part in shape.parts]
    return RigidBody(float(body.volume), as_point(moments * scale), frame, _as_obj(hulls))


def _shrunk(part: Array) -> Array:
    """The corners moved inward so that every face lies one margin deeper."""
    hull = ConvexHull(part)
    corners = []
    for index in hull.vertices:
        normals = hull.equations[(hull.simplices == index).any(axis=1), :3]
        inward, *_ = np.linalg.lstsq(normals, np.full(len(normals), -_MARGIN_MM), rcond=0.05)
        corners.append(part[index] + inward)
    return np.array(corners)


def _as_obj(hulls: list[Array]) -> str:
    """One object for each hull. Bullet takes the corners that faces name and ignores what they form."""
    lines, first = [], 1
    for number, corners in enumerate(hulls):
        count = len(corners)
        lines.append(f"o hull{number}")
        lines += [f"v {x:.7f} {y:.7f} {z:.7f}" for x, y, z in corners]
        lines += ["f " + " ".join(str(first + (i + k) % count) for k in range(3)) for i in range(0, count, 3)]
        first += count
    return "\n".join(lines) + "\n"
