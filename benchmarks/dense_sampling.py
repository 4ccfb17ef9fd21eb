"""A second opinion on proofs: many Embree rays at the drawn surfaces. It shares no code with the search."""

from functools import cache

import numpy as np
from embreex.mesh_construction import TriangleMesh
from embreex.rtcore_scene import EmbreeScene

import geisterschreck as gs
from geisterschreck.hall import Array, Door, Flags, Shape

LEAST_OPENING_MM = 0.05
_MOST_WIDENED = 1000
_MISS = 1e30


class Scene:
    def __init__(self, pieces: list[gs.Piece], *, with_glass: bool) -> None:
        triangles = [piece.pose.apply(piece.shape.vertices)[piece.shape.faces] for piece in pieces]
        for piece in pieces:
            if with_glass and piece.shape.glass is not None:
                triangles.append(piece.pose.apply(piece.shape.glass)[[[0, 1, 2], [0, 2, 3]]])
        self._scene = EmbreeScene(robust=True) if triangles else None
        if triangles:
            TriangleMesh(self._scene, np.vstack(triangles).astype(np.float32))

    def reach(self, starts: Array, ways: Array) -> Array:
        """Give how many times its way each ray travels."""
        if self._scene is None or not len(starts):
            return np.full(len(starts), _MISS)
        return np.asarray(self._scene.run(starts.astype(np.float32), ways.astype(np.float32), query="DISTANCE"))


class DenseSampler:
    def __init__(self, hall: gs.Hall, name: str, door: Door, random: np.random.Generator) -> None:
        self._ghost, self._door, self._random, self._radius = hall[name], door, random, hall.board.eye_shift
        cover = [piece for piece in hall.pieces if piece.size != "large"]
        self._all, self._itself = Scene(cover, with_glass=True), Scene([self._ghost], with_glass=False)
        self._others = Scene([piece for piece in cover if piece.name != name], with_glass=True)
        self._glass = next((p.pose.apply(p.shape.glass) for p in hall.pieces if p.shape.glass is not None), None)
        inward = np.subtract((*hall.board.mark_of(door), door.eye[2]), door.eye)
        self._axes = np.array([np.cross(inward / np.linalg.norm(inward), (0, 0, 1)), (0, 0, 1)])

    def open_lines(self, count: int) -> tuple[int, int]:
        """Give how many random lines are open, and how many of those with the least opening around them."""
        shifts = np.roll(_shifts(count), self._random.integers(count), axis=0)
        eyes = self._door.eye + shifts @ (self._radius * self._axes)
        points, found, wide = self._ghost.pose.apply(_points(self._ghost.shape, count)), 0, 0
        for by_mirror in (False, True):
            is_open = self._are_open(eyes, points, by_mirror)
            found, starts, ends = found + int(is_open.sum()), eyes[is_open], points[is_open]
            starts, ends = starts[:_MOST_WIDENED], ends[:_MOST_WIDENED]
            is_wide = np.ones(len(starts), dtype=bool)
            for offset in _offsets_around(LEAST_OPENING_MM / 2) if len(starts) else ():
                is_wide &= self._are_open(starts + offset, ends + offset, by_mirror, must_hit=False)
            wide += int(is_wide.sum())
        return found, wide

    def sees_along(self, path: tuple[tuple[float, float, float], ...]) -> bool:
        """Say whether a witness's eye sees the ghost within a few hundredths of a millimetre of its line."""
        points = path[-1] + self._random.normal(scale=0.02, size=(2000, 3))
        return bool(self._are_open(np.tile(path[0], (len(points), 1)), points, by_mirror=len(path) == 3).any())

    def _are_open(self, eyes: Array, points: Array, by_mirror: bool, must_hit: bool = True) -> Flags:
        is_open, starts, ways = np.ones(len(eyes), dtype=bool), eyes, points - eyes
        if by_mirror:
            if self._glass is None:
                return ~is_open
            corner, sides = self._glass[0], self._glass[[1, 3]] - self._glass[0]
            normal = np.cross(*sides) / np.linalg.norm(np.cross(*sides))
            before, beyond = (eyes - corner) @ normal, (points - corner) @ normal
            behind = eyes - 2 * before[:, None] * normal
            on_the_glass = behind + (points - behind) * (before / (before + beyond))[:, None]
            shares = (on_the_glass - corner) @ sides.T / (sides**2).sum(axis=1)
            is_open = (before > 0) & (beyond > 0) & ((shares > 0) & (shares < 1)).all(axis=1)
            starts, ways = on_the_glass + 0.002 * normal, points - on_the_glass
            is_open[is_open] = self._all.reach(eyes[is_open], (starts - eyes)[is_open]) > 1
        starts, ways = starts[is_open], ways[is_open]
        ghost = self._itself.reach(starts, ways)
        reaches = self._others.reach(starts, ways) > (ghost if must_hit else np.minimum(ghost, 1))
        is_open[is_open] = reaches & (ghost < _MISS) if must_hit else reaches
        return is_open


@cache
def _shifts(count: int) -> Array:
    """Give points in a disc of radius 1. Half of them are on its rim."""
    areas, turns = np.random.default_rng(0).random((2, count))
    shifts = np.minimum(np.sqrt(2 * areas), 1) * np.exp(2j * np.pi * turns)
    return np.column_stack([shifts.real, shifts.imag])


@cache
def _points(shape: Shape, count: int) -> Array:
    """Give points just within a shape: a third each at its corners, on its edges and on its faces."""
    random = np.random.default_rng(1)
    weights = random.exponential(size=(count, 3)) * (np.arange(3) <= np.arange(count)[:, None] % 3)
    corners = shape.vertices[random.permuted(shape.faces[random.integers(len(shape.faces), size=count)], axis=1)]
    points = np.einsum("ij,ijk->ik", weights / weights.sum(axis=1, keepdims=True), corners)
    return np.asarray(points * (1 - 0.003 / np.linalg.norm(points, axis=1, keepdims=True)))


def _offsets_around(radius: float) -> Array:
    ways = np.array([(x, y, z) for x in (-1, 0, 1) for y in (-1, 0, 1) for z in (-1, 0, 1) if x or y or z])
    return np.asarray(radius * ways / np.linalg.norm(ways, axis=1, keepdims=True))
