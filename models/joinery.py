"""Convex parts, paint, and how they are joined into one closed surface."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np
import trimesh
from manifold3d import Manifold, OpType
from numpy.typing import ArrayLike, NDArray

Colour = tuple[int, int, int]
Span = tuple[float, float]
Points = NDArray[np.float64]


def box(x: Span, y: Span, z: Span) -> Points:
    return np.array(list(product(x, y, z)), dtype=float)


def ring(x: float, y: float, z: float, radius: float, sides: int = 8) -> Points:
    """A level polygon with flat sides toward the axes; `radius` reaches those sides."""
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    reach = radius / np.cos(np.pi / sides)
    return np.column_stack([x + reach * np.cos(angles), y + reach * np.sin(angles), np.full(sides, z)])


def disc(x: float, y: Span, z: float, radius: float, stretch: float = 1, sides: int = 12) -> Points:
    """A wheel whose axle runs from front to back; `stretch` makes it taller than wide."""
    across, up, _ = ring(0, 0, 0, radius, sides).T
    return np.vstack([np.column_stack([x + across, np.full(sides, end), z + stretch * up]) for end in y])


def cushion(x: Span, y: Span, z: Span, bevel: float) -> Points:
    """A box with all its edges taken off."""
    inner_x, inner_y, inner_z = ((min(span) + bevel, max(span) - bevel) for span in (x, y, z))
    return np.vstack([box(x, inner_y, inner_z), box(inner_x, y, inner_z), box(inner_x, inner_y, z)])


@dataclass
class Design:
    """A piece as convex parts. Paint colours the surface inside a convex brush and changes no shape."""

    parts: list[tuple[Manifold, Colour]] = field(default_factory=list)
    brushes: list[tuple[Manifold, Colour]] = field(default_factory=list)

    def add(self, colour: Colour, *points: ArrayLike) -> None:
        self.parts.append((_hull(points), colour))

    def paint(self, colour: Colour, *points: ArrayLike) -> None:
        """Brushes must not touch each other."""
        self.brushes.append((_hull(points), colour))

    def convex_parts(self) -> list[trimesh.Trimesh]:
        return [_as_trimesh(part) for part, _ in self.parts]

    def surface(self) -> trimesh.Trimesh:
        """The outside of all parts together, with a colour for each face."""
        colours = {part.original_id(): colour for part, colour in self.parts}
        solid = _union(self.parts)
        # The patches are cut along the same lines, so without the brushes' own faces they close up again.
        patches: list[tuple[Manifold, Colour | None]] = [(solid - _union(self.brushes), None)]
        patches += [(solid ^ brush, colour) for brush, colour in self.brushes]
        triangles, face_colours = [], []
        for patch, paint in patches:
            mesh = patch.simplify(1e-6).to_mesh64()
            corners = np.asarray(mesh.vert_properties)[np.asarray(mesh.tri_verts)]
            for origin, start, end in zip(mesh.run_original_id, mesh.run_index, mesh.run_index[1:], strict=False):
                if origin in colours:
                    triangles.append(corners[start // 3 : end // 3])
                    face_colours += [paint or colours[origin]] * len(triangles[-1])
        vertices, faces = np.unique(np.vstack(triangles).reshape(-1, 3).round(4), axis=0, return_inverse=True)
        surface = trimesh.Trimesh(vertices, faces.reshape(-1, 3), face_colors=face_colours, process=False)
        surface.update_faces((surface.faces != np.roll(surface.faces, 1, axis=1)).all(axis=1))
        return surface


def _hull(points: Sequence[ArrayLike]) -> Manifold:
    return Manifold.hull_points(np.vstack(points).round(4)).as_original()


def _union(solids: list[tuple[Manifold, Colour]]) -> Manifold:
    return Manifold.batch_boolean([solid for solid, _ in solids], OpType.Add)


def _as_trimesh(solid: Manifold) -> trimesh.Trimesh:
    mesh = solid.to_mesh64()
    return trimesh.Trimesh(np.asarray(mesh.vert_properties), np.asarray(mesh.tri_verts), process=False)
