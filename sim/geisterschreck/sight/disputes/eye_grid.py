"""Looks from a grid of places in the keyhole, which show where the head has to go."""

import math
from dataclasses import dataclass

from geisterschreck.hall import Door
from geisterschreck.sight.aiming import shifted_eyes
from geisterschreck.sight.estimates import POINTS
from geisterschreck.sight.verdict import MIDDLE, Sighting
from geisterschreck.sight.visibility import Visibility

_STEPS = 5  # from the keyhole's middle to its rim
_MEASURED = 3


@dataclass(frozen=True)
class EyeSample:
    """A look with the eye shifted within the keyhole, in millimetres as the viewer has it."""

    right: float
    up: float
    seen: bool
    share: float | None
    """It is measured only where this could be the best position."""


def eye_samples(visibility: Visibility, door: Door, centred: Sighting) -> tuple[EyeSample, ...]:
    steps, pitch = range(-_STEPS, _STEPS + 1), visibility.hall.board.eye_shift / _STEPS
    grid = [(a * pitch + 0.0, b * pitch + 0.0) for b in steps for a in steps if math.hypot(a, b) <= _STEPS]
    shifts, ghost = list(dict.fromkeys(grid)), visibility.hall[centred.name]
    eyes = shifted_eyes(door, shifts)
    seen, shares = visibility.eyes_seeing(eyes, ghost).tolist(), {shifts.index(MIDDLE): centred.share}
    if centred.share < 1 and any(seen):
        estimates = visibility.sightlines.shares_seen(eyes, ghost, POINTS).tolist()
        seeing = sorted((row for row in range(len(shifts)) if seen[row]), key=lambda row: math.hypot(*shifts[row]))
        about_best = [row for row in seeing if estimates[row] >= 0.99 * max(estimates)]
        for row in {*about_best[:_MEASURED], *sorted(seeing, key=lambda row: -estimates[row])[:_MEASURED]} - {*shares}:
            shares[row] = visibility.measure(eyes[row], ghost).share
    return tuple(EyeSample(*shift, seen[row], shares.get(row)) for row, shift in enumerate(shifts))
