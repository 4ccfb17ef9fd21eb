"""The ways in which one piece leans on another, is stacked on it, or nests in it.

A pair has hundreds of candidates, so each is tried when it is first asked for. Statics decides, with friction to
spare. Whoever plays one still lets physics have the last word.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from geisterschreck.hall import Array, Edition, Piece, Pose
from geisterschreck.hall.pose import DOWN, UP, as_point
from geisterschreck.physics.contact import TOLERANCE_MM, advance, at_height, centre_of_mass, gap
from geisterschreck.physics.placement.lean_poses import balanced_lean
from geisterschreck.physics.placement.lowering import level_of
from geisterschreck.physics.placement.putting_back import is_balanced
from geisterschreck.physics.placement.request import lying_on
from geisterschreck.physics.placement.tipping import tipped
from geisterschreck.physics.statics import past_its_edge
from geisterschreck.strategy.search.planned_piece import CLEAR_MM, PlannedPiece
from geisterschreck.strategy.search.repertoire.rests import rests_of

JointKind = Literal["lean", "stack", "nest"]
Candidate = Callable[[], PlannedPiece | None]

_QUARTERS = (0, 90, 180, 270)
_WAYS = np.array([(0.0, 1, 0), (-1, 0, 0), (0, -1, 0), (1, 0, 0)])
_ASIDE = (0, -0.25, 0.25)  # of the support's width
_PAST_TIPPING_DEGREES, _STEEPEST_DEGREES = (6, 16), 60
_STRIDE_MM = 4
_LEAST_NESTING_MM = 5


class Joints(NamedTuple):
    """The candidates for one piece at a support, wherever in the hall that is."""

    support: Piece
    candidates: tuple[Candidate, ...]
    """They are for the support over the origin, and not turned."""

    def tried(self, number: int) -> PlannedPiece | None:
        """Give this candidate in the hall, if it holds."""
        found, pose = self.candidates[number](), self.support.pose
        return found and found.moved(*pose.centre[:2], pose.turn)

    def stable(self) -> Iterator[PlannedPiece]:
        return filter(None, map(self.tried, range(len(self.candidates))))


def joints_of(kind: JointKind, piece: Piece, support: Piece, edition: Edition) -> Joints:
    """A stack is lowered from above, also into a hollow. A nest is slid over the floor into the support's outline."""
    own = Pose((*support.pose.centre[:2], 0)).rotated(UP, support.pose.turn).inverse() @ support.pose
    sign = math.copysign(1, max(own.quaternion, key=lambda part: round(abs(part), 4)))
    x, y, z, w = (round(sign * part, 6) for part in own.quaternion)
    at_the_origin = support.at(Pose((0, 0, round(own.centre[2], 3)), (x, y, z, w)))
    return Joints(support, _candidates(kind, piece.at(Pose()), at_the_origin, edition))


@lru_cache(maxsize=512)
def _candidates(kind: JointKind, piece: Piece, support: Piece, edition: Edition) -> tuple[Candidate, ...]:
    if kind != "stack" and level_of(support):
        return ()
    extent, middle = np.ptp(support.bounds, axis=0) * (1, 1, 0), support.bounds.mean(axis=0)
    on_top = [middle + extent * (east, north, 0) for east, north in product(_ASIDE, _ASIDE)]
    along_the_sides = [[middle + extent * across * share for share in _ASIDE] for across in np.cross(UP, _WAYS)]
    found: list[Candidate] = []
    for rest, quarter in product(rests_of(piece, edition), _QUARTERS):
        # A hand holds it square, even if it would sink to a slant on the open floor.
        square = rest._replace(piece=at_height(piece.at(lying_on(rest.lie)), 0)).moved(0, 0, quarter)
        if kind == "stack":
            found += [partial(_stacked, square, place, support) for place in on_top]
            continue
        turned = rest.moved(0, 0, quarter)
        for toward, places in zip(_WAYS, along_the_sides, strict=True):
            if kind == "nest":
                found += [partial(_nested, turned, place, toward, support) for place in places]
            else:
                cases = product(places, _leaning_angles(square.piece, toward))
                found += [partial(_leaned, square, place, toward, angle, support, edition) for place, angle in cases]
    return tuple(map(cache, found))


def _leaning_angles(standing: Piece, toward: Array) -> list[float]:
    tipping = math.degrees(math.atan2(-past_its_edge(standing, toward), centre_of_mass(standing)[2]))
    return [tipping + more for more in _PAST_TIPPING_DEGREES if 0 < tipping + more <= _STEEPEST_DEGREES]


def _leaned(
    square: PlannedPiece, place: Array, toward: Array, degrees: float, support: Piece, edition: Edition
) -> PlannedPiece | None:
    standing = square.piece.shifted(place[0], place[1], 0)
    if (lean := balanced_lean(standing, toward, support, edition.friction, degrees, _STRIDE_MM)) is None:
        return None
    x, y, _ = lean.piece.pose.centre
    # A move tips the piece about its centre, so it must not touch on the way.
    on_the_way = (at_height(tipped(square.piece.shifted(x, y, 0), toward, part * degrees), 0) for part in (0.9, 0.5, 0))
    if any(gap(each, support) <= TOLERANCE_MM for each in on_the_way):
        return None
    return square._replace(piece=lean.piece, at=(x, y), kind="leaned", base=support.name)


def _stacked(square: PlannedPiece, place: Array, support: Piece) -> PlannedPiece | None:
    above = square.moved(*place[:2])
    landed = advance(at_height(above.piece, support.bounds[1, 2] + 0.1), DOWN, support, _STRIDE_MM)
    if landed is None or landed.bounds[0, 2] <= TOLERANCE_MM or not is_balanced(landed, [support]):
        return None
    return above._replace(piece=landed, kind="stacked", base=support.name)


def _nested(rest: PlannedPiece, place: Array, toward: Array, support: Piece) -> PlannedPiece | None:
    rest = rest.moved(*place[:2])
    outside = rest.moved(*toward[:2] * ((support.hull @ toward).min() - (rest.piece.hull @ toward).max() - 0.1))
    if (touching := advance(outside.piece, as_point(toward), support, _STRIDE_MM)) is None:
        return None
    depth = math.dist(touching.pose.centre, outside.piece.pose.centre) - CLEAR_MM - TOLERANCE_MM
    nested = outside.moved(*toward[:2] * depth)
    return nested if depth >= _LEAST_NESTING_MM and gap(nested.piece, support, CLEAR_MM) >= CLEAR_MM else None
