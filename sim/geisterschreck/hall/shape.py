"""The form of a piece: one surface that is drawn and seen, and the convex parts that collide."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from geisterschreck.errors import InputError
from geisterschreck.hall.pose import Array, Point, as_point, read_only
from geisterschreck.hall.prepared import Prepared
from geisterschreck.messages import Message

SMALLEST_MM, LARGEST_MM = 0.5, 1000.0
PLAIN_COLOUR = (150, 160, 172)
_FEW_CORNERS = 256
_BOX_FACES = (
    (1, 3, 0), (4, 1, 0), (0, 3, 2), (2, 4, 0), (1, 7, 3), (5, 1, 4),
    (5, 7, 1), (3, 7, 2), (6, 4, 2), (2, 7, 6), (6, 5, 4), (7, 5, 6),
)  # fmt: skip


@dataclass(frozen=True)
class OwnMesh:
    """Marks a shape that is a user's mesh."""

    error_mm: float
    """The most by which its convex parts and its surface differ."""


@dataclass(frozen=True, eq=False, repr=False)
class Shape:
    """A shape is centred on its bounding box, with its front toward -y. Shapes of the same form are equal."""

    vertices: Array
    faces: NDArray[np.int32]
    colours: NDArray[np.uint8]
    """RGB for each face."""
    parts: tuple[Array, ...]
    """The corners of each convex part."""
    glass: Array | None = None
    """A mirror's pane: lower left, lower right, upper right and upper left, seen from the front."""
    source: Point | OwnMesh | None = None
    """A box's size, a user's mesh, or nothing for one of our own designs."""

    def __post_init__(self) -> None:
        for array in self._arrays():
            array.setflags(write=False)

    def _arrays(self) -> list[NDArray[np.generic]]:
        return [self.vertices, self.faces, self.colours, *self.parts, *([] if self.glass is None else [self.glass])]

    @classmethod
    def box(cls, width: float, depth: float, height: float) -> "Shape":
        size = as_point((width, depth, height))
        check_size(size)
        corners = np.array(list(product((-0.5, 0.5), repeat=3))) * size
        colours = np.full((len(_BOX_FACES), 3), PLAIN_COLOUR, dtype=np.uint8)
        return cls(corners, np.array(_BOX_FACES, dtype=np.int32), colours, (corners,), source=size)

    def resized(self, size: Point) -> "Shape":
        factors = np.divide(size, self.size)
        return self.warped(lambda points: points * factors)

    def warped(self, warp: Callable[[Array], Array]) -> "Shape":
        """`warp` must keep the parts convex and the bounding box centred."""
        return replace(self, vertices=warp(self.vertices), parts=tuple(map(warp, self.parts)))

    @cached_property
    def size(self) -> Point:
        return as_point(np.ptp(self.vertices, axis=0))

    @property
    def fills_its_parts(self) -> bool:
        """Whether the surface is exactly that of the parts. A user's mesh only comes near them."""
        return not isinstance(self.source, OwnMesh)

    @property
    def error_mm(self) -> float:
        return self.source.error_mm if isinstance(self.source, OwnMesh) else 0

    @cached_property
    def hull(self) -> Array:
        """The corners of the convex hull."""
        return read_only(hull_of(self)[0])

    @cached_property
    def hull_planes(self) -> Array:
        """The faces of the convex hull, as in `part_planes`."""
        return read_only(hull_planes_of(self)[0])

    @cached_property
    def radius(self) -> float:
        return float(np.linalg.norm(self.hull, axis=1).max())

    @cached_property
    def core(self) -> float:
        """The radius of a ball about the centre that lies within one part; 0 if the centre is in a hollow."""
        return max(0.0, *(float(-planes[:, 3].max()) for planes in self.part_planes))

    @cached_property
    def part_planes(self) -> tuple[Array, ...]:
        """Each part has rows of an outward unit normal and an offset: inside, n·p + offset <= 0."""
        return tuple(map(read_only, part_planes_of(self)))

    @cached_property
    def stacked_planes(self) -> Array:
        """`part_planes` as one array, in which parts with fewer planes repeat some."""
        most = max(map(len, self.part_planes))
        return read_only(np.array([np.resize(planes, (most, 4)) for planes in self.part_planes]))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(array.tobytes() for array in self._arrays())).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return "<Shape {:g} × {:g} × {:g} mm>".format(*self.size)


@Prepared
def hull_of(shape: Shape) -> list[Array]:
    return [hull_corners(shape.vertices, thinned=not shape.fills_its_parts)]


@Prepared
def hull_planes_of(shape: Shape) -> list[Array]:
    from scipy.spatial import ConvexHull

    return [ConvexHull(shape.hull).equations]


@Prepared
def part_planes_of(shape: Shape) -> list[Array]:
    from scipy.spatial import ConvexHull

    planes = (ConvexHull(part).equations for part in shape.parts)
    return [rows[np.unique(rows.round(6), axis=0, return_index=True)[1]] for rows in planes]


def hull_corners(points: Array, *, thinned: bool) -> Array:
    """Thinning a round scan leaves out the corners that add less than 0.02 mm, which are most."""
    from scipy.spatial import ConvexHull, QhullError

    if thinned and len(points) > _FEW_CORNERS:
        with suppress(QhullError):
            return np.asarray(points[ConvexHull(points, qhull_options="Qt W0.02").vertices])
    return np.asarray(points[ConvexHull(points).vertices])


def check_size(size: Point) -> None:
    if not all(SMALLEST_MM <= length <= LARGEST_MM for length in size):
        raise InputError(Message("bad-piece-size", x=size[0], y=size[1], z=size[2], low=SMALLEST_MM, high=LARGEST_MM))
