"""What a replay adds to the pieces: the keyhole, the players' sides, a hand, and marks."""

from itertools import pairwise

import numpy as np

from geisterschreck.hall import Array, Board, Door, Point, Pose
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.pose import UP, facing
from geisterschreck.scene import scenery
from geisterschreck.scene.colours import SEEN, Colour
from geisterschreck.scene.mesh import Mesh, band, block, circle, joined, polygon, rectangle, ring, rod, turned

_BRASS, _DARK_BRASS = (232, 184, 84), (150, 108, 44)
_SKIN, _NAIL, _SLEEVE = (214, 158, 122), (244, 208, 192), (84, 132, 128)
_LAVA = ((255, 96, 20), (255, 140, 36))


def keyhole_outline(corners: int = 40) -> Array:
    """The points run anticlockwise around the round part, which has a radius of 1."""
    angles = np.radians(np.linspace(-62, 242, corners))
    return np.vstack([np.column_stack([np.cos(angles), np.sin(angles)]), [(-0.78, -2), (0.78, -2)]])


def keyhole_stand(board: Board) -> Mesh:
    """It stands on the origin and looks north, with the eye in the round part of its hole."""
    unit, eye = min(scenery.unit_of(board), board.eye_height / 20), board.eye_height
    hole = keyhole_outline() * 6.5 * unit
    heading = np.radians(np.linspace(-20, 200, len(hole) - 2))
    arch = 15 * unit * np.column_stack([np.cos(heading), np.sin(heading)])
    rim = np.vstack([arch, [(-14 * unit, -eye), (14 * unit, -eye)]])

    def upright(outline: Array, y: float) -> Array:
        return np.column_stack([outline[:, 0], np.full(len(outline), y), outline[:, 1] + eye])

    back, front = -2.5 * unit, -0.5 * unit
    return joined(
        band(upright(hole, back), upright(rim, back), _BRASS),
        band(upright(rim, front), upright(hole, front), _BRASS),
        band(upright(rim, back), upright(rim, front), _DARK_BRASS),
        band(upright(hole, front), upright(hole, back), _DARK_BRASS),
        block((-16 * unit, -9 * unit, scenery.CARPET), (16 * unit, 6 * unit, 2 * unit), _DARK_BRASS),
    )


def at_door(door: Door) -> Pose:
    """Give the pose of the keyhole's stand at this door."""
    return Pose((*door.eye[:2], 0)).rotated(UP, facing(*INWARD[door.side]) + 180)


def home_strip(board: Board, colour: Colour) -> Mesh:
    """It lies along the south side, with arrows that point the ghosts' way. The origin is the hall's middle."""
    unit, edge = scenery.unit_of(board), -board.width / 2
    far = edge - scenery.margin_of(board)
    arrow = np.array([(0, 5), (-5, -4), (0, -1.5), (5, -4)]) * unit
    places = [(edge + joint * board.field, edge - 10 * unit) for joint in range(1, board.fields)]
    arrows = [polygon(arrow + place, colour, scenery.MARKS) for place in places]
    return joined(rectangle(edge, far + unit, -edge, far + 7 * unit, colour, scenery.MARKS), *arrows)


def lava(board: Board) -> Mesh:
    """It covers the fields. The origin is the hall's middle."""
    return scenery.tiles(board, 1, _LAVA).at(Pose((-board.width / 2, -board.width / 2, 0)))


def footprint(board: Board, colour: Colour) -> Mesh:
    return polygon(circle(4 * scenery.unit_of(board), 16), colour)


def hand(board: Board) -> Mesh:
    """It points east, with the fingertip at the origin."""
    finger = _capsule((0, 0, 0), 80, 6)
    x, _, z = finger.corners.mean(axis=1).T
    finger.colours[(x > -15) & (x < -2) & (z > 4)] = _NAIL
    curled = [_capsule((-46 - 3 * index, -12 - 11 * index, -3), 34, 6.5) for index in range(3)]
    thumb, palm = _capsule((-44, 11, -5), 44, 6.5), [_capsule((-60, -3 - 11 * index, -1), 56, 13) for index in range(3)]
    sleeve = _capsule((-98, -14, 0), 200, 21, _SLEEVE)
    return joined(finger, *curled, thumb, *palm, sleeve).at(Pose(), scenery.unit_of(board))


def _capsule(tip: Point, length: float, radius: float, colour: Colour = _SKIN) -> Mesh:
    """It reaches west from its tip."""
    angles = np.radians(np.linspace(0, 90, 5))
    cap = radius * np.column_stack([np.cos(angles) - 1, np.sin(angles)])
    body = [(-2.5 * radius, radius)] * (length > 4 * radius)  # a nail ends here
    return turned(np.vstack([cap, *body, cap[::-1] * (-1, 1) - (length, 0)]), colour).at(Pose(tip))


def halo(radius: float) -> Mesh:
    return ring(radius, 1.16 * radius, SEEN)


def beam(path: Array, board: Board, colour: Colour = SEEN) -> Mesh:
    """Make a line of sight, with its start as the origin."""
    legs = [(start, end) for start, end in pairwise(path) if np.linalg.norm(end - start) > 0.01]
    rods = [rod(start, end, 0.55 * scenery.unit_of(board), colour) for start, end in legs]
    return joined(*rods).at(Pose(tuple(-path[0]))) if rods else halo(1)
