"""A furniture piece or a ghost, somewhere."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from geisterschreck.hall.pose import Array, Pose, read_only
from geisterschreck.hall.shape import Shape

SIZES = ("small", "medium", "large")
MOST_TOLERANCE_MM, MOST_TOLERANCE_DEGREES = 20, 45


@dataclass(frozen=True)
class Piece:
    name: str
    shape: Shape = field(repr=False)
    pose: Pose = field(default_factory=Pose)
    colour: str | None = None
    """A ghost's colour; None for furniture."""
    size: str | None = None
    """A ghost's size: small, medium or large; None for furniture."""
    as_measured: bool = field(default=False, compare=False, repr=False)
    """It really stands so, and other pieces cannot stir it. That ends when it is moved."""
    tolerance_mm: float | None = field(default=None, compare=False, repr=False)
    tolerance_degrees: float | None = field(default=None, compare=False, repr=False)
    """How far it may be from where it stood on the real table, for disputes. Both end when it is moved."""
    in_doubt: bool = field(default=False, compare=False, repr=False)
    """It may stand quite otherwise than that, so no dispute that turns on it is called. That too ends with a move."""

    @property
    def is_ghost(self) -> bool:
        return self.size is not None

    @property
    def could_be_anywhere(self) -> bool:
        return self.in_doubt and self.tolerance_mm == MOST_TOLERANCE_MM

    @cached_property
    def hull(self) -> Array:
        """The corners of its convex hull, in the hall."""
        return read_only(self.pose.apply(self.shape.hull))

    @cached_property
    def bounds(self) -> Array:
        """Its lowest and its highest x, y and z, in the hall."""
        by_axis = np.ascontiguousarray(self.hull.T)  # several times quicker to reduce
        return read_only(np.array([by_axis.min(axis=1), by_axis.max(axis=1)]))

    def at(self, pose: Pose) -> "Piece":
        return Piece(self.name, self.shape, pose, self.colour, self.size)

    def shifted(self, x: float, y: float, z: float) -> "Piece":
        return self.at(self.pose.shifted((x, y, z)))
