"""Fits a hall to the photos that a marks file names."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from geisterschreck.errors import InputError, located
from geisterschreck.filesystem import PathLike, find, read_bytes
from geisterschreck.formats.edition.loading import load_edition
from geisterschreck.formats.marks import MarkedFile, read_marks
from geisterschreck.formats.photo_file import read_photo
from geisterschreck.formats.table_photo import TablePhoto
from geisterschreck.hall import Array, Edition, Hall, Piece
from geisterschreck.hall.spelling import match_name
from geisterschreck.messages import Message
from geisterschreck.photo.camera.plate import develop
from geisterschreck.photo.whole_hall import PhotoFit, fit_hall
from geisterschreck.progress import Progress, no_progress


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
        fit = fit_hall(photos, tapped, Hall(edition), progress)
    read = (path, *(file.path for file in files), *edition.files)
    return replace(fit, scenario=replace(fit.scenario, title=Message("copied-table"), door=door, files=read))


def _developed(marked: MarkedFile, edition: Edition) -> tuple[TablePhoto, dict[Piece, Array]]:
    file, marks, pieces = read_photo(read_bytes(marked.path)), marked.marks, dict[Piece, list[float]]()
    width, height = file.full_size
    for name, tap in marks.taps.items():
        if (piece := edition.piece(match_name(name, edition.names))) in pieces:
            raise InputError(Message("marks-key-twice", key=piece.name))
        if not (0 <= tap[0] <= width and 0 <= tap[1] <= height):
            raise InputError(Message("tap-outside-the-photo", piece=piece.name, width=width, height=height))
        pieces[piece] = tap
    scale = np.divide(file.picture.size, file.full_size)
    corners, points = marks.corners * scale, [tap * scale for tap in pieces.values()]
    photo, taps = develop(Path(marks.file).name, file, corners, edition.board, points, corners_only=marks.corners_only)
    return photo, dict(zip(pieces, taps, strict=True))
