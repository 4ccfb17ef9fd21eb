"""Fits one piece anew while the rest of the hall stays: from a tap, or from where a hand has roughly put it."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from geisterschreck.errors import InputError
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.formats.table_photo import BY_HAND_MM, TablePhoto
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
from geisterschreck.physics.contact import overlapping, touching

_ABOUT_THE_PLACE = ("photo-piece-not-found", "photo-poor-fit", "photo-which-place")
_REACH_MM, _KEPT_DEGREES, _MEANT_MM, _BESIDE_MM = 20, 25, 10, 50


def tapped_in(scenario: Scenario, piece: Piece, photo: int, tap: Array) -> list[FittedPiece]:
    """Give the piece, and any other that changed with it."""
    hall, cues = scenario.hall, _cues(scenario.photos, scenario.hall.board)
    judge = Judge(cues, piece, {photo: tap}, _trusted(hall, piece))
    ranked = _ranked(judge, judge.search({photo: tap}, tilted=True))
    if piece.is_ghost and shows_nothing(ranked[0]):
        raise InputError(Message("photo-ghost-not-shown", piece=piece.name))
    return _with_its_neighbours(scenario, cues, assess(piece, ranked, cues.plates), photo)


def snapped(scenario: Scenario, rough: Piece, photo: int, *, keeps_turn: bool) -> list[FittedPiece]:
    """Give the piece, and any other that changed with it. If nothing near fits, it stays where it was put.

    It may come to lie or lean in any way, unless it `keeps_turn`.
    """
    hall, cues = scenario.hall, _cues(scenario.photos, scenario.hall.board)
    if fitted := _fitted_near(hall, cues, rough, photo, keeps_turn=keeps_turn):
        return _with_its_neighbours(scenario, cues, fitted, photo)
    doubt = Message("photo-does-not-snap", piece=rough.name)
    return _in_the_hall(hall, _as_put(rough).doubted(doubt, in_doubt=True))


def by_hand(hall: Hall, rough: Piece) -> list[FittedPiece]:
    """Like any piece that is moved in the hall, it has no tolerance of its own."""
    placed, *others = _in_the_hall(hall, _as_put(rough))
    return [replace(placed, piece=replace(placed.piece, tolerance_mm=None)), *others]


def _as_put(rough: Piece) -> FittedPiece:
    return FittedPiece(replace(rough.at(rough.pose), tolerance_mm=BY_HAND_MM))


@lru_cache(maxsize=1)
def _cues(photos: tuple[TablePhoto, ...], board: Board) -> Cues:
    return Cues([Plate(photo) for photo in photos], board)


def _trusted(hall: Hall, piece: Piece) -> list[Piece]:
    return [other for other in hall.pieces if other.name != piece.name and not other.in_doubt]


def _ranked(judge: Judge, found: list[Hypothesis]) -> list[Hypothesis]:
    turned = [each for best in best_first(found)[:1] for each in judge.turned_over(best)]
    return in_any_size(judge, best_first(found + turned))


def _fitted_near(hall: Hall, cues: Cues, rough: Piece, photo: int, *, keeps_turn: bool) -> FittedPiece | None:
    piece, before, model = rough.at(rough.pose), hall[rough.name], model_of(rough.shape)
    judge = Judge(cues, piece, {}, _trusted(hall, piece), keeps_facing=keeps_turn)
    middle = cues.plates[photo].camera.project(rough.pose.centre)[0]
    found = judge.near(rough) + ([] if keeps_turn else judge.search({photo: middle}, tilted=True))
    # A piece in doubt must not snap back to where the user has just taken it from.
    is_dragged_away = before.in_doubt and math.dist(before.pose.centre, rough.pose.centre) > _MEANT_MM

    def is_near(each: Hypothesis) -> bool:
        pixels = math.dist(cues.plates[photo].camera.project(each.piece.pose.centre)[0], middle)
        turned = math.degrees(2 * math.acos(min(abs(np.dot(each.piece.pose.quaternion, rough.pose.quaternion)), 1)))
        return (
            pixels < max(_REACH_MM, 0.7 * piece.shape.radius) * PIXELS_PER_MM
            and not (keeps_turn and turned > _KEPT_DEGREES)
            and not (is_dragged_away and model.distance(each.piece.pose, before.pose) < _MEANT_MM / 3)
        )

    ranked = [*filter(is_near, _ranked(judge, [*filter(is_near, found)]))]
    if not ranked or fits_poorly(ranked[0]):
        return None
    return assess(piece, ranked[: 1 if keeps_turn else None], cues.plates)


def _with_its_neighbours(scenario: Scenario, cues: Cues, fitted: FittedPiece, photo: int) -> list[FittedPiece]:
    """Ghosts may have been in doubt only because the furniture beside them was wrong."""
    hall, messages = scenario.hall, (each for each in scenario.warnings if isinstance(each, Message))
    misplaced = {each.values["piece"] for each in messages if each.key in _ABOUT_THE_PLACE}
    changed = {each.piece.name: each for each in _in_the_hall(hall, fitted)}
    beside = touching(fitted.piece, hall.ghosts, _BESIDE_MM) if not fitted.piece.is_ghost else []
    for ghost in (ghost for ghost in beside if ghost.name in misplaced):
        hall = hall.with_pieces(*(each.piece for each in changed.values()))
        if (again := _fitted_near(hall, cues, hall[ghost.name], photo, keeps_turn=False)) and not again.piece.in_doubt:
            changed |= {each.piece.name: each for each in _in_the_hall(hall, again)}
    return list(changed.values())


def _in_the_hall(hall: Hall, fitted: FittedPiece) -> list[FittedPiece]:
    """Only pieces in doubt give way, and only if they must."""
    others = hall.without(fitted.piece.name).pieces
    loose = [each for each in overlapping(fitted.piece, others) if each.in_doubt]
    yielding = [FittedPiece(each, (Message("photo-left-in-doubt", piece=each.name),)) for each in loose]
    return tidied(hall.edition, [fitted, *yielding], [each for each in others if each not in loose])
