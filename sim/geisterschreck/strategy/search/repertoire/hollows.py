"""The places within a piece's outline where a ghost can stand, and from where it is hidden there."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Door, Edition, Hall, Piece, Pose
from geisterschreck.hall.pose import as_point
from geisterschreck.physics.contact import within_hull
from geisterschreck.physics.placement.free_space import grid_within, on_the_floor
from geisterschreck.physics.placement.ledges import COMPASS
from geisterschreck.physics.placement.legal_spots import legal_spots
from geisterschreck.sight import HouseRules
from geisterschreck.sight.estimates import CORNERS
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.hiding.refining import safest_first
from geisterschreck.strategy.search.planned_piece import PlannedPiece
from geisterschreck.strategy.search.repertoire.rests import rests_of

_GRID_MM, _MOST_ACROSS = 1.5, 80
_MOST_RANKED = 200
_MOST_IN_A_REST = 4
_LEAST_SHELTER = 0.3


class Hollow(NamedTuple):
    rest: PlannedPiece
    ghost: Piece
    """The ghost in the hollow, while the piece is as in `rest`."""
    hidden: Array
    """The share of the ghost that is hidden, for each direction of `COMPASS` in which the eye may lie."""

    @property
    def shelter(self) -> float:
        return float(self.hidden.mean())


def hollows_of(piece: Piece, ghost: Piece, edition: Edition) -> tuple[Hollow, ...]:
    """Give the hollows of all the piece's rests that have room for this ghost, the most sheltered first."""
    return _hollows(piece.at(Pose()), ghost.at(Pose()), edition)


@lru_cache(maxsize=256)
def _hollows(piece: Piece, ghost: Piece, edition: Edition) -> tuple[Hollow, ...]:
    standing = on_the_floor(ghost, lying=False, turn=0)
    found = (hollow for rest in rests_of(piece, edition) for hollow in _hollows_in(rest, standing, edition))
    return tuple(sorted(found, key=lambda hollow: -hollow.shelter))


def _hollows_in(rest: PlannedPiece, ghost: Piece, edition: Edition) -> list[Hollow]:
    """The piece is in the middle of one wide field, so that no field's edge rules a spot out."""
    board, middle = edition.board, 2 * (rest.piece.shape.radius + ghost.shape.radius)
    piece, reach = rest.piece.shifted(middle, middle, 0), ghost.shape.size[0] / 2
    hall = Hall(replace(edition, board=replace(board, fields=1, field=2 * middle)), (piece,))
    low, high = piece.bounds[:, :2] + [[-reach], [reach]]
    spots = legal_spots(
        hall, ghost, grid_within(low, high, ghost, max(_GRID_MM, max(high - low) / _MOST_ACROSS)), only_sure=True
    )
    knees = np.column_stack([spots.centres[:, :2], spots.heights + ghost.shape.size[2] / 4])
    if not len(spots := spots[within_hull(piece, knees)]):
        return []

    eyes = COMPASS * max(board.width / 2 + board.eye_outside, middle) + (middle, middle, board.eye_height)
    doors = [Door("south", number, as_point(eye)) for number, eye in enumerate(eyes)]
    hidden = 1 - Visibility(hall, HouseRules(mirror=False)).estimate_shown(spots, doors, 1 + CORNERS)
    shelter = hidden.mean(axis=1)
    is_open, hollows = shelter >= _LEAST_SHELTER, list[Hollow]()
    while is_open.any() and len(hollows) < _MOST_IN_A_REST:
        # Of the spots that are about as good as the best near it, the middle one leaves a hand most room.
        best = spots.centres[np.where(is_open, shelter, -1).argmax()]
        near = is_open & (np.linalg.norm(spots.centres - best, axis=1) < 2 * reach)
        rows = np.flatnonzero(near & (shelter >= shelter[near].max() - 0.03))[:_MOST_RANKED]
        row = rows[safest_first(spots[rows], np.zeros(len(rows)))[0]]
        hollows.append(Hollow(rest, spots.piece(row).shifted(-middle, -middle, 0), hidden[row]))
        is_open &= ~near
    return hollows
