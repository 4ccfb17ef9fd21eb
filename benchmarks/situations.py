"""Random requests that a hand at a real table could carry out, by kind. The tests check what becomes of them too."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import numpy as np

import geisterschreck as gs
from geisterschreck import physics
from geisterschreck.hall.board import SIDES
from geisterschreck.hall.pose import UP

FURNITURE = ("mirror", "piano", "armchair", "desk", "trolley", "table")
GHOSTS = ("red-small-1", "red-medium-1", "red-large-1")
FACES = (None, None, "back", "front", "left", "right", "top")


@dataclass(frozen=True)
class Request:
    hall: gs.Hall
    piece: str
    touches: tuple[str, ...]
    """What the piece must touch in the end."""
    carry_out: Callable[[], physics.Outcome]


def _with_one(name: str, random: Random, **keys: Any) -> gs.Hall:
    at = random.uniform(110, 160), random.uniform(110, 160)
    return gs.place(gs.empty_hall(), name, at, turn=random.uniform(0, 360), **keys)


def _beside(piece: gs.Piece, bearing: float, distance: float) -> tuple[float, float]:
    """A place in a direction that is counted from the piece's own right."""
    x, y, _ = gs.Pose(piece.pose.centre).rotated(UP, piece.pose.turn + bearing).apply((distance, 0, 0)).tolist()
    return x, y


def lean(random: Random) -> Request:
    """Any piece against any other or a ghost, with two more pieces somewhere in the hall."""
    name, support, *others = random.sample(FURNITURE, 4)
    support = random.choice(GHOSTS) if random.random() < 0.35 else support
    hall = _with_one(support, random)
    for other in others:
        while other not in hall:
            try:
                hall = gs.place(
                    hall, other, (random.uniform(45, 225), random.uniform(45, 225)), turn=random.uniform(0, 360)
                )
            except gs.PlacementError:
                continue
    return Request(hall, name, (support,), partial(physics.lean, hall, name, support))


def lean_from_a_place(random: Random) -> Request:
    """A piece stands 2 to 15 mm before any side of any piece but the flimsy mirror, and is tipped against that."""
    support = random.choice(FURNITURE[1:])
    name = random.choice([other for other in FURNITURE if other != support])
    hall, quarter = _with_one(support, random), random.randrange(4)
    [base] = hall.pieces
    reach = base.shape.size[quarter % 2] / 2 + hall.edition.piece(name).shape.size[1] / 2 + random.uniform(2, 15)
    at, turn = _beside(base, 90 * quarter, reach), base.pose.turn + 90 * quarter + 90
    return Request(hall, name, (base.name,), partial(physics.lean, hall, name, base.name, at, turn=turn))


def bridge(random: Random) -> Request:
    """The mirror or a plank across two pieces that are 10 to 35 mm apart, and at most 20 mm different in height."""
    first, second = random.sample(["desk", "trolley", "table"], 2)
    hall = _with_one(first, random)
    reach = sum(hall.edition.piece(name).shape.size[1] for name in (first, second)) / 2 + random.uniform(10, 35)
    hall = gs.place(hall, second, _beside(hall[first], 90, reach), turn=hall[first].pose.turn + random.uniform(-5, 5))
    piece, lie = random.choice([(hall.edition.piece("mirror"), "back"), (gs.box("plank", 90, 25, 4), None)])
    place: Any = physics.place
    return Request(hall, piece.name, (first, second), partial(place, hall, piece, on=[first, second], lie=lie))


def under_a_bridge(random: Random) -> Request:
    while True:
        built = bridge(random)
        hall = built.carry_out().hall
        first, second = (hall[name] for name in built.touches)
        width = np.linalg.norm(np.subtract(first.pose.centre, second.pose.centre)[:2])
        if width - (first.shape.size[1] + second.shape.size[1]) / 2 > 20:
            return Request(hall, GHOSTS[0], (), partial(physics.place, hall, GHOSTS[0], under=built.piece))


def nest(random: Random) -> Request:
    """A small ghost or a box in any hollow, or one furniture piece in another that is open upward."""
    box = gs.box("box", *(random.uniform(8, 16) for _ in range(3)))
    edition, hollows = (
        gs.load_edition(),
        [("armchair", "inside"), ("desk", "inside"), ("trolley", "inside"), ("table", "under")],
    )
    choices: list[tuple[gs.Piece, str, str | None, str]]
    choices = [(piece, base, None, key) for piece in (box, edition.piece(GHOSTS[0])) for base, key in hollows]
    choices += [(edition.piece(name), "table", "top", "inside") for name in ("mirror", "trolley", "piano")]
    piece, base, lie, key = random.choice(choices)
    hall = _with_one(base, random, lie=lie)
    where: dict[str, Any] = {key: base}
    return Request(hall, piece.name, (), partial(physics.place, hall, piece, **where))


def knock_over(random: Random) -> Request:
    name = random.choice(FURNITURE + GHOSTS)
    hall, toward = _with_one(name, random), random.choice([0, 90, 180, 270])
    return Request(hall, name, (), partial(physics.knock_over, hall, name, toward))


def slide(random: Random) -> Request:
    """A piece is slid up to another that stands in its way."""
    name, other = random.sample(["piano", "armchair", "desk", "trolley", "mirror"], 2)
    hall, side = _with_one(other, random), random.randrange(4)
    x, y, _ = gs.Pose(hall[other].pose.centre).rotated(UP, -90 * side).apply((0, 90, 0)).tolist()
    keys: dict[str, Any] = {"turn": random.uniform(0, 360), "slide": SIDES[side]}
    return Request(hall, name, (other,), partial(physics.place, hall, name, (x, y), **keys))


def stacking_steps(random: Random) -> list[physics.Outcome]:
    """Up to three pieces are set, each on any face, on the one before. They may fall, but must come to rest."""
    first, *names = random.sample(FURNITURE, 4)
    hall, below, outcomes = _with_one(first, random, lie=random.choice(FACES[:3])), first, []
    for name in names:
        keys: dict[str, Any] = {
            "lie": random.choice(FACES),
            "turn": hall[first].pose.turn + random.choice([0, 90, random.uniform(0, 360)]),
        }
        try:
            outcomes.append(physics.place(hall, name, on=below, **keys))
        except gs.PlacementError:
            break
        hall, below = outcomes[-1].hall, name
    return outcomes


KINDS = (lean, lean_from_a_place, bridge, under_a_bridge, nest, knock_over, slide)
