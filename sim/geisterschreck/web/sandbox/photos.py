"""The work on photos of a real table, as jobs. Only a worker loads OpenCV."""

import io
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from geisterschreck.errors import located
from geisterschreck.formats.photo_file import read_photo
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.formats.table_photo import TablePhoto
from geisterschreck.hall import Board, Hall, Piece, Pose
from geisterschreck.progress import Progress
from geisterschreck.web.gestures import Place
from geisterschreck.web.kept.formats import KeptTap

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


class Fitted(NamedTuple):
    hall: Hall
    warnings: tuple[str, ...]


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
    return Unmarked(
        jpeg.getvalue(),
        file.picture.size,
        file.focal_mm,
        [(x, y) for x, y in (corners / file.picture.size).tolist()],
        True,
    )


def developed(
    name: str, jpeg: bytes, focal_mm: float | None, corners: list[Place], only: bool, board: Board, progress: Progress
) -> TablePhoto:
    from geisterschreck.photo.camera.plate import develop

    file = read_photo(jpeg)._replace(focal_mm=focal_mm)
    return develop(name, file, np.multiply(corners, file.picture.size), board, corners_only=only)[0]


def all_fitted(scenario: Scenario, taps: dict[str, KeptTap], progress: Progress) -> Fitted:
    from geisterschreck.photo.whole_hall import fit_hall

    hall = scenario.hall
    tapped = {piece_of(hall, name): {tap.photo: np.array(tap.at)} for name, tap in taps.items()}
    fit = fit_hall(scenario.photos, tapped, hall.edition, progress)
    return Fitted(fit.hall, fit.warnings)


def one_fitted(scenario: Scenario, name: str, tap: KeptTap, progress: Progress) -> Fitted:
    from geisterschreck.photo.snapping import tapped_in

    hall = scenario.hall
    return _with(hall, tapped_in(hall, scenario.photos, piece_of(hall, name), tap.photo, np.array(tap.at)))


def put_down(scenario: Scenario, rough: Piece, photo: int, snaps: bool, keeps_turn: bool, progress: Progress) -> Fitted:
    from geisterschreck.photo.snapping import by_hand, snapped

    hall = scenario.hall
    return _with(
        hall, snapped(hall, scenario.photos, rough, photo, keeps_turn=keeps_turn) if snaps else by_hand(hall, rough)
    )


def piece_of(hall: Hall, name: str) -> Piece:
    """Give it as it comes out of the box."""
    piece = hall[name] if name in hall else hall.edition.piece(name)
    return piece.at(Pose())


def _with(hall: Hall, fitted: Iterable["FittedPiece"]) -> Fitted:
    pieces = list(fitted)
    return Fitted(
        hall.with_pieces(*(each.piece for each in pieces)), tuple(doubt for each in pieces for doubt in each.doubts)
    )
