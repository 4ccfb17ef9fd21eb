"""The keys of a scenario file and the kinds of their values. docs/scenarios.md explains them."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainValidator

from geisterschreck.formats.mesh_keys import MeshKeys, PackedMeshes
from geisterschreck.formats.quantities import DIMENSIONS, Angle, Area, Length, Switch, angle, between, length, numbers
from geisterschreck.formats.table_photo import MOST_PHOTOS, PhotoEntry
from geisterschreck.formats.validation import TomlTable
from geisterschreck.hall.board import SIDES
from geisterschreck.hall.piece import MOST_TOLERANCE_DEGREES, MOST_TOLERANCE_MM
from geisterschreck.hall.spelling import compass_spelling, spelling
from geisterschreck.messages import Message

FORMAT = 2
"""The newest. It adds keys to format 1, and they are read under either number."""
MOST_PIECES = 200
MOST_PUSHES = 50


def _spot(value: Any) -> Any:
    if isinstance(value, list):
        return [length(coordinate) for coordinate in value]
    if not isinstance(value, str):
        raise ValueError(Message("not-a-place"))
    return "".join(value.split())


def _bearing(value: Any) -> Any:
    if type(value) not in (str, int, float):
        raise ValueError(Message("not-a-direction"))
    if not isinstance(value, str) or re.search(r"\d", value):
        return angle(value)
    return compass_spelling(value) if compass_spelling(value) in SIDES else value


def _names(value: Any) -> Any:
    if not all(isinstance(name, str) for name in (value if isinstance(value, list) and value else [value])):
        raise ValueError(Message("no-names"))
    return value


def _gaps(value: Any) -> Any:
    def lengths(table: dict[str, Any]) -> dict[str, Any]:
        return {key: lengths(gap) if isinstance(gap, dict) else length(gap) for key, gap in table.items()}

    if not isinstance(value, dict):
        raise ValueError(Message("bad-gaps"))
    return lengths(value)


def _edition(value: Any) -> Any:
    if not isinstance(value, str | dict):
        raise ValueError(Message("not-an-edition"))
    return value


ToleranceKey = Annotated[float, *between(0, MOST_TOLERANCE_MM)]
Size = Annotated[list[Length], *numbers(*DIMENSIONS)]
LocationKey = Annotated[
    str | list[float], PlainValidator(_spot, json_schema_input_type=str | Annotated[list[Length], *numbers("x", "y")])
]
Bearing = Annotated[str | float, PlainValidator(_bearing, json_schema_input_type=str | float)]
Names = Annotated[str | list[str], PlainValidator(_names, json_schema_input_type=str | list[str])]
GapsKey = Annotated[dict[str, Any], PlainValidator(_gaps, json_schema_input_type=dict[str, Length | dict[str, Length]])]
EditionKey = Annotated[str | dict[str, Any], PlainValidator(_edition, json_schema_input_type=str | dict[str, Any])]


class GhostEntry(TomlTable):
    name: str = Field(description='Such as "piano" or "red-small-1"')
    at: LocationKey | None = Field(None, description='A field such as "C3", or [x, y] in millimetres')
    turn: Angle = Field(0, description="Degrees anticlockwise, seen from above")
    tilt: Angle = Field(0, description="Degrees tipped backward")
    lie: str | None = Field(None, description="The face that it lies on: back, front, left, right or top")
    on: Names | None = Field(None, description="Set down on that piece, or across a list of them")
    inside: str | None = Field(None, alias="in", description="Put into that piece's lowest hollow with room")
    under: str | None = Field(None, description="Stood below that piece")
    lean: str | None = Field(None, description="Leaned against that piece")
    anchor: str | None = Field(None, description='The corner or edge of its foot that is at `at`, such as "south-west"')
    gap: GapsKey | None = Field(None, description="To the hall's edge or a piece: { west = 30, north = { piano = 5 } }")
    slide: str | None = Field(None, description="Then slid toward that side until it touches something")
    as_measured: Switch = Field(False, description="It really stands so, and is kept there whatever physics says")
    tolerance_mm: ToleranceKey | None = Field(None, description="How far this piece may be off, for disputes")
    tolerance_degrees: Annotated[float, *between(0, MOST_TOLERANCE_DEGREES, angle)] | None = Field(
        None, description="How far it may be turned"
    )
    in_doubt: Switch = Field(
        False, description="It may stand quite otherwise, so a dispute that turns on it is not called"
    )
    centre: Annotated[list[Length], *numbers("x", "y", "z")] | None = Field(None, description="Of an exact pose")
    quaternion: Annotated[list[float], *numbers("x", "y", "z", "w")] | None = Field(None, description="x, y, z, w")


class FurnitureEntry(GhostEntry, MeshKeys):
    box: Size | None = Field(None, description="A piece of your own: [width, depth, height]")
    size: Size | None = Field(None, description="What the mesh is stretched to: [width, depth, height]")


class PushEntry(TomlTable):
    piece: str = Field(description="What the fingertip touches")
    toward: Bearing = Field(description="north, east, south, west, or degrees anticlockwise from east")
    height: Length | None = Field(None, description="Above the floor; without it and distance, it is knocked over")
    distance: Length | None = Field(None, description="How far the fingertip moves on")


class RulesTable(TomlTable):
    mirror: Switch = Field(True, description="Whether a ghost that shows only in the mirror is seen")
    ghosts_give_cover: Switch = Field(True, description="Whether small and medium ghosts block sight")
    least_area_mm2: Area = Field(0, description="How much of a ghost must show")
    eye: Annotated[str, AfterValidator(spelling)] = Field(
        "middle", description='"middle", or "any" if every place in the keyhole counts'
    )


class ExpectTable(TomlTable):
    seen: list[str] | None = Field(None, max_length=MOST_PIECES, description="Ghosts that must be seen")
    hidden: list[str] | None = Field(None, max_length=MOST_PIECES, description="Ghosts that must be hidden")


class ScenarioFile(TomlTable):
    format: int
    title: str | None = Field(None, max_length=200, description="By default the file's name")
    door: str | None = Field(None, description='Where the keyhole stands, such as "south-3"')
    tolerance_mm: ToleranceKey | None = Field(None, description="How far each piece may be off")
    edition: EditionKey | None = Field(None, description="An edition file, relative to this one, or its keys")
    settled: str | None = Field(None, description="A saved scenario's fingerprint")
    furniture: list[FurnitureEntry] = Field([], max_length=MOST_PIECES)
    ghost: list[GhostEntry] = Field([], max_length=MOST_PIECES)
    push: list[PushEntry] = Field([], max_length=MOST_PUSHES)
    rules: RulesTable = RulesTable()
    expect: ExpectTable = ExpectTable()
    photo: list[PhotoEntry] = Field([], max_length=MOST_PHOTOS)
    meshes: PackedMeshes = {}
