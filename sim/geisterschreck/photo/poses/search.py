"""Finds the few poses in which a piece could be, from a tap on it: however it is turned, and at any height."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from scipy.spatial.transform import Rotation

from geisterschreck.hall import Array, Flags
from geisterschreck.photo.camera.plate import PIXELS_PER_MM, Plate
from geisterschreck.photo.poses import matching
from geisterschreck.photo.poses.matching import CELL, SLANTS, Maps
from geisterschreck.photo.poses.model import ShapeModel
from geisterschreck.photo.poses.refining import Guesses, lowest_arms, refined_roughly

Taps = Mapping[int, Array]
"""A point on the piece, in some of the plates, by their numbers."""

_TURN_MM, _TILT_MM = 5.5, 9  # how far a piece's outermost point moves from one tried rotation to the next
_HIGHEST_MM, _RISE_MM = 115, 3.0
_SLID_LEVELS = (3, 40)
_KEPT_SQUARE, _KEPT_TILTED = 140, 120
_SQUARE_DEGREES = 3
_SAME_MM = 1.5
_SHORTLIST = 10
_TILTED, _RAISED = 15, 10  # or the freer poses would crowd the plain ones out


def shortlist(model: ShapeModel, plates: tuple[Plate, ...], maps: Maps, taps: Taps, *, tilted: bool) -> Guesses:
    """Give distinct poses that fit well, the best first. Without `tilted`, only square ones are tried."""
    rotations, is_square = _rotations(model)
    rough = []
    if model.is_round and not tilted:  # a ghost seldom stands on its head
        is_square = is_square & (rotations[:, 2, 2] > -0.5)
    for chosen, levels, count in ((is_square, _SLID_LEVELS, _KEPT_SQUARE), (~is_square & tilted, (6,), _KEPT_TILTED)):
        for number, tap in taps.items() if chosen.any() else ():
            start = Guesses(rotations[chosen], np.zeros((chosen.sum(), 3)), np.zeros(chosen.sum()), is_square[chosen])
            slid = _slid(model, plates[number], number, maps, tap, start, levels, count)
            rough += _at_their_best_heights(model, plates[number], maps, taps, slid)
    for number, tap in taps.items() if model.is_round else ():
        rough += _at_their_best_heights(model, plates[number], maps, taps, _upright_around(model, plates[number], tap))
    return narrowed(model, maps, Guesses.joined(rough))


def narrowed(model: ShapeModel, maps: Maps, rough: Guesses) -> Guesses:
    """Refine rough guesses, and keep the best that differ."""
    guesses, scores = refined_roughly(model, maps, rough, (2.0, 1.4, 1.0), 64)
    guesses = _squared_and_grounded(model, guesses[_distinct(model, guesses, scores, 40)])
    guesses, scores = refined_roughly(model, maps, guesses, (1.4, 1.0, 0.7, 0.6), 160)
    guesses = _squared_and_grounded(model, guesses)
    oddness = _TILTED * ~guesses.is_square + _RAISED * np.isnan(guesses.levels)
    return guesses[_distinct(model, guesses, scores - oddness, _SHORTLIST)]


@lru_cache(maxsize=32)
def _rotations(model: ShapeModel) -> tuple[Array, Flags]:
    """Give every turn of every tilt about one of the shape's axes, except those that look like another."""
    turns, tilts = (max(8 * round(math.tau * model.shape.radius / mm / 8), 16) for mm in (_TURN_MM, _TILT_MM))
    turns, tilts = min(turns, 64), min(tilts, 40)
    angles = np.arange(tilts)[:, None] * math.tau / tilts
    on_its_side = Rotation.from_euler("y", math.pi / 2)
    tipped = [
        Rotation.from_euler("x", angles),
        Rotation.from_euler("y", angles),
        on_its_side * Rotation.from_euler("z", angles),
    ]
    turned = Rotation.from_euler("z", np.arange(turns)[:, None] * math.tau / turns).as_matrix()
    rotations = (turned[:, None] @ Rotation.concatenate(tipped).as_matrix()).reshape(-1, 3, 3)
    alike = (rotations[:, None] @ model.symmetries).reshape(len(rotations), -1, 9)
    keys = (alike @ np.sqrt(np.arange(2.1, 11))).max(axis=1)  # any sum will do in which no two entries cancel
    rotations = rotations[np.sort(np.unique(keys.round(7), return_index=True)[1])]
    return rotations, abs(rotations[:, 2]).max(axis=1) > 1 - 1e-9


def _slid(
    model: ShapeModel,
    plate: Plate,
    number: int,
    maps: Maps,
    tap: Array,
    start: Guesses,
    levels: tuple[int, ...],
    count: int,
) -> Guesses:
    """Find each rotation's best place in one plate, and keep the best. That says little about its depth."""
    guesses = Guesses.joined(
        [Guesses(start.rotations, start.centres, start.levels + level, start.is_square) for level in levels]
    )
    heights = guesses.levels - lowest_arms(model, guesses.rotations)[:, 2]
    reach = 2 * min(math.ceil(1.05 * model.shape.radius * PIXELS_PER_MM / CELL) + 2, 60)
    cell = (tap / CELL).astype(int).clip(0, np.array(maps.coarse.shape[:1:-1]) - 1)
    around = np.pad(maps.coarse[number], ((0, 0), (reach, reach), (reach, reach)))
    near = around[:, cell[1] : cell[1] + 2 * reach, cell[0] : cell[0] + 2 * reach].reshape(SLANTS + 1, -1)
    near = (
        (near * np.array([*[50] * SLANTS, 500])[:, None]).clip(-45, 45).round().astype(np.int16)
    )  # so no sum overflows
    best, points = np.zeros((len(guesses), 3)), np.tile((cell + 0.5) * CELL, (len(guesses), 1))
    guesses.centres = plate.camera.places(points, heights)
    poses, sums = guesses.seen_roughly(model, maps), np.zeros(near.shape[1], np.int16)
    matching.slide(maps, number, model.all_around, poses, 64, near, sums, best)
    guesses.centres = plate.camera.places(points + best[:, 1:], heights)
    return guesses[np.argsort(-best[:, 0])[:count]]


def _upright_around(model: ShapeModel, plate: Plate, tap: Array) -> Guesses:
    """Give every upright place that could cover the tap. Sliding would lose a ghost of which little shows."""
    steps = np.arange(-model.shape.radius, model.shape.radius, max(_RISE_MM, model.shape.radius / 7)) * PIXELS_PER_MM
    offsets = np.array([(x, y) for x in steps for y in steps if math.hypot(x, y) < steps.max()])
    centres, count = plate.camera.places(tap + offsets, model.shape.size[2] / 2), len(offsets)
    return Guesses(np.tile(np.eye(3), (count, 1, 1)), centres, np.zeros(count), np.ones(count, bool))


def _at_their_best_heights(model: ShapeModel, plate: Plate, maps: Maps, taps: Taps, guesses: Guesses) -> list[Guesses]:
    """Move each guess along its line of sight. Give the best of those on the floor, and the best of those above it."""
    levels, eye = np.arange(0, _HIGHEST_MM, _RISE_MM), plate.camera.eye
    rows = np.repeat(np.arange(len(guesses)), len(levels))
    poses, swept = guesses.seen_roughly(model, maps), guesses[rows]
    swept.levels = np.tile(levels, len(guesses))
    heights = swept.levels - lowest_arms(model, guesses.rotations)[rows, 2]
    swept.centres = eye + (swept.centres - eye) * ((heights - eye[2]) / (swept.centres[:, 2] - eye[2]))[:, None]
    is_near = np.ones(len(swept), bool)
    for number, tap in taps.items():
        ray = np.linalg.inv(maps.projections[number]) @ (*tap, 1)
        miss = np.linalg.norm(np.cross(swept.centres - maps.eyes[number], ray), axis=1) / np.linalg.norm(ray)
        is_near &= miss < model.shape.radius + 6
    scores, near = np.full(len(swept), -np.inf), np.zeros(is_near.sum())
    tried = matching.Poses(swept.rotations[is_near], swept.centres[is_near], poses.views[rows[is_near]])
    matching.compare_coarsely(maps, model.all_around, tried, 40, near)
    scores[is_near] = near
    by_level, firsts = scores.reshape(len(guesses), -1), np.arange(len(guesses)) * len(levels)
    grounded, raised = firsts + by_level[:, :3].argmax(axis=1), firsts + 2 + by_level[:, 2:].argmax(axis=1)
    swept.levels = np.where(np.isin(np.arange(len(swept)), grounded), 0, np.nan)
    return [swept[each[np.argsort(-scores[each])[: len(guesses) // 4 + 1]]] for each in (grounded, raised)]


def _squared_and_grounded(model: ShapeModel, guesses: Guesses) -> Guesses:
    """What is nearly square is made square, and what is nearly on the floor is held there."""
    ups, rows = guesses.rotations[:, 2], np.arange(len(guesses))
    axes = abs(ups).argmax(axis=1)
    is_square = abs(ups[rows, axes]) > math.cos(math.radians(_SQUARE_DEGREES))
    leaning = guesses.rotations[rows, :, axes] * np.sign(ups[rows, axes])[:, None]
    halfway = leaning + np.array([0, 0, 1])
    righting = Rotation.from_quat(np.column_stack([np.cross(leaning, (0, 0, 1)), halfway[:, 2]])).as_matrix()
    rotations = np.where(is_square[:, None, None], righting @ guesses.rotations, guesses.rotations)
    bottoms = guesses.centres[:, 2] + lowest_arms(model, rotations)[:, 2]
    levels = np.where(bottoms < 1.5, 0, guesses.levels)
    centres = guesses.centres - np.outer(np.where(levels == 0, bottoms, 0), (0, 0, 1))
    return Guesses(rotations, centres, levels, is_square)


def _distinct(model: ShapeModel, guesses: Guesses, scores: Array, count: int) -> list[int]:
    """Give the best guesses' rows, leaving out each that is nearly the same as a better one."""
    arms = np.diag(model.shape.size) / 2
    landmarks = guesses.rotations[:, None] @ model.symmetries @ arms + guesses.centres[:, None, :, None]
    if model.is_round:
        landmarks = landmarks[..., 2:]
    is_open, kept = np.ones(len(guesses), bool), list[int]()
    while is_open.any() and len(kept) < count:
        kept.append(row := int(np.where(is_open, scores, -np.inf).argmax()))
        is_open &= ((landmarks - landmarks[row, 0]) ** 2).sum(axis=2).max(axis=2).min(axis=1) > _SAME_MM**2
    return kept
