"""The poses in which a piece may lean against a support, the likeliest first. Nothing is simulated here."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Friction, Piece, Pose
from geisterschreck.hall.pose import UP, as_point, facing
from geisterschreck.physics.bullet.distance import separations
from geisterschreck.physics.contact import advance, at_height, foot
from geisterschreck.physics.placement.request import FACES, Face, lying_on
from geisterschreck.physics.placement.tipping import edge_directions, first_touch, over_its_edge, tipped
from geisterschreck.physics.statics import can_lean, past_its_edge

Lower = Callable[[Piece], Piece | None]
"""Brings a piece down on what it is to stand on, if that is below it."""

_ANGLES = np.arange(3, 88, 2).tolist()
_LEAST_PAST_THE_EDGE_MM = 0.5
_SAME_PLACE_MM = 1
_ROUGHLY_TOWARD = 0.3  # a cosine


class Lean(NamedTuple):
    degrees: float
    piece: Piece


def about_its_centre(standing: Piece, support: Piece, lower: Lower, *, any_way: bool = False) -> Piece | None:
    """The piece tipped until it touches, with its centre kept where it is. With `any_way`, even sideways."""
    way = _way_to(standing, support)
    for toward in (*_toward_the_nearest_part(standing, support), *_edges_toward(standing, support)):

        def tipping(degrees: float, toward: Array = toward) -> Piece:
            return lower(turned := tipped(standing, toward, degrees)) or turned

        if (any_way or toward @ way > _ROUGHLY_TOWARD) and (degrees := first_touch(tipping, support)) is not None:
            return tipping(degrees)
    return None


def leans_from(standing: Piece, support: Piece, lower: Lower, friction: Friction) -> Iterator[Piece]:
    """About its centre; then over its edge; then on past its tipping point, with its foot sliding back."""
    if (centred := about_its_centre(standing, support, lower)) is not None:
        yield centred
    for toward in _edges_toward(standing, support):
        tipping = over_its_edge(standing, toward)
        degrees = first_touch(tipping, support)
        if degrees is None and centred is None:
            continue
        balanced = [lean for run in balanced_leans(standing, toward, support, friction) for lean in run]
        away = {lean: math.dist(lean.piece.pose.centre[:2], standing.pose.centre[:2]) for lean in balanced}
        yield from (lean.piece for lean in balanced if away[lean] < _SAME_PLACE_MM)
        if degrees is not None:
            yield from [tipping(degrees)] if degrees else []
            further = (lean for lean in balanced if lean.degrees > degrees and away[lean] < standing.shape.radius)
            yield from (lean.piece for lean in sorted(further, key=away.__getitem__)[:6:2])


def leans_from_its_foot(standing: Piece, support: Piece, measured: Callable[[Piece], Piece]) -> Iterator[Piece]:
    """Over an edge that lies where `measured` puts it. The foot was measured, so it never slides."""
    for toward in _edges_toward(measured(standing), support):
        on_its_edge = measured(at_height(tipped(standing, toward, 20), standing.bounds[0, 2]))
        upright = standing.at(Pose((*on_its_edge.pose.centre[:2], standing.pose.centre[2]), standing.pose.quaternion))
        tipping = over_its_edge(upright, toward, float((foot(on_its_edge) @ toward).max()))
        if (degrees := first_touch(tipping, support)) is not None:
            yield tipping(degrees)


def approaches(piece: Piece, support: Piece, turn: float | None, lie: Face | None) -> Iterator[tuple[Piece, Array]]:
    """Each way to stand the piece before the support, with the direction to tip it in.

    It is square to a side of the support unless `turn` is given, and upright before it lies on any other face.
    """
    outward = np.subtract(piece.pose.centre, support.pose.centre) * (piece.pose != Pose())
    sides = [Pose().rotated(UP, support.pose.turn + quarter).rotation[:, 1] for quarter in (0, 90, 180, 270)]
    sides.sort(key=lambda toward: round(float(toward @ outward), 6))
    x, y, _ = support.pose.centre
    for face in [lie] if lie or piece.is_ghost else [None, *FACES]:
        flat = piece.at(lying_on(face).rotated(UP, turn or 0).shifted((x, y, 0)))
        if turn is not None:
            yield from ((flat, toward) for toward in edge_directions(flat))
            continue
        for edge, toward in product(edge_directions(flat)[: 1 if piece.is_ghost and not lie else 4], sides):
            yield flat.at(flat.pose.rotated(UP, facing(*toward[:2]) - facing(*edge[:2]))), toward


def balanced_leans(standing: Piece, toward: Array, support: Piece, friction: Friction) -> Iterator[list[Lean]]:
    """Tip the piece by ever more, and slide it up to the support. Gives each run of angles that statics allows."""
    leans = (balanced_lean(standing, toward, support, friction, degrees) for degrees in _ANGLES)
    return (list(filter(None, run)) for holds, run in groupby(leans, bool) if holds)


def balanced_lean(
    standing: Piece, toward: Array, support: Piece, friction: Friction, degrees: float, stride: float = math.inf
) -> Lean | None:
    """Tip the piece by so much, and `advance` it to the support. Gives None unless statics allows that lean."""
    held = at_height(tipped(standing, toward, degrees), standing.bounds[0, 2])
    if past_its_edge(held, toward) < _LEAST_PAST_THE_EDGE_MM:
        return None
    clear = held.shifted(*(toward * ((support.hull @ toward).min() - (held.hull @ toward).max() - 0.1)).tolist())
    touching = advance(clear, as_point(toward), support, stride)
    return Lean(degrees, touching) if touching and can_lean(touching, support, toward, friction) else None


def _way_to(piece: Piece, support: Piece) -> Array:
    """The level direction to the nearest point of the support's box, or from within that to its centre."""
    half = np.divide(support.shape.size, 2)
    nearest = support.pose.apply(np.clip(support.pose.inverse().apply(piece.pose.centre), -half, half))
    ways = [(point - np.array(piece.pose.centre)) * (1, 1, 0) for point in (nearest, support.pose.centre)]
    way = next((way for way in ways if np.linalg.norm(way) > 1e-3), np.array([0.0, 1.0, 0.0]))
    return np.asarray(way / np.linalg.norm(way))


def _edges_toward(piece: Piece, support: Piece) -> list[Array]:
    """Furniture tips over one of its own edges; a ghost is round, and tips straight at its support."""
    way = _way_to(piece, support)
    edges = [way] if piece.is_ghost else edge_directions(piece)
    return sorted((edge for edge in edges if edge @ way > _ROUGHLY_TOWARD), key=lambda edge: -edge @ way)


def _toward_the_nearest_part(piece: Piece, support: Piece) -> Iterator[Array]:
    """The edges that face the part of the support that is nearest, and then the very direction of that."""
    at_centre = np.subtract(support.pose.centre, piece.pose.centre) * (1, 1, 0)
    pairs = separations(piece, support, math.dist(piece.pose.centre, support.pose.centre) + 1)
    bearing = -np.array(min(pairs).normal) * (1, 1, 0) if pairs else at_centre
    if np.linalg.norm(bearing) < 1e-6:  # one is above the other
        bearing = at_centre + np.array([0, 1e-6, 0])
    bearing /= np.linalg.norm(bearing)
    edges = [] if piece.is_ghost else edge_directions(piece)
    yield from sorted((edge for edge in edges if edge @ bearing > 0.1), key=lambda edge: -edge @ bearing)
    yield bearing
