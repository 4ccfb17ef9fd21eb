"""Every place on a grid where a ghost can rest: on the floor, and on, in and under furniture."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from geisterschreck.hall import Array, Board, Flags, Hall, Piece, Pose, Shape
from geisterschreck.hall.pose import DOWN, UP
from geisterschreck.physics.placement.clearance import strike_overlapping
from geisterschreck.physics.placement.free_space import TOUCH_MM, grid_within
from geisterschreck.physics.placement.ledges import COMPASS, LEVEL_DEGREES, ledges
from geisterschreck.physics.placement.spots import Spots

_DOUBT = 0.4  # of its half width: how deep a ghost can seem to be in a piece that it only comes near
_COMMON_AXES = np.vstack([COMPASS, UP, DOWN])


def places_in(board: Board, fields: Iterable[str], ghost: Piece, grid: float) -> Array:
    """Give places for the ghost's centre, at most `grid` apart, and out to where its hem meets the field's edge."""
    within = grid_within((0, 0), (board.field, board.field), ghost, grid)
    corners = np.array([board.cell(field) for field in fields]).reshape(-1, 1, 2) * board.field
    return np.asarray((corners + within).reshape(-1, 2))


def legal_spots(hall: Hall, ghost: Piece, places: Array, *, only_sure: bool = False) -> Spots:
    """Give the spots over these places where a ghost from `on_the_floor` can rest.

    `only_sure` is quicker: it leaves out tight fits, and spots where the ghost's hem hangs over an edge.
    """
    footings = {Pose(): [np.column_stack([places, np.zeros(len(places))])]}
    for furniture in hall.furniture:
        over_it = places[((places > furniture.bounds[0, :2]) & (places < furniture.bounds[1, :2])).all(axis=1)]
        for points, slope in ledges(ghost, furniture, over_it, may_overhang=not only_sure) if len(over_it) else ():
            footings.setdefault(Pose() if slope.slant < LEVEL_DEGREES else slope, []).append(points)
    found = []
    for slope, groups in footings.items():
        tipped, points = ghost.at(slope @ ghost.pose), np.vstack(groups)
        if len(groups) > 1:  # two parts can share a face
            points = points[np.sort(np.unique(points.round(1), axis=0, return_index=True)[1])]
        points = points[_within_a_field(hall.board, tipped.bounds, points)]
        spots = Spots.turned_alike(tipped, points + tipped.pose.centre)
        found.append(spots[_are_free(spots, hall.pieces, only_sure)])
    return Spots.joined(found)


def _within_a_field(board: Board, bounds: Array, points: Array) -> Flags:
    low, high = ((points[:, :2] + end) // board.field for end in bounds[:, :2] + [[1e-6], [-1e-6]])
    return np.asarray(((low == high) & (low >= 0) & (high < board.fields)).all(axis=1))


def _are_free(spots: Spots, pieces: Sequence[Piece], only_sure: bool) -> Flags:
    """Separating planes decide most spots at once. Only the rest are tried one by one."""
    depths = [_depths_by_part(piece, spots) for piece in pieces]
    deepest = np.max([np.zeros(len(spots)), *(each.max(axis=0) for each in depths)], axis=0)
    free, ghost = deepest <= TOUCH_MM, spots.ghost
    if only_sure or not len(rows := np.flatnonzero(~free & (deepest < _DOUBT * ghost.shape.size[0] / 2))):
        return np.asarray(free)
    clear, moving = np.ones(len(rows), dtype=bool), _parts(ghost.shape)[2] @ ghost.pose.rotation.T
    for piece, each in zip(pieces, depths, strict=True):
        if (suspects := np.ascontiguousarray(each[:, rows] > TOUCH_MM)).any():
            strike_overlapping(piece.pose.apply(_parts(piece.shape)[2]), moving, spots.centres[rows], suspects, clear)
    free[rows] = clear
    return np.asarray(free)


def depths_in(piece: Piece, spots: Spots) -> Array:
    """Give at most how far each spot must move to get clear of the piece. All are turned as their ghost is."""
    return np.asarray(_depths_by_part(piece, spots).max(axis=0))


def _depths_by_part(piece: Piece, spots: Spots) -> Array:
    reach = spots.ghost.bounds - spots.ghost.pose.centre
    near = ((spots.centres + reach[1] > piece.bounds[0]) & (spots.centres + reach[0] < piece.bounds[1])).all(axis=1)
    depths = np.zeros((len(piece.shape.parts), len(spots)))
    if near.any():
        normals, offsets, corners = _parts(piece.shape)
        normals, corners = normals @ piece.pose.rotation.T, corners @ piece.pose.rotation.T
        axes = np.concatenate([normals, np.broadcast_to(_COMMON_AXES, (len(normals), *_COMMON_AXES.shape))], axis=1)
        extents = np.hstack([offsets, (corners @ _COMMON_AXES.T).max(axis=1)])
        extents -= (
            (axes.reshape(-1, 3) @ (spots.ghost.hull - spots.ghost.pose.centre).T).min(axis=1).reshape(extents.shape)
        )
        along = axes @ (spots.centres[near] - piece.pose.centre).T
        depths[:, near] = (extents[..., None] - along).min(axis=1)
    return depths


@lru_cache(maxsize=64)
def _parts(shape: Shape) -> tuple[Array, Array, Array]:
    """Give each part's normals, how far it reaches along them, and its corners; padded by repeating."""
    planes, most = shape.stacked_planes, max(map(len, shape.parts))
    return planes[..., :3], -planes[..., 3], np.array([np.resize(part, (most, 3)) for part in shape.parts])
