"""Ways to put a piece down, as moves that a game accepts and a hand can make."""

import math
from dataclasses import replace
from functools import lru_cache
from random import Random

import numpy as np

from geisterschreck.errors import PlacementError
from geisterschreck.hall import Array, Hall, Piece
from geisterschreck.hall.pose import facing
from geisterschreck.physics import Placement
from geisterschreck.physics.bullet.distance import separations
from geisterschreck.physics.contact import TOLERANCE_MM, at_height, gap, stands_firmly
from geisterschreck.physics.placement.holding import hold_plainly
from geisterschreck.physics.placement.putting_back import is_balanced
from geisterschreck.physics.placement.request import FACES, Face
from geisterschreck.rules.actions import Move
from geisterschreck.strategy.search.planned_piece import CLEAR_MM

_LEAN_SHARES = (0.05, 0.3)  # of its height: how far from its support a leaning piece is held
_EASINGS = 4
_STRIDES, _STRIDE_MM = 5, 11


def shifted(move: Move, east: float, north: float, turn: float = 0) -> Move:
    assert isinstance(move.at, tuple)
    at = (round(move.at[0] + east, 2), round(move.at[1] + north, 2))
    return replace(move, at=at, turn=round((move.turn + turn) % 360, 1))


class MoveProposer:
    """It proposes moves for one piece, in the hall that the piece was lifted from."""

    def __init__(self, rest: Hall, piece: Piece, random: Random) -> None:
        self.rest, self.piece, self._random = rest, piece, random
        self._faces = [face for face in FACES if stands_firmly(_over_the_origin(self.piece, face, 0))]

    def can(self, kind: str) -> bool:
        needs = {"flat": self._faces, "leaned": self.rest.pieces, "stacked": self.rest.furniture}
        return bool(needs.get(kind, True))

    def fitted(self, move: Move) -> tuple[Move, Piece] | None:
        """The move, eased out of whatever is in its way, and the piece just before it is let go.

        None unless it is then clear of the edge and of all but what it rests on.
        """
        for _ in range(1 if move.on or move.lean else _EASINGS):
            try:
                piece = self._held(move)
            except PlacementError:
                return None
            if self.rest.board.overhang(piece.bounds) > -CLEAR_MM:
                return None
            if (way_out := self._way_out(piece, move)) is None:
                return None if move.on and not is_balanced(piece, [self.rest[str(move.on)]]) else (move, piece)
            move = self._within_the_hall(np.add(piece.pose.centre[:2], way_out), move.lie, move.turn)
        return None

    def _way_out(self, piece: Piece, move: Move) -> Array | None:
        for other in self.rest.pieces:
            least = -TOLERANCE_MM if other.name in (move.on, move.lean) else CLEAR_MM
            if (pairs := separations(piece, other, CLEAR_MM)) and (worst := min(pairs)).gap < least:
                way = np.array(worst.normal[:2])
                if np.linalg.norm(way) < 0.5:  # up or down is no way out
                    way = np.subtract(piece.pose.centre[:2], other.pose.centre[:2]) + 1e-6
                return np.asarray(way / np.linalg.norm(way) * (least - worst.gap + TOLERANCE_MM))
        return None

    def anywhere(self, kind: str) -> Move:
        random, width = self._random, self.rest.board.width
        if kind == "leaned":
            return self._leaning(random.choice(self.rest.pieces), random.uniform(0, 2 * math.pi))
        if kind == "stacked":
            return self._stacked(random.choice(self.rest.furniture))
        at = np.array([random.uniform(0, width), random.uniform(0, width)])
        return self._within_the_hall(at, self._face(kind), random.uniform(0, 360))

    def beside(self, kind: str, ghost: Piece, bearing: float) -> Move:
        """Propose a place close to a ghost, on the side to which `bearing` points, in radians from east."""
        random, outward = self._random, _unit(bearing)
        if kind in ("leaned", "stacked"):
            wish = ghost.pose.centre[:2] + outward * self.piece.shape.radius
            supports = self.rest.pieces if kind == "leaned" else self.rest.furniture
            support = min(supports, key=lambda other: math.dist(other.pose.centre[:2], wish) * random.uniform(1, 2))
            return self._leaning(support, bearing) if kind == "leaned" else self._stacked(support)
        face, turn = self._face(kind), round((facing(*-outward) + random.choice((0, 0, 180, 180, 90, 270))) % 360, 1)
        near_side = (_over_the_origin(self.piece, face, turn).hull[:, :2] @ -outward).max()
        distance = _reach(ghost, outward) + near_side + CLEAR_MM + random.expovariate(1 / 2)
        distance *= random.choice((1, 1, random.random()))  # or around it, since many pieces have a hollow
        move = self._within_the_hall(ghost.pose.centre[:2] + outward * distance, face, turn)
        return self._backed_off(move, outward) if random.random() < 0.4 else move

    def reflecting(self, ghost: Piece, eye: Array) -> Move:
        """Propose a mirror that is turned so that it shows the ghost to the eye if nothing is in between."""
        random = self._random
        away = _unit(random.uniform(0, 2 * math.pi)) * (self.piece.shape.radius / 2 + random.uniform(10, 120))
        to_the_eye = eye[:2] - (at := ghost.pose.centre[:2] + away)
        halfway = to_the_eye / np.linalg.norm(to_the_eye) - away / np.linalg.norm(away)
        return self._within_the_hall(at, None, facing(*halfway))

    def nudged(self, move: Move, mm: float) -> Move:
        east, north, turn = (self._random.gauss(0, mm) for _ in range(3))
        move = shifted(move, east, north, 2 * turn)
        return move if move.on or move.lean else self._within_the_hall(np.array(move.at), move.lie, move.turn)

    def _backed_off(self, move: Move, outward: Array) -> Move:
        """Move the piece outward until it is clear of the furniture: there it closes the gap between two pieces."""
        for _ in range(_STRIDES):
            piece = self._held(move)
            if all(gap(piece, other) >= 0 for other in self.rest.furniture):
                break
            move = self._within_the_hall(piece.pose.centre[:2] + outward * _STRIDE_MM, move.lie, move.turn)
        return move

    def _face(self, kind: str) -> Face | None:
        return self._random.choice(self._faces) if kind == "flat" else None

    def _held(self, move: Move) -> Piece:
        if move.on or move.lean or not isinstance(move.at, tuple):
            return hold_plainly(self.rest, move.placement_of(self.piece))
        return _over_the_origin(self.piece, move.lie, move.turn).shifted(*move.at, 0)  # the same, and much quicker

    def _within_the_hall(self, at: Array, face: Face | None, turn: float) -> Move:
        turn, margin = round(turn % 360, 1), CLEAR_MM + 0.01
        low, high = _over_the_origin(self.piece, face, turn).bounds[:, :2]
        x, y = np.minimum(np.maximum(at, margin - low), self.rest.board.width - margin - high).round(2).tolist()
        return Move(self.piece.name, (x, y), turn=turn, lie=face)

    def _leaning(self, support: Piece, bearing: float) -> Move:
        """Propose a lean with its front or its back to the support; against furniture, squared to one of its sides."""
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


@lru_cache(maxsize=16)
def _over_the_origin(piece: Piece, face: Face | None, turn: float) -> Piece:
    return at_height(piece.at(Placement(piece, (0, 0), turn=turn, lie=face).orientation), 0)


def _unit(bearing: float) -> Array:
    return np.array([math.cos(bearing), math.sin(bearing)])


def _reach(piece: Piece, way: Array) -> float:
    return float(((piece.hull[:, :2] - piece.pose.centre[:2]) @ way).max())
