"""A photo of a real table with the camera that took it, as a scenario holds it."""

import base64
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import numpy as np
import tomlkit
from pydantic import AfterValidator, Field

from geisterschreck.formats.quantities import between, numbers
from geisterschreck.formats.validation import TomlTable
from geisterschreck.hall import Board, Hall, Point
from geisterschreck.hall.pose import as_point
from geisterschreck.messages import Message

MOST_PHOTOS = 4
LONGEST_NAME = 200
BY_HAND_MM = 3.0
"""How far off a piece may be that was matched to a photo by eye. This is our estimate."""


@dataclass(frozen=True)
class TablePhoto:
    """The picture is cut to the hall and free of distortion, and has none of the file's EXIF."""

    name: str
    jpeg: bytes = field(repr=False)
    eye: Point
    rays: tuple[float, ...] = field(repr=False)
    """The matrix, row by row, from the picture's (x, y, 1) to the ray that reaches a depth of one."""
    error_mm: float
    """The camera's standard error at the top of a piece."""

    def with_a1_moved(self, corners: int, board: Board) -> "TablePhoto":
        """Take for A1's the corner that is so many further anticlockwise. That turns the camera the other way."""
        turning = board.turning(-corners)
        rays = turning.rotation @ np.reshape(self.rays, (3, 3))
        return replace(self, eye=as_point(turning.apply(self.eye)), rays=tuple(rays.ravel().tolist()))

    def to_toml(self) -> dict[str, Any]:
        jpeg = tomlkit.string(base64.b64encode(self.jpeg).decode(), literal=True)
        return {"name": self.name, "eye": self.eye, "rays": self.rays, "error_mm": self.error_mm, "jpeg": jpeg}


def furniture_left_out(hall: Hall) -> list[Message]:
    """Warn of furniture that a hall from photos lacks, since it may stand on the real table all the same."""
    missing = [piece.name for piece in hall.edition.furniture if piece.name not in hall]
    return [Message("photo-not-tapped", pieces=missing)] if missing and hall.pieces else []


def _is_a_jpeg(text: str) -> str:
    try:
        if base64.b64decode(text, validate=True).startswith(b"\xff\xd8"):
            return text
    except ValueError:
        pass
    raise ValueError(Message("kept-photo-damaged"))


def _is_a_camera(rays: list[float]) -> list[float]:
    if not 1e-12 < abs(np.linalg.det(np.reshape(rays, (3, 3)))) < 1:
        raise ValueError(Message("kept-photo-damaged"))
    return rays


class PhotoEntry(TomlTable):
    name: str = Field(max_length=LONGEST_NAME, description="Of the file that it came from")
    eye: Annotated[list[float], *numbers("x", "y", "z")] = Field(description="Where the camera was")
    rays: Annotated[list[float], Field(min_length=9, max_length=9), AfterValidator(_is_a_camera)] = Field(
        description="The matrix from a pixel to its ray"
    )
    error_mm: Annotated[float, *between(0, 1000)] = Field(description="The camera's standard error")
    jpeg: Annotated[str, AfterValidator(_is_a_jpeg)] = Field(description="The picture, in Base64")

    def photo(self) -> TablePhoto:
        return TablePhoto(self.name, base64.b64decode(self.jpeg), as_point(self.eye), tuple(self.rays), self.error_mm)
