"""What a physical action returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from geisterschreck.hall import Hall, Point, Pose


@dataclass(frozen=True)
class Motion:
    """Keyframes of the pieces that moved, from being let go to their final poses."""

    times: tuple[float, ...] = (0.0,)
    """Seconds."""
    poses: Mapping[str, tuple[Pose, ...]] = field(default_factory=dict)
    """Each piece has one pose for each time."""

    def condensed(self) -> "Motion":
        """Make it fit to store: keep every second keyframe and the last, to a hundredth of a millimetre."""
        kept = [*range(0, len(self.times) - 1, 2), len(self.times) - 1]
        poses = {name: tuple(_rounded(track[index]) for index in kept) for name, track in self.poses.items()}
        return Motion(tuple(self.times[index] for index in kept), poses)


def _rounded(pose: Pose) -> Pose:
    east, north, up = (round(float(length), 2) + 0.0 for length in pose.centre)
    x, y, z, w = (round(float(component), 5) + 0.0 for component in pose.quaternion)
    return Pose((east, north, up), (x, y, z, w))


class FingertipPath(NamedTuple):
    """A push goes in a straight line at a steady speed, from the start of its motion."""

    start: Point
    end: Point
    seconds: float


@dataclass(frozen=True)
class Outcome:
    hall: Hall
    motion: Motion = field(default_factory=Motion)
    still_moving: tuple[str, ...] = ()
    """Pieces that had not come to rest when time ran out, and were frozen where they were."""
    warnings: tuple[str, ...] = ()
    fingertip: FingertipPath | None = None
