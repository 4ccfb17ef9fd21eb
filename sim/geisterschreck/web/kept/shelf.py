"""Folders of kept files."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import platformdirs
from pydantic import ValidationError

from geisterschreck.errors import InputError, located
from geisterschreck.filesystem import make_folder, os_errors_as, read_bytes, write_whole
from geisterschreck.messages import Message
from geisterschreck.web.kept.formats import Kept, KeptGame, KeptHall, KeptRecord, KeptVisitor, new_id

KeptKind = TypeVar("KeptKind", bound=Kept)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


@dataclass(frozen=True)
class Shelf(Generic[KeptKind]):
    """It holds files of one kind, by their ids."""

    folder: Path
    kind: type[KeptKind]

    def path(self, id: str) -> Path:
        return self.folder / f"{id}.json"

    def __contains__(self, id: str) -> bool:
        return self.path(id).is_file()

    def read(self, id: str) -> KeptKind:
        with located(self.path(id)):
            try:
                return self.kind.model_validate_json(read_bytes(self.path(id)))
            except ValidationError:
                raise InputError(Message("kept-file-unreadable")) from None

    def write(self, id: str, kept: KeptKind) -> None:
        make_folder(self.folder)
        write_whole(self.path(id), kept.model_dump_json().encode())

    def add(self, kept: KeptKind) -> str:
        """Give the id of a file with this content. No other is replaced, and opening one twice makes no second."""
        id = self.id_for(kept)
        self.write(id, kept)
        return id

    def id_for(self, kept: KeptKind) -> str:
        content = kept.model_dump_json().encode()
        id = digest_of(content)
        return new_id() if id in self and read_bytes(self.path(id)) != content else id

    def delete(self, id: str) -> None:
        with os_errors_as("cannot-write-file", self.path(id)):
            self.path(id).unlink(missing_ok=True)

    def entries(self, ids: list[str] | None = None) -> Iterator[tuple[str, KeptKind, float]]:
        """Give each file that can be read, or each of these, with the time of its last change."""
        for id in [file.stem for file in self.folder.glob("*.json")] if ids is None else ids:
            with suppress(InputError, OSError):
                yield id, self.read(id), self.path(id).stat().st_mtime


class StateFolder:
    def __init__(self) -> None:
        self.path = platformdirs.user_state_path("geisterschreck", appauthor=False)
        self.visitors = Shelf(self.path / "visitors", KeptVisitor)
        self.games = Shelf(self.path / "games", KeptGame)

    def halls(self, visitor: str) -> Shelf[KeptHall]:
        return Shelf(self.visitors.folder / visitor / "halls", KeptHall)

    def records(self, visitor: str) -> Shelf[KeptRecord]:
        return Shelf(self.visitors.folder / visitor / "records", KeptRecord)

    def photo(self, visitor: str, id: str) -> Path:
        return self.visitors.folder / visitor / "photos" / f"{id}.jpg"

    def add_photo(self, visitor: str, jpeg: bytes) -> str:
        file = self.photo(visitor, digest_of(jpeg))
        make_folder(file.parent)
        write_whole(file, jpeg)
        return file.stem

    def key(self) -> str:
        """Give the secret of the printed link. It outlasts the server, so that phones find their way back."""
        file = self.path / "key"
        if not (file.is_file() and file.stat().st_size):
            make_folder(self.path)
            with os_errors_as("cannot-write-file", file):
                file.touch(0o600)
            write_whole(file, secrets.token_urlsafe(16).encode())
        return read_bytes(file).decode().strip()
