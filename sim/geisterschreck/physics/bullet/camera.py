"""Segmentation masks from pybullet's software renderer."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array
from geisterschreck.hall.pixel_grid import Mask, PixelGrid, Surface
from geisterschreck.physics.bullet.client import Client, Pool
from geisterschreck.physics.bullet.tiny_triangles import skipped_pixels
from geisterschreck.physics.bullet.visual_shape import visual_shape

_FACES_PER_BODY = 40_000  # createVisualShape refuses more than 131,072 vertices
_DEPTH_MM = 20_000
_DEPTH_NOISE = 3e-7  # of the depth buffer, which has single precision

_cameras = Pool(most_uses=12)  # until it disconnects, a client keeps about 10 MB of each full hall


class BulletEngine:
    def __init__(self, client: Client, surfaces: Sequence[Surface]) -> None:
        self._client = client
        client.resetSimulation()
        chunks = [
            (index, surface.vertices, surface.faces[start : start + _FACES_PER_BODY])
            for index, surface in enumerate(surfaces)
            for start in range(0, len(surface.faces), _FACES_PER_BODY)
        ]
        self._bodies = [self._add(vertices, faces) for _, vertices, faces in chunks]
        self._indices = [index for index, _, _ in chunks]
        self._index_of_body = np.full(max(self._bodies, default=0) + 2, -1, dtype=np.int32)
        self._index_of_body[self._bodies] = self._indices
        self._bounds = np.array([(vertices.min(axis=0), vertices.max(axis=0)) for _, vertices, _ in chunks])
        self._offsets = np.zeros((len(chunks), 1, 3))
        self._own = {index: surface for index, surface in enumerate(surfaces) if surface.is_own}
        self._drawn = np.ones(len(chunks), dtype=bool)

    def _add(self, vertices: Array, faces: NDArray[np.int32]) -> int:
        client = self._client
        # Each face in both windings, since VISUAL_SHAPE_DOUBLE_SIDED only reaches soft bodies. The backs
        # also close the pinholes that the renderer leaves by skipping triangles under 0.005 square pixels.
        used, indices = np.unique(np.hstack([faces, faces[:, ::-1]]).ravel(), return_inverse=True)
        looks = visual_shape(client, vertices[used], indices)
        return int(client.createMultiBody(baseVisualShapeIndex=looks))

    def shift(self, index: int, offset: Array) -> None:
        for chunk in np.flatnonzero(np.equal(self._indices, index)):
            self._client.resetBasePositionAndOrientation(self._bodies[chunk], offset.tolist(), (0, 0, 0, 1))
            self._offsets[chunk] = offset

    def mask(self, grid: PixelGrid, among: frozenset[int], target: int | None = None) -> Mask:
        client = self._client
        # The renderer works through every triangle of a body, in view or not, unless its alpha is 0.
        drawn = grid.may_meet(self._bounds + self._offsets) & [
            index in among or index == target for index in self._indices
        ]
        for chunk in np.flatnonzero(drawn != self._drawn):
            client.changeVisualShape(self._bodies[chunk], -1, rgbaColor=(1, 1, 1, float(drawn[chunk])))
        self._drawn = drawn
        *_, depths, bodies = client.getCameraImage(
            grid.columns, grid.rows, _view_matrix(grid), _projection(grid), renderer=client.ER_TINY_RENDERER
        )
        # A pybullet built without numpy returns a flat tuple.
        mask = np.asarray(self._index_of_body[np.reshape(bodies, (grid.rows, grid.columns))[::-1]])
        if own := {self._indices[chunk]: chunk for chunk in np.flatnonzero(drawn) if self._indices[chunk] in self._own}:
            buffer = np.where(mask < 0, np.inf, np.reshape(depths, mask.shape)[::-1].astype(float) - _DEPTH_NOISE)
            for index, chunk in own.items():
                surface = self._own[index]
                rows, columns, depth = skipped_pixels(grid, surface.vertices + self._offsets[chunk], surface.faces)
                buffered = (1 - grid.near / depth) * (1 + grid.near / _DEPTH_MM)
                nearer = buffered < buffer[rows, columns]
                mask[rows[nearer], columns[nearer]] = index
                np.minimum.at(buffer, (rows, columns), buffered)
        return mask


@contextmanager
def open_bullet_engine(surfaces: Sequence[Surface]) -> Iterator[BulletEngine]:
    with _cameras.lend() as client:
        yield BulletEngine(client, surfaces)


def _view_matrix(grid: PixelGrid) -> list[float]:
    matrix = np.eye(4)
    matrix[:3, :3] = grid.axes * np.array([[1], [1], [-1]])
    matrix[:3, 3] = -matrix[:3, :3] @ grid.eye
    return list(matrix.T.ravel().tolist())


def _projection(grid: PixelGrid) -> list[float]:
    """An OpenGL frustum, by columns. The renderer samples each pixel at its lower left corner."""
    width, height = grid.pitch * grid.columns, grid.pitch * grid.rows
    near, far = grid.near, grid.near + _DEPTH_MM
    # The last entry keeps a vertex in the eye's own plane from being divided by zero.
    return [
        *(2 / width, 0, 0, 0),
        *(0, 2 / height, 0, 0),
        *(1 + 2 * grid.left / width, 1 + 2 * grid.bottom / height, -(far + near) / _DEPTH_MM, -1),
        *(0, 0, -2 * far * near / _DEPTH_MM, 1e-12),
    ]
