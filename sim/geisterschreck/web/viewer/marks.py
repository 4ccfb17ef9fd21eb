"""What the table draws on the floor."""

from collections.abc import Iterable
from itertools import compress

import numpy as np
import trimesh

from geisterschreck.hall import Board, Door, Hall, Piece, Point, Pose
from geisterschreck.hall.pose import UP
from geisterschreck.physics.segments import are_blocked
from geisterschreck.scene import props, scenery
from geisterschreck.scene.colours import ghost_colour, player_colour
from geisterschreck.scene.mesh import Mesh, circle, joined, painted, polygon, rectangle, ring, rod
from geisterschreck.web.viewer.cameras import side_view

SEES, DOES_NOT_SEE, ANY_DOOR = (170, 104, 0), (24, 84, 96), (84, 56, 76)
SELECTED, REACHABLE = (40, 200, 255), (70, 220, 130)


def door_pad(board: Board, door: Door, sees: bool | None) -> Mesh:
    """Draw the pad below the door's number."""
    half, unit = 0.46 * board.field, scenery.unit_of(board)
    colour = ANY_DOOR if sees is None else SEES if sees else DOES_NOT_SEE
    pad = rectangle(-half, board.eye_outside - 21 * unit, half, board.eye_outside - 2 * unit, colour, scenery.TILES)
    return pad.at(props.at_door(door))


def selection(piece: Piece, can_turn: bool) -> Mesh:
    """Draw a ring around the piece, with grips to turn it by."""
    radius = float(np.linalg.norm(piece.hull[:, :2] - piece.pose.centre[:2], axis=1).max()) + 3
    grip = polygon(circle(4.5, 12) + np.array([0, -radius - 4]), SELECTED)
    grips = [grip.at(Pose().rotated(UP, piece.pose.turn + quarter)) for quarter in (0, 90, 180, 270)]
    return joined(ring(radius, radius + 2, SELECTED), *grips * can_turn)


def out_of_sight(hall: Hall) -> list[Piece]:
    """Give the ghosts that furniture covers, from where the camera starts."""
    if not (hall.ghosts and hall.furniture):
        return []
    centres = np.array([ghost.pose.centre for ghost in hall.ghosts])
    eyes = np.broadcast_to(side_view(hall.board).eye, centres.shape)
    return list(compress(hall.ghosts, are_blocked(hall.furniture, eyes, centres - eyes)))


def pin(ghost: Piece, hall: Hall) -> Mesh:
    """Draw a pin from the ghost's centre to above all furniture, to find it and drag it by."""
    top = max(piece.bounds[1, 2] for piece in hall.furniture) + 16 - ghost.pose.centre[2]
    head = painted(trimesh.creation.icosphere(2, 6).triangles + np.array([0, 0, top]), ghost_colour(ghost))
    return joined(head, rod((0, 0, 0), (0, 0, top), 0.8, ghost_colour(ghost)))


def sight_lines(board: Board, paths: Iterable[tuple[Point, ...]]) -> Mesh:
    return joined(*(props.beam(np.array(path), board).at(Pose(path[0])) for path in paths))


def homes(hall: Hall, sides: Iterable[tuple[str, str]]) -> Mesh:
    board = hall.board
    return joined(
        *(
            props.home_strip(board, player_colour(hall.edition, who)).at(scenery.from_side(board, side))
            for who, side in sides
        )
    )


def fields(board: Board, names: Iterable[str]) -> Mesh:
    half = 0.485 * board.field
    centres = map(board.centre_of, names)
    return joined(*(rectangle(x - half, y - half, x + half, y + half, REACHABLE, 0.1) for x, y in centres))


def crosshair(board: Board) -> Mesh:
    radius = 0.04 * board.width
    bars = [rectangle(-radius, -0.3, radius, 0.3, SELECTED), rectangle(-0.3, -radius, 0.3, radius, SELECTED)]
    return joined(ring(0.6 * radius, radius, SELECTED), *bars)
