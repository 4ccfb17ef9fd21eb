"""The triangles in a mesh file of any format."""

import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np

from geisterschreck.errors import InputError
from geisterschreck.filesystem import read_bytes
from geisterschreck.hall import Array, Flags
from geisterschreck.meshes.readers import gltf, obj, ply, stl, three_mf
from geisterschreck.meshes.readers.raw_mesh import Colours, RawMesh, SideFiles, check_triangles
from geisterschreck.messages import Message

ENDINGS = (".stl", ".obj", ".ply", ".glb", ".gltf", ".3mf")


class MeshFile(NamedTuple):
    corners: Array
    colours: Colours
    unit: str
    up: str
    """The unit and the upward axis are those of the file's format."""


def read_mesh_file(path: Path, side_files: SideFiles) -> MeshFile:
    ending = path.suffix.lower()
    if ending not in ENDINGS:
        raise InputError(Message("mesh-ending", endings=ENDINGS))
    content = read_bytes(path)
    try:
        with warnings.catch_warnings(action="ignore"):
            triangles, unit, up = _read(content, ending, side_files)
    except (InputError, ImportError):
        raise
    except Exception as error:  # a damaged file fails in many ways
        raise InputError(Message("mesh-unreadable", ending=ending)) from error
    check_triangles(len(triangles.corners))
    if not (np.abs(triangles.corners) < 1e12).all():
        raise InputError(Message("mesh-bad-coordinates"))
    corners, colours = triangles.only(_belong(triangles.corners))
    if not len(corners):
        raise InputError(Message("mesh-is-empty"))
    return MeshFile(corners, colours, unit, up)


def _belong(corners: Array) -> Flags:
    """A triangle without area does not show, and must not add to the piece's size. Within it, one can close a seam."""
    edges = corners - np.roll(corners, 1, axis=1)
    shown = corners[np.cross(edges[:, 0], edges[:, 1]).any(axis=1)]
    low, high = shown.min(axis=(0, 1), initial=np.inf), shown.max(axis=(0, 1), initial=-np.inf)
    is_within = ((low <= corners) & (corners <= high)).all(axis=(1, 2))
    return np.asarray(is_within & (np.abs(edges).max(axis=2).min(axis=1) > 0))


def _read(content: bytes, ending: str, side_files: SideFiles) -> tuple[RawMesh, str, str]:
    match ending:
        case ".stl":
            return stl.read_stl(content), "mm", "z"
        case ".obj":
            return obj.read_obj(content, side_files), "mm", "z"
        case ".ply":
            return ply.read_ply(content), "mm", "z"
        case ".3mf":
            return *three_mf.read_3mf(content), "z"
        case _:
            return gltf.read_gltf(content, side_files), "m", "y"
