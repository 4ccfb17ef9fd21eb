"""Which ghost is to hide, and which fields it can get to."""

from geisterschreck.checks import check_count
from geisterschreck.errors import InputError, suggest
from geisterschreck.hall import Hall, Piece
from geisterschreck.hall.board import SIDES
from geisterschreck.rules.routes import route

SIZES = ("small", "medium", "large")


def ghost_named(hall: Hall, size_or_name: str) -> Piece:
    """For a size, the first such ghost that is not in the hall."""
    ghosts = {ghost.name: ghost for ghost in hall.edition.ghosts}
    if size_or_name in ghosts:
        return ghosts[size_or_name]
    if size_or_name not in SIZES:
        known = ghosts if "-" in str(size_or_name) else SIZES
        raise InputError(f'there is no size or ghost "{size_or_name}". {suggest(size_or_name, known)}')
    for ghost in ghosts.values():
        if ghost.size == size_or_name and ghost.name not in hall:
            return ghost
    raise InputError(f"every {size_or_name} ghost is in the hall already. Name the one that is to move.")


def fields_in_reach(hall: Hall, ghost: str, steps: int | None, home: str | None) -> list[str]:
    """Where it can pick a spot. On its own field that takes two steps, there and back."""
    board = hall.board
    if home is not None and home not in SIDES:
        raise InputError(f'there is no side "{home}". {suggest(home, SIDES)}')
    if steps is None:
        if home is not None:
            raise InputError("a home side matters only for counting steps. Give steps too, or leave it out.")
        return list(board.cells)
    check_count("steps", steps, 0, 1000)
    start = board.field_at(*hall[ghost].pose.centre[:2]) if ghost in hall else None
    if start is None and home is None:
        raise InputError(
            f"{ghost} is not on a field, so its steps count from the side where it enters. "
            "Give that as home, or name a ghost in the hall."
        )
    return [field for field in board.cells if (len(route(board, home or SIDES[0], start, [field])) or 2) <= steps]
