"""Rearranging the furniture as a whole, and standing things at the mirror."""

import math
from collections.abc import Collection, Iterable
from functools import partial

import numpy as np

from geisterschreck.hall import Door, Hall, Piece, Pose
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.glass import glass_of
from geisterschreck.hall.pose import UP, as_point, facing
from geisterschreck.physics.contact import TOLERANCE_MM, at_height, stands_firmly, touching
from geisterschreck.physics.placement.editor import HallEditor, with_their_loads
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.free_space import (
    free_floor,
    ghost_spots,
    grid_within,
    lies_flat,
    on_the_floor,
    slid_toward,
    squared,
)
from geisterschreck.physics.placement.holding import hold
from geisterschreck.physics.placement.lowering import level_of
from geisterschreck.physics.placement.putting_back import first_that_stays
from geisterschreck.physics.placement.request import Face, Placement

_TIE_MM = 0.01
_BACKING_MM = 1.5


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
    """Set each piece that is stacked or leans flat on the nearest free floor.

    If that costs a ghost its field, they go on floor that is free of ghosts too; if that does as well, they stay.
    """
    hall = editor.hall
    propped = [
        each for each in hall.furniture if not lies_flat(each) and touching(each, hall.pieces, 10 * TOLERANCE_MM)
    ]
    ghosts = [at_height(ghost, 0) for ghost in hall.ghosts]

    def take_apart(trial: HallEditor, avoiding: list[Piece]) -> None:
        trial.pick_up(propped)
        for flat in map(squared, propped):
            trial.lay_on_the_floor(free_floor(hall.board, flat, [*trial.hall.furniture, *avoiding]) or flat)

    if not editor.do_if_ghosts_keep_their_fields(partial(take_apart, avoiding=[])):
        editor.do_if_ghosts_keep_their_fields(partial(take_apart, avoiding=ghosts))


def nearest_to_a_door(hall: Hall, names: Iterable[str]) -> list[tuple[str, Door]]:
    """The piece that is nearest to any door, with that door; several if they tie."""
    pairs = [(name, door) for name in names for door in hall.board.doors]
    distances = [math.dist(hall[name].pose.centre[:2], hall.board.mark_of(door)) for name, door in pairs]
    return [pair for pair, distance in zip(pairs, distances, strict=True) if distance < min(distances) + _TIE_MM]


def slide_to_door(editor: HallEditor, name: str, door: Door) -> None:
    """Slide a piece over the floor toward a door, as far as it can go with every ghost back on its field."""
    hall, piece = editor.hall, editor.hall[name]
    if level_of(piece):
        return
    farthest = slid_toward(hall.board, piece, hall.board.mark_of(door), hall.without(name).furniture)
    way = np.subtract(farthest.pose.centre, piece.pose.centre)
    for share in np.linspace(0, 1, math.ceil(np.linalg.norm(way) / _BACKING_MM), endpoint=False).tolist():
        if editor.do_if_ghosts_keep_their_fields(partial(HallEditor.set_down, held=farthest.shifted(*-share * way))):
            return


def turn_to_the_middle(editor: HallEditor, name: str, side: str) -> None:
    """Stand a piece upright, facing the hall's middle. If there is no room for that, it stays as it is."""
    hall, piece = editor.hall, editor.hall[name]
    rest = hall.without(*(each.name for each in with_their_loads(hall, [piece])))
    up_there = [at_height(_facing_the_middle(hall, side, piece), level_of(piece))] if level_of(piece) else []
    placed = first_that_stays(rest, up_there, editor.stays) or floor_facing_the_middle(rest, piece, side)
    if placed is not None:
        editor.set_down(placed)


def floor_facing_the_middle(rest: Hall, piece: Piece, side: str) -> Piece | None:
    """The piece upright on the nearest free floor. If that is at the very middle, it faces `side`."""
    turned = partial(_facing_the_middle, rest, side)
    return free_floor(rest.board, turned(piece), rest.furniture, turned)


def _facing_the_middle(hall: Hall, side: str, piece: Piece) -> Piece:
    (x, y, _), middle = piece.pose.centre, hall.board.width / 2
    is_at_the_middle = math.hypot(middle - x, middle - y) < TOLERANCE_MM
    turn = facing(*INWARD[side]) + 180 if is_at_the_middle else facing(middle - x, middle - y)
    return at_height(piece.at(Pose((x, y, 0)).rotated(UP, turn)), 0)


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
