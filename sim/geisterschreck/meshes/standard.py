"""The shapes of the standard edition, at the sizes at which they were built."""

from functools import cache

import numpy as np

from geisterschreck.filesystem import shipped
from geisterschreck.hall import Array, Shape
from geisterschreck.hall.prepared import Prepared


@cache
def standard_shape(name: str) -> Shape:
    vertices, faces, colours, *parts = read_model(name)
    return Shape(vertices, faces.astype(np.int32), colours.astype(np.uint8), tuple(parts))


@Prepared
def read_model(name: str) -> list[Array]:
    """Give the vertices, the faces and their colours, and then each convex part."""
    import trimesh
    from trimesh.exchange.obj import load_obj

    folder = shipped("models") / "meshes"
    surface = trimesh.load_mesh(folder / f"{name}.ply", process=False)
    surface.vertices = surface.vertices.round(4)  # the file holds single precision
    with (folder / f"{name}.obj").open("rb") as file:
        parts = load_obj(file, split_objects=True, group_material=False)["geometry"]
    centre = surface.bounds.mean(axis=0)
    centred = [np.asarray(parts[key]["vertices"]) - centre for key in sorted(parts)]
    assert isinstance(surface.visual, trimesh.visual.ColorVisuals)
    faces, colours = np.array(surface.faces, dtype=float), np.array(surface.visual.face_colors[:, :3], dtype=float)
    return [np.asarray(surface.vertices) - centre, faces, colours, *centred]
