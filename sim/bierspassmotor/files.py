"""Reading text in the encodings that people use, and writing files without harming others."""

import codecs
import os
import shutil
import sys
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from bierspassmotor.errors import InputError

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


def read_text(path: Path, limit: int) -> str:
    try:
        if path.exists() and not path.is_file():
            raise OSError(0, "it is not a file")
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read it: {getattr(error, 'strerror', error)}. Check the path.") from None
    if len(content) > limit:
        raise InputError(f"the file is larger than the limit of {limit // 1000} kB. Is it the right one?")
    text = _decoded(content)
    if text is None or "\0" in text:
        raise InputError("this is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decoded(content: bytes) -> str | None:
    marked = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if marked else ("utf-8-sig", "cp1252"):
        with suppress(UnicodeDecodeError):
            return content.decode(encoding)
    return None


def check_output(path: Path, ending: str, source: Path | None = None) -> None:
    """Refuse a bad output before any work goes into it. `source` is a file that the command reads."""
    if source is not None and os.path.exists(path) and path.samefile(source):  # noqa: PTH110
        raise InputError(f"{path}: this is the deck that is being read. Choose another name.")
    if path.suffix.lower() != ending:
        raise InputError(f"{path}: cannot write this kind of file. End its name in {ending}.")
    # Path's methods would raise on a name that is too long.
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InputError(f"{path}: the folder {path.parent} does not exist. Create it, or choose another.")
    if os.path.lexists(path) and not os.path.isfile(path):  # noqa: PTH113
        raise InputError(f"{path}: this exists and is not a file. Choose another name.")


@contextmanager
def reserved(path: Path) -> Iterator[None]:
    """Keep other runs from the file, or refuse if one has it. The system unlocks when a process dies."""
    target = Path(os.path.realpath(path))
    marker = target.with_name(f".{target.name}.lock")  # each save replaces the file itself
    with _writing(path):
        lock = marker.open("ab")
    with lock:
        try:
            if sys.platform == "win32":
                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_ours = os.path.samestat(os.fstat(lock.fileno()), marker.stat())  # or a run that ended removed it
        except (BlockingIOError, PermissionError, FileNotFoundError):
            is_ours = False
        if not is_ours:
            raise InputError(f"{path}: another game is saving in this file. End that one, or choose another with -o.")
        try:
            with _writing(path):
                for draft in target.parent.glob(_draft_name(target, "*")):  # of a run that was killed
                    draft.unlink()
            yield
        finally:
            if sys.platform == "win32":
                lock.close()  # an open file cannot be removed there
            with suppress(OSError):
                marker.unlink()


def set_aside(path: Path) -> Path | None:
    """Copy the file, if there is one, to the first free name of the form NAME.1.EXT, and give that."""
    if not os.path.exists(path):  # noqa: PTH110
        return None
    numbered = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    copy = next(name for name in numbered if not os.path.lexists(name))
    with _writing(copy):
        _replace(copy, path.read_bytes(), like=path)
    return copy


def write_whole(path: Path, text: str) -> None:
    """Write all of it or nothing, so that a failure never spoils an existing file. A link and a file's mode stay."""
    with _writing(path):
        _replace(Path(os.path.realpath(path)), text.encode(), like=path)


def _replace(target: Path, content: bytes, like: Path) -> None:
    draft = target.with_name(_draft_name(target, uuid.uuid4().hex))
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # it is new, or its file system has no modes
                shutil.copymode(like, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _draft_name(target: Path, ending: str) -> str:
    return f".{zlib.crc32(os.fsencode(target.name)):08x}-{ending}.part"  # its own name may be as long as names can be


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}. Choose another place or name.") from None
