"""A shape's mass and inertia, and its convex parts about its centre of mass, in Bullet's units."""

import numpy as np

from geisterschreck.hall import Array, Pose, Shape
from geisterschreck.hall.pose import as_point
from geisterschreck.hall.prepared import Prepared

# Bullet's tolerances suit bodies of about one unit: in metres, game pieces float and drift.
MM_PER_UNIT = 10.0
_MARGIN_MM = 0.001 * MM_PER_UNIT  # Bullet pads every hull by this, and it cannot be changed for a compound


@Prepared
def solid_of(shape: Shape) -> list[Array]:
    """Give a row of the mass and the principal moments, a row of their frame's centre and quaternion, and each hull.

    All pieces are taken to be solid and of one material, so only their volumes matter.
    """
    import trimesh
    from scipy.spatial.transform import Rotation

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
    return [np.array([[body.volume, *moments * scale]]), np.array([frame.centre + frame.quaternion]), *hulls]


def _shrunk(part: Array) -> Array:
    """The corners moved inward so that every face lies one margin deeper."""
    from scipy.spatial import ConvexHull

    hull = ConvexHull(part)
    corners = []
    for index in hull.vertices:
        normals = hull.equations[(hull.simplices == index).any(axis=1), :3]
        inward, *_ = np.linalg.lstsq(normals, np.full(len(normals), -_MARGIN_MM), rcond=0.05)
        corners.append(part[index] + inward)
    return np.array(corners)
