"""Shapes from mesh files: the standard edition's, and a user's."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import trimesh

from geisterschreck.errors import InputError, listing, located
from geisterschreck.filesystem import shipped
from geisterschreck.hall import Array, Piece, Point, Shape
from geisterschreck.hall.pose import as_point
from geisterschreck.hall.shape import LARGEST_MM, SMALLEST_MM, OwnMesh, check_size
from geisterschreck.hall.units import MILLIMETRES
from geisterschreck.meshes import decomposition
from geisterschreck.meshes.convex_parts import CLOSE_ENOUGH_MM, convex_parts
from geisterschreck.meshes.reading import read_mesh_file
from geisterschreck.meshes.repair import repaired

MOST_TRIANGLES_IN_ALL = 3_000_000

Sizing = Callable[[Point], Point]
"""From a mesh's own size to the size that was measured."""


class ExpectedSize(NamedTuple):
    """The longest side that a piece is expected to have, in millimetres."""

    least: float = 8
    usual: float = 60
    most: float = LARGEST_MM


@cache
def standard_shape(name: str) -> Shape:
    folder = shipped("models") / "meshes"
    surface = trimesh.load_mesh(folder / f"{name}.ply", process=False)
    surface.vertices = surface.vertices.round(4)  # the file holds single precision
    parts = trimesh.load_scene(folder / f"{name}.obj", split_objects=True, group_material=False).geometry
    return Shape.from_mesh(surface, [parts[key].vertices for key in sorted(parts)], source=None)


def own_shape(
    path: Path, sizing: Sizing | None, likely: ExpectedSize, unit: str | None, up: str | None, front: str | None
) -> Shape:
    """Without `unit` or `up`, those of the file's format hold."""
    with located(path):
        triangles = read_mesh_file(path)
        corners = triangles.corners @ _upright(up or triangles.up, front).T
        low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
        extents = high - low
        if extents.min() <= 1e-6 * extents.max():
            raise InputError("the mesh is flat. Give it a thickness, or a foot to stand on.")
        size = as_point(extents * MILLIMETRES[unit or triangles.unit])
        if sizing is not None:
            check_size(size := sizing(size))
        else:
            _check_unit(extents, unit or triangles.unit, ExpectedSize(0, likely.usual) if unit else likely)
        mesh = repaired((corners - (low + high) / 2) * (size / extents))
        parts = convex_parts(mesh, path.name)
    colours = triangles.colours[mesh.kept]
    return Shape(mesh.vertices, mesh.faces, colours, tuple(parts.corners), source=OwnMesh(parts.error_mm))


def _upright(up: str, front: str | None) -> Array:
    """The rotation from the file's axes to ours. By default the front is -y, or with y up z, as in glTF."""
    front = front or {"y": "z", "-y": "-z"}.get(up, "-y")
    if front[-1] == up[-1]:
        raise InputError(f'up and front are both along "{up[-1]}". Give two different axes.')
    back = -direction(front)
    return np.array([np.cross(back, direction(up)), back, direction(up)])


def _check_unit(extents: Array, unit: str, likely: ExpectedSize) -> None:
    def fits(unit: str) -> bool:
        size = extents * MILLIMETRES[unit]
        return bool(size.min() >= SMALLEST_MM and likely.least <= size.max() <= likely.most)

    def shown(unit: str) -> str:
        return "{:.4g} × {:.4g} × {:.4g} mm".format(*extents * MILLIMETRES[unit])

    if fits(unit):
        return
    others = sorted(
        filter(fits, ("mm", "cm", "m", "in")),
        key=lambda other: abs(math.log(extents.max() * MILLIMETRES[other] / likely.usual)),
    )
    offers = [f'unit = "{other}" for {shown(other)}' for other in others[:2]]
    remedy = f"Add {listing(offers, 'or')}. Or give" if offers else "No usual unit mends that. Give"
    raise InputError(f"with {unit} as its unit it measures {shown(unit)}, which makes no sense. {remedy} its size.")


def check_triangles_in_all(count: int) -> None:
    if count > MOST_TRIANGLES_IN_ALL:
        raise InputError(
            f"the pieces have more triangles together than the limit of {MOST_TRIANGLES_IN_ALL:,}. Simplify the meshes."
        )


def roughness_warnings(pieces: Iterable[Piece]) -> list[str]:
    """One for each mesh that does not collide quite as it is drawn."""
    rough = {piece.shape: piece for piece in reversed(tuple(pieces)) if piece.shape.error_mm > CLOSE_ENOUGH_MM}
    remedy = "" if decomposition.is_installed() else ' To keep hollows, run: pip install "geisterschreck[meshes]"'
    return [
        f"{f'a {piece.size} ghost' if piece.is_ghost else piece.name} collides as {len(shape.parts)} convex "
        f"part{'s' * (len(shape.parts) > 1)}, up to {shape.error_mm:.1f} mm off its true surface. "
        f"Sight goes by the true one.{remedy}"
        for shape, piece in reversed(rough.items())
    ]


def direction(axis: str) -> Array:
    return np.asarray(np.eye(3)["xyz".index(axis[-1])] * (-1 if axis[0] == "-" else 1))
