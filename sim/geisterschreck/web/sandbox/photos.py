"""The work on photos of a real table, as jobs. Only a worker loads OpenCV."""

import io
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from geisterschreck.errors import located
from geisterschreck.formats.photo_file import read_photo
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.formats.table_photo import TablePhoto
from geisterschreck.hall import Board, Hall, Piece, Pose
from geisterschreck.messages import Message
from geisterschreck.progress import Progress
from geisterschreck.web.gestures import Place
from geisterschreck.web.kept.formats import KeptTap
from geisterschreck.web.sandbox.sandbox import OpenHall

if TYPE_CHECKING:
    from geisterschreck.photo.doubts import FittedPiece

_WHEN_NONE_SHOW = [(0.15, 0.85), (0.85, 0.85), (0.85, 0.15), (0.15, 0.15)]


class Unmarked(NamedTuple):
    jpeg: bytes
    """Upright, and in a form that every browser shows."""
    size: tuple[int, int]
    focal_mm: float | None
    corners: list[Place]
    """As shares of its width and height."""
    are_found: bool


class Marked(NamedTuple):
    name: str
    jpeg: bytes
    focal_mm: float | None
    corners: list[Place]
    corners_only: bool


class Fitted(NamedTuple):
    hall: Hall
    photos: tuple[TablePhoto, ...]
    warnings: tuple[str, ...] = ()
    judged: tuple[str, ...] = ()
    """The pieces whose earlier warnings no longer hold."""


def opened(name: str, content: bytes, board: Board, first: TablePhoto | None, progress: Progress) -> Unmarked:
    from geisterschreck.photo.camera.corners import propose_corners
    from geisterschreck.photo.camera.orientation import like_the_first
    from geisterschreck.photo.camera.plate import Plate

    with located(name):
        file = read_photo(content)
    file.picture.save(jpeg := io.BytesIO(), "JPEG", quality=95, subsampling=0)
    if (corners := propose_corners(file, board)) is None:
        return Unmarked(jpeg.getvalue(), file.picture.size, file.focal_mm, _WHEN_NONE_SHOW, False)
    corners = corners if first is None else like_the_first(file, corners, Plate(first), board)
    shares = [(x, y) for x, y in (corners / file.picture.size).tolist()]
    return Unmarked(jpeg.getvalue(), file.picture.size, file.focal_mm, shares, True)


def with_photo(open_hall: OpenHall, marked: Marked, progress: Progress) -> Fitted:
    """If the hall has pieces, they are fitted again, and a photo that disagrees with the others is refused."""
    from geisterschreck.photo.camera.plate import develop

    scenario, file = open_hall.scenario, read_photo(marked.jpeg)._replace(focal_mm=marked.focal_mm)
    corners = np.multiply(marked.corners, file.picture.size)
    photo, _ = develop(marked.name, file, corners, scenario.hall.board, corners_only=marked.corners_only)
    scenario = replace(scenario, photos=(*scenario.photos, photo))
    if scenario.hall.pieces:
        return all_fitted(replace(open_hall, scenario=scenario), progress)
    return Fitted(scenario.hall, scenario.photos)


def all_fitted(open_hall: OpenHall, progress: Progress) -> Fitted:
    """What was placed by hand or confirmed stays. A photo whose A1 is not that of the others is turned."""
    from geisterschreck.photo.agreement import OtherFirstCornerError
    from geisterschreck.photo.whole_hall import fit_hall

    hall, photos, remarks = open_hall.scenario.hall, list(open_hall.scenario.photos), list[str]()
    tapped = {piece_of(hall, name): {tap.photo: np.array(tap.at)} for name, tap in open_hall.taps.items()}
    checked = [piece.name for piece in hall.pieces if piece.tolerance_mm is None or piece.name in open_hall.checked]
    while True:
        try:
            fit = fit_hall(photos, tapped, hall, progress, checked)
            return Fitted(fit.hall, tuple(photos), (*remarks, *fit.warnings), hall.without(*checked).names)
        except OtherFirstCornerError as error:
            if len(remarks) == len(photos) - 1:
                raise
            photos[error.photo] = photos[error.photo].with_a1_moved(error.corners, hall.board)
            remarks.append(Message("a1-was-moved", photo=photos[error.photo].name))


def one_fitted(scenario: Scenario, name: str, tap: KeptTap, progress: Progress) -> Fitted:
    from geisterschreck.photo.snapping import tapped_in

    return _with(scenario, tapped_in(scenario, piece_of(scenario.hall, name), tap.photo, np.array(tap.at)))


def put_down(scenario: Scenario, rough: Piece, photo: int, snaps: bool, keeps_turn: bool, progress: Progress) -> Fitted:
    from geisterschreck.photo.snapping import by_hand, snapped

    if snaps:
        return _with(scenario, snapped(scenario, rough, photo, keeps_turn=keeps_turn))
    return _with(scenario, by_hand(scenario.hall, rough))


def piece_of(hall: Hall, name: str) -> Piece:
    """Give it as it comes out of the box."""
    piece = hall[name] if name in hall else hall.edition.piece(name)
    return piece.at(Pose())


def _with(scenario: Scenario, fitted: list["FittedPiece"]) -> Fitted:
    hall, doubts = scenario.hall.with_pieces(*(each.piece for each in fitted)), (each.doubts for each in fitted)
    return Fitted(hall, scenario.photos, tuple(chain(*doubts)), tuple(each.piece.name for each in fitted))
