"""How a piece is to be set down, in the words that a player would use."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal, get_args

from geisterschreck.checks import check_number, check_switches
from geisterschreck.errors import InputError, PlacementError, suggest
from geisterschreck.hall import Board, Piece, Point, Pose
from geisterschreck.hall.board import SIDES, Side
from geisterschreck.hall.pose import UP
from geisterschreck.messages import Message

Location = str | Sequence[float]
"""A field's name, or x and y in millimetres."""

Face = Literal["back", "front", "left", "right", "top"]
"""A face that a piece can lie on."""
FACES: tuple[Face, ...] = get_args(Face)
Anchor = Literal["south", "west", "north", "east", "south-west", "south-east", "north-west", "north-east"]
"""An edge or a corner of a piece's foot."""
Gaps = Mapping[Side, float | Mapping[str, float]]
"""For each side, the millimetres to the hall's edge or to a named piece: {"west": 30, "north": {"piano": 5}}."""
MOST_DEGREES = 3600

_EAST: Point = (1.0, 0.0, 0.0)
_NORTH: Point = (0.0, 1.0, 0.0)
_LYING = {
    "back": (_EAST, -90),
    "front": (_EAST, 90),
    "left": (_NORTH, -90),
    "right": (_NORTH, 90),
    "top": (_NORTH, 180),
}


def lying_on(face: Face | None) -> Pose:
    return Pose() if face is None else Pose().rotated(*_LYING[face])


def turn_and_face(pose: Pose) -> tuple[float, Face | None]:
    """The turn, and the face to lie on, that come nearest to this pose."""
    flat = {face: lying_on(face) for face in (None, *FACES)}
    face = max(flat, key=lambda face: flat[face].rotation[2] @ pose.rotation[2])
    return round((pose @ flat[face].inverse()).turn, 1), face


def tilt_of(pose: Pose) -> float:
    """The tilt that goes with `turn_and_face`. A slant to the side is left out."""
    turn, face = turn_and_face(pose)
    _, back, up = (pose @ lying_on(face).inverse()).rotated(UP, -turn).rotation[:, 2]
    return round(math.degrees(math.atan2(back, up)), 1) + 0.0


@dataclass(frozen=True)
class Gap:
    """On this side of a piece there are so many millimetres to another piece, or else to the hall's edge."""

    side: str
    mm: float
    to: str | None = None


def gaps_of(gaps: Gaps | None, piece: str) -> tuple[Gap, ...]:
    if not isinstance(gaps or {}, Mapping) or any(
        isinstance(gap, Mapping) and len(gap) != 1 for gap in (gaps or {}).values()
    ):
        raise PlacementError(Message("bad-gaps"), piece)
    pairs = {side: gap.items() if isinstance(gap, Mapping) else [(None, gap)] for side, gap in (gaps or {}).items()}
    return tuple(Gap(side, mm, to) for side, pair in pairs.items() for to, mm in pair)


@dataclass(frozen=True)
class Placement:
    """The keys of a scenario's piece (docs/scenarios.md); `inside` is its `in`."""

    piece: Piece
    at: Location | None = None
    _: KW_ONLY
    turn: float = 0
    tilt: float = 0
    lie: Face | None = None
    on: str | Sequence[str] | None = None
    inside: str | None = None
    under: str | None = None
    lean: str | None = None
    pose: Pose | None = None
    """An exact pose, in place of all the above."""
    anchor: Anchor | None = None
    gaps: tuple[Gap, ...] = ()
    slide: Side | None = None
    knock_over: Side | None = None
    """Tipped toward this side from where it is, in place of all the above."""
    as_measured: bool = False
    any_turn: bool = False
    """No turn was given, so a piece that finds its own place may be turned to suit it."""

    def __post_init__(self) -> None:
        check_number(self.turn, -MOST_DEGREES, MOST_DEGREES, "degrees", "turn", self.name)
        check_number(self.tilt, -180, 180, "degrees", "tilt", self.name)
        if self.lie is not None and self.lie not in FACES:
            raise self.error("no-such-face", name=self.lie, hint=suggest(self.lie, FACES))
        if self.on is not None and not isinstance(self.on, str):
            names = tuple(dict.fromkeys(self.on))
            object.__setattr__(self, "on", names if len(names) > 1 else next(iter(names), None))
        check_switches(as_measured=self.as_measured)
        if len(keys := [key for key, name in self._base_keys.items() if name is not None]) > 1:
            raise self.error("keys-contradict", keys=keys)
        if self.lean == self.name:
            raise self.error("leans-on-itself")
        if self.lean is not None and self.tilt:
            raise self.error("lean-and-tilt")
        is_ruled = self.anchor or self.gaps or self.slide
        is_described = self.at is not None or self.turn or self.tilt or self.lie or self.references or is_ruled
        if self.pose is not None and is_described:
            raise self.error("exact-pose-and-more")
        if self.knock_over is not None and (is_described or self.pose is not None):
            raise self.error("knock-over-alone")
        if self.slide and self.piece.pose != Pose() and not (self.has_a_place or self.references):
            self._start_where_it_is()
        if is_ruled or self.knock_over is not None:
            self._check_the_ruler()
        if not (self.has_a_place or self.references):
            raise self.error("has-no-place")

    def _start_where_it_is(self) -> None:
        turn, lie = (self.turn, self.lie) if self.turn or self.lie else turn_and_face(self.piece.pose)
        for key, value in {"at": self.piece.pose.centre[:2], "turn": turn, "lie": lie}.items():
            object.__setattr__(self, key, value)

    def _check_the_ruler(self) -> None:
        sides = [("slide", self.slide), ("knock_over", self.knock_over), *(("gap", gap.side) for gap in self.gaps)]
        for key, name, known in [("anchor", self.anchor, get_args(Anchor)), *((*each, SIDES) for each in sides)]:
            if name is not None and name not in known:
                raise self.error("no-such-way", key=key, name=name, hint=suggest(name, known))
        for gap in self.gaps:
            check_number(gap.mm, -1000, 1000, "millimetres", "gap", self.name)
        axes = {gap.side in ("west", "east") for gap in self.gaps}
        if len(axes) < len(self.gaps):
            raise self.error("gaps-on-one-axis")
        if self.at is not None and len(axes) == 2:
            raise self.error("two-gaps-and-at")
        if self.at is None and self.anchor:
            raise self.error("anchor-without-at")
        if self.at is None and len(axes) == 1 and not self.references:
            raise self.error("one-gap-is-no-place")
        if self.slide and self.lean:
            raise self.error("keys-contradict", keys=["slide", "lean"])

    @property
    def name(self) -> str:
        return self.piece.name

    @property
    def has_a_place(self) -> bool:
        """If not, it goes wherever it has room on, in, under or against the pieces that it names."""
        return self.pose is not None or self.at is not None or bool(self.gaps or self.knock_over)

    @property
    def _base_keys(self) -> dict[str, str | Sequence[str] | None]:
        return {"on": self.on, "in": self.inside, "under": self.under}

    @property
    def bases(self) -> list[str]:
        """The pieces that it is on, in or under."""
        return [name for key, name in self.references if key in self._base_keys]

    @property
    def references(self) -> list[tuple[str, str]]:
        """The pieces that must be in place first, each with the key that names it."""
        named = self._base_keys | {"lean": self.lean, "gap": [gap.to for gap in self.gaps if gap.to is not None]}
        return [
            (key, name) for key, names in named.items() for name in ([names] if isinstance(names, str) else names or ())
        ]

    def centred_on(self, x: float, y: float) -> "Placement":
        """The same, with its centre at this place."""
        return replace(self, at=(x, y), anchor=None, gaps=(), slide=None)

    @property
    def orientation(self) -> Pose:
        return lying_on(self.lie).rotated(_EAST, -self.tilt).rotated(UP, self.turn)

    def coordinates(self, location: Location, board: Board) -> tuple[float, float]:
        if isinstance(location, str):
            try:
                return board.centre_of(location)
            except InputError as error:
                raise self.error("located", place=["at"], message=error) from None
        if len(location) != 2:
            raise self.error("place-needs-two-numbers", count=len(location))
        for coordinate in location:
            check_number(coordinate, -board.width, 2 * board.width, "millimetres", "at", self.name)
        return float(location[0]), float(location[1])

    def error(self, phrase: str, /, **values: object) -> PlacementError:
        """A refusal with this phrase, in which `piece` is the one to be placed."""
        return PlacementError(Message(phrase, piece=self.name, **values), self.name)
