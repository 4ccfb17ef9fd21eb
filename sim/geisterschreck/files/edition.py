"""The edition file: models/standard.toml, and users' files that hold what differs from it."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from geisterschreck.errors import InputError, suggest
from geisterschreck.files.meshes import standard_shape
from geisterschreck.files.paths import PathLike, shipped
from geisterschreck.files.reading import Table, check_format, located, read_toml, validate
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
    if path is None:
        return _standard_edition()
    own = Path(path)
    return replace(edition_from({"name": own.stem} | read_toml(own, FORMAT), own), path=own.resolve())


@cache
def _standard_edition() -> Edition:
    return edition_from({}, None)


def _standard_document() -> dict[str, Any]:
    return read_toml(shipped("models") / "standard.toml", FORMAT)


def edition_from(document: dict[str, Any], path: Path | None) -> Edition:
    """From the contents of an edition file; `path` is for messages."""
    figures: dict[str, Any] = {}
    provenance: dict[str, str] = {}
    _overlay(figures, _standard_document(), provenance)
    standard = validate(_EditionFile, figures, path)
    with located(path):
        check_format(document.get("format", FORMAT), FORMAT)
        _overlay(figures, document, provenance)
    file = validate(_EditionFile, figures, path)
    with located(path):
        return Edition(
            name=file.name,
            board=Board(file.board.fields, file.board.field, file.eye.outside, file.eye.height, file.eye.shift),
            friction=Friction(file.friction.floor, file.friction.pieces),
            furniture=_furniture(file, standard),
            ghosts=_ghosts(file.ghosts),
            deck=_deck(file),
            provenance=tuple(provenance.items()),
            figures=json.dumps(_marked(figures, provenance)),
        )


def _marked(figures: dict[str, Any], marks: dict[str, str], prefix: str = "") -> dict[str, Any]:
    """Each figure with its mark again, as in a file that depends on no other."""
    return {
        key: _marked(value, marks, f"{prefix}{key}.")
        if isinstance(value, dict)
        else ({marks[prefix + key]: value} if prefix else value)
        for key, value in figures.items()
    }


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


def _furniture(file: _EditionFile, standard: _EditionFile) -> tuple[Piece, ...]:
    shapes = {name: standard_shape(name).resized(as_point(piece.size)) for name, piece in file.furniture}
    return tuple(Piece(name, shape) for name, shape in (shapes | {"mirror": _mirror(file, standard)}).items())


def _mirror(file: _EditionFile, standard: _EditionFile) -> Shape:
    """The frame is stretched around the glass, so that its opening always fits."""
    built, wanted = _mirror_edges(standard), _mirror_edges(file)
    if any(np.diff(edges).min() < 0.5 for edges in wanted):
        raise InputError("glass: it leaves no room for the mirror's frame. Check it against furniture.mirror.size.")
    mirror = standard_shape("mirror").warped(
        lambda points: np.column_stack([np.interp(*axis) for axis in zip(points.T, built, wanted, strict=True)])
    )
    (_, left, right, _), _, (_, bottom, top, _) = wanted
    middle = np.array([0, (bottom + top) / 2])
    backing = (part for part in mirror.parts if (np.ptp(np.sign(part[:, ::2] - middle), axis=0) == 2).all())
    y = min(part[:, 1].min() for part in backing) - PANE_LIFT_MM
    return replace(mirror, glass=np.array([(left, y, bottom), (right, y, bottom), (right, y, top), (left, y, top)]))


def _mirror_edges(file: _EditionFile) -> list[list[float]]:
    """Along x, y and z: where the mirror begins, where its glass begins and ends, and where it ends."""
    (x, y, z), glass = np.divide(file.furniture.mirror.size, 2).tolist(), file.glass
    sill = glass.bottom - z
    return [[-x, -glass.width / 2, glass.width / 2, x], [-y, y], [-z, sill, sill + glass.height, z]]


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
