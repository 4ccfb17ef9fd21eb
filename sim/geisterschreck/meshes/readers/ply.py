"""The surface in a PLY file."""

import numpy as np

from geisterschreck.errors import InputError
from geisterschreck.hall.shape import PLAIN_COLOUR
from geisterschreck.meshes.readers.ply_elements import Element, read_elements
from geisterschreck.meshes.readers.polygons import strip, triangulated
from geisterschreck.meshes.readers.raw_mesh import (
    Colours,
    Integers,
    RawMesh,
    as_colours,
    check_triangles,
    mean_colours,
)
from geisterschreck.messages import Message

_CHANNELS = (("red", "green", "blue"), ("diffuse_red", "diffuse_green", "diffuse_blue"), ("r", "g", "b"))


def read_ply(content: bytes) -> RawMesh:
    elements = read_elements(content)
    vertices = np.column_stack([elements["vertex"][axis].values for axis in "xyz"]).astype(float)
    vertex_colours = _colours(elements["vertex"])

    def coloured(faces: Integers, colours: Colours | None = None) -> RawMesh:
        if colours is None and vertex_colours is not None:
            colours = mean_colours(vertex_colours, faces)
        return RawMesh.of(vertices, faces, PLAIN_COLOUR if colours is None else colours)

    parts = []
    if element := elements.get("face"):
        faces, polygons = triangulated(vertices, *_corners(element))
        colours = _colours(element)
        parts.append(coloured(faces, None if colours is None else colours[polygons]))
    if element := elements.get("tristrips"):
        parts.append(coloured(_strips(*_corners(element))))
    triangles = RawMesh.joined(parts)
    if len(vertices) and not len(triangles.corners):
        raise InputError(Message("mesh-is-points"))
    return triangles


def _corners(element: Element) -> tuple[Integers, Integers]:
    indices, sizes = element.get("vertex_indices") or element["vertex_index"]
    return indices.astype(np.int64), sizes


def _strips(indices: Integers, sizes: Integers) -> Integers:
    """A strip ends with its row, or at an index of -1."""
    indices = np.insert(indices, np.cumsum(sizes), -1)
    is_corner = indices >= 0
    whole = is_corner[:-2] & is_corner[1:-1] & is_corner[2:]
    check_triangles(int(whole.sum()))
    return strip(indices)[whole]


def _colours(element: Element) -> Colours | None:
    for names in _CHANNELS:
        if set(names) <= set(element):
            channels = np.column_stack([element[name].values for name in names])
            if channels.dtype.kind == "f":
                return as_colours(channels / (255 if (channels > 1.5).any() else 1))
            return as_colours(channels / (65535 if channels.dtype == np.uint16 else 255))
    return None
