"""Proposes the hall's four corners in a photo: two families of evenly spaced straight lines, seen in perspective."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter

from geisterschreck.errors import InputError
from geisterschreck.formats.photo_file import PhotoFile
from geisterschreck.hall import Array, Board
from geisterschreck.photo.camera.calibration import calibrate
from geisterschreck.photo.camera.lens import corners_of

_PIXELS = 1100
_SHORTEST_PX, _ON_THE_LINE_PX, _MOST_LINES = 14, 3.0, 70
_MEETS_PX, _MOST_FAMILIES, _MOST_IN_A_FAMILY = 5.0, 5, 16
_CELL_PX, _AROUND_CELLS, _MOST_STRIPED = 16, 2.0, (0.8, 0.6, 0.45)
_WIDEST_SPAN = 6  # in fields
_ON_THE_GRID = 0.035  # of a field
_KEPT_RULERS, _TRIED_GRIDS, _LEAST_SHARE = 12, 2, 0.22


class _Lines(NamedTuple):
    """Coordinates are from the picture's middle, in units of `_PIXELS`."""

    equations: Array
    ends: Array
    lengths: Array
    """Of what shows of each."""

    def among(self, rows: np.ndarray) -> "_Lines":
        return _Lines(self.equations[rows], self.ends[rows], self.lengths[rows])


def propose_corners(file: PhotoFile, board: Board) -> Array | None:
    """Give them anticlockwise from the one at the lower left, in pixels of `file.picture`; None if no fields show."""
    scale, pixels = _PIXELS / max(file.picture.size), np.asarray(file.picture)
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    middle = np.divide(file.picture.size, 2)
    segments = _segments(small)
    stripedness = _stripedness(segments)
    shifts = board.field * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])
    for most in _MOST_STRIPED:
        kept = (segments[stripedness < most] + 0.5 - middle * scale) / _PIXELS
        for corners in _likeliest_grids(kept, board.fields):
            with suppress(InputError):
                found = calibrate(pixels, _in_order(corners * _PIXELS / scale + middle), board, file.focal_mm)
                if found.share > _LEAST_SHARE:
                    # A rim that is about a field wide can pass for a row. The fitted lens is exact enough to tell.
                    grids = [found.lens.pixels(corners_of(board) + np.append(shift, 0)) for shift in shifts]
                    supports = [_support((grid - middle) * scale / _PIXELS, kept, board.fields) for grid in grids]
                    return _in_order(grids[int(np.argmax(supports))])
    return None


def _likeliest_grids(segments: Array, fields: int) -> list[Array]:
    """Give the corners of each."""
    rulers = [_rulers(family, point, fields) for family, point in _families(_lines(segments))]
    grids = [_corners(one, other) for first, second in combinations(rulers, 2) for one in first for other in second]
    scored = sorted(((_support(corners, segments, fields), n) for n, corners in enumerate(grids)), reverse=True)
    return [grids[number] for support, number in scored[:_TRIED_GRIDS] if support > 0]


def _segments(picture: np.ndarray) -> Array:
    """Give the straight edges of each channel of Lab, with its contrast stretched."""
    detector, found = cv2.createLineSegmentDetector(quant=1), [np.empty((0, 2, 2))]
    for channel in cv2.split(cv2.cvtColor(picture, cv2.COLOR_RGB2Lab)):
        gain = min(45 / (channel.std() + 1), 3)
        lines = detector.detect(cv2.convertScaleAbs(channel, alpha=gain, beta=128 - gain * channel.mean()))[0]
        found += [] if lines is None else [lines.reshape(-1, 2, 2).astype(float)]
    segments = np.concatenate(found)
    return np.asarray(segments[np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1) > _SHORTEST_PX])


def _stripedness(segments: Array) -> Array:
    """Give for each segment how far those around it run one way, from 0 to 1.

    A wood's grain has more straight lines than the fields, but none that cross.
    """
    ways = (segments[:, 1] - segments[:, 0]) @ (1, 1j)
    points = segments[:, :1] + (segments[:, 1:] - segments[:, :1]) * np.linspace(0, 1, 5)[:, None]
    cells = tuple(np.moveaxis((points / _CELL_PX).clip(0).astype(int), -1, 0))
    doubled, lengths = np.zeros((2, _PIXELS // _CELL_PX + 2, _PIXELS // _CELL_PX + 2), complex)
    np.add.at(doubled, cells, (ways**2 / abs(ways))[:, None])
    np.add.at(lengths, cells, abs(ways)[:, None])
    alike = abs(gaussian_filter(doubled, _AROUND_CELLS)) / (abs(gaussian_filter(lengths, _AROUND_CELLS)) + 1e-9)
    return np.asarray(alike[cells].min(axis=1))


def _homogeneous(points: Array) -> Array:
    return np.concatenate([points, np.ones((*points.shape[:-1], 1))], axis=-1)


def _through(ends: Array) -> Array:
    lines = np.cross(_homogeneous(ends[..., 0, :]), _homogeneous(ends[..., 1, :]))
    return np.asarray(lines / (np.linalg.norm(lines[..., :2], axis=-1, keepdims=True) + 1e-12))


def _lines(segments: Array) -> _Lines:
    """Join segments that lie on one line, the longest first."""
    lengths, points = np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1), _homogeneous(segments)
    seeds, is_free, ends, totals = np.argsort(-lengths), np.ones(len(segments), bool), [], []
    for seed in (seed for seed in seeds[:1500] if is_free[seed]):
        span = segments[seed]
        for _ in range(3):
            members = is_free & (abs(points @ _through(span)).max(axis=1) < _ON_THE_LINE_PX / _PIXELS)
            members[seed] = True
            tips, weights = segments[members].reshape(-1, 2), np.repeat(lengths[members], 2)
            centre = np.average(tips, axis=0, weights=weights)
            way = np.linalg.eigh((tips - centre).T * weights @ (tips - centre))[1][:, 1]
            along = (tips - centre) @ way
            span = centre + np.outer([along.min(), along.max()], way)
        is_free &= ~members
        ends.append(span)
        totals.append(lengths[members].sum())
    longest = np.argsort(totals)[::-1][:_MOST_LINES].astype(int)
    kept = np.reshape(ends, (-1, 2, 2))[longest]
    return _Lines(_through(kept), kept, np.array(totals)[longest])


def _families(lines: _Lines) -> Iterator[tuple[_Lines, Array]]:
    """Give groups of lines that meet in one point, each with that point."""
    pairs = np.array([*combinations(range(len(lines.lengths)), 2)], int).reshape(-1, 2)
    points = np.cross(lines.equations[pairs[:, 0]], lines.equations[pairs[:, 1]])
    points = points[np.linalg.norm(points[:, :2], axis=1) > 0.3 * abs(points[:, 2])]  # not within the hall itself
    toward = np.cross(points[:, None], _homogeneous(lines.ends.mean(axis=1)))
    misses = abs((toward * _homogeneous(lines.ends[:, 0])).sum(axis=2)) / (
        np.linalg.norm(toward[..., :2], axis=2) + 1e-12
    )
    meets, is_free = misses < _MEETS_PX / _PIXELS, np.ones(len(lines.lengths), bool)
    for _ in range(_MOST_FAMILIES if len(points) else 0):
        best = int(((meets & is_free) @ lines.lengths).argmax())
        if meets[best].sum() >= 4:
            family = lines.among(meets[best])
            yield family, np.linalg.svd(family.equations * family.lengths[:, None])[2][-1]
        is_free &= ~meets[best]


def _rulers(family: _Lines, point: Array, fields: int) -> list[Array]:
    """Give pairs of the family's lines between which the others best mark `fields` even steps."""
    plane = np.linalg.svd(point[None])[2][1:]
    flat = family.equations @ plane.T  # each line through the point is a mix of two
    angles = np.arctan2(flat[:, 1], flat[:, 0]) % np.pi
    widest = np.diff(np.sort(angles), append=angles.min() + np.pi).argmax()
    order = np.argsort((angles - np.sort(angles)[widest] - 1e-9) % np.pi)
    strongest = np.sort(np.argsort(-family.lengths[order])[:_MOST_IN_A_FAMILY])
    flat, lengths = flat[order][strongest], family.lengths[order][strongest]
    # Evenly spaced lines are start + n × step. Any three of them fix that, once their numbers n are guessed.
    triples = np.array([*combinations(range(len(flat)), 3)])
    spans = np.array([(inner, span) for span in range(2, min(fields, _WIDEST_SPAN) + 1) for inner in range(1, span)])
    first, middle, last = (np.repeat(flat[triples[:, each]], len(spans), axis=0) for each in range(3))
    inner, span = np.tile(spans, (len(triples), 1)).T
    start = first * (_cross(middle, last) / (span - inner))[:, None]
    step = (last * (_cross(first, middle) / inner)[:, None] - start) / span[:, None]
    with np.errstate(all="ignore"):
        numbers = -_cross(start[:, None], flat) / _cross(step[:, None], flat)
        is_on_it = abs(numbers - numbers.round()) < 2 * _ON_THE_GRID
    is_at = is_on_it[..., None] & (numbers.round()[..., None] == np.arange(-fields, 2 * fields + 1))
    found = (is_at * np.sqrt(lengths)[:, None].astype(np.float32)).max(axis=1)
    scores = np.lib.stride_tricks.sliding_window_view(found, fields + 1, axis=1).sum(axis=2)
    rulers: list[Array] = []
    for row, column in zip(*np.unravel_index(np.argsort(-scores, axis=None)[:3000], scores.shape), strict=True):
        pair = (start[row] + np.outer([column - fields, column], step[row])) @ plane
        pair /= np.linalg.norm(pair[:, :2], axis=1, keepdims=True) + 1e-12
        if len(rulers) < _KEPT_RULERS and all(
            np.linalg.norm(np.cross(pair, kept), axis=1).max() > 0.01 for kept in rulers
        ):
            rulers.append(pair)
    return rulers


def _cross(one: Array, other: Array) -> Array:
    return np.asarray(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])


def _corners(one: Array, other: Array) -> Array:
    points = np.cross(one[[0, 0, 1, 1]], other[[0, 1, 1, 0]])
    return np.asarray(points[:, :2] / np.where(abs(points[:, 2:]) < 1e-9, 1e-9, points[:, 2:]))


def _support(corners: Array, segments: Array, fields: int) -> float:
    """Give the share of a grid's lines that segments cover."""
    outline = corners.astype(np.float32)
    if abs(corners).max() > 0.8 or not cv2.isContourConvex(outline) or cv2.contourArea(outline) < 0.03:
        return 0
    square = fields * np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    ends = cv2.perspectiveTransform(segments, cv2.getPerspectiveTransform(outline, square))
    middles, shares = (np.arange(4 * fields) + 0.5) / 4, []
    for across, along in ((ends[..., 0], ends[..., 1]), (ends[..., 1], ends[..., 0])):
        lines = across[:, 0].round()
        on_it = (abs(across - lines[:, None]).max(axis=1) < _ON_THE_GRID) & (lines >= 0) & (lines <= fields)
        covered = np.zeros((fields + 1, len(middles)), bool)
        covers = (along[on_it].min(axis=1)[:, None] < middles) & (middles < along[on_it].max(axis=1)[:, None])
        np.logical_or.at(covered, lines[on_it].astype(int), covers)
        shares.append(covered.mean())
    return float(np.sqrt(shares[0] * shares[1]))


def _in_order(corners: Array) -> Array:
    offsets = corners - corners.mean(axis=0)
    anticlockwise = corners[np.argsort(np.arctan2(-offsets[:, 1], offsets[:, 0]))]
    return np.roll(anticlockwise, -int((anticlockwise[:, 1] - anticlockwise[:, 0]).argmax()), axis=0)
