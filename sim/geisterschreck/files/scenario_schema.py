"""The keys of a scenario file and the kinds of their values. docs/scenarios.md explains them."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainValidator

from geisterschreck.files.reading import Table

FORMAT = 1
MOST_PIECES = 200
MOST_PUSHES = 50


def _spot(value: Any) -> Any:
    if not isinstance(value, str | list):
        raise ValueError('this is no place. Give a field such as "C3", or [x, y] in millimetres.')
    return value


def _bearing(value: Any) -> Any:
    if type(value) not in (str, int, float):
        raise ValueError('this is no direction. Give one such as "north", or an angle in degrees.')
    return value


def _edition(value: Any) -> Any:
    if not isinstance(value, str | dict):
        raise ValueError('this is no edition. Give a file such as "my-box.toml".')
    return value


def _numbers(*meanings: str) -> AfterValidator:
    def check(numbers: list[float]) -> list[float]:
        if len(numbers) != len(meanings):
            raise ValueError(f"it has {len(numbers)} numbers. Give [{', '.join(meanings)}], with a point in decimals.")
        return numbers

    return AfterValidator(check)


class GhostEntry(Table):
    name: str
    at: Annotated[str | list[float] | None, PlainValidator(_spot)] = None
    turn: float = 0
    tilt: float = 0
    lie: str | None = None
    on: str | None = None
    inside: Annotated[str | None, Field(alias="in")] = None
    under: str | None = None
    lean: str | None = None
    centre: Annotated[list[float], _numbers("x", "y", "z")] | None = None
    quaternion: Annotated[list[float], _numbers("x", "y", "z", "w")] | None = None


class FurnitureEntry(GhostEntry):
    box: Annotated[list[float], _numbers("width", "depth", "height")] | None = None
    mesh: str | None = None


class PushEntry(Table):
    piece: str
    toward: Annotated[str | float, PlainValidator(_bearing)]
    height: float
    distance: float


class RulesTable(Table):
    mirror: bool = True
    ghosts_give_cover: bool = True
    least_area_mm2: float = 0


class ExpectTable(Table):
    seen: list[str] | None = None
    hidden: list[str] | None = None


class ScenarioFile(Table):
    format: int
    title: Annotated[str, Field(max_length=200)] | None = None
    door: str | None = None
    tolerance_mm: Annotated[float, Field(ge=0, le=20)] | None = None
    edition: Annotated[str | dict[str, Any] | None, PlainValidator(_edition)] = None
    settled: str | None = None
    furniture: Annotated[list[FurnitureEntry], Field(max_length=MOST_PIECES)] = []
    ghost: Annotated[list[GhostEntry], Field(max_length=MOST_PIECES)] = []
    push: Annotated[list[PushEntry], Field(max_length=MOST_PUSHES)] = []
    rules: RulesTable = RulesTable()
    expect: ExpectTable = ExpectTable()
