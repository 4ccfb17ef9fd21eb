"""The shortest horizontal slide of a ghost that flips its verdict."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from geisterschreck.hall import Array, Door, Hall, Piece
from geisterschreck.physics import settle
from geisterschreck.physics.bullet.distance import separations
from geisterschreck.physics.contact import TOLERANCE_MM, gap, stands_firmly, touching
from geisterschreck.sight.engines.selection import REFEREE, fastest_engine
from geisterschreck.sight.verdict import HouseRules
from geisterschreck.sight.visibility import Visibility

Slide = tuple[float, float]
Flips = Callable[[Slide], bool]

_FINEST_MM = 0.02
_STARTS = 3


class _Slider:
    """Tries one ghost at other places, with everything else as it is."""

    def __init__(self, visibility: Visibility, door: Door, ghost: Piece, is_seen: bool) -> None:
        self._visibility, self._door, self._ghost, self._is_seen = visibility, door, ghost, is_seen
        self._rest = visibility.hall.without(ghost.name)
        self._slope = _slope_under(visibility.hall, ghost)

    def flips(self, slide: Slide) -> bool:
        moved = self._ghost.shifted(*slide, float(self._slope @ slide))
        self._visibility.slide(moved)
        if self._visibility.doors_seeing(moved, [self._door])[0] == self._is_seen:
            return False
        if self._rest.board.overhang(moved.bounds) > max(self._rest.board.overhang(self._ghost.bounds), 0):
            return False
        return all(gap(moved, other) >= -TOLERANCE_MM / 2 for other in self._rest.pieces) and self._stays(moved)

    def _stays(self, ghost: Piece) -> bool:
        if stands_firmly(ghost):
            return True
        if ghost.bounds[0, 2] > TOLERANCE_MM and not touching(ghost, self._rest.pieces):
            return False
        # On the very edge of its support a ghost tips slowly, so it has to be seen coming to rest.
        outcome = settle(self._rest.with_pieces(ghost), [ghost.name], time_limit=0.25, others_held=True)
        return not (outcome.motion.poses or outcome.still_moving)


def _slope_under(hall: Hall, ghost: Piece) -> Array:
    """How far the ghost rises for each millimetre east and north."""
    pairs = [pair for piece in hall.furniture for pair in separations(ghost, piece, TOLERANCE_MM)]
    normals = [np.array(pair.normal) for pair in pairs if pair.normal[2] > 0.9 and ghost.bounds[0, 2] > TOLERANCE_MM]
    return np.round(-normals[0][:2] / normals[0][2], 4) if normals else np.zeros(2)


def slid(hall: Hall, name: str, slide: Slide) -> Hall:
    return hall.with_pieces(hall[name].shifted(*slide, float(_slope_under(hall, hall[name]) @ slide)))


def find_flip(hall: Hall, door: Door, name: str, rules: HouseRules, *, is_seen: bool) -> Slide | None:
    """East and north in millimetres, confirmed by the referee; None if there is none within a field's width."""
    engines = (fastest_engine(), REFEREE)
    flips, confirms = (_Slider(Visibility(hall, rules, each), door, hall[name], is_seen).flips for each in engines)
    # A ghost shows over a stretch as wide as itself, but a place that just hides it can be tiny.
    found = [_shortened(flips, *start) for start in _starts(flips, hall.board.field, spacing=0.5 if is_seen else 1)]
    for distance, angle in sorted(found):
        for beyond in np.arange(0, 0.5, _FINEST_MM).tolist():  # the engines can differ by an edge pixel
            if confirms(slide := _slide(distance + beyond, angle)):
                return slide
    return None


def _slide(distance: float, angle: float) -> Slide:
    """Rounded here, so that what is reported is exactly what was tried."""
    return round(distance * math.cos(angle), 2) + 0.0, round(distance * math.sin(angle), 2) + 0.0


def _starts(flips: Flips, limit: float, spacing: float) -> Iterator[tuple[float, float]]:
    """Flips in different directions, from the first two rings that have any. Rings widen with distance."""
    distance, rings_left = 0.0, 2
    angles: list[float] = []
    while distance < limit and rings_left:
        step = spacing * (1 + 0.06 * distance)
        distance = min(distance + step, limit)
        count = 8 * math.ceil(2 * math.pi * distance / step / 8)
        for angle in np.linspace(0, 2 * math.pi, count, endpoint=False).tolist():
            is_new = all(math.cos(angle - other) < math.cos(math.radians(50)) for other in angles)
            if is_new and len(angles) < _STARTS and flips(_slide(distance, angle)):
                angles.append(angle)
                yield distance, angle
        rings_left -= bool(angles)


def _shortened(flips: Flips, distance: float, angle: float) -> tuple[float, float]:
    """Work inward along the edge of the region that flips, in ever smaller steps."""
    inward = min(1.0, distance / 2)
    while inward >= _FINEST_MM / 2:
        nearer = distance - inward
        turns = [0.0] + [sign * 0.7 / 1.8**power for power in range(8, -1, -1) for sign in (1, -1)]
        turns = [turn for turn in turns if turn == 0 or abs(turn) * distance > _FINEST_MM]
        turn = next((turn for turn in turns if nearer > 0 and flips(_slide(nearer, angle + turn))), None)
        if turn is None:
            inward /= 2
        else:
            distance, angle = nearer, angle + turn
    return distance, angle
