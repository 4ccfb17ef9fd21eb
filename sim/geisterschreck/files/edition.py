"""The edition file: models/standard.toml, and users' files that hold what differs from it."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from geisterschreck.errors import InputError, suggest
from geisterschreck.files.meshes import standard_shape
from geisterschreck.files.paths import PathLike, shipped
from geisterschreck.files.reading import Table, located, read_toml, validate
from geisterschreck.hall import Board, Card, Edition, Friction, Piece, Shape
from geisterschreck.hall.pose import as_point

FORMAT = 1
MARKS = ("stated", "reported", "assumed", "measured")
PANE_LIFT_MM = 0.017  # off its backing, so that both engines agree on which of the two is in front

Length = Annotated[float, Field(ge=1, le=300)]
Coefficient = Annotated[float, Field(ge=0.05, le=2)]


class _Board(Table):
    fields: Annotated[int, Field(ge=2, le=26)]
    field: Length


class _Eye(Table):
    outside: Length
    height: Length
    shift: Annotated[float, Field(ge=0, le=50)]


class _Friction(Table):
    floor: Coefficient
    pieces: Coefficient


class _Ghost(Table):
    count: Annotated[int, Field(ge=1, le=20)]
    width: Length
    height: Length


class _Ghosts(Table):
    colours: Annotated[list[Annotated[str, Field(pattern="^[a-z]{1,20}$")]], Field(min_length=1, max_length=8)]
    small: _Ghost
    medium: _Ghost
    large: _Ghost


class _Piece(Table):
    size: Annotated[list[Length], Field(min_length=3, max_length=3)]


class _Furniture(Table):
    mirror: _Piece
    piano: _Piece
    armchair: _Piece
    desk: _Piece
    trolley: _Piece
    table: _Piece


class _Glass(Table):
    width: Length
    height: Length
    bottom: Length


class _Card(Table):
    steps: Annotated[int, Field(ge=1, le=100)]
    furniture: Annotated[list[str], Field(max_length=2)] = []


class _Deck(Table):
    cards: Annotated[list[_Card], Field(min_length=1, max_length=500)]


class _EditionFile(Table):
    format: int
    name: str
    board: _Board
    eye: _Eye
    friction: _Friction
    ghosts: _Ghosts
    furniture: _Furniture
    glass: _Glass
    deck: _Deck


def load_edition(path: PathLike | None = None) -> Edition:
    """The standard edition, with the figures of the file at `path` in place of its own."""
    return _standard_edition() if path is None else _read(Path(path))


@cache
def _standard_edition() -> Edition:
    return _read(None)


def _read(own: Path | None) -> Edition:
    standard = shipped("models") / "standard.toml"
    figures: dict[str, Any] = {}
    provenance: dict[str, str] = {}
    _overlay(figures, read_toml(standard, FORMAT), provenance)
    if own is not None:
        document = {"name": own.stem} | read_toml(own, FORMAT)
        with located(own):
            _overlay(figures, document, provenance)
    file = validate(_EditionFile, figures, own or standard)
    with located(own or standard):
        return Edition(
            name=file.name,
            board=Board(file.board.fields, file.board.field, file.eye.outside, file.eye.height, file.eye.shift),
            friction=Friction(file.friction.floor, file.friction.pieces),
            furniture=_furniture(file),
            ghosts=_ghosts(file.ghosts),
            deck=_deck(file),
            provenance=tuple(provenance.items()),
            path=None if own is None else own.resolve(),
        )


def _overlay(figures: dict[str, Any], table: dict[str, Any], marks: dict[str, str], prefix: str = "") -> None:
    """Copy a table's figures over `figures`, taking off their marks. A bare figure was measured."""
    if prefix.count(".") > 4:
        raise InputError(f"{prefix[:-1]}: no figure lies this deep. Compare with the standard edition's keys.")
    for key, value in table.items():
        mark = "measured"
        if isinstance(value, dict) and len(value) == 1 and next(iter(value)) in MARKS:
            ((mark, value),) = value.items()
        if isinstance(value, dict) and isinstance(figures.setdefault(key, {}), dict):
            _overlay(figures[key], value, marks, f"{prefix}{key}.")
            continue
        figures[key] = value
        if prefix:
            marks[prefix + key] = mark


def _furniture(file: _EditionFile) -> tuple[Piece, ...]:
    shapes = {name: standard_shape(name).resized(as_point(piece.size)) for name, piece in file.furniture}
    shapes["mirror"] = _glazed(shapes["mirror"], file.glass)
    return tuple(Piece(name, shape) for name, shape in shapes.items())


def _glazed(mirror: Shape, glass: _Glass) -> Shape:
    """The mirror with its pane laid on whatever surface lies frontmost within the pane's outline."""
    width, _, height = mirror.size
    if glass.width > width or glass.bottom + glass.height > height:
        raise InputError("glass: it reaches beyond the mirror. Check it against furniture.mirror.size.")
    right, bottom = glass.width / 2, glass.bottom - height / 2
    top = bottom + glass.height
    within = np.array([[-right, bottom], [right, top]]) + np.array([[1], [-1]]) * 1e-3
    behind_pane = (
        part[:, 1].min()
        for part in mirror.parts
        if (part[:, ::2].max(axis=0) > within[0]).all() and (part[:, ::2].min(axis=0) < within[1]).all()
    )
    y = min(behind_pane, default=0) - PANE_LIFT_MM
    corners = [(-right, y, bottom), (right, y, bottom), (right, y, top), (-right, y, top)]
    return replace(mirror, glass=np.array(corners))


def _ghosts(ghosts: _Ghosts) -> tuple[Piece, ...]:
    sizes = {size: ghost for size, ghost in ghosts if isinstance(ghost, _Ghost)}
    shapes = {
        size: standard_shape(f"ghost-{size}").resized((ghost.width, ghost.width, ghost.height))
        for size, ghost in sizes.items()
    }
    return tuple(
        Piece(f"{colour}-{size}-{number}", shapes[size], colour=colour, size=size)
        for colour in dict.fromkeys(ghosts.colours)
        for size, ghost in sizes.items()
        for number in range(1, ghost.count + 1)
    )


def _deck(file: _EditionFile) -> tuple[Card, ...]:
    known = list(_Furniture.model_fields)
    for number, card in enumerate(file.deck.cards, start=1):
        for name in card.furniture:
            if name not in known:
                raise InputError(f'deck, card {number}: there is no furniture "{name}". {suggest(name, known)}')
    return tuple(Card(card.steps, tuple(card.furniture)) for card in file.deck.cards)
