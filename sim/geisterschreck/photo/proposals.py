"""Finds the ghosts that nobody tapped: from patches of their colours that no fitted piece accounts for."""

import colorsys
from collections.abc import Collection, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from geisterschreck.hall import Array, Piece
from geisterschreck.photo.camera.plate import PIXELS_PER_MM
from geisterschreck.photo.features.ghost_colours import degrees_off, has_a_hue
from geisterschreck.photo.fitting import Fitter, in_any_size
from geisterschreck.photo.poses import matching
from geisterschreck.photo.poses.hypothesis import Hypothesis, best_first
from geisterschreck.photo.poses.judge import Judge
from geisterschreck.progress import Progress
from geisterschreck.scene.batch import Bytes

_SURELY_ITS_COLOUR, _NEAR_ITS_COLOUR = 0.08, -0.15  # gains
_LEAST_PATCH_MM2, _LEAST_DEPTH_MM = 35, 1.8
_LEAST_SUPPORT, _CLEAR_SUPPORT = 0.42, 0.5
_LEAST_SCORE, _LEAST_OUTLINE_MM, _LEAST_GAIN = 35, 30, -0.05
_MOST_MISSES = 5
_CLOSE_SIZES, _CLOSE_HUES = 15, 6
_RIM = np.ones((7, 7))


class Patch(NamedTuple):
    colour: str
    plate: int
    point: Array
    """The point that lies deepest within it."""
    area_mm2: float


class Proposal(NamedTuple):
    ghost: Piece
    ranked: list[Hypothesis]


class Proposer:
    """It adds ghosts to a fitter. A patch in which no ghost's outline shows clearly gives no ghost."""

    def __init__(self, fitter: Fitter, ghosts: Collection[Piece]) -> None:
        self._fitter, self._ghosts = fitter, ghosts
        self._samples = {ghost.colour or "": ghost for ghost in ghosts if has_a_hue(ghost)}
        self._hints: list[Patch] = []
        self.unclear: list[Piece] = []
        """The ghosts that were found, but might be of another size or colour."""

    def propose(self, progress: Progress) -> None:
        self._fitter.learn_the_floor()
        for done, colour in enumerate(self._samples):
            progress(done / len(self._samples))
            masks, tried, misses = self._open_pixels(colour), list[Patch](), 0
            while misses < _MOST_MISSES and (patch := _take_patch(masks, colour)):
                tried.append(patch)
                if self._add_a_ghost_at(patch):
                    masks = self._open_pixels(colour)
                    for each in tried:
                        cv2.floodFill(masks[each.plate], None, each.point.astype(int).tolist(), 0)
                else:
                    misses += 1

    def unexplained(self) -> Iterator[Patch]:
        """Give the patches that are on no piece at all, and that a ghost might account for."""
        return (patch for patch in self._hints if not self._is_on_a_piece(patch))

    def _add_a_ghost_at(self, patch: Patch) -> bool:
        by_size = self._by_size(patch, patch.colour)
        if by_size and by_size[0].ranked[0].support >= _LEAST_SUPPORT:
            # Red and orange are near enough to share a patch.
            (off, nearest), *further = self._colours_of(by_size[0].ranked[0].piece, patch.plate)
            by_size = by_size if nearest == patch.colour else self._by_size(patch, nearest)
            if by_size and self._is_a_ghost(by_size[0].ranked[0]):
                (ghost, ranked), *others = by_size
                self._fitter.taps[ghost], self._fitter.ranked[ghost] = {patch.plate: patch.point}, ranked
                has_rivals = any(each.ranked[0].score > ranked[0].score - _CLOSE_SIZES for each in others)
                self.unclear += [ghost] * (has_rivals or any(other < off + _CLOSE_HUES for other, _ in further))
                return True
        self._hints += [patch] * any(each.ranked[0].score > 0 for each in by_size)
        return False

    def _by_size(self, patch: Patch, colour: str) -> list[Proposal]:
        """Fit a ghost of each size that is still in the box. Give the best first."""
        spare = [ghost for ghost in self._ghosts if ghost.colour == colour and ghost not in self._fitter.ranked]
        found = list[Proposal]()
        for tilted in (False, True):
            found = []
            for ghost in {ghost.size: ghost for ghost in reversed(spare)}.values():
                judge = Judge(self._fitter.cues, ghost, {patch.plate: patch.point}, self._fitter.others(ghost))
                ranked = best_first(judge.search({patch.plate: patch.point}, tilted=tilted))
                found.append(Proposal(ghost, in_any_size(judge, ranked[:2]) if tilted else ranked))
            found.sort(key=lambda each: -each.ranked[0].score)
            support = found[0].ranked[0].support if found else 1
            if support >= _CLEAR_SUPPORT or (support < 0.25 and self._is_on_a_piece(patch)):
                break
        return found

    def _is_a_ghost(self, found: Hypothesis) -> bool:
        return bool(
            found.support >= _LEAST_SUPPORT
            and found.score >= _LEAST_SCORE
            and found.tally[matching.FOUND_OUTLINE_MM] >= _LEAST_OUTLINE_MM
            and found.tally[matching.GAIN] >= _LEAST_GAIN * found.tally[matching.AREA]
            and found.is_plausible
            and self._fitter.cues.board.field_at(*found.piece.pose.centre[:2])
        )

    def _colours_of(self, ghost: Piece, number: int) -> list[tuple[float, str]]:
        """Give each colour with how far the hue is from it that a plate shows on a ghost. The nearest comes first."""
        cues = self._fitter.cues
        (left, top, right, bottom), nearness = cues.imprint(ghost).silhouettes[number]
        shows = nearness > cues.maps_for(ghost, {}, self._fitter.others(ghost)).nearness[number, top:bottom, left:right]
        pixels = cues.plates[number].pixels[top:bottom, left:right][shows if shows.any() else nearness >= 0]
        hue = 360 * colorsys.rgb_to_hsv(*np.median(pixels, axis=0))[0]
        return sorted((float(degrees_off(sample, hue)), colour) for colour, sample in self._samples.items())

    def _open_pixels(self, colour: str) -> list[Bytes]:
        """Give for each plate what has this colour, and is neither a fitted piece of that colour nor glass."""
        gains = self._fitter.cues.gains_of(self._samples[colour])
        masks = list((gains > _SURELY_ITS_COLOUR).astype(np.uint8))
        for piece in self._fitter.others(None):
            for plate, ((left, top, right, bottom), nearness) in enumerate(
                self._fitter.cues.imprint(piece).silhouettes
            ):
                if (covered := nearness > 0).any():
                    share = (gains[plate, top:bottom, left:right][covered] > _NEAR_ITS_COLOUR).mean()
                    if piece.colour == colour or share > 0.4 or piece.shape.glass is not None:
                        masks[plate][top:bottom, left:right][cv2.dilate(covered.view(np.uint8), _RIM) > 0] = 0
        return masks

    def _is_on_a_piece(self, patch: Patch) -> bool:
        (x, y), cues = patch.point.astype(int).tolist(), self._fitter.cues
        silhouettes = (cues.imprint(each).silhouettes[patch.plate] for each in self._fitter.others(None))
        return any(
            left <= x < right and top <= y < bottom and nearness[y - top, x - left] > 0
            for (left, top, right, bottom), nearness in silhouettes
        )


def _take_patch(masks: list[Bytes], colour: str) -> Patch | None:
    """Take the thickest patch out of the masks."""
    while True:
        peaks = [cv2.minMaxLoc(cv2.distanceTransform(mask, cv2.DIST_L2, 3)) for mask in masks]
        plate = int(np.argmax([deepest for _, deepest, _, _ in peaks]))
        _, deepest, _, point = peaks[plate]
        if deepest < _LEAST_DEPTH_MM * PIXELS_PER_MM:
            return None
        if (area := cv2.floodFill(masks[plate], None, point, 0)[0] / PIXELS_PER_MM**2) > _LEAST_PATCH_MM2:
            return Patch(colour, plate, np.add(point, 0.5), area)
