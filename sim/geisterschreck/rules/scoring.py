"""Points, and who wins."""

from collections.abc import Iterable, Sequence

from geisterschreck.hall import Piece
from geisterschreck.rules.events import Standing

POINTS_OUT = {"small": 1, "medium": 3, "large": 5}
POINTS_IN_THE_HALL = {"small": 1, "medium": 1, "large": 2}


def score(out: Iterable[Piece], in_the_hall: Iterable[Piece]) -> int:
    return sum(POINTS_OUT[g.size or ""] for g in out) + sum(POINTS_IN_THE_HALL[g.size or ""] for g in in_the_hall)


def leaders(standings: Sequence[Standing]) -> tuple[str, ...]:
    """Most points win; then most ghosts out; then fewest in the supply."""
    ranks = {each.colour: (each.score, len(each.out), -len(each.supply)) for each in standings}
    return tuple(colour for colour, rank in ranks.items() if rank == max(ranks.values()))
