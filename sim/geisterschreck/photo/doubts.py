"""How far a fitted piece may be off, whether it is sure, and what would help if not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from geisterschreck.hall import Array, Piece
from geisterschreck.hall.board import INWARD
from geisterschreck.hall.piece import MOST_TOLERANCE_DEGREES, MOST_TOLERANCE_MM
from geisterschreck.messages import Message
from geisterschreck.photo.camera.plate import Plate
from geisterschreck.photo.poses import matching
from geisterschreck.photo.poses.hypothesis import CLOSE_FACING, Hypothesis
from geisterschreck.photo.poses.model import model_of
from geisterschreck.photo.poses.refining import constraints
from geisterschreck.physics.contact import at_height

_LEAST_MM, _LEAST_DEGREES, _SURE_MM = 1.0, 1.0, 3.0
_LEAST_SCATTER_MM = 0.2
_ALIKE_MM = 12  # an edge errs alike over such a length
_STANDARD_ERRORS = 2.5
_NOT_FOUND, _POOR = 0.3, 0.38  # shares of the outline
_POOR_SCORE = 0.3  # for each millimetre of outline
_BARELY_MM = 45
_CLOSE_SCORE, _CLOSE_SHARE = 18, 0.025
_ANOTHER_PLACE_MM = 5


@dataclass(frozen=True)
class FittedPiece:
    piece: Piece
    """It has the edition's shape, and its tolerances."""
    doubts: tuple[str, ...] = ()
    """Why it is not sure, each with what would help."""
    proposed: bool = False
    """Nobody tapped it."""

    @property
    def sure(self) -> bool:
        return not self.doubts

    def doubted(self, doubt: str, tolerance_mm: float = 0, *, in_doubt: bool = False) -> "FittedPiece":
        """With `in_doubt`, it may be quite otherwise than any tolerance says."""
        widest = round(min(max(self.piece.tolerance_mm or 0, tolerance_mm), MOST_TOLERANCE_MM), 1)
        piece = replace(self.piece, tolerance_mm=widest, in_doubt=in_doubt or self.piece.in_doubt)
        return replace(self, piece=piece, doubts=(*self.doubts, doubt))


def assess(piece: Piece, ranked: Sequence[Hypothesis], plates: Sequence[Plate]) -> FittedPiece:
    """`piece` is the edition's, and `ranked` are its hypotheses, the best first."""
    best, name = ranked[0], piece.name
    model, rivals = model_of(piece.shape), _close_rivals(ranked)
    millimetres, degrees = _standard_errors(best, plates)
    apart = max((model.distance(rival.piece.pose, best.piece.pose) for rival in rivals), default=0)
    # A piece that may only face the other way is at least known to be in this place.
    shift = max((math.dist(rival.piece.pose.centre, best.piece.pose.centre) for rival in rivals), default=0)
    is_turned = apart > _ANOTHER_PLACE_MM and shift < _ANOTHER_PLACE_MM and not model.is_round
    misfit = float((abs(best.stretch - 1) * piece.shape.size * (0.5, 0.5, 1)).max())
    tolerance = max(_STANDARD_ERRORS * millimetres, 1.2 * (shift if is_turned else apart), _LEAST_MM) + 1.5 * misfit
    is_round_from_above = model.is_round and abs(best.piece.pose.rotation[2, 2]) > 0.9
    turn = 180 / len(model.symmetries) if is_round_from_above else _STANDARD_ERRORS * degrees + _LEAST_DEGREES
    turn = max(turn, math.degrees(apart / piece.shape.radius))
    placed = at_height(piece.at(best.piece.pose), max(float(best.piece.bounds[0, 2]), 0))
    tolerance, turn = round(min(tolerance, MOST_TOLERANCE_MM), 1), round(min(turn, MOST_TOLERANCE_DEGREES), 1)
    fitted = FittedPiece(replace(placed, tolerance_mm=tolerance, tolerance_degrees=turn))
    side = _unseen_side(best, plates)

    if disagreement := _disagreement(best, plates):
        return fitted.doubted(disagreement, MOST_TOLERANCE_MM, in_doubt=True)
    if best.support < _NOT_FOUND or (not piece.is_ghost and best.score <= 0):
        return fitted.doubted(Message("photo-piece-not-found", piece=name, side=side), MOST_TOLERANCE_MM, in_doubt=True)
    if best.is_stretched:
        width, depth, height = best.piece.shape.size
        fitted = fitted.doubted(Message("photo-other-size", piece=name, x=width, y=depth, z=height))
    if apart > _ANOTHER_PLACE_MM:
        key = "photo-which-way" if is_turned else "photo-which-place"
        return fitted.doubted(Message(key, piece=name, side=side), in_doubt=True)
    if best.facing_margin < CLOSE_FACING:
        return fitted.doubted(Message("photo-which-way", piece=name, side=side), in_doubt=True)
    if fits_poorly(best):
        return fitted.doubted(Message("photo-poor-fit", piece=name, side=side), 2 * tolerance + 4, in_doubt=True)
    if fitted.sure and _STANDARD_ERRORS * _camera_error(best, plates) > 0.85 * _SURE_MM and tolerance > _SURE_MM:
        return fitted.doubted(Message("photo-camera-unsure"))
    if best.tally[matching.FOUND_OUTLINE_MM] < _BARELY_MM or (tolerance > _SURE_MM and fitted.sure):
        return fitted.doubted(Message("photo-barely-shows", piece=name, side=side), tolerance + 2)
    return fitted


def fits_poorly(found: Hypothesis) -> bool:
    is_weak = found.support < _POOR or found.score < _POOR_SCORE * found.tally[matching.OUTLINE_MM]
    return bool(is_weak or not found.is_plausible)


def shows_nothing(ghost: Hypothesis) -> bool:
    """Neither its outline nor its colour is there."""
    return bool(ghost.support < 0.45 and ghost.tally[matching.GAIN] <= 0 and not ghost.absent_from)


def _disagreement(best: Hypothesis, plates: Sequence[Plate]) -> Message | None:
    files = [plates[number].photo.name for number in best.absent_from]
    return Message("photo-piece-moved", piece=best.piece.name, files=files) if files else None


def _close_rivals(ranked: Sequence[Hypothesis]) -> list[Hypothesis]:
    margin = _CLOSE_SCORE + _CLOSE_SHARE * ranked[0].tally[matching.OUTLINE_MM]
    return [rival for rival in ranked[1:] if rival.score > ranked[0].score - margin]


def _standard_errors(found: Hypothesis, plates: Sequence[Plate]) -> tuple[float, float]:
    """Give that of its worst point in millimetres, with the cameras' own, and that of its turn in degrees."""
    model, tally = model_of(found.piece.shape), found.tally
    scatter = max(math.sqrt(tally[matching.SQUARES] / (tally[matching.FOUND_MM] + 1e-9)), _LEAST_SCATTER_MM)
    vague = np.diag(np.repeat([1 / MOST_TOLERANCE_MM**2, 1], 3))
    information = (found.equations[:6, :6] + constraints(model, found.guess)[0]) / (scatter**2 * _ALIKE_MM) + vague
    covariance, arms = np.linalg.inv(information), model.landmarks @ found.piece.pose.rotation.T
    slopes = np.concatenate([np.tile(np.eye(3), (len(arms), 1, 1)), np.cross(arms[:, None], np.eye(3))], axis=2)
    variance = np.einsum("pij,jk,pik->p", slopes, covariance, slopes).max()
    return math.sqrt(variance + _camera_error(found, plates) ** 2), math.degrees(math.sqrt(covariance[5, 5]))


def _camera_error(found: Hypothesis, plates: Sequence[Plate]) -> float:
    errors = [plate.photo.error_mm for plate in plates]
    return float(np.average(errors, weights=found.tallies[:, matching.FOUND_MM] + 1e-9))


def _unseen_side(found: Hypothesis, plates: Sequence[Plate]) -> str:
    """Give the side of the hall that is furthest from those from which the photos were taken."""
    ways: Array = np.array([plate.camera.eye[:2] for plate in plates]) - found.piece.pose.centre[:2]
    ways /= np.linalg.norm(ways, axis=1, keepdims=True) + 1e-9
    return max(INWARD, key=lambda side: (ways @ INWARD[side]).min())
