"""Finds the ghosts that nobody tapped: from patches of their colours that no fitted piece accounts for."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from geisterschreck.hall import Array, Edition, Piece
from geisterschreck.photo import matching
from geisterschreck.photo.candidates import Candidate, Judge, best_first
from geisterschreck.photo.fitting import Fitter, in_any_size
from geisterschreck.photo.ghost_colours import has_a_hue
from geisterschreck.photo.plate import PIXELS_PER_MM
from geisterschreck.progress import Progress
from geisterschreck.scene.rasteriser import Bytes

_SURELY_ITS_COLOUR = 0.08
_LEAST_PATCH_MM2, _LEAST_DEPTH_MM = 35, 1.8
_LEAST_SUPPORT, _LEAST_OUTLINE_MM, _LEAST_GAIN = 0.5, 35, 0.03
_MOST_MISSES = 4
_RIM = np.ones((7, 7), np.uint8)


class Patch(NamedTuple):
    colour: str
    plate: int
    point: Array
    """The point that lies deepest within it."""
    area_mm2: float


class Proposals(NamedTuple):
    size_margins: dict[Piece, float]
    """For each ghost that was found, by how much its size fits better than another."""
    unexplained: list[Patch]


def propose_ghosts(fitter: Fitter, edition: Edition, progress: Progress) -> Proposals:
    """Add them to the fitter. A patch in which no ghost's outline shows clearly gives no ghost."""
    found, colours = Proposals({}, []), {ghost.colour: ghost for ghost in edition.ghosts if has_a_hue(ghost)}
    for done, sample in enumerate(colours.values()):
        progress(done / len(colours))
        masks, misses = _open_pixels(fitter, sample), list[Patch]()
        while len(misses) < _MOST_MISSES and (patch := _take_patch(masks, sample)):
            by_size = _by_size(fitter, edition, patch)
            if by_size and _is_a_ghost(by_size[0][1][0], edition):
                (ghost, ranked), *others = by_size
                fitter.taps[ghost], fitter.ranked[ghost] = {patch.plate: patch.point}, ranked
                found.size_margins[ghost] = min((ranked[0].score - each[0].score for _, each in others), default=np.inf)
                masks = _open_pixels(fitter, sample)
            else:
                misses.append(patch)
            for miss in misses:
                cv2.floodFill(masks[miss.plate], None, miss.point.astype(int).tolist(), 0)
        left = _open_pixels(fitter, sample)
        found.unexplained.extend(miss for miss in misses if left[miss.plate][tuple(miss.point[::-1].astype(int))])
    return found


def _open_pixels(fitter: Fitter, ghost: Piece) -> list[Bytes]:
    """Give for each plate what has this ghost's colour, and is neither a fitted piece of that colour nor glass."""
    masks = list((fitter.evidence.gains_of(ghost) > _SURELY_ITS_COLOUR).astype(np.uint8))
    for piece in (fitter.best(each).piece for each in fitter.ranked):
        for mask, ((left, top, right, bottom), nearness) in zip(masks, fitter.evidence.imprint(piece).silhouettes, strict=True):
            if (covered := nearness > 0).any():
                window = mask[top:bottom, left:right]
                is_its_own = piece.colour == ghost.colour if piece.is_ghost else window[covered].mean() > 0.3
                if is_its_own or piece.shape.glass is not None:
                    window[cv2.dilate(covered.view(np.uint8), _RIM) > 0] = 0
    return masks


def _take_patch(masks: list[Bytes], ghost: Piece) -> Patch | None:
    """Give the thickest patch that is left."""
    depths = [cv2.distanceTransform(mask, cv2.DIST_L2, 3) for mask in masks]
    plate = int(np.argmax([depth.max() for depth in depths]))
    _, deepest, _, point = cv2.minMaxLoc(depths[plate])
    if deepest < _LEAST_DEPTH_MM * PIXELS_PER_MM:
        return None
    area = cv2.floodFill(masks[plate], None, point, 0)[0] / PIXELS_PER_MM**2
    return Patch(ghost.colour or "", plate, np.add(point, 0.5), area) if area > _LEAST_PATCH_MM2 else _take_patch(masks, ghost)


def _by_size(fitter: Fitter, edition: Edition, patch: Patch) -> list[tuple[Piece, list[Candidate]]]:
    """Fit a ghost of each size that is still in the box. Give the best first."""
    ranked = []
    for ghost in _spare_ghosts(fitter, edition, patch.colour):
        judge = Judge(fitter.evidence, ghost, {patch.plate: patch.point}, fitter.others(ghost))
        ranked.append((ghost, best_first(judge.search(tilted=False))))
    ranked.sort(key=lambda each: -each[1][0].score)
    if ranked and 0.25 < ranked[0][1][0].support < _LEAST_SUPPORT + 0.1:
        ghost = ranked[0][0]
        judge = Judge(fitter.evidence, ghost, {patch.plate: patch.point}, fitter.others(ghost))
        ranked[0] = ghost, in_any_size(judge, best_first(ranked[0][1] + judge.search(tilted=True)))
    return ranked


def _spare_ghosts(fitter: Fitter, edition: Edition, colour: str) -> Iterator[Piece]:
    spare = [ghost for ghost in edition.ghosts if ghost.colour == colour and ghost not in fitter.ranked]
    return iter({ghost.size: ghost for ghost in reversed(spare)}.values())


def _is_a_ghost(found: Candidate, edition: Edition) -> bool:
    return (
        found.support >= _LEAST_SUPPORT
        and found.tally[matching.FOUND_OUTLINE_MM] >= _LEAST_OUTLINE_MM
        and found.tally[matching.GAIN] >= _LEAST_GAIN * found.tally[matching.AREA]
        and found.is_supported
        and found.overlap_mm < 3
        and edition.board.field_at(*found.piece.pose.centre[:2]) is not None
    )
