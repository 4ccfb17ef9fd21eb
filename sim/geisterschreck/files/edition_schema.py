"""The keys of an edition file and the kinds of their values. docs/edition.md explains them."""

from typing import Annotated

from pydantic import AfterValidator, Field

from geisterschreck.files.mesh_keys import MeshKeys, PackedMeshes
from geisterschreck.files.reading import Table
from geisterschreck.files.values import between, count_between, number_between, numbers
from geisterschreck.hall.names import spelling

FORMAT = 1
MARKS = ("stated", "reported", "assumed", "measured")
MOST_FIELDS = 26
LONGEST_MM = 300


def _colours(given: list[str]) -> list[str]:
    colours = [spelling(colour) for colour in given]
    for typed, colour in zip(given, colours, strict=True):
        if not (colour.isascii() and colour.isalpha() and len(colour) <= 20):
            raise ValueError(f'"{typed[:40]}" cannot name a colour. Give one word of up to 20 letters.')
        if colours.count(colour) > 1:
            raise ValueError(f"{colour} is listed twice. Give each colour once.")
    return colours


Length = Annotated[float, *between(1, LONGEST_MM)]
Coefficient = Annotated[float, *number_between(0.05, 2)]


class BoardTable(Table):
    fields: Annotated[int, *count_between(2, MOST_FIELDS)] = Field(description="along each side, and as many doors")
    field: Length = Field(description="one field: the floor's width, divided by the number of fields")


class EyeTable(Table):
    outside: Length = Field(description="from the hall's edge to the keyhole")
    height: Length = Field(description="from the hall's floor to the middle of the keyhole")
    shift: Annotated[float, *between(0, 50)] = Field(description="how far an eye can move: the keyhole's radius")


class FrictionTable(Table):
    floor: Coefficient = Field(description="rise divided by run of the slope at which a piece slides on the board")
    pieces: Coefficient = Field(description="the same for a piece on a piece")


class GhostTable(MeshKeys):
    count: Annotated[int, *count_between(1, 20)] = Field(description="of each colour")
    width: Length = Field(description="at its widest")
    height: Length = Field(description="standing")


class GhostsTable(Table):
    colours: Annotated[list[str], Field(min_length=1, max_length=8), AfterValidator(_colours)]
    small: GhostTable
    medium: GhostTable
    large: GhostTable


class PieceTable(MeshKeys):
    size: Annotated[list[Length], *numbers("width", "depth", "height")] = Field(description="width, depth, height")


class FurnitureTable(Table):
    mirror: PieceTable
    piano: PieceTable
    armchair: PieceTable
    desk: PieceTable
    trolley: PieceTable
    table: PieceTable


class GlassTable(Table):
    width: Length = Field(description="of the glass that shows, without the frame")
    height: Length = Field(description="likewise")
    bottom: Length = Field(description="from the floor to its lower edge")


class CardTable(Table):
    steps: Annotated[int, *count_between(1, 100)]
    furniture: Annotated[list[str], Field(max_length=2)] = []


class DeckTable(Table):
    cards: list[CardTable] = Field(min_length=1, max_length=500, description="all the movement cards")


class EditionFile(Table):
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
