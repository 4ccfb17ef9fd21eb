"""Tells a mirror's glass from its back, which have the same outline: the glass shows the floor before it."""

from collections.abc import Sequence

import numpy as np

from geisterschreck.hall import Array, Flags, Piece, Pose
from geisterschreck.hall.glass import Glass
from geisterschreck.photo.poses.cues import Cues
from geisterschreck.photo.poses.matching import Maps
from geisterschreck.photo.poses.model import Contours
from geisterschreck.physics.contact import within_hull

_ALIKE = 0.17  # in logarithms of the colours
_MOST_DIMMING = 0.3
_BRIGHTER = 0.35
# For each square millimetre. Where the glass reflects no floor, it is compared with the frame: a back may have a
# paint of its own, but is seldom as bright as a ceiling.
_MATCHES, _DIFFERS, _IS_FRAME, _IS_BRIGHT, _IS_OTHER = 0.06, -0.05, -0.03, 0.02, 0.002


def glass_score(
    cues: Cues, maps: Maps, mirror: Piece, contours: Contours, others: Sequence[Piece], facing: Pose
) -> float:
    """Give what the plates say for glass where the pose `facing` has it. To show them its back gets nothing."""
    if (glass := Glass.of(mirror.at(facing))) is None:
        return 0
    score = 0.0
    for number, plate in enumerate(cues.plates):
        points, is_pane = mirror.pose.apply(contours.surface[number, :, :3]), contours.surface[number, :, 3] > 0
        colours, shows = _colours(cues, maps, number, points)
        if glass.local(plate.camera.eye)[2] <= 0 or not (is_pane & shows).any() or not (~is_pane & shows).any():
            continue
        pane, frame = colours[is_pane & shows], np.median(colours[~is_pane & shows], axis=0)
        is_frame, is_bright = np.linalg.norm(pane - frame, axis=1) < _ALIKE, (pane - frame).min(axis=1) > _BRIGHTER
        worth = np.select([is_frame, is_bright], [_IS_FRAME, _IS_BRIGHT], _IS_OTHER)
        expected, is_known = _reflected_floor(cues, maps, number, glass, points[is_pane & shows], mirror, others)
        if is_known.any():
            difference = pane[is_known] - expected[is_known]
            difference -= np.clip(np.median(difference), -_MOST_DIMMING, 0)
            worth[is_known] = np.where(np.linalg.norm(difference, axis=1) < _ALIKE, _MATCHES, _DIFFERS)
        score += worth.sum() * contours.extents[number, 1] / len(points)
    return float(score)


def _reflected_floor(
    cues: Cues, maps: Maps, number: int, glass: Glass, points: Array, mirror: Piece, others: Sequence[Piece]
) -> tuple[Array, Flags]:
    """Give the colour of the floor that each point of the glass reflects, where the same plate shows that floor."""
    eye = cues.plates[number].camera.eye
    ways = points - glass.reflect(eye)
    on_the_floor = points + ways * (points[:, 2:] / np.maximum(-ways[:, 2:], 1e-6))
    colours, is_known = _colours(cues, maps, number, on_the_floor)
    between = points + (on_the_floor - points) * np.linspace(0.1, 1, 6)[:, None, None]
    for other in others:
        if np.linalg.norm(np.subtract(other.pose.centre, glass.centre)) < other.shape.radius + 3 * mirror.shape.radius:
            is_known &= ~within_hull(other, between).any(axis=0)
    return colours, is_known & (ways[:, 2] < 0)


def _colours(cues: Cues, maps: Maps, number: int, points: Array) -> tuple[Array, Flags]:
    """Give a plate's colours at these places, and whether they show in it."""
    colours, (pixels, depths) = cues.floors[number].colours, cues.plates[number].camera.project(points)
    within = pixels.clip(0, np.array(colours.shape[1::-1]) - 1)
    columns, rows = within.astype(int).T
    shows = (within == pixels).all(axis=1) & (maps.nearness[number, rows, columns] * (depths - 1.5) < 1)
    return colours[rows, columns].astype(float), shows
