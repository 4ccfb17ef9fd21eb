"""The whole way from photos and taps to a hall."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from geisterschreck.display import Drawable
from geisterschreck.errors import InputError, located
from geisterschreck.filesystem import PathLike, find, read_bytes
from geisterschreck.formats.edition.loading import load_edition
from geisterschreck.formats.marks import MarkedFile, read_marks
from geisterschreck.formats.photo_file import read_photo
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.formats.table_photo import TablePhoto
from geisterschreck.hall import Array, Edition, Hall, Piece
from geisterschreck.hall.spelling import match_name
from geisterschreck.messages import Message
from geisterschreck.photo.agreement import check_taps
from geisterschreck.photo.doubts import FittedPiece, assess, shows_nothing
from geisterschreck.photo.evidence import Evidence
from geisterschreck.photo.fitting import Fitter
from geisterschreck.photo.plate import Plate, develop
from geisterschreck.photo.proposals import Patch, Proposer
from geisterschreck.photo.search import Taps
from geisterschreck.photo.tidying import tidied
from geisterschreck.progress import Progress, no_progress, part_of

_LARGEST_PATCH_MM2 = 1200


@dataclass(frozen=True, repr=False)
class PhotoFit(Drawable):
    scenario: Scenario
    """It holds the hall, the photos and the warnings, and is what `save` takes."""
    pieces: Mapping[str, FittedPiece]

    @property
    def hall(self) -> Hall:
        return self.scenario.hall

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.scenario.warnings

    def to_json(self) -> dict[str, Any]:
        pieces = {
            name: {
                "centre": each.piece.pose.centre,
                "quaternion": each.piece.pose.quaternion,
                "tolerance_mm": each.piece.tolerance_mm,
                "tolerance_degrees": each.piece.tolerance_degrees,
                "sure": each.sure,
                "proposed": each.proposed,
            }
            for name, each in self.pieces.items()
        }
        return {"pieces": pieces, "warnings": self.warnings}

    def __repr__(self) -> str:
        return f"<PhotoFit: {sum(each.sure for each in self.pieces.values())} of {len(self.pieces)} pieces are sure>"


def from_photos(
    marks: PathLike, *, door: str | None = None, edition: Edition | None = None, progress: Progress = no_progress
) -> PhotoFit:
    """Fit the edition's pieces to the photos that a marks file names. Ghosts need no tap."""
    path, edition = find(marks), edition or load_edition()
    door = None if door is None else edition.board.door(door).name
    files, photos, tapped = list(read_marks(path)), [], dict[Piece, dict[int, Array]]()
    for number, file in enumerate(files):
        with located(path, file.marks.file[:200]):
            photo, taps = _developed(file, edition)
        photos.append(photo)
        for piece, tap in taps.items():
            tapped.setdefault(piece, {})[number] = tap
    with located(path):
        fit = fit_hall(photos, tapped, edition, progress)
    read = (path, *(file.path for file in files), *edition.files)
    return replace(fit, scenario=replace(fit.scenario, title=path.resolve().parent.name[:200], door=door, files=read))


def _developed(marked: MarkedFile, edition: Edition) -> tuple[TablePhoto, dict[Piece, Array]]:
    file, marks, pieces = read_photo(read_bytes(marked.path)), marked.marks, dict[Piece, list[float]]()
    for name, tap in marks.taps.items():
        if (piece := edition.piece(match_name(name, edition.names))) in pieces:
            raise InputError(Message("marks-key-twice", key=piece.name))
        if not (0 <= tap[0] <= file.full_size[0] and 0 <= tap[1] <= file.full_size[1]):
            raise InputError(
                Message("tap-outside-the-photo", piece=piece.name, width=file.full_size[0], height=file.full_size[1])
            )
        pieces[piece] = tap
    scale = np.divide(file.picture.size, file.full_size)
    photo, taps = develop(
        Path(marks.file).name,
        file,
        marks.corners * scale,
        edition.board,
        [tap * scale for tap in pieces.values()],
        corners_only=marks.corners_only,
    )
    return photo, dict(zip(pieces, taps, strict=True))


def fit_hall(
    photos: Sequence[TablePhoto], tapped: Mapping[Piece, Taps], edition: Edition, progress: Progress
) -> PhotoFit:
    """The taps are in pixels of the photos as they are kept."""
    plates = [Plate(photo) for photo in photos]
    _check_within(plates, tapped)
    check_taps(plates, tapped, edition.board)
    fitter = Fitter(Evidence(plates, edition.board))
    fitter.fit(tapped, part_of(progress, 0.05, 0.7))
    unshown = [piece for piece in tapped if piece.is_ghost and shows_nothing(fitter.best(piece))]
    for ghost in unshown:
        del fitter.ranked[ghost]
    proposer = Proposer(fitter, [ghost for ghost in edition.ghosts if ghost not in unshown])
    proposer.propose(part_of(progress, 0.7, 0.9))
    fitter.review()
    fitted = []
    for piece, ranked in fitter.ranked.items():
        each = replace(assess(piece, ranked, plates), proposed=piece not in tapped)
        if piece in proposer.unclear:
            each = each.doubted(Message("photo-which-ghost", piece=piece.name), 6, in_doubt=True)
        fitted.append(each)
    pieces = {each.piece.name: each for each in tidied(edition, fitted)}
    hall = Hall(edition, tuple(each.piece for each in pieces.values()))
    warnings = [doubt for name in hall for doubt in pieces[name].doubts]
    warnings += [Message("photo-ghost-not-shown", piece=ghost.name) for ghost in unshown]
    warnings += _what_is_left_out(hall, plates, proposer.unexplained())
    progress(1)
    return PhotoFit(
        Scenario(hall, photos=tuple(photos), warnings=tuple(dict.fromkeys(warnings))),
        {name: pieces[name] for name in hall},
    )


def _check_within(plates: Sequence[Plate], tapped: Mapping[Piece, Taps]) -> None:
    for piece, taps in tapped.items():
        for number, (x, y) in taps.items():
            if not (0 <= x < plates[number].camera.width and 0 <= y < plates[number].camera.height):
                raise InputError(Message("tap-outside-the-hall", piece=piece.name, file=plates[number].photo.name))


def _what_is_left_out(hall: Hall, plates: Sequence[Plate], patches: Iterable[Patch]) -> Iterator[str]:
    places = {
        (patch.colour, field): plates[patch.plate].photo.name
        for patch in patches
        if patch.area_mm2 < _LARGEST_PATCH_MM2
        and (field := hall.board.field_at(*plates[patch.plate].places(patch.point, 15)[:2]))
    }
    yield from (
        Message("photo-unexplained", colour=colour, field=field, file=file) for (colour, field), file in places.items()
    )
    if missing := [piece.name for piece in hall.edition.furniture if piece.name not in hall]:
        yield Message("photo-not-tapped", pieces=missing)
