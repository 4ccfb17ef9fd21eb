"""The halls that the benchmarks run in."""

from contextlib import suppress
from dataclasses import replace
from typing import cast

import numpy as np

import geisterschreck as gs
from geisterschreck.hall import Array
from geisterschreck.hall.board import SIDES, Side
from geisterschreck.hall.pose import as_point
from geisterschreck.hall.shape import OwnMesh


def full_hall(seed: int) -> gs.Hall:
    """The six furniture pieces and 16 ghosts (of each colour two small, a medium and a large), at random."""
    random = np.random.default_rng(seed)
    hall = gs.empty_hall()
    sizes = ("small-1", "small-2", "medium-1", "large-1")
    ghosts = [ghost for ghost in hall.edition.ghosts if ghost.name.endswith(sizes)]
    for piece in (*hall.edition.furniture, *ghosts):
        hall = set_down_anywhere(hall, piece.name, random)
    return hall


def built_hall(seed: int) -> gs.Hall:
    """Furniture that is slid together, laid, leaned and stacked, with eight ghosts among it, on it and in it."""
    random, hall = np.random.default_rng(seed), gs.empty_hall()
    ghosts = [ghost for ghost in hall.edition.ghosts if ghost.name.endswith("-1")]
    for piece in (*random.permutation(np.array(hall.edition.furniture)), *random.permutation(np.array(ghosts))[:8]):
        while piece.name not in hall:
            with suppress(gs.PlacementError):
                placed = _built_with(hall, piece, random)
                hall = placed if hall.board.overhang(placed[piece.name].bounds) <= 0 else hall
    return hall


def _built_with(hall: gs.Hall, piece: gs.Piece, random: np.random.Generator) -> gs.Hall:
    at, turn = random.uniform(20, hall.board.width - 20, 2).tolist(), 90 * int(random.integers(4))
    other = hall.furniture[random.integers(len(hall.furniture))].name if hall.furniture else None
    match random.integers(6) if other else 0:
        case 1:
            return gs.place(hall, piece.name, at, turn=random.uniform(0, 360), lie="back")
        case 2:
            return gs.place(hall, piece.name, on=other)
        case 3 if other and not piece.is_ghost:
            return gs.lean(hall, piece.name, other)
        case 3:
            return gs.place(hall, piece.name, inside=other)
        case 4 | 5:
            return gs.place(hall, piece.name, at, turn=turn, slide=cast(Side, SIDES[random.integers(4)]))
    return gs.place(hall, piece.name, at, turn=turn)


def as_own_meshes(hall: gs.Hall) -> gs.Hall:
    """Give the same hall with every shape known only by its triangles, as a user's mesh is."""
    return hall.with_pieces(*(replace(p, shape=replace(p.shape, source=OwnMesh(0))) for p in hall.pieces))


def resized(piece: gs.Piece, factors: Array) -> gs.Piece:
    glass = None if piece.shape.glass is None else piece.shape.glass * factors
    return replace(piece, shape=replace(piece.shape.resized(as_point(piece.shape.size * factors)), glass=glass))


def set_down_anywhere(hall: gs.Hall, name: str, random: np.random.Generator) -> gs.Hall:
    while True:
        at = random.uniform(0, hall.board.width, 2).tolist()
        try:
            placed = gs.place(hall, name, at, turn=random.uniform(0, 360))
        except gs.PlacementError:
            continue
        if hall.board.overhang(placed[name].bounds) <= 0:
            return placed
