"""Ways to put a piece down, as moves that a game accepts and a hand can make."""

import math
from dataclasses import replace
from random import Random

import numpy as np

from geisterschreck.errors import PlacementError
from geisterschreck.hall import Array, Hall, Piece
from geisterschreck.physics import Placement
from geisterschreck.physics.contact import TOLERANCE_MM, at_height, gap, stands_firmly
from geisterschreck.physics.holding import hold
from geisterschreck.rules.actions import Move
from geisterschreck.rules.chores import facing

KINDS = ("upright", "flat", "leaned", "stacked")
SLIP_MM = 1.0
_CLEAR_MM = SLIP_MM + TOLERANCE_MM  # so that a slip pushes nothing aside
_FACES = ("back", "front", "left", "right", "top")
_LEAN_SHARES = (0.05, 0.3)  # of its height: how far from its support a leaning piece is held
_TOUCHING_SHARE = 0.6


def kind_of(move: Move) -> str:
    return "leaned" if move.lean else "stacked" if move.on else "flat" if move.lie else "upright"


def placement_of(piece: Piece, move: Move) -> Placement:
    return Placement(piece, move.at, turn=move.turn, lie=move.lie, on=move.on, lean=move.lean)


def shifted(move: Move, east: float, north: float, turn: float = 0) -> Move:
    assert isinstance(move.at, tuple)
    at = (round(move.at[0] + east, 2), round(move.at[1] + north, 2))
    return replace(move, at=at, turn=round((move.turn + turn) % 360, 1))


class Placer:
    """For one piece, in the hall that it was lifted from."""

    def __init__(self, rest: Hall, piece: Piece, random: Random) -> None:
        self.rest, self.piece, self._random = rest, piece, random
        self._faces = [face for face in _FACES if stands_firmly(self._over_the_origin(face, 0))]

    def can(self, kind: str) -> bool:
        needs = {"flat": self._faces, "leaned": self.rest.pieces, "stacked": self.rest.furniture}
        return bool(needs.get(kind, True))

    def held(self, move: Move) -> Piece | None:
        """Just before it is let go; None unless it is clear of the edge and of all but what it rests on."""
        try:
            piece = hold(self.rest, placement_of(self.piece, move))
        except PlacementError:
            return None
        if self.rest.board.overhang(piece.bounds) > -_CLEAR_MM:
            return None
        for other in self.rest.pieces:
            least = -TOLERANCE_MM if other.name in (move.on, move.lean) else _CLEAR_MM
            if gap(piece, other, _CLEAR_MM) < least:
                return None
        return piece

    def anywhere(self, kind: str) -> Move:
        random, width = self._random, self.rest.board.width
        if kind == "leaned":
            return self._leaning(random.choice(self.rest.pieces), random.uniform(0, 2 * math.pi))
        if kind == "stacked":
            return self._stacked(random.choice(self.rest.furniture))
        at = np.array([random.uniform(0, width), random.uniform(0, width)])
        return self._within_the_hall(at, self._face(kind), random.uniform(0, 360))

    def beside(self, kind: str, ghost: Piece, bearing: float) -> Move:
        """Close to a ghost, on the side to which `bearing` points, in radians from east."""
        random, outward = self._random, _unit(bearing)
        if kind in ("leaned", "stacked"):
            wish = ghost.pose.centre[:2] + outward * self.piece.shape.radius
            supports = self.rest.pieces if kind == "leaned" else self.rest.furniture
            support = min(supports, key=lambda other: math.dist(other.pose.centre[:2], wish) * random.uniform(1, 2))
            return self._leaning(support, bearing) if kind == "leaned" else self._stacked(support)
        face, turn = self._face(kind), facing(*-outward) + random.choice((0, 0, 180, 180, 90, 270))
        near_side = (self._over_the_origin(face, turn).hull[:, :2] @ -outward).max()
        distance = _reach(ghost, outward) + near_side + _CLEAR_MM + random.expovariate(1 / 2)
        if random.random() > _TOUCHING_SHARE:  # or around it: many pieces have a hollow
            distance *= random.random()
        return self._within_the_hall(ghost.pose.centre[:2] + outward * distance, face, turn)

    def reflecting(self, ghost: Piece, eye: Array) -> Move:
        """A mirror, turned so that it shows the ghost to the eye if nothing is in between."""
        random = self._random
        away = _unit(random.uniform(0, 2 * math.pi)) * (self.piece.shape.radius / 2 + random.uniform(10, 70))
        to_the_eye = eye[:2] - (at := ghost.pose.centre[:2] + away)
        halfway = to_the_eye / np.linalg.norm(to_the_eye) - away / np.linalg.norm(away)
        return self._within_the_hall(at, None, facing(*halfway))

    def nudged(self, move: Move, mm: float) -> Move:
        east, north, turn = (self._random.gauss(0, mm) for _ in range(3))
        move = shifted(move, east, north, 2 * turn)
        return move if move.on or move.lean else self._within_the_hall(np.array(move.at), move.lie, move.turn)

    def _face(self, kind: str) -> str | None:
        return self._random.choice(self._faces) if kind == "flat" else None

    def _over_the_origin(self, face: str | None, turn: float) -> Piece:
        return at_height(self.piece.at(Placement(self.piece, (0, 0), turn=turn, lie=face).orientation), 0)

    def _within_the_hall(self, at: Array, face: str | None, turn: float) -> Move:
        turn, margin = round(turn % 360, 1), _CLEAR_MM + 0.01
        low, high = self._over_the_origin(face, turn).bounds[:, :2]
        x, y = np.clip(at, margin - low, self.rest.board.width - margin - high).round(2).tolist()
        return Move(self.piece.name, (x, y), turn=turn, lie=face)

    def _leaning(self, support: Piece, bearing: float) -> Move:
        """With its front or its back to the support; against furniture, squared to one of its sides."""
        if not support.is_ghost:
            own = math.radians(support.pose.turn)
            bearing = own + round((bearing - own) / (math.pi / 2)) * math.pi / 2
        random, outward, (_, depth, height) = self._random, _unit(bearing), self.piece.shape.size
        distance = _reach(support, outward) + depth / 2 + random.uniform(*_LEAN_SHARES) * height
        aside = _unit(bearing + math.pi / 2) * random.gauss(0, support.shape.radius / 6)
        x, y = (support.pose.centre[:2] + outward * distance + aside).tolist()
        move = Move(self.piece.name, (x, y), turn=facing(*outward), lean=support.name)
        return shifted(move, 0, 0, random.choice((0, 180)))

    def _stacked(self, base: Piece) -> Move:
        random, (x, y, _) = self._random, base.pose.centre
        face = random.choice([None, *self._faces]) if random.random() < 0.5 else None
        move = Move(self.piece.name, (x, y), turn=base.pose.turn + 90 * random.randrange(4), lie=face, on=base.name)
        return self.nudged(move, base.shape.radius / 8)


def _unit(bearing: float) -> Array:
    return np.array([math.cos(bearing), math.sin(bearing)])


def _reach(piece: Piece, way: Array) -> float:
    return float(((piece.hull[:, :2] - piece.pose.centre[:2]) @ way).max())
