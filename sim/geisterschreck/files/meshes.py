"""Shapes from mesh files: the edition's own, and a user's."""

import io
from functools import cache
from pathlib import Path

import numpy as np
import trimesh
from scipy.spatial import ConvexHull, QhullError

from geisterschreck.errors import InputError, listing
from geisterschreck.files.gltf import GLTF_FROM_HALL
from geisterschreck.files.paths import shipped
from geisterschreck.files.reading import located, read_bytes
from geisterschreck.hall import Shape
from geisterschreck.hall.pose import as_point
from geisterschreck.hall.shape import check_size

ENDINGS = (".stl", ".obj", ".ply", ".glb")
LARGEST_FILE_BYTES = 50_000_000
MOST_TRIANGLES = 100_000
MOST_PARTS = 200


@cache
def standard_shape(name: str) -> Shape:
    folder = shipped("models") / "meshes"
    surface = trimesh.load_mesh(folder / f"{name}.ply", process=False)
    surface.vertices = surface.vertices.round(4)  # the file holds single precision
    parts = trimesh.load_scene(folder / f"{name}.obj", split_objects=True, group_material=False).geometry
    return Shape.from_mesh(surface, [parts[key].vertices for key in sorted(parts)], source=None)


def own_shape(path: Path) -> Shape:
    """A user's mesh. Each of its separate shells collides as its convex hull."""
    with located(path):
        mesh = _read_mesh(path)
        unit = "metres" if path.suffix.lower() == ".glb" else "millimetres"
        check_size(
            as_point(mesh.extents), f" The file's unit is taken to be {unit}: export it at the piece's true size."
        )
        shells = trimesh.graph.connected_components(mesh.edges, engine="scipy")
        try:
            hulls = [ConvexHull(mesh.vertices[shell]) for shell in shells[:MOST_PARTS]]
        except QhullError:  # a flat shell has no hull of its own
            hulls = []
        if len(hulls) < len(shells):
            hulls = [_whole_hull(mesh)]
    return Shape.from_mesh(mesh, [hull.points[hull.vertices] for hull in hulls], source=path.resolve())


def collides_as_drawn(shape: Shape) -> bool:
    """False if the convex parts fill hollows that the surface has."""
    surface = trimesh.Trimesh(shape.vertices, shape.faces, process=False)
    filled = sum(ConvexHull(part).volume for part in shape.parts)
    return bool(surface.is_watertight and filled <= 1.01 * abs(surface.volume))


def _whole_hull(mesh: trimesh.Trimesh) -> ConvexHull:
    try:
        return ConvexHull(mesh.vertices)
    except QhullError:
        raise InputError("the mesh is flat. Give it a thickness.") from None


def _read_mesh(path: Path) -> trimesh.Trimesh:
    ending = path.suffix.lower()
    if ending not in ENDINGS:
        raise InputError(f"cannot read this kind of mesh. Save it as {listing(ENDINGS, 'or')}.")
    content = io.BytesIO(read_bytes(path, LARGEST_FILE_BYTES))
    try:
        with np.errstate(all="ignore"):
            mesh = trimesh.load_mesh(content, file_type=ending[1:], skip_materials=True)
            mesh.merge_vertices(merge_tex=True, merge_norm=True)
    except Exception as error:  # trimesh's readers fail in many ways on a damaged file
        raise InputError(f"this is not a readable {ending} mesh. Export it again.") from error
    if not 0 < len(mesh.faces) <= MOST_TRIANGLES:
        raise InputError(f"it has {len(mesh.faces)} triangles. Give a mesh with 1 to {MOST_TRIANGLES}.")
    if ending == ".glb":
        mesh.apply_transform(np.linalg.inv(GLTF_FROM_HALL))
    return mesh
