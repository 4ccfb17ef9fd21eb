"""What is in the box: the board, the pieces and the cards."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from geisterschreck.errors import InputError, nearest, suggest
from geisterschreck.hall.board import Board
from geisterschreck.hall.piece import Piece
from geisterschreck.hall.shape import Shape
from geisterschreck.hall.spelling import match_name
from geisterschreck.messages import Message

RESERVED_NAMES = ("board", "mirror-glass")  # nodes of an exported hall
_OWN_NAME = re.compile(r"\S(.{0,58}\S)?")


@dataclass(frozen=True)
class Friction:
    floor: float
    pieces: float


@dataclass(frozen=True)
class Card:
    steps: int
    furniture: tuple[str, ...] = ()


@dataclass(frozen=True)
class Edition:
    name: str
    board: Board = field(repr=False)
    friction: Friction = field(repr=False)
    furniture: tuple[Piece, ...] = field(repr=False)
    ghosts: tuple[Piece, ...] = field(repr=False)
    deck: tuple[Card, ...] = field(repr=False)
    provenance: tuple[tuple[str, str], ...] = field(repr=False)
    """Each figure's key, such as "eye.height", with "stated", "reported", "assumed" or "measured"."""
    figures: str = field(repr=False, compare=False)
    """An edition file with every figure and own mesh, as JSON, for a record or a scenario to hold."""
    files: tuple[Path, ...] = field(default=(), repr=False, compare=False)
    """What it was read from: the user's edition file and its meshes."""

    @property
    def is_measured(self) -> bool:
        return any(mark == "measured" for _, mark in self.provenance)

    def has_the_parts_of(self, other: "Edition") -> bool:
        """Whether the two are the same but for their names, and where their figures come from."""
        return replace(self, name=other.name, provenance=other.provenance) == other

    @cached_property
    def _by_name(self) -> dict[str, Piece]:
        return {piece.name: piece for piece in self.furniture + self.ghosts}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._by_name)

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def piece(self, name: str, shape: Shape | None = None) -> Piece:
        """One of the edition's pieces, or with `shape` a furniture piece of the user's own."""
        known = self._by_name
        if shape is not None:
            _check_own_name(name, taken=match_name(name, known) in known)
            return Piece(name, shape)
        if name in known:
            return known[name]
        hint = suggest(name, known if nearest(name, known) else [piece.name for piece in self.furniture])
        raise InputError(Message("no-such-piece", name=name, hint=hint))


def _check_own_name(name: str, *, taken: bool) -> None:
    if taken or name in RESERVED_NAMES:
        raise InputError(Message("piece-name-taken", name=name))
    if not (name.isprintable() and _OWN_NAME.fullmatch(name)):
        raise InputError(Message("bad-piece-name"))
