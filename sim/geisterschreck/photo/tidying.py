"""Turns fitted pieces into a hall: without overlaps, and at rest as far as their tolerances allow."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from geisterschreck.hall import Edition, Hall, Piece
from geisterschreck.hall.piece import MOST_TOLERANCE_MM
from geisterschreck.messages import Message
from geisterschreck.photo.doubts import FittedPiece
from geisterschreck.photo.poses.model import model_of
from geisterschreck.physics.bullet.distance import separations
from geisterschreck.physics.contact import TOLERANCE_MM, at_height, overlapping, stands_firmly
from geisterschreck.physics.placement.lowering import onto_whatever_is_below
from geisterschreck.physics.settling import settle

_ROUNDS, _CLEARANCE_MM = 30, 0.01
_SETTLING_S = 0.6
_FAN = [(math.cos(angle), math.sin(angle), 0) for angle in np.arange(16) * math.tau / 16] + [(0, 0, 1)]


def tidied(edition: Edition, fitted: Sequence[FittedPiece], fixed: Collection[Piece] = ()) -> list[FittedPiece]:
    """The `fixed` pieces stay where they are. A piece that must move beyond its tolerance is no longer sure."""
    give = {each.piece.name: each.piece.tolerance_mm or 1 for each in fitted}
    hall = _pushed_apart(Hall(edition, (*fixed, *(each.piece for each in fitted))), give)
    for name in sorted(give, key=lambda name: -give[name]):
        if overlapping(hall[name], hall.pieces):
            hall = hall.with_pieces(_nearest_room(hall[name], hall))
    results = {}
    for each in sorted(fitted, key=lambda each: each.piece.bounds[0, 2]):
        name, model = each.piece.name, model_of(each.piece.shape)
        resting = _at_rest(hall, name, give[name])
        is_held = resting is None or model.distance(resting.pose, each.piece.pose) > give[name]
        placed = hall[name] if resting is None or is_held else resting
        hall, moved = hall.with_pieces(placed), model.distance(placed.pose, each.piece.pose)
        tolerance = round(min(math.hypot(give[name], moved), MOST_TOLERANCE_MM), 1)
        results[name] = replace(
            each, piece=replace(each.piece, pose=placed.pose, as_measured=is_held, tolerance_mm=tolerance)
        )
        if moved > give[name]:
            results[name] = results[name].doubted(Message("photo-made-room", piece=name, mm=moved), give[name] + moved)
    return [results[each.piece.name] for each in fitted]


def _pushed_apart(hall: Hall, give: dict[str, float]) -> Hall:
    """Of two pieces that overlap, the one with the wider tolerance gives way more. The floor does not give."""
    pieces = {piece.name: piece for piece in hall.pieces}
    pairs = [pair for pair in combinations(pieces, 2) if give.keys() & pair]
    for _ in range(_ROUNDS):
        stirred = set()
        for pair in pairs:
            deepest = min(separations(pieces[pair[0]], pieces[pair[1]], 0), default=None)
            if deepest is None or deepest.gap > -TOLERANCE_MM / 2:
                continue
            stirred |= set(pair)
            ways = [
                _free_way(pieces[name], sign * np.array(deepest.normal))
                for name, sign in zip(pair, (1, -1), strict=True)
            ]
            ways = [give.get(name, 0) ** 2 * way for name, way in zip(pair, ways, strict=True)]
            least_give = min(give[name] for name in pair if name in give)  # the floor may hold the other one
            if (parting := (ways[0] - ways[1]) @ deepest.normal) > 0.05 * least_give**2:
                for name, way in zip(pair, ways, strict=True):
                    pieces[name] = pieces[name].shifted(*(way * (_CLEARANCE_MM - deepest.gap) / parting))
        if not stirred:
            break
    return hall.with_pieces(*(pieces[name] for name in give))


def _free_way(piece: Piece, way: np.ndarray) -> np.ndarray:
    """A piece on the floor is not pushed into it, and is lifted only by something that is clearly beneath it."""
    return way * (1, 1, 0) if piece.bounds[0, 2] < TOLERANCE_MM and way[2] < 0.7 else way


def _nearest_room(piece: Piece, hall: Hall) -> Piece:
    distance = 0.25
    while True:  # above everything there is always room
        for way in _FAN:
            if not overlapping(moved := piece.shifted(*np.multiply(way, distance)), hall.pieces):
                return moved
        distance *= 1.5


def _at_rest(hall: Hall, name: str, reach: float) -> Piece | None:
    """Give the piece as physics would leave it while the others are held; None if it finds no rest."""
    piece, others = hall[name], hall.without(name).pieces
    if piece.bounds[0, 2] < TOLERANCE_MM and stands_firmly(grounded := at_height(piece, 0)):
        return grounded
    lowered = onto_whatever_is_below(piece, others)
    if piece.pose.centre[2] - lowered.pose.centre[2] > reach:
        return None
    outcome = settle(hall.with_pieces(lowered), [name], time_limit=_SETTLING_S, others_held=True)
    return None if overlapping(outcome.hall[name], others) else outcome.hall[name]
