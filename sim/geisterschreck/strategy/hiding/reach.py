"""Which ghost is to hide, and which fields it can get to."""

import warnings

from geisterschreck.checks import check_count
from geisterschreck.errors import InputError, check_choice
from geisterschreck.hall import Hall, Piece
from geisterschreck.hall.board import SIDES
from geisterschreck.hall.piece import SIZES
from geisterschreck.messages import Message
from geisterschreck.rules.routes import route


def ghost_named(hall: Hall, size_or_name: str) -> Piece:
    """For a size, this is the first such ghost that is not in the hall."""
    ghosts = {ghost.name: ghost for ghost in hall.edition.ghosts}
    if size_or_name in ghosts:
        return ghosts[size_or_name]
    if size_or_name not in SIZES:
        known = ghosts if "-" in str(size_or_name) else SIZES
        check_choice("size-or-ghost", size_or_name, known)
    for ghost in ghosts.values():
        if ghost.size == size_or_name and ghost.name not in hall:
            return ghost
    raise InputError(Message("all-in-the-hall", size=size_or_name))


def fields_in_reach(hall: Hall, ghost: str, steps: int | None, home: str | None) -> list[str]:
    """Give the fields where it can pick a spot. On its own field that takes two steps, there and back."""
    board = hall.board
    if home is not None:
        check_choice("side", home, SIDES)
    if steps is None:
        if home is not None:
            raise InputError(Message("home-without-steps"))
        return list(board.cells)
    check_count("steps", steps, 0, 1000)
    start = hall.field_of(ghost)
    if start is None and home is None:
        raise InputError(Message("steps-without-home", ghost=ghost))
    if start is not None and home is not None:
        warnings.warn(Message("home-has-no-effect", ghost=ghost, field=start), stacklevel=1)
    return [field for field in board.cells if (len(route(board, home or SIDES[0], start, [field])) or 2) <= steps]
