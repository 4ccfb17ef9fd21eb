"""What the library raises and warns with, and the parts that its messages share."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from geisterschreck.messages import Message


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
        super().__init__(Message("broken-rule", reason=reason, rule=rule))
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


def suggest(name: str, known: Iterable[str]) -> Message:
    """A sentence that offers the nearest known name, or else lists them."""
    names = list(known)
    if match := nearest(name, names):
        return Message("did-you-mean", name=match)
    return Message("choose-from", names=names) if names else Message("nothing-to-choose")


def check_choice(kind: str, name: str, known: Collection[str]) -> None:
    """Refuse a name that is not known, with the phrase "no-such-KIND"."""
    if name not in known:
        raise InputError(Message(f"no-such-{kind}", name=str(name)[:60], hint=suggest(name, known)))


def printable(text: str) -> str:
    """Users' text, with whatever could steer a terminal or break a line spelt out."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


@contextmanager
def located(*place: object) -> Iterator[None]:
    """Put the file and the place within it before the message of any InputError."""
    try:
        yield
    except InputError as error:
        if where := [part for part in place if part]:
            error.args = (Message("located", place=where, message=error),)
        raise
