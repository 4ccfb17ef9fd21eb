"""The edition file: models/standard.toml, and users' files that hold what differs from it."""

import json
import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from geisterschreck.errors import InputError, check_choice, located
from geisterschreck.filesystem import PathLike, find, shipped
from geisterschreck.formats.edition.mirror import own_mirror, standard_mirror
from geisterschreck.formats.edition.schema import (
    FORMAT,
    LONGEST_MM,
    EditionFile,
    FurnitureTable,
    GhostTable,
    split_mark,
)
from geisterschreck.formats.mesh_keys import MeshKeys
from geisterschreck.formats.mesh_sources import MeshSources
from geisterschreck.formats.packed_mesh import packed, packed_name
from geisterschreck.formats.validation import check_format, read_toml, validate
from geisterschreck.hall import Board, Card, Edition, Friction, Hall, Piece, Point, Shape
from geisterschreck.hall.piece import SIZES
from geisterschreck.hall.pose import as_point
from geisterschreck.hall.spelling import match_name
from geisterschreck.meshes.shapes import ExpectedSize
from geisterschreck.meshes.standard import standard_shape
from geisterschreck.messages import Message

STANDARD = "standard"
UNLIKELY_FACTOR = 3
"""A length that is so many times the standard one, or that part of it, is probably in another unit."""


def load_edition(path: PathLike | None = None) -> Edition:
    """The standard edition, with the figures of the file at `path` in place of its own."""
    if path is None or (means_the_standard(str(path)) and not os.path.isfile(path)):  # noqa: PTH113
        return _standard_edition()
    own = find(path)
    edition = edition_from({"name": own.stem[:200]} | read_toml(own, FORMAT), own, own.parent)
    return replace(edition, files=(own, *edition.files))


def means_the_standard(name: str) -> bool:
    return name.strip().lower() == STANDARD


@cache
def _standard_edition() -> Edition:
    return edition_from({})


def edition_from(document: dict[str, Any], path: Path | None = None, folder: Path | None = None) -> Edition:
    """Build an edition from a file's contents. `path` is for messages; without a `folder`, no file is read."""
    figures: dict[str, Any] = {}
    marks: dict[str, str] = {}
    given: dict[str, str] = {}
    _overlay(figures, read_toml(shipped("models") / "standard.toml", FORMAT), marks)
    standard = validate(EditionFile, figures, path)
    with located(path):
        check_format(document.get("format", FORMAT), FORMAT)
        _overlay(figures, document, given)
    file = validate(EditionFile, figures, path)
    with located(path):
        builder = _PieceBuilder(file, standard, given, folder)
        furniture, ghosts, deck = builder.furniture(), builder.ghosts(), _deck(file)
        for name in builder.sources.unused:
            raise InputError(Message("edition-mesh-unused", name=name[:60]))
        builder.figures["deck"]["cards"] = [
            {"steps": card.steps} | ({"furniture": card.furniture} if card.furniture else {}) for card in deck
        ]
    marks = {key: builder.marks.get(key, mark) for key, mark in marks.items()}
    return Edition(
        name=file.name,
        board=Board(file.board.fields, file.board.field, file.eye.outside, file.eye.height, file.eye.shift),
        friction=Friction(file.friction.floor, file.friction.pieces),
        furniture=furniture,
        ghosts=ghosts,
        deck=deck,
        provenance=tuple(marks.items()),
        figures=json.dumps(_marked(builder.figures, marks)),
        files=tuple(builder.sources.files),
    )


def _marked(figures: dict[str, Any], marks: dict[str, str], prefix: str = "") -> dict[str, Any]:
    """Give each figure its mark again, as in a file that depends on no other."""
    return {
        key: _marked(value, marks, f"{prefix}{key}.")
        if isinstance(value, dict)
        else ({marks[prefix + key]: value} if prefix + key in marks else value)
        for key, value in figures.items()
    }


def _overlay(figures: dict[str, Any], table: dict[str, Any], marks: dict[str, str], prefix: str = "") -> None:
    """Copy a table's figures over `figures`, taking off their marks. A bare figure was measured."""
    if prefix.count(".") > 4:
        raise InputError(Message("figure-too-deep", key=prefix[:-1]))
    typed_as: dict[str, str] = {}
    for typed, figure in table.items():
        key = typed if prefix == "meshes." else match_name(typed, figures)
        if typed_as.setdefault(key, typed) != typed:
            raise InputError(Message("figure-twice", key=prefix + key, first=typed_as[key], second=typed))
        mark, value = split_mark(figure)
        if isinstance(value, dict) and isinstance(figures.setdefault(key, {}), dict):
            _overlay(figures[key], value, marks, f"{prefix}{key}.")
            continue
        figures[key] = value
        if prefix:
            marks[prefix + key] = mark or "measured"


class _PieceBuilder:
    """Builds the pieces. An own mesh is packed into `figures`, and its size takes the place of the standard one."""

    def __init__(self, file: EditionFile, standard: EditionFile, given: dict[str, str], folder: Path | None) -> None:
        self._file, self._standard = file, standard
        self.sources = MeshSources(folder, file.meshes)
        self.figures = file.model_dump(exclude_none=True, exclude={"meshes"})
        self.marks = dict(given)

    def furniture(self) -> tuple[Piece, ...]:
        return tuple(Piece(name, self._furniture_shape(name)) for name in FurnitureTable.model_fields)

    def ghosts(self) -> tuple[Piece, ...]:
        shapes = {size: self._ghost_shape(size) for size in SIZES}
        return tuple(
            Piece(f"{colour}-{size}-{number}", shapes[size], colour=colour, size=size)
            for colour in self._file.ghosts.colours
            for size in SIZES
            for number in range(1, getattr(self._file.ghosts, size).count + 1)
        )

    def _furniture_shape(self, name: str) -> Shape:
        keys, glass = getattr(self._file.furniture, name), self._file.glass
        size, usual = as_point(keys.size), as_point(getattr(self._standard.furniture, name).size)
        if keys.mesh is None and name == "mirror":
            return standard_mirror(size, glass, usual, self._standard.glass)
        if keys.mesh is None:
            return standard_shape(name).resized(size)
        sizing = (lambda _: size) if f"furniture.{name}.size" in self.marks else None
        with located("furniture", name):
            shape = self.sources.shape(keys, sizing, _expected_size(max(usual)))
            self._pack("furniture", name, shape, size=[_rounded(length) for length in shape.size])
        return own_mirror(shape, glass) if name == "mirror" else shape

    def _ghost_shape(self, size: str) -> Shape:
        keys: GhostTable = getattr(self._file.ghosts, size)
        if keys.mesh is None:
            return standard_shape(f"ghost-{size}").resized((keys.width, keys.width, keys.height))
        has_width, has_height = (f"ghosts.{size}.{key}" in self.marks for key in ("width", "height"))

        def sizing(own: Point) -> Point:
            """With only one of the two measured, it keeps its proportions."""
            across, up = keys.width / max(own[:2]), keys.height / own[2]
            across, up = across if has_width else up, up if has_height else across
            return own[0] * across, own[1] * across, own[2] * up

        expected = _expected_size(getattr(self._standard.ghosts, size).height)
        copies = keys.count * len(self._file.ghosts.colours)
        with located("ghosts", size):
            shape = self.sources.shape(keys, sizing if has_width or has_height else None, expected, copies)
            self._pack("ghosts", size, shape, width=_rounded(max(shape.size[:2])), height=_rounded(shape.size[2]))
        return shape

    def _pack(self, kind: str, name: str, shape: Shape, **lengths: object) -> None:
        kept = {key: value for key, value in self.figures[kind][name].items() if key not in MeshKeys.model_fields}
        self.figures[kind][name] = kept | lengths | {"mesh": packed_name(shape)}
        self.figures.setdefault("meshes", {})[packed_name(shape)] = packed(shape)
        for key in lengths:
            self.marks.setdefault(f"{kind}.{name}.{key}", "measured")


def _expected_size(usual: float) -> ExpectedSize:
    return ExpectedSize(usual / UNLIKELY_FACTOR, usual, usual * UNLIKELY_FACTOR)


def _rounded(length: float) -> float:
    if not 1 <= (rounded := round(length, 4)) <= LONGEST_MM:
        raise InputError(Message("mesh-side-out-of-range", length=length, most=LONGEST_MM))
    return rounded


def _deck(file: EditionFile) -> tuple[Card, ...]:
    known, deck = list(FurnitureTable.model_fields), []
    for number, card in enumerate(file.deck.cards, start=1):
        names = tuple(match_name(name, known) for name in card.furniture)
        with located("deck", Message("card-number", number=number)):
            for name in names:
                check_choice("card-furniture", name, known)
            if len(set(names)) < len(names):
                raise InputError(Message("twice-on-a-card", piece=names[0]))
        deck.append(Card(card.steps, names))
    return tuple(deck)


def empty_hall(edition: Edition | None = None) -> Hall:
    """A hall with no pieces in it, by default of the standard edition."""
    return Hall(edition or load_edition())


def box(name: str, width: float, depth: float, height: float) -> Piece:
    """A furniture piece of one's own, to hand to `place` or `lean`."""
    return load_edition().piece(name, Shape.box(width, depth, height))
