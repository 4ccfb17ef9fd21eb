"""A marks file: which photos show a real table, where the hall's corners are in them, and a tap on each piece."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field

from geisterschreck.errors import InputError, located
from geisterschreck.filesystem import decoded, find, read_bytes
from geisterschreck.formats.quantities import numbers
from geisterschreck.formats.table_photo import MOST_PHOTOS
from geisterschreck.formats.validation import TomlTable, check_format, validate
from geisterschreck.messages import Message

FORMAT = 1
_LARGEST_BYTES = 1_000_000

Pixel = Annotated[list[float], *numbers("x", "y")]


def _are_four(corners: list[Pixel]) -> list[Pixel]:
    if len(corners) != 4:
        raise ValueError(Message("not-four-corners", count=len(corners)))
    return corners


class MarkedEntry(TomlTable):
    file: str
    corners: Annotated[list[Pixel], AfterValidator(_are_four)]
    taps: dict[str, Pixel] = Field({}, max_length=200)
    corners_only: bool = False


class MarksFile(TomlTable):
    format: int
    photos: list[MarkedEntry] = Field(min_length=1, max_length=MOST_PHOTOS)


class MarkedFile(NamedTuple):
    path: Path
    marks: MarkedEntry


def read_marks(path: Path) -> Iterator[MarkedFile]:
    with located(path):
        try:
            document = json.loads(decoded(read_bytes(path, _LARGEST_BYTES)), object_pairs_hook=_without_twins)
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(Message("marks-not-json", cause=error)) from None
        if not isinstance(document, dict) or isinstance(document.get("photos"), dict):
            raise InputError(Message("marks-not-an-object"))
        check_format(document.get("format"), FORMAT)
    return (MarkedFile(find(entry.file, path.parent), entry) for entry in validate(MarksFile, document, path).photos)


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise InputError(Message("marks-key-twice", key=key[:60]))
    return dict(pairs)
