"""Rearranging the furniture as a whole, and standing things at the mirror."""

import math
from collections.abc import Collection, Iterable

import numpy as np

from geisterschreck.hall import Door, Hall, Piece, Pose
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.glass import glass_of
from geisterschreck.hall.pose import UP, as_point, facing
from geisterschreck.physics.contact import TOLERANCE_MM, at_height, stands_firmly, touching
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.free_space import (
    ghost_spots,
    grid_within,
    lies_flat,
    on_the_floor,
    slid_toward,
    squared,
)
from geisterschreck.physics.placement.holding import hold
from geisterschreck.physics.placement.request import Face, Placement

_TIE_MM = 0.01


def lay_all_on_their_side(editor: HallEditor, right: Collection[str]) -> None:
    """Lay the named pieces on their right side and the others on their left, the lowest first."""
    furniture = editor.hall.furniture
    editor.pick_up(furniture)
    for piece in sorted(furniture, key=lambda piece: piece.bounds[0, 2].round()):
        editor.lay_on_the_floor(on_its_side(editor.hall, piece, right=piece.name in right))


def on_its_side(hall: Hall, piece: Piece, *, right: bool) -> Piece:
    """The piece on the floor on that side. If it cannot lie there, it lies on the other, or else on its back."""
    faces: list[Face] = ["right", "left", "back"] if right else ["left", "right", "back"]
    flat = [hold(hall, Placement(piece, piece.pose.centre[:2], turn=piece.pose.turn, lie=face)) for face in faces]
    return next(filter(stands_firmly, flat), flat[-1])


def take_stacks_apart(editor: HallEditor) -> None:
    """Set each piece that is stacked or leans flat on the nearest free floor."""
    hall = editor.hall
    propped = [
        each for each in hall.furniture if not lies_flat(each) and touching(each, hall.pieces, 10 * TOLERANCE_MM)
    ]
    editor.pick_up(propped)
    for piece in propped:
        editor.lay_on_the_floor(squared(piece))


def nearest_to_a_door(hall: Hall, names: Iterable[str]) -> list[tuple[str, Door]]:
    """The piece that is nearest to any door, with that door; several if they tie."""
    pairs = [(name, door) for name in names for door in hall.board.doors]
    distances = [math.dist(hall[name].pose.centre[:2], hall.board.mark_of(door)) for name, door in pairs]
    return [pair for pair, distance in zip(pairs, distances, strict=True) if distance < min(distances) + _TIE_MM]


def slide_to_door(editor: HallEditor, name: str, door: Door) -> None:
    hall = editor.hall
    editor.set_down(slid_toward(hall.board, hall[name], hall.board.mark_of(door), hall.without(name).furniture))


def turn_to_the_middle(editor: HallEditor, name: str, side: str) -> None:
    """Stand a piece upright, facing the hall's middle. If it is at the very middle, it faces `side`."""
    middle = editor.hall.board.width / 2

    def facing_the_middle(piece: Piece) -> Piece:
        x, y, _ = piece.pose.centre
        is_at_the_middle = math.hypot(middle - x, middle - y) < TOLERANCE_MM
        turn = facing(*INWARD[side]) + 180 if is_at_the_middle else facing(middle - x, middle - y)
        return at_height(piece.at(Pose((x, y, 0)).rotated(UP, turn)), 0)

    editor.lay_on_the_floor(facing_the_middle(editor.hall[name]), facing_the_middle)


def spot_before_the_mirror(hall: Hall, name: str) -> Piece | None:
    """The ghost facing the glass, on the nearest free spot straight before it."""
    board, glass = hall.board, glass_of(hall)
    assert glass is not None
    left, right = glass.corners[:2]
    ghost = on_the_floor(hall.edition.piece(name), lying=False, turn=facing(*-glass.normal[:2]))
    centres = np.array([board.centre_of(field) for field in board.cells])
    places = np.vstack([grid_within(c - board.field / 2, c + board.field / 2, ghost) for c in centres])
    across = (places - left[:2]) @ (right - left)[:2] / math.dist(left, right) ** 2
    places = places[(across >= 0) & (across <= 1) & ((places - left[:2]) @ glass.normal[:2] > 0)]
    spots = ghost_spots(ghost, hall.pieces, places, as_point((left + right) / 2 * (1, 1, 0)))
    return next(
        (spot for spot in spots if spot.bounds[0, 2] < glass.corners[2, 2] and not any(faults(hall, spot))), None
    )
