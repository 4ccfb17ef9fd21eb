"""Fits one piece anew while the rest of the hall stays: from a tap, or from where a hand has roughly put it."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from geisterschreck.errors import InputError
from geisterschreck.formats.table_photo import TablePhoto
from geisterschreck.hall import Array, Board, Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.photo.camera.plate import PIXELS_PER_MM, Plate
from geisterschreck.photo.doubts import FittedPiece, assess, fits_poorly, shows_nothing
from geisterschreck.photo.fitting import in_any_size
from geisterschreck.photo.poses.cues import Cues
from geisterschreck.photo.poses.hypothesis import Hypothesis, best_first
from geisterschreck.photo.poses.judge import Judge
from geisterschreck.photo.poses.model import model_of
from geisterschreck.photo.tidying import tidied
from geisterschreck.physics.contact import overlapping

_BY_HAND_MM, _BY_HAND_DEGREES = 3.0, 5.0  # our estimate for an outline that is matched to a photo by eye
_REACH_MM, _KEPT_DEGREES, _MEANT_MM = 20, 25, 10


def tapped_in(hall: Hall, photos: tuple[TablePhoto, ...], piece: Piece, photo: int, tap: Array) -> list[FittedPiece]:
    """Give the piece, and then any that had to make room for it."""
    cues = _cues(photos, hall.board)
    judge = Judge(cues, piece, {photo: tap}, _trusted(hall, piece))
    ranked = in_any_size(judge, best_first(judge.search(tilted=True)))
    if piece.is_ghost and shows_nothing(ranked[0]):
        raise InputError(Message("photo-ghost-not-shown", piece=piece.name))
    return _in_the_hall(hall, assess(piece, ranked, cues.plates))


def snapped(
    hall: Hall, photos: tuple[TablePhoto, ...], rough: Piece, photo: int, *, keeps_turn: bool
) -> list[FittedPiece]:
    """Give the piece, and then any that had to make room for it. If nothing near fits, it stays where it was put.

    It may come to lie or lean in any way, unless it `keeps_turn`.
    """
    cues, piece = _cues(photos, hall.board), rough.at(rough.pose)
    judge = Judge(cues, piece, {}, _trusted(hall, piece), keeps_facing=keeps_turn)
    middle = cues.plates[photo].project(np.array(rough.pose.centre))[0]
    found = judge.near(rough)
    if not keeps_turn:
        found += judge.search(tilted=True, taps={photo: middle})

    # A piece in doubt must not snap back to where the user has just taken it from.
    before, model = hall[piece.name], model_of(piece.shape)
    is_dragged_away = before.in_doubt and math.dist(before.pose.centre, rough.pose.centre) > _MEANT_MM
    reach = max(_REACH_MM, 0.7 * piece.shape.radius) * PIXELS_PER_MM

    def is_near(each: Hypothesis) -> bool:
        pixels = math.dist(cues.plates[photo].project(np.array(each.piece.pose.centre))[0], middle)
        turned = math.degrees(2 * math.acos(min(abs(np.dot(each.piece.pose.quaternion, rough.pose.quaternion)), 1)))
        is_refused = is_dragged_away and model.distance(each.piece.pose, before.pose) < _MEANT_MM / 3
        return pixels < reach and (turned < _KEPT_DEGREES or not keeps_turn) and not is_refused

    ranked = [*filter(is_near, in_any_size(judge, best_first([*filter(is_near, found)])))]
    if not ranked or fits_poorly(ranked[0]):
        if rough.pose == before.pose:  # the user insists
            return by_hand(hall, rough)
        return _in_the_hall(
            hall, _as_put(rough).doubted(Message("photo-does-not-snap", piece=piece.name), in_doubt=True)
        )
    return _in_the_hall(hall, assess(piece, ranked[: 1 if keeps_turn else None], cues.plates))


def by_hand(hall: Hall, rough: Piece) -> list[FittedPiece]:
    return _in_the_hall(hall, _as_put(rough))


def _as_put(rough: Piece) -> FittedPiece:
    return FittedPiece(replace(rough.at(rough.pose), tolerance_mm=_BY_HAND_MM, tolerance_degrees=_BY_HAND_DEGREES))


@lru_cache(maxsize=1)
def _cues(photos: tuple[TablePhoto, ...], board: Board) -> Cues:
    return Cues([Plate(photo) for photo in photos], board)


def _trusted(hall: Hall, piece: Piece) -> list[Piece]:
    return [other for other in hall.pieces if other.name != piece.name and not other.in_doubt]


def _in_the_hall(hall: Hall, fitted: FittedPiece) -> list[FittedPiece]:
    """Only pieces in doubt give way, and only if they must."""
    others = hall.without(fitted.piece.name).pieces
    loose = [each for each in overlapping(fitted.piece, others) if each.in_doubt]
    return tidied(hall.edition, [fitted, *map(FittedPiece, loose)], [each for each in others if each not in loose])
