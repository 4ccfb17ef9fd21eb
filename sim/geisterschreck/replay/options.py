"""What a replay can be asked for, and the checks of that."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Literal, NamedTuple, get_args
from warnings import warn

import numpy as np

from geisterschreck.checks import check_switches
from geisterschreck.errors import InputError, check_choice
from geisterschreck.hall import Board
from geisterschreck.messages import Message
from geisterschreck.replay.timeline.director import CameraName
from geisterschreck.replay.timeline.shots import NEAR_THE_KEYHOLE_MM
from geisterschreck.scene.camera import Shot
from geisterschreck.scene.scenery import unit_of

QualityName = Literal["draft", "normal", "best"]

FEWEST_PIXELS, MOST_PIXELS = 90, 3840
SLOWEST, FASTEST = 0.05, 20
LONGEST_TITLE = 100

_LENS_DEGREES, _FARTHEST_MM = 30, 1e5
_CUTTING = ("start", "end", "speed", "highlights")
_OF_A_VIDEO = ("camera", "size", "fps", "quality", "names", "title", *_CUTTING)
_IN_EFFECT = {
    ".mp4": _OF_A_VIDEO,
    ".gif": _OF_A_VIDEO,
    ".html": ("camera", "names", "title", *_CUTTING),
    ".glb": ("camera", *_CUTTING),
    ".png": ("size", "quality", "names", "title", "start", "end"),
}
_OF_A_STILL = ("camera", "size", "quality", "names", "title", "highlights")
_FLAGS = {"start": "from", "end": "to"}

ENDINGS = tuple(_IN_EFFECT)


class Quality(NamedTuple):
    samples: int
    """Each pixel is the mean of this many samples each way."""
    loss: int
    """x264's constant rate factor."""


QUALITIES = {"draft": Quality(1, 26), "normal": Quality(2, 20), "best": Quality(3, 16)}


@dataclass(frozen=True, kw_only=True)
class ReplayOptions:
    """See `replay`."""

    camera: str | Sequence[float] = "director"
    size: tuple[int, int] | int | None = None
    fps: int | None = None
    rounds: tuple[int, int] | None = None
    quality: str = "normal"
    names: Sequence[str] | None = None
    title: str = ""
    start: float | None = None
    end: float | None = None
    speed: float = 1
    still: float | None = None
    highlights: bool = False

    def check(self, ending: str) -> None:
        """Refuse what is wrong whatever the source, and warn of what has no effect on this kind of file."""
        check_choice("quality", self.quality, QUALITIES)
        check_switches(highlights=self.highlights)
        self._check_the_size(ending)
        if self.rounds is not None and [isinstance(each, Integral) for each in np.ravel(self.rounds)] != [True, True]:
            raise InputError(Message("replay-bad-rounds", value=repr(self.rounds)[:40]))
        most = 50 if ending == ".gif" else 120  # browsers slow a quicker GIF down
        if self.fps is not None and not (isinstance(self.fps, int) and 1 <= self.fps <= most):
            raise InputError(Message("replay-bad-fps", fps=self.fps, most=most))
        if not (isinstance(self.speed, Real) and SLOWEST <= self.speed <= FASTEST):
            raise InputError(Message("replay-bad-speed", value=repr(self.speed)[:40], low=SLOWEST, high=FASTEST))
        if not (isinstance(self.title, str) and len(self.title) <= LONGEST_TITLE and self.title.isprintable()):
            raise InputError(Message("replay-bad-title", most=LONGEST_TITLE))
        if self.still is not None and ending != ".png":
            raise InputError(Message("replay-still-needs-png"))
        if self.still is not None and (self.start, self.end) != (None, None):
            raise InputError(Message("replay-still-or-range"))
        in_effect = ("rounds", "still", *(_IN_EFFECT[ending] if self.still is None else _OF_A_STILL))
        given = (each.name for each in fields(self) if not np.array_equal(getattr(self, each.name), each.default))
        if unused := [_FLAGS.get(name, name) for name in given if name not in in_effect]:
            warn(Message("replay-options-unused", options=unused, ending=ending), stacklevel=4)

    def shot(self, board: Board) -> CameraName | Shot:
        """A camera of one's own is an eye, a target, and perhaps a lens's angle."""
        if isinstance(self.camera, str) and not re.search(r"\d", self.camera):
            check_choice("camera", self.camera, get_args(CameraName))
            return self.camera  # type: ignore[return-value]
        numbers = _numbers(self.camera)
        eye, way, degrees = numbers[:3], np.subtract(numbers[3:6], numbers[:3]), (*numbers[6:], _LENS_DEGREES)[0]
        if not 1 <= degrees <= 150:
            raise InputError(Message("replay-bad-lens", degrees=degrees))
        if (distance := math.hypot(*way)) < 1e-3:
            raise InputError(Message("replay-eye-on-target"))
        aimed = Shot(eye[0], eye[1], eye[2], 0, 0, 0, 0).aimed_at(numbers[3:6], 2 * math.tan(math.radians(degrees) / 2))
        far = max(distance, 1.1 * NEAR_THE_KEYHOLE_MM * unit_of(board))  # or it would count as being at the keyhole
        x, y, z = np.add(eye, way * far / distance).tolist()
        return aimed._replace(x=x, y=y, z=z, distance=far, heading=aimed.heading if way[:2].any() else 90)

    def _check_the_size(self, ending: str) -> None:
        if (given := self.size) is None:
            return
        is_a_frame = ending in (".mp4", ".gif") or self.still is not None
        if isinstance(given, int) and is_a_frame:
            raise InputError(Message("replay-needs-a-height", width=given))
        width, height = size = (given, given) if isinstance(given, int) else given
        if not all(isinstance(pixels, int) and FEWEST_PIXELS <= pixels <= MOST_PIXELS for pixels in size):
            raise InputError(
                Message("replay-bad-size", width=width, height=height, low=FEWEST_PIXELS, high=MOST_PIXELS)
            )
        if ending == ".mp4" and (width % 2 or height % 2):
            raise InputError(Message("replay-odd-size", width=width + width % 2, height=height + height % 2))
        if ending == ".png" and not is_a_frame and not isinstance(given, int):
            warn(Message("replay-height-unused"), stacklevel=5)


def _numbers(camera: str | Sequence[float]) -> list[float]:
    try:
        numbers = [float(number) for number in (camera.split(",") if isinstance(camera, str) else camera)]
    except (TypeError, ValueError):
        numbers = []
    if len(numbers) not in (6, 7) or not all(abs(number) <= _FARTHEST_MM for number in numbers):
        raise InputError(Message("replay-bad-camera", camera=str(camera)[:100]))
    return numbers
