"""Many poses of one ghost, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array, Board, Piece, Pose
from geisterschreck.hall.pose import as_point


@dataclass(frozen=True, eq=False)
class Spots:
    ghost: Piece
    centres: Array
    quaternions: Array
    rotations: Array

    @classmethod
    def turned_alike(cls, ghost: Piece, centres: Array) -> "Spots":
        """All turned as the ghost is."""
        count, pose = len(centres), ghost.pose
        return cls(ghost, centres, np.tile(pose.quaternion, (count, 1)), np.tile(pose.rotation, (count, 1, 1)))

    @classmethod
    def of(cls, ghost: Piece) -> "Spots":
        """The one where it is."""
        return cls.turned_alike(ghost, np.array([ghost.pose.centre]))

    @classmethod
    def joined(cls, parts: Sequence["Spots"]) -> "Spots":
        arrays = (np.concatenate([getattr(p, key) for p in parts]) for key in ("centres", "quaternions", "rotations"))
        return cls(parts[0].ghost, *arrays)

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, rows: slice | NDArray[np.intp] | NDArray[np.bool_]) -> "Spots":
        return Spots(self.ghost, self.centres[rows], self.quaternions[rows], self.rotations[rows])

    def piece(self, row: int) -> Piece:
        x, y, z, w = self.quaternions[row].tolist()
        return self.ghost.at(Pose(as_point(self.centres[row]), (x, y, z, w)))

    @cached_property
    def heights(self) -> Array:
        """Give the height of the ghost's lowest point on each spot."""
        return np.asarray(self.centres[:, 2] + (self.rotations[:, 2] @ self.ghost.shape.hull.T).min(axis=1))

    def fields(self, board: Board) -> NDArray[np.intp]:
        """Indices into the board's cells."""
        columns, rows = (self.centres[:, :2] // board.field).astype(np.intp).T
        return np.asarray(columns * board.fields + rows)
