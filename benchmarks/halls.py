"""The halls that the benchmarks run in."""

import numpy as np

import geisterschreck as gs


def full_hall(seed: int) -> gs.Hall:
    """The six furniture pieces and 16 ghosts (of each colour two small, a medium and a large), at random."""
    random = np.random.default_rng(seed)
    hall = gs.empty_hall()
    sizes = ("small-1", "small-2", "medium-1", "large-1")
    ghosts = [ghost for ghost in hall.edition.ghosts if ghost.name.endswith(sizes)]
    for piece in (*hall.edition.furniture, *ghosts):
        hall = set_down_anywhere(hall, piece.name, random)
    return hall


def set_down_anywhere(hall: gs.Hall, name: str, random: np.random.Generator) -> gs.Hall:
    while True:
        at = random.uniform(0, hall.board.width, 2).tolist()
        try:
            placed = gs.place(hall, name, at, turn=random.uniform(0, 360))
        except gs.PlacementError:
            continue
        if hall.board.overhang(placed[name].bounds) <= 0:
            return placed
