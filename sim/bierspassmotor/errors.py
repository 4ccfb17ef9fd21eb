"""The one kind of error, and the parts of its messages."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from bierspassmotor.text import folded, harmless


class InputError(ValueError):
    """A file, an option or a move is at fault. The message names the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(harmless(message))


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put the place before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    text = f'"{value}"' if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 44 else text[:44] + "…"


def listing(words: Sequence[str], conjunction: str) -> str:
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def suggest(word: str, known: Iterable[str]) -> str:
    options = {folded(option): option for option in known}
    close = difflib.get_close_matches(folded(word[:80]), options, n=1)
    return f'Did you mean "{options[close[0]]}"?' if close else f"Use {listing(list(options.values()), 'or')}."
