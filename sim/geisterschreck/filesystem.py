"""Where the shipped data lives, and how outputs are written safely."""

import io
import json
import os
import shutil
import tempfile
import unicodedata
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count, product
from pathlib import Path
from typing import IO

from geisterschreck.errors import InputError, listing

PathLike = str | os.PathLike[str]


def shipped(folder: str) -> Path:
    """models/ or scenarios/: inside the package when installed, beside sim/ in a checkout."""
    package = Path(__file__).resolve().parent
    return package / folder if (package / folder).is_dir() else package.parent.parent / folder


def find(name: PathLike, folder: Path | None = None) -> Path:
    """A path as it was typed. If nothing is there: with backslashes as slashes, and in any letter case."""
    start = Path() if folder is None else folder
    if os.path.exists(start / name):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        return start / name
    found = start
    typed = str(name).strip().replace("\\", "/")
    for part in (Path(typed).expanduser() if typed.startswith("~/") else Path(typed)).parts:
        alike = []
        with suppress(OSError, ValueError):
            alike = [entry for entry in found.iterdir() if _folded(entry.name) == _folded(part)]
        found = alike[0] if len(alike) == 1 else found / part
    return found


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()  # macOS stores an umlaut as two letters


def check_not_read(outputs: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    for output, file in product(filter(None, outputs), inputs):
        with suppress(OSError):  # one of the two does not exist
            if output.samefile(file):
                raise InputError(f"{output}: the input is read from this file. Choose another name.")


def check_output(path: PathLike, endings: Iterable[str]) -> Path:
    """Refuse an output that could not be written, before any work goes into it."""
    output, allowed = Path(path), tuple(endings)
    if output.suffix.lower() not in allowed:
        raise InputError(f"{output}: cannot write this kind of file. End its name in {listing(allowed, 'or')}.")
    if not os.path.isdir(output.parent):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise InputError(f"{output}: the folder {output.parent} does not exist. Create it, or choose another.")
    if os.path.isdir(output):  # noqa: PTH112
        raise InputError(f"{output}: this is a folder. Give a file's name.")
    return output


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot make this folder: {error.strerror}. Choose another.") from error


def set_aside(path: Path) -> Path:
    """Rename a file to the first free name of the form NAME.1.EXT, and give that."""
    numbered = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    try:
        return path.rename(next(name for name in numbered if not name.exists()))
    except OSError as error:
        raise InputError(f"{path}: cannot move it aside: {error.strerror}. Choose another name.") from error


def write_whole(path: Path, content: bytes) -> None:
    """Write all of it or nothing, so that a failure never spoils an existing file."""
    with _writing(path):
        _replace(path, io.BytesIO(content))


@contextmanager
def drafting(path: Path) -> Iterator[IO[bytes]]:
    """A file for long work, which becomes `path` at the end. It has no name, so a killed process leaves nothing."""
    with _writing(path), tempfile.TemporaryFile(dir=path.parent) as draft:
        yield draft
        draft.seek(0)
        _replace(path, draft)


def _replace(path: Path, content: IO[bytes]) -> None:
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            shutil.copyfileobj(content, file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}. Choose another place or name.") from error


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError("this is not a file. Give the name of one.")
        with path.open("rb") as file:
            check_length(path.stat().st_size, limit)
            content = file.read()
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"cannot read it: {getattr(error, 'strerror', error)}. Check the path.") from error
    check_length(len(content), limit)
    return content


def check_length(length: int, limit: int) -> None:
    if length > limit:
        raise InputError(f"the file is larger than the limit of {limit // 10**6} MB. Is it the right one?")


def decoded(content: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with line ends of one kind."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
