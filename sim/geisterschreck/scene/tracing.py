"""A small ray tracer: lit pieces with shadows, one reflection, and see-through ghosts that give no cover."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array, Hall, Piece
from geisterschreck.hall.glass import GLASS_FACES, glass_of
from geisterschreck.hall.pixel_grid import Surface, surface_of
from geisterschreck.scene.casting import Caster, Triangles
from geisterschreck.scene.colours import face_colours
from geisterschreck.scene.normals import corner_normals, flat_normals, unit
from geisterschreck.scene.room import Room
from geisterschreck.sight import HouseRules
from geisterschreck.sight.verdict import gives_cover

Lens = Callable[[Array, Array], Array]
"""From places in a picture, each from 0 to 1 rightward and downward, to rays."""

# Where each of a pixel's samples lies. Each also moves the lamps a little, which softens the shadows.
_SAMPLES = ((0.375, 0.125), (0.875, 0.375), (0.625, 0.875), (0.125, 0.625))
_RAYS_AT_ONCE = 30_000
_SEE_THROUGH_OPACITY = 0.62
_GLASS_TINT = np.array([0.85, 1.0, 1.1])
_GLASS_HAZE = np.array([0.012, 0.022, 0.03])
_LINEAR = (np.arange(256) / 255) ** 2.2


class Photo(NamedTuple):
    colours: NDArray[np.uint8]
    ghosts: NDArray[np.uint8]
    """For each ghost of the hall and each pixel, how many of its samples show that ghost."""


class _Layer:
    """Pieces that are cast against together, with a colour, corner normals and an owner for each triangle."""

    def __init__(self, hall: Hall, pieces: Sequence[Piece], pane: Array | None = None) -> None:
        panes = [] if pane is None else [Surface(pane, GLASS_FACES)]
        self.caster = Caster([*map(surface_of, pieces), *panes])
        counts = [len(piece.shape.faces) for piece in pieces]
        self.first_pane_triangle = sum(counts)
        ghosts = [hall.ghosts.index(piece) if piece.is_ghost else -1 for piece in pieces]
        self.ghosts = np.repeat([*ghosts, -1], [*counts, 3])  # the pane's two triangles, and a miss
        self.albedo = _LINEAR[np.vstack([*map(face_colours, pieces), np.full((2, 3), 200)])]
        pane_normals = [flat_normals(surface.vertices[surface.faces]) for surface in panes]
        turned_normals = [
            corner_normals(piece.shape, smooth=piece.is_ghost) @ piece.pose.rotation.T for piece in pieces
        ]
        self.normals = np.vstack([np.empty((0, 3, 3)), *turned_normals, *pane_normals])

    def normals_at(self, points: Array, triangles: Triangles) -> Array:
        arms = self.caster.corners[triangles] - points[:, None]
        weights = np.linalg.norm(np.cross(np.roll(arms, -1, axis=1), np.roll(arms, -2, axis=1)), axis=2)
        return unit(np.einsum("ij,ijk->ik", weights, self.normals[triangles]))


class Tracer:
    def __init__(self, hall: Hall, rules: HouseRules) -> None:
        self._hall, self._room = hall, Room(hall.board)
        self._glass = glass_of(hall)
        solid = [piece for piece in hall.pieces if gives_cover(piece, rules)]
        self._solid = _Layer(hall, solid, None if self._glass is None else self._glass.corners)
        self._sheer = [(ghost, _Layer(hall, [ghost])) for ghost in hall.ghosts if not gives_cover(ghost, rules)]
        self._shade = Caster([surface_of(piece) for piece in hall.pieces])

    def photograph(self, eye: Array, lens: Lens, width: int, height: int, *, walls: bool = True) -> Photo:
        light = np.zeros((height * width, 3), dtype=np.float32)
        ghosts = np.zeros((len(self._hall.ghosts), height * width), dtype=np.uint8)
        for first in range(0, height * width, _RAYS_AT_ONCE):
            pixels = np.arange(first, min(first + _RAYS_AT_ONCE, height * width))
            rows, columns = np.divmod(pixels, width)
            for right, down in _SAMPLES:
                rays = unit(lens((columns + right) / width, (rows + down) / height))
                colours, shown = self._trace(eye, rays, None, self._lamps(eye, right, down), walls)
                light[pixels] += np.minimum(colours, 1) / len(_SAMPLES)
                ghosts[:, pixels] += shown
        encoded = np.round(255 * light ** (1 / 2.2)).astype(np.uint8)
        return Photo(encoded.reshape(height, width, 3), ghosts.reshape(-1, height, width))

    def _lamps(self, eye: Array, right: float, down: float) -> list[tuple[Array, Array]]:
        """Places and colours: a chandelier, and a lamp high on the viewer's left."""
        width = self._hall.board.width
        middle, stir = np.array([width / 2, width / 2, 0]), np.array([right - 0.5, down - 0.5, 0]) * width
        back = (eye - middle) * (1, 1, 0)
        x, y, _ = unit(back) if np.linalg.norm(back) > 1 else (0, -1, 0)
        aside = np.array([0.8 * x + 0.9 * y, 0.8 * y - 0.9 * x, 1.25])
        return [
            (middle + (0, 0, 1.3 * width) + 0.09 * stir, np.array([0.36, 0.33, 0.28])),
            (middle + aside * width + 0.05 * stir, np.array([0.66, 0.6, 0.5])),
        ]

    def _trace(
        self, origin: Array, rays: Array, start: Array | None, lamps: list[tuple[Array, Array]], walls: bool
    ) -> tuple[Array, NDArray[np.bool_]]:
        """The light along each ray, and for each ghost the rays that show it. `start` marks a reflection."""
        triangles = self._solid.caster.cast(origin, rays, start)
        reach = self._solid.caster.reach(origin, rays, triangles)
        colours, hit = np.empty((len(rays), 3)), triangles >= 0
        colours[hit] = self._piece_light(self._solid, origin, rays[hit], reach[hit], triangles[hit], lamps)
        colours[~hit] = self._room_light(origin, rays[~hit], lamps, walls)
        shown = self._solid.ghosts[triangles] == np.arange(len(self._hall.ghosts))[:, None]

        on_glass = triangles >= self._solid.first_pane_triangle
        if self._glass is not None and start is None and on_glass.any():
            normal = self._glass.normal
            reflected = rays[on_glass] - 2 * (rays[on_glass] @ normal)[:, None] * normal
            image, shown[:, on_glass] = self._trace(
                self._glass.reflect(origin), reflected, reach[on_glass] + 0.02, lamps, walls
            )
            colours[on_glass] = image * _GLASS_TINT + _GLASS_HAZE

        for ghost, layer in sorted(self._sheer, key=lambda pair: -math.dist(pair[0].pose.centre, origin)):
            toward = ghost.pose.centre - origin
            near = np.flatnonzero(toward @ toward - (rays @ toward) ** 2 <= ghost.shape.radius**2)
            triangles = layer.caster.cast(origin, rays[near], None if start is None else start[near])
            distances = layer.caster.reach(origin, rays[near], triangles)
            in_front = distances < reach[near]
            veil = near[in_front]
            sheet = self._piece_light(layer, origin, rays[veil], distances[in_front], triangles[in_front], lamps)
            behind = np.sqrt(colours[veil])  # mixed as the eye ranks brightness, or a pale floor would win
            colours[veil] = (behind + _SEE_THROUGH_OPACITY * (np.sqrt(sheet) - behind)) ** 2
            shown[layer.ghosts[0], veil] = True
        return colours, shown

    def _piece_light(
        self,
        layer: _Layer,
        origin: Array,
        rays: Array,
        reach: Array,
        triangles: Triangles,
        lamps: list[tuple[Array, Array]],
    ) -> Array:
        points = origin + rays * reach[:, None]
        normals = layer.normals_at(points, triangles)
        facing = -np.einsum("ij,ij->i", normals, rays)
        normals[facing < -0.3] *= -1  # the inside of an open mesh
        # Light from the viewer keeps hollows readable, and ghosts glow a little.
        fill = 0.2 + 0.26 * np.abs(facing) + 0.12 * (layer.ghosts[triangles] >= 0)
        return np.asarray(layer.albedo[triangles] * (fill[:, None] + self._lamplight(points, normals, lamps)))

    def _room_light(self, origin: Array, rays: Array, lamps: list[tuple[Array, Array]], walls: bool) -> Array:
        to_floor = np.divide(origin[2], -rays[:, 2], out=np.full(len(rays), np.inf), where=rays[:, 2] < -1e-9)
        to_walls = self._room.wall_reach(origin, rays)
        on_floor = to_floor < (to_walls.min(axis=1) if walls else np.inf)
        colours = np.empty((len(rays), 3))

        points = origin + rays[on_floor] * to_floor[on_floor, None]
        light = 0.2 + self._lamplight(points, np.broadcast_to([0.0, 0.0, 1.0], points.shape), lamps)
        colours[on_floor] = _LINEAR[self._room.floor_colours(points)] * light

        rays, to_walls = rays[~on_floor], to_walls[~on_floor]
        points, axis = origin + rays * to_walls.min(axis=1, keepdims=True), to_walls.argmin(axis=1)
        dusk = np.clip(1.25 - points[:, 2] / (0.55 * self._hall.board.width), 0.12, 1) * (0.8 + 0.2 * axis)
        colours[~on_floor] = _LINEAR[self._room.wall_colours(points, rays, axis)] * dusk[:, None]
        return colours

    def _lamplight(self, points: Array, normals: Array, lamps: list[tuple[Array, Array]]) -> Array:
        light = np.zeros((len(points), 3))
        for lamp, colour in lamps:
            rays = points + 0.25 * normals - lamp  # lifted, or smoothed facets would shade themselves
            strength = -np.einsum("ij,ij->i", normals, unit(rays))
            lit = strength > 0
            lit[lit] = self._shade.reach(lamp, rays[lit], self._shade.cast(lamp, rays[lit])) >= 1
            light += (strength * lit)[:, None] * colour
        return light
