"""Reading text in the encodings that people use, and writing files without harming others."""

import codecs
import os
import uuid
from contextlib import suppress
from itertools import count
from pathlib import Path

from bierspassmotor.errors import InputError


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


def set_aside(path: Path) -> Path | None:
    """Rename the file, if there is one, to the first free name of the form NAME.1.EXT, and give that."""
    if not os.path.lexists(path):
        return None
    numbered = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    try:
        return path.rename(next(name for name in numbered if not os.path.lexists(name)))
    except OSError as error:
        raise InputError(f"{path}: cannot move it aside: {error.strerror}. Choose another name.") from None


def write_whole(path: Path, text: str) -> None:
    """Write all of it or nothing, so that a failure never spoils an existing file."""
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        try:
            with draft.open("xb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}. Choose another place or name.") from None
