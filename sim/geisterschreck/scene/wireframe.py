"""Which of a shape's edges a camera sees, as in a line drawing."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import trimesh
from manifold3d import Manifold, OpType

from geisterschreck.compiling import compiled
from geisterschreck.hall import Array, Pose, Shape
from geisterschreck.scene.batch import Indices, Nearness
from geisterschreck.scene.camera import Camera, Rectangle
from geisterschreck.scene.rasteriser import nearness_of, project

UNSEEN, CREASE, OUTLINE = -1, 0, 1
"""An outline has something else behind it. A crease has the same piece on both sides, and may not show."""

SPACING_MM = 0.6

_SHARPEST_SMOOTH = math.cos(math.radians(35))
_STEP_BEHIND_MM, _DEPTH_SLACK_MM = 12.0, 0.5


class Silhouette(NamedTuple):
    window: Rectangle
    nearness: Nearness


class Wireframe:
    """Every camera here is in the shape's frame."""

    def __init__(self, shape: Shape) -> None:
        mesh = _outer_surface(shape)
        self._hull, self.corners, self.points = shape.hull, np.array(mesh.triangles), _edge_points(mesh)

    def silhouette(self, camera: Camera, window: Rectangle | None = None) -> Silhouette:
        window = window or camera.around(self._hull)
        return Silhouette(window, nearness_of(project(self.corners, camera), window))

    def seen(self, camera: Camera, silhouette: Silhouette, cell: float) -> tuple[Indices, Indices]:
        """Give each point's kind, and those visible points that are left if edges within `cell` pixels show as one."""
        (left, top, _, _), nearness = silhouette
        cells = np.full((4, *(np.array(nearness.shape) / cell + 1).astype(int)), -1, np.int32)
        kinds = np.full(len(self.points), UNSEEN, np.int32)
        _visible_edges(self.points, camera.eye, camera.projection, left, top, nearness, float(cell), cells, kinds)
        return kinds, cells[cells >= 0]


@lru_cache(maxsize=64)
def wireframe_of(shape: Shape) -> Wireframe:
    return Wireframe(shape)


def in_its_frame(camera: Camera, pose: Pose) -> Camera:
    """Give the camera that sees a shape at the origin as this one sees it in this pose."""
    eye, rays = (camera.eye - pose.centre) @ pose.rotation, pose.rotation.T @ camera.rays
    return Camera(eye, rays, camera.width, camera.height)


def _outer_surface(shape: Shape) -> trimesh.Trimesh:
    """Parts that are flush make no edge, and parts that cut into each other do."""
    if not shape.fills_its_parts:
        return trimesh.Trimesh(shape.vertices, shape.faces)
    union = Manifold.batch_boolean(
        [Manifold.hull_points(np.array(part)) for part in shape.parts], OpType.Add
    ).to_mesh64()
    return trimesh.Trimesh(np.array(union.vert_properties[:, :3]), np.array(union.tri_verts), process=False)


def _edge_points(mesh: trimesh.Trimesh) -> Array:
    """Give evenly spaced points on the edges: each with its edge's direction, and the normals of the two faces."""
    normals = mesh.face_normals[mesh.face_adjacency]
    is_bent = (mesh.face_adjacency_angles > 1e-2) & normals.any(axis=2).all(axis=1)
    starts, ends = mesh.vertices[mesh.face_adjacency_edges[is_bent]].transpose(1, 0, 2)
    lengths = np.linalg.norm(ends - starts, axis=1)
    reached = np.cumsum(lengths)
    along = np.arange(SPACING_MM / 2, reached[-1], SPACING_MM)
    edge = np.searchsorted(reached, along)
    directions = (ends - starts)[edge] / lengths[edge, None]
    points = ends[edge] - directions * (reached[edge] - along)[:, None]
    return np.column_stack([points, directions, normals[is_bent][edge].reshape(-1, 6)])


@compiled
def _visible_edges(
    edges: Array,
    eye: Array,
    projection: Array,
    left: int,
    top: int,
    nearness: Nearness,
    cell: float,
    cells: Indices,
    kinds: Indices,
) -> None:
    """Give each visible point its kind. `cells` gets one for each cell of the picture and each of four slants."""
    rows, columns = nearness.shape
    for index in range(len(edges)):
        edge = edges[index]
        first = second = bend = x = y = depth = step_x = step_y = step_depth = 0.0
        for axis in range(3):
            offset = edge[axis] - eye[axis]
            first, second = first + offset * edge[6 + axis], second + offset * edge[9 + axis]
            bend += edge[6 + axis] * edge[9 + axis]
            x, y = x + projection[0, axis] * offset, y + projection[1, axis] * offset
            depth, step_depth = depth + projection[2, axis] * offset, step_depth + projection[2, axis] * edge[3 + axis]
            step_x, step_y = (
                step_x + projection[0, axis] * edge[3 + axis],
                step_y + projection[1, axis] * edge[3 + axis],
            )
        if depth < 1 or min(first, second) >= 0 or (max(first, second) < 0 and bend > _SHARPEST_SMOOTH):
            continue
        step_x, step_y = step_x - step_depth * x / depth, step_y - step_depth * y / depth
        x, y = x / depth - left, y / depth - top
        if not (1 <= x < columns - 1 and 1 <= y < rows - 1):
            continue
        farthest = 1.0
        for row in range(int(y) - 1, int(y) + 2):
            for column in range(int(x) - 1, int(x) + 2):
                farthest = min(farthest, nearness[row, column])
        if farthest * (depth - _DEPTH_SLACK_MM) > 1:
            continue
        is_outline = max(first, second) >= 0 and farthest * (depth + _STEP_BEHIND_MM) < 1
        kinds[index] = OUTLINE if is_outline else CREASE
        slant = int(math.atan2(step_y, step_x) / math.pi * 4 + 8.5) % 4
        if is_outline or cells[slant, int(y / cell), int(x / cell)] < 0:
            cells[slant, int(y / cell), int(x / cell)] = index
