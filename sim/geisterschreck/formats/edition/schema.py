"""The keys of an edition file and the kinds of their values. docs/edition.md explains them."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from geisterschreck.formats.mesh_keys import MeshKeys, PackedMeshes
from geisterschreck.formats.quantities import DIMENSIONS, between, count_between, number_between, numbers
from geisterschreck.formats.validation import TomlTable
from geisterschreck.hall.spelling import spelling
from geisterschreck.messages import Message

FORMAT = 1
MARKS = ("stated", "reported", "assumed", "measured")
MOST_FIELDS = 26
LONGEST_MM = 300


def split_mark(figure: Any) -> tuple[str | None, Any]:
    """Take the mark off a figure such as `{"stated": 45}`. Anything else has None for a mark."""
    is_marked = isinstance(figure, dict) and len(figure) == 1 and next(iter(figure)) in MARKS
    return next(iter(figure.items())) if is_marked else (None, figure)


def figures_in(table: dict[str, Any], *above: str) -> Iterator[tuple[tuple[str, ...], tuple[str | None, Any]]]:
    """Yield the keys that lead to each figure, with its mark and value."""
    for key, entry in table.items():
        mark, value = split_mark(entry)
        yield from figures_in(value, *above, key) if isinstance(value, dict) else [((*above, key), (mark, value))]


def _colours(given: list[str]) -> list[str]:
    colours = [spelling(colour) for colour in given]
    for typed, colour in zip(given, colours, strict=True):
        if not (colour.isascii() and colour.isalpha() and len(colour) <= 20):
            raise ValueError(Message("bad-colour-name", name=typed[:40]))
        if colours.count(colour) > 1:
            raise ValueError(Message("colour-twice", colour=colour))
    return colours


BoundedLength = Annotated[float, *between(1, LONGEST_MM)]
Coefficient = Annotated[float, *number_between(0.05, 2)]


class BoardTable(TomlTable):
    fields: Annotated[int, *count_between(2, MOST_FIELDS)] = Field(description="along each side, and as many doors")
    field: BoundedLength = Field(description="one field: the floor's width, divided by the number of fields")


class EyeTable(TomlTable):
    outside: BoundedLength = Field(description="from the hall's edge to the keyhole")
    height: BoundedLength = Field(description="from the hall's floor to the middle of the keyhole")
    shift: Annotated[float, *between(0, 50)] = Field(description="how far an eye can move: the keyhole's radius")


class FrictionTable(TomlTable):
    floor: Coefficient = Field(description="rise divided by run of the slope at which a piece slides on the board")
    pieces: Coefficient = Field(description="the same for a piece on a piece")


class GhostTable(MeshKeys):
    count: Annotated[int, *count_between(1, 20)] = Field(description="of each colour")
    width: BoundedLength = Field(description="at its widest")
    height: BoundedLength = Field(description="standing")


class GhostsTable(TomlTable):
    colours: Annotated[list[str], Field(min_length=1, max_length=8), AfterValidator(_colours)]
    small: GhostTable
    medium: GhostTable
    large: GhostTable


class PieceTable(MeshKeys):
    size: Annotated[list[BoundedLength], *numbers(*DIMENSIONS)] = Field(description="width, depth, height")


class FurnitureTable(TomlTable):
    mirror: PieceTable
    piano: PieceTable
    armchair: PieceTable
    desk: PieceTable
    trolley: PieceTable
    table: PieceTable


class GlassTable(TomlTable):
    width: BoundedLength = Field(description="of the glass that shows, without the frame")
    height: BoundedLength = Field(description="likewise")
    bottom: BoundedLength = Field(description="from the floor to its lower edge")


class CardTable(TomlTable):
    steps: Annotated[int, *count_between(1, 100)]
    furniture: Annotated[list[str], Field(max_length=2)] = []


class DeckTable(TomlTable):
    cards: list[CardTable] = Field(min_length=1, max_length=500, description="all the movement cards")


class EditionFile(TomlTable):
    format: int
    name: str = Field(max_length=200, description="by default the file's name")
    board: BoardTable
    eye: EyeTable
    friction: FrictionTable
    ghosts: GhostsTable
    furniture: FurnitureTable
    glass: GlassTable
    deck: DeckTable
    meshes: PackedMeshes = {}
