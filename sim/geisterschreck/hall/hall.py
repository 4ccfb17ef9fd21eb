"""Which pieces are where."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from geisterschreck.display import Drawable
from geisterschreck.errors import InputError, suggest
from geisterschreck.hall.board import Board
from geisterschreck.hall.edition import Edition
from geisterschreck.hall.piece import Piece
from geisterschreck.messages import Message


@dataclass(frozen=True, repr=False)
class Hall(Drawable):
    """An immutable value. Halls with the same pieces in the same poses are equal, whatever their history."""

    edition: Edition
    pieces: tuple[Piece, ...] = ()
    """Furniture comes first, then ghosts, each sorted by name."""

    def __post_init__(self) -> None:
        ordered = tuple(sorted(self.pieces, key=lambda piece: (piece.is_ghost, piece.name)))
        if len({piece.name for piece in ordered}) < len(ordered):
            raise InputError(Message("same-name-twice"))
        object.__setattr__(self, "pieces", ordered)

    @property
    def board(self) -> Board:
        return self.edition.board

    @cached_property
    def _by_name(self) -> dict[str, Piece]:
        return {piece.name: piece for piece in self.pieces}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._by_name)

    @property
    def furniture(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.pieces if not piece.is_ghost)

    @property
    def ghosts(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.pieces if piece.is_ghost)

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[str]:
        """The pieces' names, as a dictionary gives its keys."""
        return iter(self._by_name)

    def __getitem__(self, name: str) -> Piece:
        if name in self._by_name:
            return self._by_name[name]
        raise InputError(Message("no-such-piece-in-the-hall", name=name, hint=suggest(name, self.names)))

    def field_of(self, name: str) -> str | None:
        """The field of a piece's centre; None if it is not in the hall."""
        return self.board.field_at(*self[name].pose.centre[:2]) if name in self else None

    def with_pieces(self, *pieces: Piece) -> "Hall":
        """These pieces added or replaced, exactly as given: nothing is checked and nothing settles."""
        names = {piece.name for piece in pieces}
        return Hall(self.edition, tuple(piece for piece in self.pieces if piece.name not in names) + pieces)

    def without(self, *names: str) -> "Hall":
        """These pieces left out; nothing settles."""
        return Hall(self.edition, tuple(piece for piece in self.pieces if piece.name not in names)) if names else self

    def __repr__(self) -> str:
        return f"<Hall: {', '.join(self.names) or 'empty'}>"
