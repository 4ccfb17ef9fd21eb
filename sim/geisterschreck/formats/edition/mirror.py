"""The mirror's shape with its pane, for a glass of any size."""

from dataclasses import replace

import numpy as np

from geisterschreck.errors import InputError
from geisterschreck.formats.edition.schema import GlassTable
from geisterschreck.hall import Point, Shape
from geisterschreck.meshes.standard import standard_shape
from geisterschreck.messages import Message

PANE_LIFT_MM = 0.017  # off its backing, so that both engines agree on which of the two is in front
_LEAST_FRAME_MM = 0.5
_RULER_MM = 1.0  # a frame may reach this far over a measured glass


def standard_mirror(size: Point, glass: GlassTable, built_size: Point, built_glass: GlassTable) -> Shape:
    """The frame is stretched around the glass, so that its opening always fits."""
    built, wanted = _edges(built_size, built_glass), _edges(size, glass)
    if any(np.diff(edges).min() < _LEAST_FRAME_MM for edges in wanted):
        raise InputError(Message("glass-leaves-no-frame"))
    mirror = standard_shape("mirror").warped(
        lambda points: np.column_stack([np.interp(*axis) for axis in zip(points.T, built, wanted, strict=True)])
    )
    _, _, (_, bottom, top, _) = wanted
    middle = np.array([0, (bottom + top) / 2])
    backing = (part for part in mirror.parts if (np.ptp(np.sign(part[:, ::2] - middle), axis=0) == 2).all())
    return _with_pane(mirror, wanted, min(part[:, 1].min() for part in backing))


def own_mirror(mirror: Shape, glass: GlassTable) -> Shape:
    """The pane lies on the foremost point of the mesh that it covers."""
    from trimesh.intersections import slice_faces_plane

    edges = _edges(mirror.size, glass)
    if any(np.diff(along).min() < -1e-3 for along in edges):
        raise InputError(Message("glass-too-large"))
    (_, left, right, _), _, (_, bottom, top, _) = edges
    inset = min(_RULER_MM, glass.width / 4, glass.height / 4)
    vertices, faces = mirror.vertices, mirror.faces.astype(np.int64)
    for axis, sign, limit in ((0, 1, left), (0, -1, right), (2, 1, bottom), (2, -1, top)):
        along = np.eye(3)[axis]
        vertices, faces, *_ = slice_faces_plane(vertices, faces, sign * along, (limit + sign * inset) * along)
    behind = np.reshape(vertices, (-1, 3))[np.reshape(faces, (-1, 3))]
    covered = np.abs(np.cross(behind[:, 1] - behind[:, 0], behind[:, 2] - behind[:, 0])[:, 1]).sum() / 2
    if covered < 0.99 * (glass.width - 2 * inset) * (glass.height - 2 * inset):
        raise InputError(Message("glass-over-a-hole"))
    return _with_pane(mirror, edges, float(behind[..., 1].min()))


def _with_pane(mirror: Shape, edges: list[list[float]], backing: float) -> Shape:
    (_, left, right, _), _, (_, bottom, top, _) = edges
    y = backing - PANE_LIFT_MM
    return replace(mirror, glass=np.array([(left, y, bottom), (right, y, bottom), (right, y, top), (left, y, top)]))


def _edges(size: Point, glass: GlassTable) -> list[list[float]]:
    """Along x, y and z: where the mirror begins, where its glass begins and ends, and where it ends."""
    x, y, z = np.divide(size, 2).tolist()
    sill = glass.bottom - z
    return [[-x, -glass.width / 2, glass.width / 2, x], [-y, y], [-z, sill, sill + glass.height, z]]
