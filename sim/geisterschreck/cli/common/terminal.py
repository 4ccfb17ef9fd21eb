"""How the commands print, and in which language."""

import json
import logging
import os
import shlex
import sys
from contextvars import ContextVar
from typing import Any, TextIO

from geisterschreck.errors import printable
from geisterschreck.messages import Message
from geisterschreck.text.language import ENGLISH, Language

_language = ContextVar("language", default=ENGLISH)


def use_language(code: str) -> Language:
    """Give the language, and print errors and warnings in it from now on."""
    _language.set(Language(code))
    return _language.get()


def program() -> str:
    """Give what the user types to start a command. Whoever uses run.py has no `geisterschreck` on the path."""
    if not (script := os.environ.get("GEISTERSCHRECK_RUN_PY")):
        return "geisterschreck"
    if sys.platform == "win32":
        return f'py "{script}"' if " " in script else f"py {script}"
    return f"python3 {shlex.quote(script)}"


def lang_flag(say: Language) -> str:
    """Give the end of a suggested command, so that it keeps the language."""
    return "" if say.code == "en" else f" --lang {say.code}"


def print_line(text: str = "") -> None:
    print(printable(text), flush=True)


def print_error(message: str | BaseException) -> None:
    print(printable(_language.get().translate(message)), file=sys.stderr)


def warn(*warnings: str | Warning) -> None:
    for warning in warnings:
        print_error(Message("warning-line", warning=warning))


def translate_log(record: logging.LogRecord) -> bool:
    """This filter lets every line through, in the command's language."""
    record.msg = _language.get().translate(record.msg)
    return True


def print_json(document: dict[str, Any], file: TextIO | None = None) -> None:
    print(json.dumps({"format": 1} | document, allow_nan=False), file=file)
