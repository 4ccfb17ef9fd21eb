"""Users' text: comparing it loosely, laying it out, and keeping it from steering a terminal."""

import shutil
import textwrap
import unicodedata
from collections.abc import Container, Iterable

_JOINERS = "\u200c\u200d"  # unprintable, but part of emoji and of Persian names
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def folded(text: str) -> str:
    """The same for all spellings of a word: any letter case, stray spaces, "ö" or "oe", a hyphen or a space."""
    return tidy(text.replace("-", " ").replace("_", " ")).casefold().translate(_UMLAUTS)


def harmless(text: str) -> str:
    """With control characters written out as escapes."""
    return "".join(letter if letter.isprintable() or letter in _JOINERS else ascii(letter)[1:-1] for letter in text)


def width(text: str) -> int:
    """In a terminal's columns."""
    spacing = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)


def columns(rows: list[list[str]], right: Container[int]) -> str:
    """An indented table, with the columns in `right` aligned right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - width(cell))
        return "  " + (gap + cell if index in right else cell + gap)

    return "\n".join("".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows)


def wrapped(lines: Iterable[str]) -> str:
    """Indented, and broken between words where a terminal is narrow."""
    room = max(40, shutil.get_terminal_size((120, 24)).columns)
    return "\n".join(textwrap.fill(line, room, initial_indent="  ", subsequent_indent="      ") for line in lines)
