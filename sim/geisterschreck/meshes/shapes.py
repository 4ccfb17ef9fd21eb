"""Shapes from users' mesh files. The readers are slow to import, so that waits until there is such a mesh."""

import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from geisterschreck.errors import InputError, located
from geisterschreck.hall import Array, Piece, Point, Shape
from geisterschreck.hall.pose import as_point
from geisterschreck.hall.shape import LARGEST_MM, SMALLEST_MM, OwnMesh, check_size
from geisterschreck.hall.units import MILLIMETRES
from geisterschreck.meshes.readers.raw_mesh import SideFiles
from geisterschreck.messages import Message

MOST_TRIANGLES_IN_ALL = 3_000_000

Sizing = Callable[[Point], Point]
"""From a mesh's own size to the size that was measured."""


class ExpectedSize(NamedTuple):
    """The longest side that a piece is expected to have, in millimetres."""

    least: float = 8
    usual: float = 60
    most: float = LARGEST_MM


def own_shape(
    path: Path,
    side_files: SideFiles,
    sizing: Sizing | None,
    expected: ExpectedSize,
    unit: str | None,
    up: str | None,
    front: str | None,
) -> Shape:
    """Without `unit` or `up`, those of the file's format hold."""
    from geisterschreck.meshes.convex_parts import convex_parts
    from geisterschreck.meshes.reading import read_mesh_file
    from geisterschreck.meshes.repair import repaired

    with located(path):
        triangles = read_mesh_file(path, side_files)
        corners = triangles.corners @ _upright(up or triangles.up, front).T
        low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
        extents = high - low
        if extents.min() <= 1e-6 * extents.max():
            raise InputError(Message("mesh-is-flat"))
        size = as_point(extents * MILLIMETRES[unit or triangles.unit])
        if sizing is not None:
            check_size(size := sizing(size))
        else:
            _check_unit(extents, unit or triangles.unit, ExpectedSize(0, expected.usual) if unit else expected)
        mesh = repaired((corners - (low + high) / 2) * (size / extents))
        parts = convex_parts(mesh, path.name)
    colours = triangles.colours[mesh.kept]
    return Shape(mesh.vertices, mesh.faces, colours, tuple(parts.corners), source=OwnMesh(parts.error_mm))


def _upright(up: str, front: str | None) -> Array:
    """The rotation from the file's axes to ours. By default the front is -y, or with y up z, as in glTF."""
    front = front or {"y": "z", "-y": "-z"}.get(up, "-y")
    if front[-1] == up[-1]:
        raise InputError(Message("mesh-axes-alike", axis=up[-1]))
    back = -_direction(front)
    return np.array([np.cross(back, _direction(up)), back, _direction(up)])


def _check_unit(extents: Array, unit: str, expected: ExpectedSize) -> None:
    def fits(unit: str) -> bool:
        size = extents * MILLIMETRES[unit]
        return bool(size.min() >= SMALLEST_MM and expected.least <= size.max() <= expected.most)

    def shown(unit: str) -> str:
        return Message("mesh-size", **dict(zip("xyz", extents * MILLIMETRES[unit], strict=True)))

    if fits(unit):
        return
    others = sorted(
        filter(fits, ("mm", "cm", "m", "in")),
        key=lambda other: abs(math.log(extents.max() * MILLIMETRES[other] / expected.usual)),
    )
    offers = [Message("unit-offer", unit=other, size=shown(other)) for other in others[:2]]
    remedy = Message("add-a-unit", offers=offers) if offers else Message("no-unit-fits")
    raise InputError(Message("mesh-size-senseless", unit=unit, size=shown(unit), remedy=remedy))


def check_triangles_in_all(count: int) -> None:
    if count > MOST_TRIANGLES_IN_ALL:
        raise InputError(Message("too-many-triangles-in-all", limit=MOST_TRIANGLES_IN_ALL))


def roughness_warnings(pieces: Iterable[Piece]) -> list[str]:
    """Warn of each mesh that does not collide quite as it is drawn."""
    if not (inexact := [piece for piece in pieces if piece.shape.error_mm]):
        return []
    from geisterschreck.meshes.convex_parts import CLOSE_ENOUGH_MM

    rough = {piece.shape: piece for piece in reversed(inexact) if piece.shape.error_mm > CLOSE_ENOUGH_MM}
    warnings: list[str] = []
    for shape, piece in reversed(rough.items()):
        what = Message("ghost-of-a-size", size=piece.size) if piece.is_ghost else Message("own-piece", piece=piece.name)
        warnings.append(Message("mesh-is-rough", what=what, count=len(shape.parts), mm=shape.error_mm))
    return warnings


def _direction(axis: str) -> Array:
    return np.asarray(np.eye(3)["xyz".index(axis[-1])] * (-1 if axis[0] == "-" else 1))
