"""The convex parts with which a user's mesh collides, and how far they are from its surface."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import trimesh
from scipy.spatial import ConvexHull, KDTree, QhullError

from geisterschreck.errors import InputError
from geisterschreck.hall import Array
from geisterschreck.hall.shape import hull_corners
from geisterschreck.meshes.decomposition import decomposed
from geisterschreck.meshes.repair import RepairedMesh
from geisterschreck.messages import Message

MOST_PARTS = 200
CLOSE_ENOUGH_MM = 0.1

_FULL = 0.9999  # of its hull's volume, for a shell to count as convex
_LEAST_VOLUME_MM3 = 0.01
_PROBES, _LANDMARKS, _NEAREST = 10_000, 30_000, 6
_JOINT_MM = 0.05
_PAIRS_AT_ONCE = 2_000_000


class Parts(NamedTuple):
    corners: list[Array]
    error_mm: float


def convex_parts(mesh: RepairedMesh, name: str) -> Parts:
    """A closed convex shell is one part. The other shells are decomposed, or failing that taken as their hulls."""
    whole = _hull(mesh.vertices)
    if whole is None:
        raise InputError(Message("mesh-is-flat"))
    hulls: list[ConvexHull | None] = [whole] if len(mesh.closed) == 1 else []
    if 1 < len(mesh.closed) <= MOST_PARTS:
        hulls = [_hull(mesh.vertices[np.unique(mesh.faces[mesh.shells == shell])]) for shell in range(len(mesh.closed))]
    convex = {
        shell: hull
        for shell, hull in enumerate(hulls)
        if hull is not None and mesh.closed[shell] and mesh.volumes[shell] >= _FULL * hull.volume
    }
    exact = [_corners(hull) for hull in convex.values()]
    rest = mesh.faces[~np.isin(mesh.shells, list(convex))]
    if not len(rest):
        return Parts(exact, 0)

    def with_exact(rough: Sequence[ConvexHull | None]) -> Parts:
        parts = [_corners(hull) for hull in rough if hull is not None]
        return Parts(exact + parts, _error(mesh, parts, exact))

    others = [hull for shell, hull in enumerate(hulls) if shell not in convex]
    best = with_exact(others if others and all(others) else [_hull(mesh.vertices[np.unique(rest)]) or whole])
    if best.error_mm > CLOSE_ENOUGH_MM:
        split = [_hull(part) for part in decomposed(mesh.vertices, rest, _corners(whole), name)]
        if any(split) and len(exact) + len(split) <= MOST_PARTS:
            best = min(best, with_exact(split), key=lambda parts: parts.error_mm)
    return best


def _hull(points: Array) -> ConvexHull | None:
    try:
        hull = ConvexHull(points)
    except (QhullError, ValueError):
        return None
    return hull if hull.volume >= _LEAST_VOLUME_MM3 else None


def _corners(hull: ConvexHull) -> Array:
    return hull_corners(hull.points[hull.vertices], thinned=True)


def _error(mesh: RepairedMesh, rough: list[Array], exact: list[Array]) -> float:
    """The most by which the parts stand off the surface, or the surface off the parts, found by sampling."""
    surface = trimesh.Trimesh(mesh.vertices, mesh.faces, process=False)
    hulls = [ConvexHull(part) for part in rough + exact]
    skins = trimesh.util.concatenate(
        [trimesh.Trimesh(hull.points, hull.simplices, process=False) for hull in hulls[: len(rough)]]
    )
    probes, faces = trimesh.sample.sample_surface(skins, _PROBES, seed=0)[:2]
    outward = np.vstack([hull.equations[:, :3] for hull in hulls[: len(rough)]])[faces]
    probes = probes[_outside(probes + _JOINT_MM * outward, hulls) > 0]  # not where two parts meet

    landmarks, faces = trimesh.sample.sample_surface(surface, _LANDMARKS, seed=0)[:2]
    owners = np.concatenate([faces, np.arange(len(mesh.faces))])
    tree = KDTree(np.vstack([landmarks, surface.triangles_center]), balanced_tree=False, compact_nodes=False)
    nearby = owners[tree.query(probes, _NEAREST, eps=0.05)[1]].ravel()
    points = np.repeat(probes, _NEAREST, axis=0)
    with np.errstate(all="ignore"):  # a triangle without area has no closest point
        distances = np.linalg.norm(trimesh.triangles.closest_point(surface.triangles[nearby], points) - points, axis=1)
    bulge = np.fmax.reduce(np.fmin.reduce(distances.reshape(-1, _NEAREST), axis=1), initial=0)
    return round(float(max(bulge, _outside(landmarks[:_PROBES], hulls).max())), 2)


def _outside(points: Array, hulls: list[ConvexHull]) -> Array:
    """For each point, how far beyond a face of each hull it is at least; 0 or less if it is in one."""
    least = np.full(len(points), np.inf)
    for hull in hulls:
        open_points = np.flatnonzero(least > 0)
        for chunk in np.array_split(open_points, 1 + len(open_points) * len(hull.equations) // _PAIRS_AT_ONCE):
            heights = points[chunk] @ hull.equations[:, :3].T + hull.equations[:, 3]
            least[chunk] = np.minimum(least[chunk], heights.max(axis=1))
    return least
