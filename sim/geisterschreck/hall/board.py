"""The hall's floor: its fields and doors. The origin is the south-west corner; x is east, y north."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import Literal, get_args

from geisterschreck.errors import InputError, nearest
from geisterschreck.hall.pose import UP, Array, Point, Pose
from geisterschreck.hall.spelling import compass_spelling
from geisterschreck.messages import Message

Side = Literal["south", "west", "north", "east"]
SIDES: tuple[str, ...] = get_args(Side)  # clockwise, seen from above
INWARD = {"south": (0, 1), "west": (1, 0), "north": (0, -1), "east": (-1, 0)}


def side_after(side: str, quarters: int) -> str:
    """The side that lies so many quarter turns on, clockwise."""
    return SIDES[(SIDES.index(side) + quarters) % len(SIDES)]


@dataclass(frozen=True)
class Door:
    side: str
    number: int
    eye: Point

    @property
    def name(self) -> str:
        return f"{self.side}-{self.number}"


@dataclass(frozen=True)
class Board:
    fields: int
    field: float
    eye_outside: float
    eye_height: float
    eye_shift: float

    @property
    def width(self) -> float:
        return self.fields * self.field

    @cached_property
    def doors(self) -> tuple[Door, ...]:
        return tuple(self._door(side, number) for side in SIDES for number in range(1, self.fields + 1))

    def door(self, name: str | Door) -> Door:
        name = name.name if isinstance(name, Door) else name
        by_name = {door.name: door for door in self.doors}
        if (spelt := compass_spelling(str(name))) in by_name:
            return by_name[spelt]
        unknown = Message("no-such-door", name=name, doors=self.fields)
        guess = nearest(spelt, by_name)
        raise InputError(Message("no-such-door-but", name=name, guess=guess, doors=self.fields) if guess else unknown)

    @cached_property
    def cells(self) -> dict[str, tuple[int, int]]:
        """Each field's column and row, counted from 0."""
        return {field_name(column, row): (column, row) for column in range(self.fields) for row in range(self.fields)}

    def cell(self, field: str) -> tuple[int, int]:
        if (cell := self.cells.get(field.strip().upper())) is None:
            last = field_name(self.fields - 1, self.fields - 1)
            raise InputError(Message("no-such-field", name=field, last=last))
        return cell

    def index_of(self, field: str) -> int:
        """A field's place among `cells`."""
        column, row = self.cell(field)
        return column * self.fields + row

    def centre_of(self, field: str) -> tuple[float, float]:
        column, row = self.cell(field)
        return (column + 0.5) * self.field, (row + 0.5) * self.field

    def depth(self, field: str, side: str) -> int:
        """How many fields in from a side this one lies: 1 at that side's edge."""
        (column, row), (east, north) = self.cell(field), INWARD[side]
        along = column if east else row
        return along + 1 if east + north > 0 else self.fields - along

    def fields_near(self, field: str, side: str) -> list[str]:
        """All fields by their steps from this one; of equally near ones, those nearer to `side` first."""
        column, row = self.cell(field)
        steps = {name: abs(column - c) + abs(row - r) for name, (c, r) in self.cells.items()}
        return sorted(steps, key=lambda name: (steps[name], self.depth(name, side)))

    def mark_of(self, door: Door) -> tuple[float, float]:
        """The middle of the door, on the hall's edge."""
        (x, y, _), (east, north) = door.eye, INWARD[door.side]
        return x + east * self.eye_outside, y + north * self.eye_outside

    def eye_at(self, door: Door, outside: float, height: float) -> Point:
        """Give the door's eye if it were so far outside the hall, and so high."""
        (x, y), (east, north) = self.mark_of(door), INWARD[door.side]
        return x - east * outside, y - north * outside, height

    def turning(self, quarters: int) -> Pose:
        """Give the turn about the hall's middle by so many quarters, anticlockwise."""
        middle = Pose((self.width / 2, self.width / 2, 0))
        return middle.rotated(UP, 90 * quarters) @ middle.inverse()

    def field_at(self, x: float, y: float) -> str | None:
        column, row = int(x // self.field), int(y // self.field)
        return field_name(column, row) if 0 <= column < self.fields and 0 <= row < self.fields else None

    def field_holding(self, bounds: Array, slack: float = 0) -> str | None:
        """The field that something with these lowest and highest coordinates is wholly within, if any."""
        low, high = self.field_at(*bounds[0, :2] + slack), self.field_at(*bounds[1, :2] - slack)
        return low if low == high else None

    def overhang(self, bounds: Array) -> float:
        """How far something with these lowest and highest coordinates sticks out over the hall's edge."""
        return float(max(-bounds[0, :2].min(), bounds[1, :2].max() - self.width))

    def _door(self, side: str, number: int) -> Door:
        along = (number - 0.5) * self.field
        across = -self.eye_outside if side in ("south", "west") else self.width + self.eye_outside
        x, y = (along, across) if side in ("south", "north") else (across, along)
        return Door(side, number, (x, y, self.eye_height))


def field_name(column: int, row: int) -> str:
    return f"{ascii_uppercase[column]}{row + 1}"
