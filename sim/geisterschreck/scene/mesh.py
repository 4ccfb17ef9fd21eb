"""Coloured triangles, and the simple forms that scenery and props are made of."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from geisterschreck.hall import Array, Piece, Pose
from geisterschreck.hall.glass import GLASS_FACES
from geisterschreck.hall.pose import as_point
from geisterschreck.scene.colours import Colour, face_colours
from geisterschreck.scene.normals import corner_normals, flat_normals, unit

_PANE = (190, 220, 240)


@dataclass(frozen=True, eq=False)
class Mesh:
    """Only the front of a triangle shows: the side from which its corners run anticlockwise."""

    corners: Array
    normals: Array
    colours: NDArray[np.uint8]

    @cached_property
    def box(self) -> Array:
        """The eight corners of its bounding box."""
        points = self.corners.reshape(-1, 3)
        return np.array(list(product(*zip(points.min(axis=0), points.max(axis=0), strict=True))))

    def box_at(self, pose: Pose, scale: float) -> Array:
        return pose.apply(self.box * scale)

    def at(self, pose: Pose, scale: float = 1) -> "Mesh":
        corners = pose.apply(self.corners.reshape(-1, 3) * scale).reshape(-1, 3, 3)
        return Mesh(corners, (self.normals.reshape(-1, 3) @ pose.rotation.T).reshape(-1, 3, 3), self.colours)

    def two_sided(self) -> "Mesh":
        return joined(self, Mesh(self.corners[:, ::-1], -self.normals[:, ::-1], self.colours))


def joined(*meshes: Mesh) -> Mesh:
    return Mesh(*(np.concatenate([getattr(mesh, key) for mesh in meshes]) for key in ("corners", "normals", "colours")))


def painted(corners: ArrayLike, colour: Colour) -> Mesh:
    triangles = np.asarray(corners, dtype=float).reshape(-1, 3, 3)
    return Mesh(triangles, flat_normals(triangles), np.full((len(triangles), 3), colour, dtype=np.uint8))


def outside_of(piece: Piece) -> Mesh:
    """Give the piece's own triangles, in its own frame."""
    shape = piece.shape
    return Mesh(shape.vertices[shape.faces], corner_normals(shape, smooth=piece.is_ghost), face_colours(piece))


def mesh_of(piece: Piece) -> Mesh:
    """A user's mesh may be open, so it shows from both sides."""
    return outside_of(piece) if piece.shape.fills_its_parts else outside_of(piece).two_sided()


def mesh_with_pane(piece: Piece) -> Mesh:
    """Where nothing is reflected, a mirror gets a pale pane."""
    if piece.shape.glass is None:
        return mesh_of(piece)
    pane = piece.shape.glass[GLASS_FACES]
    return joined(mesh_of(piece), painted(pane + 0.15 * flat_normals(pane), _PANE))


def polygon(outline: ArrayLike, colour: Colour, height: float = 0) -> Mesh:
    """It is level and faces up. The outline runs anticlockwise, and all of it can be seen from its first point."""
    points = np.column_stack([outline, np.full(np.shape(outline)[0], height)])
    return painted(points[[(0, index, index + 1) for index in range(1, len(points) - 1)]], colour)


def rectangle(west: float, south: float, east: float, north: float, colour: Colour, height: float = 0) -> Mesh:
    return polygon([(west, south), (east, south), (east, north), (west, north)], colour, height)


def circle(radius: float, corners: int = 24) -> Array:
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])


def band(inner: Array, outer: Array, colour: Colour) -> Mesh:
    """Fill the space between two closed outlines, which have as many points each."""
    inner_next, outer_next = np.roll(inner, -1, axis=0), np.roll(outer, -1, axis=0)
    return painted(np.stack([inner, outer, outer_next, inner, outer_next, inner_next], axis=1), colour)


def ring(inner: float, outer: float, colour: Colour) -> Mesh:
    points = np.column_stack([circle(1, 32), np.zeros(32)])
    return band(inner * points, outer * points, colour)


def rod(start: ArrayLike, end: ArrayLike, radius: float, colour: Colour) -> Mesh:
    way = np.subtract(end, start, dtype=float)
    across = unit(np.cross(way, np.eye(3)[np.abs(way).argmin()]))
    return _prism(circle(radius, 6) @ [across, np.cross(unit(way), across)] + np.asarray(start), way, colour)


def turned(profile: Array, colour: Colour, sides: int = 16) -> Mesh:
    """Make a smooth body around the x axis. Each row of the profile has an x, falling, and the radius there."""
    slopes, ring = unit(np.gradient(profile, axis=0)), circle(1, sides)
    points = [np.column_stack([np.full(sides, x), radius * ring]) for x, radius in profile]
    normals = [np.column_stack([np.full(sides, outward), -along * ring]) for along, outward in slopes]
    corners, smooth = (joined(*(band(*pair, colour) for pair in pairwise(rings))) for rings in (points, normals))
    return Mesh(corners.corners, smooth.corners, corners.colours)


def block(low: ArrayLike, high: ArrayLike, colour: Colour) -> Mesh:
    (west, south, bottom), (east, north, top) = np.sort([as_point(low), as_point(high)], axis=0)
    base = np.array([(west, south, bottom), (east, south, bottom), (east, north, bottom), (west, north, bottom)])
    return _prism(base, np.array([0, 0, top - bottom]), colour)


def _prism(base: Array, way: Array, colour: Colour) -> Mesh:
    """The base is convex, and runs anticlockwise as seen from the top."""
    top, fan = base + way, np.array([(0, index, index + 1) for index in range(1, len(base) - 1)])
    return joined(painted(base[fan[:, ::-1]], colour), band(top, base, colour), painted(top[fan], colour))
