"""Counting steps: the way from one field to another, or out of the hall."""

from collections.abc import Sequence

from geisterschreck.hall import Board
from geisterschreck.hall.board import INWARD, field_name
from geisterschreck.rules.actions import OUT


def row_at(board: Board, home: str, fields_in: int) -> tuple[str, ...]:
    return tuple(field for field in board.cells if board.depth(field, home) == fields_in)


def ahead(board: Board, field: str, home: str, fields: int = 1) -> str:
    """The field that lies so much nearer to the exit, or "out"."""
    (column, row), (east, north) = board.cell(field), INWARD[home]
    if board.depth(field, home) + fields > board.fields:
        return OUT
    return field_name(column + east * fields, row + north * fields)


def route(board: Board, home: str, start: str | None, stops: Sequence[str]) -> tuple[str, ...]:
    """The field after each step through the stops: forward or back first, then sideways.

    From the supply, `start` is None, and the first stop must be a field.
    """
    path = [start] if start else [ahead(board, stops[0], home, 1 - board.depth(stops[0], home))]
    for stop in stops:
        while stop == OUT and path[-1] != OUT:
            path.append(ahead(board, path[-1], home))
        while stop != OUT and board.cell(path[-1]) != board.cell(stop):
            path.append(_step(board, home, path[-1], stop))
    return tuple(path[1:] if start else path)


def _step(board: Board, home: str, here: str, goal: str) -> str:
    if rows := board.depth(goal, home) - board.depth(here, home):
        return ahead(board, here, home, _sign(rows))
    (column, row), (goal_column, goal_row) = board.cell(here), board.cell(goal)
    return field_name(column + _sign(goal_column - column), row + _sign(goal_row - row))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
