"""What a physical action returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from geisterschreck.hall import Hall, Pose


@dataclass(frozen=True)
class Motion:
    """Keyframes of the pieces that moved, from being let go to their final poses."""

    times: tuple[float, ...] = (0.0,)
    """Seconds."""
    poses: Mapping[str, tuple[Pose, ...]] = field(default_factory=dict)
    """For each piece, one pose for each time."""


@dataclass(frozen=True)
class Outcome:
    hall: Hall
    motion: Motion = field(default_factory=Motion)
    still_moving: tuple[str, ...] = ()
    """Pieces that had not come to rest when time ran out, and were frozen where they were."""
    warnings: tuple[str, ...] = ()
