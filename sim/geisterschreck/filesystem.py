"""Finding and reading files, and writing them safely."""

import io
import json
import logging
import os
import shutil
import stat
import tempfile
import unicodedata
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count, product
from pathlib import Path
from typing import IO

from geisterschreck.errors import InputError
from geisterschreck.messages import Message

PathLike = str | os.PathLike[str]
LARGEST_FILE_BYTES = 100_000_000

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # it warns of every empty file


def shipped(folder: str) -> Path:
    """Find models/ or scenarios/, which lie inside the package when installed, beside sim/ in a checkout."""
    package = Path(__file__).resolve().parent
    return package / folder if (package / folder).is_dir() else package.parent.parent / folder


def find(name: PathLike, folder: Path | None = None) -> Path:
    """Find a path as it was typed, or else with backslashes as slashes and in any letter case."""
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
                raise InputError(Message("output-is-input", path=output))


def check_output(path: PathLike, endings: Iterable[str]) -> Path:
    """Refuse an output that could not be written, before any work goes into it."""
    output, allowed = Path(path), tuple(endings)
    if output.suffix.lower() not in allowed:
        raise InputError(Message("output-ending", path=output, endings=allowed))
    if not os.path.isdir(output.parent):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise InputError(Message("output-folder-missing", path=output, folder=output.parent))
    if os.path.isdir(output):  # noqa: PTH112
        raise InputError(Message("output-is-folder", path=output))
    return output


@contextmanager
def os_errors_as(key: str, path: PathLike) -> Iterator[None]:
    """Turn an OSError into an InputError with this phrase, whose fields are `path` and `cause`."""
    try:
        yield
    except OSError as error:
        raise InputError(Message(key, path=path, cause=error.strerror or error)) from error


def make_folder(folder: Path) -> None:
    with os_errors_as("cannot-make-folder", folder):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def reserved(path: Path) -> Iterator[None]:
    """Keep other runs from a file that grows, or refuse if one has it. The system unlocks when a process dies."""
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    marker = target.with_name(f".{target.name}.lock")  # the file itself is replaced now and then
    with os_errors_as("cannot-write-file", path):
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(Message("output-is-protected", path=path))
        marker.parent.stat()  # filelock would make the folder
        try:
            lock = FileLock(marker).acquire(blocking=False)
        except Timeout:
            raise InputError(Message("file-is-in-use", path=path)) from None
    with lock:
        try:
            with os_errors_as("cannot-write-file", path):
                for draft in target.parent.glob(_draft_name(target, "*")):  # of a run that was killed
                    draft.unlink()
                if target.exists() and target.stat().st_nlink > 1:  # its other name has another lock
                    write_whole(path, target.read_bytes())
            yield
        finally:
            with suppress(OSError):  # on Windows, filelock removes it
                marker.unlink()


def copy_aside(path: Path) -> Path:
    """Copy a file to the first free name of the form NAME.1.EXT, and give that."""
    numbered = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    copy = next(name for name in numbered if not os.path.lexists(name))
    with os_errors_as("cannot-copy-aside", path), path.open("rb") as file:
        _replace(copy, file, like=path)
    return copy


def write_whole(path: Path, content: bytes | IO[bytes]) -> None:
    """Write all of it or nothing, so that a failure never spoils an existing file. A link and a file's mode stay."""
    source = io.BytesIO(content) if isinstance(content, bytes) else content
    with os_errors_as("cannot-write-file", path):
        try:
            is_file = stat.S_ISREG(path.stat().st_mode)
        except FileNotFoundError:
            is_file = True
        if is_file:
            _replace(Path(os.path.realpath(path)), source, like=path)
        else:  # a device or a pipe must not be replaced
            with path.open("wb") as file:
                shutil.copyfileobj(source, file)


def _replace(target: Path, source: IO[bytes], like: Path) -> None:
    draft = target.with_name(_draft_name(target, uuid.uuid4().hex))
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # it is new, or its file system has no modes
                shutil.copymode(like, draft)
            shutil.copyfileobj(source, file)
            file.flush()
            os.fsync(file.fileno())  # some file systems tell only now that they are full
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _draft_name(target: Path, ending: str) -> str:
    return f".{zlib.crc32(os.fsencode(target.name)):08x}-{ending}.part"  # its own name may be as long as names can be


def append_whole(path: Path, content: bytes) -> int:
    """Add all of it or nothing, and give the offset at which it begins."""
    offset = path.stat().st_size
    try:
        with path.open("ab") as file:
            file.write(content)
    except OSError:
        os.truncate(path, offset)
        raise
    return offset


@contextmanager
def drafting(path: Path) -> Iterator[IO[bytes]]:
    """A file for long work, which becomes `path` at the end. It has no name, so a killed process leaves nothing."""
    folder = Path(os.path.realpath(path)).parent
    with os_errors_as("cannot-write-file", path), tempfile.TemporaryFile(dir=folder) as draft:
        yield draft
        draft.seek(0)
        write_whole(path, draft)


def read_bytes(path: Path, limit: int = LARGEST_FILE_BYTES) -> bytes:
    with os_errors_as("cannot-read-file", path):
        if "\0" in str(path) or (path.exists() and not path.is_file()):
            raise InputError(Message("not-a-file"))
        check_length(path.stat().st_size, limit)
        return path.read_bytes()


def check_length(length: int, limit: int) -> None:
    if length > limit:
        raise InputError(Message("file-too-large", megabytes=limit // 10**6))


def decoded(content: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, and make the line ends of one kind. Too much is refused."""
    check_length(len(content), LARGEST_FILE_BYTES)
    encodings = [json.detect_encoding(content), "cp1252", "latin-1"]
    if encodings[0] == "utf-8" and content.isascii():  # the import below would take a seventh of a look
        text: str | None = content.decode()
    else:
        from bs4 import UnicodeDammit  # statistical detectors misread short files, and columns of digits in UTF-16

        text = UnicodeDammit(content, user_encodings=encodings).unicode_markup
    return (text or "").replace("\r\n", "\n").replace("\r", "\n")
