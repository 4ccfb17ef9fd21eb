"""Whether a stored motion could be a fall. It is held against laws that every build of the physics keeps."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

import numpy as np

from geisterschreck.hall import Array, Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics.balance import heaps, may_rest, must_rest
from geisterschreck.physics.bullet.rigid_body import body_of
from geisterschreck.physics.bullet.world import GRAVITY
from geisterschreck.physics.contact import TOLERANCE_MM, displacement, gap, stands_firmly, touching
from geisterschreck.physics.outcome import Motion
from geisterschreck.physics.settling import TIME_LIMIT_S

STORED_MM = 0.1
"""A keyframe is rounded, so it may be this far from the exact pose."""

_KEYFRAME_S = 0.02
_SINKS_MM = 0.5  # as a stack settles
_DENT_MM, _DENT_SHARE = 2, 0.25  # in a blow, until the solver undoes it; the share is of the longest step
_NEAR_MM = 1
_FREE_HEIGHT_MM = 0.2  # pushing pieces apart gives them energy
_FRICTION_SHARE = 0.5
_QUIVER_MM = 0.5  # from its support, for a piece that is frozen

Tracks = dict[str, list[Piece]]


def loose_heaps(hall: Hall, loose: Collection[str], fixed: Collection[str]) -> list[list[Piece]]:
    """Give the heaps that are simulated from the start when these pieces are let go."""
    unsure = (name for name in loose if not stands_firmly(hall[name]) or touching(hall[name], hall.pieces))
    return heaps(hall, unsure, fixed)


def objections(hall: Hall, motion: Motion, loose: Collection[str], fixed: Collection[str]) -> Iterator[Message]:
    """Say why this is not what happens in a hall when the `loose` pieces are let go, and the `fixed` ones held."""
    if not _keeps_time(motion.times):
        yield Message("record-bad-motion")
        return
    tracks = {name: [hall[name].at(pose) for pose in poses] for name, poses in motion.poses.items()}
    for name, track in tracks.items():
        if displacement(hall[name], hall[name].pose, track[0].pose) > STORED_MM:
            yield Message("fall-without-cause", piece=name)
    neighbours = {name for name in tracks if name in loose or touching(hall[name], hall.pieces, _NEAR_MM)}
    tracks = {name: track for name, track in tracks.items() if name not in neighbours or _travel(track) > STORED_MM}
    stirred = loose_heaps(hall, loose, fixed)
    if tracks and len(motion.times) == 1:
        yield Message("fall-without-cause", piece=min(tracks))
    elif tracks:
        for name in sorted(tracks.keys() - _with_a_cause(hall, tracks, stirred, fixed)):
            yield Message("fall-without-cause", piece=name)
        if not _has_the_energy(hall, tracks, np.array(motion.times)):
            yield Message("fall-without-energy", piece=max(tracks, key=lambda name: _travel(tracks[name])))
        for name, (*_, before, last) in tracks.items():
            if displacement(last, before.pose, last.pose) > 2 * STORED_MM and not ran_out_of_time(motion):
                yield Message("fall-ends-off-balance", piece=name)
        yield from _collisions(hall, tracks, motion.times)
    end = hall.with_pieces(*(hall[name].at(poses[-1]) for name, poses in motion.poses.items()))
    for heap in heaps(end, [*tracks, *(piece.name for each in stirred for piece in each)], fixed):
        if not (may_rest(end, heap) or (ran_out_of_time(motion) and may_rest(end, heap, within=_QUIVER_MM))):
            yield Message("fall-ends-off-balance", piece=next((p for p in heap if p.name in tracks), heap[0]).name)


def ran_out_of_time(motion: Motion) -> bool:
    return motion.times[-1] > TIME_LIMIT_S - _KEYFRAME_S


def _travel(track: Sequence[Piece]) -> float:
    return max(displacement(piece, track[0].pose, piece.pose) for piece in track)


def _keeps_time(times: Sequence[float]) -> bool:
    is_even = all(0 < later - earlier < _KEYFRAME_S + 1e-6 for earlier, later in pairwise(times))
    return is_even and times[-1] < TIME_LIMIT_S + 1e-6


def _with_a_cause(hall: Hall, tracks: Tracks, stirred: list[list[Piece]], fixed: Collection[str]) -> set[str]:
    """Give the pieces that may move: those of an unsteady heap, and of each heap that a moving piece reaches."""
    moving = [piece.name for heap in stirred if not must_rest(hall, heap) for piece in heap]
    for name in moving:  # grows as it goes
        for frame, (before, now) in enumerate(pairwise(tracks.get(name, [])), 1):
            others = (tracks[p.name][frame] if p.name in tracks else p for p in hall.pieces if p.name not in moving)
            hit = touching(now, others, _NEAR_MM + displacement(now, before.pose, now.pose))
            reached = heaps(hall, (piece.name for piece in hit), {*fixed, *moving})
            moving += [piece.name for heap in reached for piece in heap]
    stacked = (piece.name for heap in stirred for piece in heap if piece.name in tracks and not stands_firmly(piece))
    return {*moving, *(name for name in stacked if _travel(tracks[name]) < _SINKS_MM)}


def _has_the_energy(hall: Hall, tracks: Tracks, times: Array) -> bool:
    """Energy only ever drains away, at least as fast as sliding over the floor uses it up.

    Keyframes give it only roughly, so the least that it can be is held against the most that it was before.
    It is counted as mass times height.
    """
    masses, seconds = np.array([body_of(track[0].shape).mass for track in tracks.values()]), np.diff(times)
    centres = np.array([_centres_of_mass(track) for track in tracks.values()])
    height = masses @ centres[:, :, 2]
    steps = np.array([[displacement(a, a.pose, b.pose) for a, b in pairwise(track)] for track in tracks.values()])
    slides = np.array([[_slide(*pair) for pair in pairwise(track)] for track in tracks.values()])
    rubbed = _FRICTION_SHARE * hall.edition.friction.floor * masses @ slides.cumsum(axis=1)

    def of_speed(ways: Array) -> Array:
        return np.asarray(masses @ (ways / seconds) ** 2 / (2 * GRAVITY))

    least = np.minimum(height[:-1], height[1:]) + of_speed(np.linalg.norm(np.diff(centres, axis=1), axis=2))
    least = np.maximum(least + np.append(0, rubbed[:-1]), height[1:] + rubbed)
    dents = [_deepest_dent(hall, pieces) for pieces in zip(*tracks.values(), strict=True)]
    undented = height + masses.sum() * np.array(dents)
    most = np.maximum(undented[:-1], undented[1:]) + of_speed(steps) + rubbed
    most = np.maximum(most[:-1], most[1:])  # a blow between two keyframes can hide speed
    before = np.minimum.accumulate(np.concatenate([height[[0, 0]], most]))[: len(least)]
    # Together they can drop no faster than in free fall, whatever the one does to the other.
    gains = np.diff(-np.diff(height) / masses.sum() / seconds, prepend=0)
    return bool((least <= before + _FREE_HEIGHT_MM * masses.sum()).all() and gains.max() <= 1.2 * GRAVITY * _KEYFRAME_S)


def _deepest_dent(hall: Hall, moving: Sequence[Piece]) -> float:
    """How far one of these pieces reaches into another or the floor. The solver lifts it out again."""
    then = hall.with_pieces(*moving)
    gaps = (gap(piece, other) for piece in moving for other in then.pieces if other is not piece)
    return -min(0, *gaps, *(float(piece.bounds[0, 2]) for piece in moving))


def _centres_of_mass(track: Sequence[Piece]) -> Array:
    return np.array([piece.pose.apply(body_of(piece.shape).frame.centre) for piece in track])


def _slide(before: Piece, after: Piece) -> float:
    """How far a piece has slid on the floor, at the least. A corner about which it tips or rolls does not count."""
    is_down = np.maximum(before.hull[:, 2], after.hull[:, 2]) < 4 * TOLERANCE_MM
    ways = np.linalg.norm((after.hull - before.hull)[is_down, :2], axis=1)
    return max(float(ways.min()) - STORED_MM / 5, 0) if len(ways) else 0


def _collisions(hall: Hall, tracks: Tracks, times: Sequence[float]) -> Iterator[Message]:
    """No piece passes through another, and one that touches nothing is pulled down."""
    steps = (displacement(one, one.pose, other.pose) for track in tracks.values() for one, other in pairwise(track))
    dent = _DENT_MM + _DENT_SHARE * max(steps, default=0)
    for frame in range(1, len(times)):
        then = hall.with_pieces(*(track[frame] for track in tracks.values()))
        for name, track in tracks.items():
            piece, step = track[frame], displacement(track[0], track[frame - 1].pose, track[frame].pose)
            if piece.bounds[0, 2] < -dent:
                yield Message("fall-through-the-floor", piece=name)
            for other in then.pieces if step > STORED_MM / 5 else ():
                if other is not piece and gap(piece, other) < -dent:
                    yield Message("fall-through-a-piece", piece=name, other=other.name)
            if frame > 1 and _hovers(track[frame - 2 : frame + 1], then):
                yield Message("stored-in-the-air", piece=name)


def _hovers(frames: Sequence[Piece], hall: Hall) -> bool:
    """Whether a piece that has nothing within reach over three keyframes neither sinks nor slows its rise."""
    reach = _DENT_MM + max(displacement(after, before.pose, after.pose) for before, after in pairwise(frames))
    if min(piece.bounds[0, 2] for piece in frames) < reach or touching(frames[-1], hall.pieces, 2 * reach):
        return False
    first, second = np.diff(_centres_of_mass(frames)[:, 2])
    return bool(second > -_NEAR_MM and second > first - _NEAR_MM)
