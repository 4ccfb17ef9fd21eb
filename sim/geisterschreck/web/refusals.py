"""Turning whatever went wrong into a sentence for the page."""

import traceback

from geisterschreck.errors import IllegalActionError, InputError, printable
from geisterschreck.messages import Message, message_of
from geisterschreck.text.language import Language, capitalised

_LONGEST = 600


def refusal_of(error: Exception) -> str:
    """The table outlives a fault of ours too, which is printed in the terminal."""
    if isinstance(error, IllegalActionError):
        return error.reason
    if isinstance(error, InputError):
        return message_of(error)
    if isinstance(error, OSError):
        return Message("system-refused", cause=error)
    traceback.print_exception(error)
    return Message("our-fault", error=f"{type(error).__name__}: {error}")


def as_sentence(message: str, say: Language) -> str:
    """A message that starts with a file's name keeps its small letter."""
    text = printable(say.translate(message)[:_LONGEST])
    return text if "." in text.partition(" ")[0] else capitalised(text)
