"""How a piece is to be set down, in the words that a player would use."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, get_args

from geisterschreck.checks import check_number
from geisterschreck.errors import InputError, PlacementError, suggest
from geisterschreck.hall import Board, Piece, Point, Pose
from geisterschreck.hall.pose import UP
from geisterschreck.messages import Message

Location = str | Sequence[float]
"""A field's name, or x and y in millimetres."""

Face = Literal["back", "front", "left", "right", "top"]
"""A face that a piece can lie on."""
FACES: tuple[Face, ...] = get_args(Face)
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


@dataclass(frozen=True)
class Placement:
    """The keys of a scenario's piece (docs/scenarios.md); `inside` is its `in`."""

    piece: Piece
    at: Location | None = None
    _: KW_ONLY
    turn: float = 0
    tilt: float = 0
    lie: Face | None = None
    on: str | None = None
    inside: str | None = None
    under: str | None = None
    lean: str | None = None
    pose: Pose | None = None
    """An exact pose, in place of all the above."""

    def __post_init__(self) -> None:
        check_number(self.turn, -MOST_DEGREES, MOST_DEGREES, "degrees", "turn", self.name)
        check_number(self.tilt, -180, 180, "degrees", "tilt", self.name)
        if self.lie is not None and self.lie not in FACES:
            raise self.error("no-such-face", name=self.lie, hint=suggest(self.lie, FACES))
        bases = [key for key in self.references if key != "lean"]
        if len(bases) > 1:
            raise self.error("keys-contradict", keys=bases)
        if self.lean is not None and self.tilt:
            raise self.error("lean-and-tilt")
        if self.pose is not None and (self.at is not None or self.turn or self.tilt or self.lie or self.references):
            raise self.error("exact-pose-and-more")
        if self.pose is None and self.at is None and not bases:
            raise self.error("has-no-place")

    @property
    def name(self) -> str:
        return self.piece.name

    @property
    def references(self) -> dict[str, str]:
        """The pieces that must be in place first, by the key that names them."""
        named = {"on": self.on, "in": self.inside, "under": self.under, "lean": self.lean}
        return {key: name for key, name in named.items() if name is not None}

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

    def error(self, key: str, /, **values: object) -> PlacementError:
        """A refusal with this phrase, in which `piece` is the one to be placed."""
        return PlacementError(Message(key, piece=self.name, **values), self.name)
