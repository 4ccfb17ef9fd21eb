"""Sentences that any layer can make without knowing their words. Those are in text/, in each language."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar, Self


class Message(str):
    """A sentence in English that remembers its key and values, so that `Language.translate` can say it in another."""

    in_english: ClassVar[Callable[[str, dict[str, Any]], str]]
    """Fills in a key's phrase. It is registered when the package is imported."""

    key: str
    values: dict[str, Any]

    def __new__(cls, key: str, /, **values: object) -> Self:
        kept = {name: _kept(value) for name, value in values.items()}
        message = super().__new__(cls, Message.in_english(key, kept))
        message.key, message.values = key, kept
        return message

    def __reduce__(self) -> tuple[Callable[[], "Message"], tuple[()]]:
        return partial(Message, self.key, **self.values), ()


def message_of(error: BaseException) -> str:
    """Like `str(error)`, but a Message stays one."""
    return error.args[0] if len(error.args) == 1 and isinstance(error.args[0], Message) else str(error)


def _kept(value: object) -> object:
    """A value is read again for each language, which a generator would not survive."""
    if isinstance(value, BaseException):
        return message_of(value)
    return value if isinstance(value, str) or not isinstance(value, Iterable) else tuple(value)
