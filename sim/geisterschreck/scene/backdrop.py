"""A photo of a real table as a backdrop: its picture, its camera, and a hall's lines as that camera sees them."""

import io
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image

from geisterschreck.errors import InputError
from geisterschreck.formats.table_photo import TablePhoto
from geisterschreck.hall import Array, Flags, Hall, Piece
from geisterschreck.hall.glass import Glass
from geisterschreck.messages import Message
from geisterschreck.scene.camera import Camera, Rectangle
from geisterschreck.scene.wireframe import CREASE, OUTLINE, SPACING_MM, in_its_frame, wireframe_of

LONGEST_SIDE = 1800

_BEHIND_MM, _RIM_MM = 1.0, 18
_GLINTS = np.array([[(-0.3, -0.05), (0.15, 0.3)], [(-0.15, -0.15), (0.3, 0.2)]])


class PieceLines(NamedTuple):
    """Each array has the two ends of some straight lines, in pixels."""

    outline: Array
    creases: Array
    hidden: Array
    """The part of its outline that other pieces cover."""


def picture_of(photo: TablePhoto) -> Image.Image:
    try:
        picture = Image.open(io.BytesIO(photo.jpeg), formats=["JPEG"])
        if max(picture.size) <= LONGEST_SIDE + 1:
            return picture.convert("RGB")
    except (OSError, Image.DecompressionBombError):
        pass
    raise InputError(Message("located", place=[photo.name], message=Message("kept-photo-damaged")))


def camera_of(photo: TablePhoto, size: tuple[int, int]) -> Camera:
    return Camera(np.array(photo.eye), np.reshape(photo.rays, (3, 3)), *size)


def frame_of(hall: Hall, camera: Camera) -> Rectangle:
    """Give the part of the picture that shows the hall, with room for what may stand at its edge."""
    width = hall.board.width
    floor, tops = product((-_RIM_MM, width + _RIM_MM), repeat=2), product((_RIM_MM, width - _RIM_MM), repeat=2)
    corners = [(x, y, 0) for x, y in floor] + [(x, y, 3 * _RIM_MM) for x, y in tops]
    left, top, right, bottom = camera.around(np.vstack([corners, *(piece.hull for piece in hall.pieces)]))
    return (left, top, right, bottom) if left < right and top < bottom else camera.whole


def lines_of(hall: Hall, camera: Camera) -> dict[str, PieceLines]:
    """A ghost gets no creases, since its folds would hide it."""
    cameras = {piece: in_its_frame(camera, piece.pose) for piece in hall.pieces}
    silhouettes = {piece: wireframe_of(piece.shape).silhouette(its) for piece, its in cameras.items()}
    lines = {}
    for piece, silhouette in silhouettes.items():
        wireframe = wireframe_of(piece.shape)
        kinds, _ = wireframe.seen(cameras[piece], silhouette, 1)
        pixels, depths = cameras[piece].project(wireframe.points[:, :3])
        is_covered = np.zeros(len(kinds), bool)
        for (left, top, right, bottom), nearness in (its for other, its in silhouettes.items() if other is not piece):
            within = np.flatnonzero(((pixels >= (left, top)) & (pixels < (right, bottom))).all(axis=1))
            columns, rows = (pixels[within] - (left, top)).astype(int).T
            is_covered[within] |= nearness[rows, columns] * (depths[within] - _BEHIND_MM) > 1
        creases = (kinds == CREASE) & ~is_covered & (not piece.is_ghost)
        chosen = (kinds == OUTLINE) & ~is_covered, creases, (kinds == OUTLINE) & is_covered
        outline, inner, hidden = (_joined(wireframe.points, each, cameras[piece]) for each in chosen)
        lines[piece.name] = PieceLines(np.vstack([outline, _glints(piece, camera)]), inner, hidden)
    return lines


def _glints(piece: Piece, camera: Camera) -> Array:
    """A mirror's back has the same lines as its front, so two strokes mark the glass."""
    if (glass := Glass.of(piece)) is None or glass.local(camera.eye)[2] <= 0:
        return np.empty((0, 2, 2))
    pixels = camera.pixels(glass.centre + _GLINTS * glass.size @ glass.axes[:2])
    return np.empty((0, 2, 2)) if pixels is None else pixels


def _joined(points: Array, chosen: Flags, camera: Camera) -> Array:
    """Join the chosen points that follow each other on one edge."""
    steps = points[1:, :3] - points[:-1, :3] - SPACING_MM * points[1:, 3:6]
    goes_on = chosen[1:] & chosen[:-1] & (abs(steps).max(axis=1) < 1e-6)
    firsts, lasts = points[chosen & np.append(True, ~goes_on)], points[chosen & np.append(~goes_on, True)]
    ends = np.stack([firsts[:, :3], lasts[:, :3]], axis=1) + SPACING_MM / 2 * firsts[:, None, 3:6] * [[-1], [1]]
    return camera.project(ends)[0]
