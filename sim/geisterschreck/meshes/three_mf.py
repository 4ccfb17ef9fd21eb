"""The limits of a 3MF file, checked before trimesh unfolds it."""

import io
import zipfile
from collections import defaultdict
from graphlib import TopologicalSorter
from xml.parsers import expat

from geisterschreck.errors import InputError
from geisterschreck.filesystem import LARGEST_FILE_BYTES
from geisterschreck.messages import Message

MOST_COPIES = 10_000

_Object = tuple[str, str]
"""Its file within the archive, and its id."""
_BUILD: _Object = ("", "")


def check_3mf(content: bytes) -> None:
    """It is a zip archive, and its objects can hold copies of each other, so a small file can be a huge mesh."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE_BYTES:
        raise InputError(Message("unzipped-too-large", megabytes=LARGEST_FILE_BYTES // 10**6))
    holds: dict[_Object, list[_Object]] = defaultdict(list)
    for name in archive.namelist():
        if name.lower().endswith(".model"):
            _note_components(archive.read(name), name.lower(), holds)
    copies: dict[_Object, int] = {}
    for each in TopologicalSorter(holds).static_order():
        copies[each] = sum(copies[held] for held in holds.get(each, ())) or 1
        if copies[each] > MOST_COPIES:
            raise InputError(Message("too-many-copies", limit=MOST_COPIES))


def _note_components(model: bytes, file: str, holds: dict[_Object, list[_Object]]) -> None:
    holder = _BUILD

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal holder
        if (tag := tag.rpartition(":")[2]) == "object":
            holder = (file, attributes["id"])
        elif tag in ("component", "item"):
            path = next((value for key, value in attributes.items() if key.endswith(":path")), file)
            holds[_BUILD if tag == "item" else holder].append((path.strip("/").lower(), attributes["objectid"]))

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    parser.Parse(model, True)
