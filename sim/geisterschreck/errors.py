"""What the library raises and warns with, and the wording that its messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A file, name or number that cannot be used. The message gives the cause and the remedy."""


class PlacementError(InputError):
    """A piece cannot be put or moved as asked. `piece` is its name."""

    def __init__(self, message: str, piece: str | None = None) -> None:
        super().__init__(message)
        self.piece = piece


class IllegalActionError(InputError):
    """An action that the rules do not allow. `rule` is the key of that rule in docs/rules.md."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(f'{reason} (rule "{rule}")')
        self.rule, self.reason = rule, reason

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return type(self), (self.rule, self.reason)


class BotError(InputError):
    """A bot could not be loaded, failed, or answered with something illegal."""


class RecordWarning(UserWarning):
    """A record ends in the middle of a line."""


class HallWarning(UserWarning):
    """An action was carried out, but did not end as one would expect."""


def nearest(name: str, known: Iterable[str]) -> str | None:
    matches = get_close_matches(str(name).strip().lower()[:100], sorted(known), n=1)
    return matches[0] if matches else None


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists them."""
    names = list(known)
    if match := nearest(name, names):
        return f'Did you mean "{match}"?'
    return f"Choose from {listing(names, 'or')}." if names else "There is none to choose from."


def listing(names: Iterable[str], conjunction: str = "and") -> str:
    *first, last = names
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def printable(text: str) -> str:
    """Users' text, with whatever could steer a terminal or break a line spelt out."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
