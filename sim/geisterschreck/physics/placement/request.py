"""How a piece is to be set down, in the words that a player would use."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from geisterschreck.checks import check_number
from geisterschreck.errors import InputError, PlacementError, listing, suggest
from geisterschreck.hall import Board, Piece, Point, Pose
from geisterschreck.hall.pose import UP

Location = str | Sequence[float]
"""A field's name, or x and y in millimetres."""

_EAST: Point = (1.0, 0.0, 0.0)
_NORTH: Point = (0.0, 1.0, 0.0)
_LYING = {
    "back": (_EAST, -90),
    "front": (_EAST, 90),
    "left": (_NORTH, -90),
    "right": (_NORTH, 90),
    "top": (_NORTH, 180),
}


def lying_on(face: str | None) -> Pose:
    return Pose() if face is None else Pose().rotated(*_LYING[face])


@dataclass(frozen=True)
class Placement:
    """The keys of a scenario's piece (docs/scenarios.md); `inside` is its `in`."""

    piece: Piece
    at: Location | None = None
    _: KW_ONLY
    turn: float = 0
    tilt: float = 0
    lie: str | None = None
    on: str | None = None
    inside: str | None = None
    under: str | None = None
    lean: str | None = None
    pose: Pose | None = None
    """An exact pose, in place of all the above."""

    def __post_init__(self) -> None:
        check_number(self.turn, -MOST_DEGREES, MOST_DEGREES, "degrees", "turn", self.name)
        check_number(self.tilt, -180, 180, "degrees", "tilt", self.name)
        if self.lie is not None and self.lie not in _LYING:
            raise self.error(f'lie: a piece has no face "{self.lie}" to lie on. {suggest(self.lie, _LYING)}')
        bases = [key for key in self.references if key != "lean"]
        if len(bases) > 1:
            raise self.error(f"{listing(bases)} contradict each other. Keep one.")
        if self.lean is not None and self.tilt:
            raise self.error("lean and tilt contradict each other: a lean finds its own angle. Keep one.")
        if self.pose is not None and (self.at is not None or self.turn or self.tilt or self.lie or self.references):
            raise self.error("an exact pose leaves nothing to place. Give either centre and quaternion, or at.")
        if self.pose is None and self.at is None and not bases:
            raise self.error('it has no place. Give at = "C3" or at = [x, y].')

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

    def coordinates(self, spot: Location, board: Board) -> tuple[float, float]:
        if isinstance(spot, str):
            try:
                return board.centre_of(spot)
            except InputError as error:
                raise self.error(f"at: {error}") from None
        if len(spot) != 2:
            raise self.error(f"at: {len(spot)} numbers are no place. Give [x, y], with a point in decimals.")
        for coordinate in spot:
            check_number(coordinate, -board.width, 2 * board.width, "millimetres", "at", self.name)
        return float(spot[0]), float(spot[1])

    def error(self, message: str) -> PlacementError:
        return PlacementError(message, self.name)


MOST_DEGREES = 3600
