"""What every reader gives, and the limits that it keeps."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from geisterschreck.errors import InputError, printable
from geisterschreck.hall import Array
from geisterschreck.hall.shape import PLAIN_COLOUR
from geisterschreck.messages import Message

MOST_TRIANGLES = 500_000
MOST_COPIES = 10_000

Colours = NDArray[np.uint8]
Integers = NDArray[np.int64]
SideFiles = Callable[[str], Path]
"""Finds a file that a mesh file names."""


class RawMesh(NamedTuple):
    corners: Array
    """Three points for each triangle."""
    colours: Colours
    """One sRGB colour for each triangle."""

    @classmethod
    def of(cls, vertices: NDArray[Any], faces: Integers, colours: ArrayLike = PLAIN_COLOUR) -> "RawMesh":
        check_indices(faces, len(vertices))
        return cls(vertices[faces].astype(float), np.broadcast_to(np.asarray(colours, np.uint8), faces.shape))

    @classmethod
    def joined(cls, parts: Sequence["RawMesh"]) -> "RawMesh":
        if not parts:
            return cls(np.zeros((0, 3, 3)), np.zeros((0, 3), np.uint8))
        return cls(np.vstack([part.corners for part in parts]), np.vstack([part.colours for part in parts]))

    def only(self, chosen: NDArray[Any]) -> "RawMesh":
        return RawMesh(self.corners[chosen], self.colours[chosen])

    def transformed(self, matrix: Array) -> "RawMesh":
        return RawMesh(self.corners @ matrix[:3, :3].T + matrix[:3, 3], self.colours)


def as_colours(shares: ArrayLike) -> Colours:
    """Turn channels of 0 to 1 into bytes."""
    return np.asarray((255 * np.nan_to_num(np.asarray(shares, float)).clip(0, 1)).round(), np.uint8)


def mean_colours(vertex_colours: Colours, faces: Integers) -> Colours:
    check_indices(faces, len(vertex_colours))
    return np.asarray(vertex_colours[faces].mean(axis=1), np.uint8)


def check_indices(indices: Integers, vertex_count: int) -> None:
    if indices.size and not 0 <= indices.min() <= indices.max() < vertex_count:
        raise InputError(Message("mesh-vertex-missing"))


def check_triangles(count: int) -> None:
    if count > MOST_TRIANGLES:
        raise InputError(Message("too-many-triangles", count=count, limit=MOST_TRIANGLES))


def check_copies(count: int) -> None:
    if count > MOST_COPIES:
        raise InputError(Message("too-many-copies", limit=MOST_COPIES))


def unsupported(feature: str) -> InputError:
    return InputError(Message("mesh-feature-unsupported", feature=printable(feature[:100])))
