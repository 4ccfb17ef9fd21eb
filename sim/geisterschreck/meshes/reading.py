"""The triangles in a mesh file, just as they are stored."""

import io
import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np
import trimesh
from numpy.typing import NDArray

from geisterschreck.errors import InputError
from geisterschreck.filesystem import decoded, read_bytes
from geisterschreck.hall import Array
from geisterschreck.hall.shape import face_colours_of
from geisterschreck.hall.units import MILLIMETRES, unit_named
from geisterschreck.meshes.three_mf import check_3mf
from geisterschreck.messages import Message

ENDINGS = (".stl", ".obj", ".ply", ".glb", ".3mf")
MOST_TRIANGLES = 500_000


class MeshFile(NamedTuple):
    corners: Array
    colours: NDArray[np.uint8]
    unit: str
    up: str
    """The unit and the upward axis are those of the file's format."""


def read_mesh_file(path: Path) -> MeshFile:
    ending = path.suffix.lower()
    if ending not in ENDINGS:
        raise InputError(Message("mesh-ending", endings=ENDINGS))
    content = read_bytes(path)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _triangles(_prepared(content, ending), ending)
    except InputError:
        raise
    except Exception as error:  # trimesh's readers fail in many ways on a damaged file
        raise InputError(Message("mesh-unreadable", ending=ending)) from error


def check_triangles(count: int) -> None:
    if count > MOST_TRIANGLES:
        raise InputError(Message("too-many-triangles", count=count, limit=MOST_TRIANGLES))


def _prepared(content: bytes, ending: str) -> bytes:
    """Give text as trimesh wants it. What is plainly too large is refused before it is parsed."""
    if ending == ".3mf":
        check_3mf(content)
    elif ending == ".stl" and len(content) == 84 + 50 * (count := int.from_bytes(content[80:84], "little")):
        check_triangles(count)
    elif ending in (".stl", ".obj"):
        content = decoded(content).encode("ascii", errors="replace")
        check_triangles(content.count(b"\nf " if ending == ".obj" else b"endfacet"))
    return content


def _triangles(content: bytes, ending: str) -> MeshFile:
    # From bytes, trimesh has no folder in which to follow a mesh's links to other files.
    scene = trimesh.load_scene(io.BytesIO(content), file_type=ending[1:], skip_materials=True, process=False)
    nodes = [scene.graph[node] for node in scene.graph.nodes_geometry]
    placed = [(matrix, mesh) for matrix, name in nodes if isinstance(mesh := scene.geometry[name], trimesh.Trimesh)]
    check_triangles(count := sum(len(mesh.faces) for _, mesh in placed))
    if not count:
        raise InputError(Message("mesh-is-empty"))
    corners = np.vstack([(mesh.vertices @ matrix[:3, :3].T + matrix[:3, 3])[mesh.faces] for matrix, mesh in placed])
    if not (np.abs(corners) < 1e12).all():
        raise InputError(Message("mesh-bad-coordinates"))
    unit = unit_named(str(scene.units or "mm").lower())
    if unit not in MILLIMETRES:
        raise InputError(Message("mesh-unit-unknown", unit=unit[:20]))
    colours = np.vstack([face_colours_of(mesh) for _, mesh in placed])
    return MeshFile(corners, colours, unit, "y" if ending == ".glb" else "z")
