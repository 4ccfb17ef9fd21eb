"""The search among all lines from one keyhole to one ghost."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from geisterschreck.hall import Array, Door, Point
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.glass import Glass
from geisterschreck.hall.pose import as_point
from geisterschreck.sight.aiming import ring_of
from geisterschreck.sight.geometry import beams
from geisterschreck.sight.geometry.cover import Cover, pane_of
from geisterschreck.sight.verdict import DIRECT, MIRROR, Shift, Way

EyeBox = tuple[float, float, float, float]
"""The left, right, bottom and top of a rectangle of eyes, in millimetres from the keyhole's middle."""
MIDDLE_ONLY: EyeBox = (0, 0, 0, 0)

_MOST_WAITING = 200_000
_BRIEF_BUDGET = 10_000
_BEAMS_PER_TRIANGLE = 8  # or a brief search would end before it had tried all of a scanned ghost
_GLASS_INSET_MM = 0.005  # so that a line by the glass's very edge is never the only one


class OpenLine(NamedTuple):
    eye: Shift
    way: Way
    end: Point


class Sought(NamedTuple):
    """A ghost's row in the cover, and its centre and its triangles in the hall."""

    body: int
    centre: Point
    triangles: Array


class LineSearch:
    def __init__(self, cover: Cover, ghost: Sought, glass: Glass | None, door: Door, radius: float) -> None:
        east, north = INWARD[door.side]
        self._cover, self._ghost = cover, ghost
        self._keyhole = beams.Keyhole(as_point(door.eye), as_point((north, -east, 0)), float(radius))
        self._panes = {DIRECT: pane_of(None)} | ({} if glass is None else {MIRROR: pane_of(glass, _GLASS_INSET_MM)})
        self.whole_keyhole: EyeBox = (-radius, radius, -radius, radius)

    def open_lines(self, eyes: EyeBox, budget: int) -> Iterator[OpenLine | None]:
        """Give lines until none is left, direct ones first. None stands for those beyond a way's budget of beams."""
        for way, pane in self._panes.items():
            search = self._begun(eyes, min(budget, _MOST_WAITING))
            arguments = self._cover, self._ghost.body, self._keyhole, pane, search, budget
            while (outcome := beams.find_open_line(*arguments)) == beams.OPEN:
                (right, up, _), end = search.probe.tolist()
                yield OpenLine((right, up), way, as_point(end))
            if outcome == beams.UNDECIDED:
                yield None

    def could_see(self, eyes: EyeBox, area: float) -> bool:
        """Give False only if none of these eyes sees so much by both ways together, as `Sighting.area_mm2` has it."""
        return self._reaches(area, eyes, max((eyes[1] - eyes[0]) / 2, math.sqrt(area) / 40, 0.1), is_bound=True)

    def glance(self, least_area: float) -> tuple[bool, bool]:
        """Say by geometry alone whether the middle sees the ghost, and whether any eye does."""
        budget = max(_BRIEF_BUDGET, _BEAMS_PER_TRIANGLE * len(self._ghost.triangles))
        if not least_area and any(self.open_lines(MIDDLE_ONLY, budget)):
            return True, True
        # One eye takes a twentieth of the work, and mostly it is the rim that sees round an edge.
        radius = self._keyhole.radius
        eyes = [(-radius, -radius, 0, 0), (radius, radius, 0, 0), (0, 0, radius, radius), self.whole_keyhole]
        is_open = any(any(self.open_lines(each, budget)) for each in eyes)
        if not (least_area and is_open):
            return False, is_open
        finest = max(math.sqrt(least_area) / 4, 0.05)
        if self._reaches(least_area, MIDDLE_ONLY, finest, is_bound=False):
            return True, True
        rim = [(right, right, up, up) for right, up in ring_of(radius, 8)]
        return False, any(self._reaches(least_area, eye, finest, is_bound=False) for eye in rim)

    def _reaches(self, area: float, eyes: EyeBox, finest: float, *, is_bound: bool) -> bool:
        wanted = beams.AreaWanted(self._ghost.centre, float(finest), is_bound, float(area))
        for pane in self._panes.values():
            found = beams.area_seen(self._cover, self._ghost.body, self._keyhole, pane, self._begun(eyes, 0), wanted)
            if found >= wanted.enough:
                return True
            wanted = wanted._replace(enough=wanted.enough - found)
        return False

    def _begun(self, eyes: EyeBox, room: int) -> beams.BeamSearch:
        count = len(self._ghost.triangles)
        search = beams.new_search(count + room)
        search.beams[:count, : beams.TRIANGLE] = eyes
        search.beams[:count, beams.TRIANGLE :] = self._ghost.triangles.reshape(count, 9)
        search.counts[beams.WAITING] = count
        return search
