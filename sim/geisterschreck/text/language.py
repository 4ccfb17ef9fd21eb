"""One language: its phrases, its names for pieces and sides, and its way to write numbers.

Each language is a folder of TOML files. A phrase is a template as for `str.format`. Beside a number's usual format,
a field can have these words after its colon:

    name             red small 1, piano, south        Rot klein 1, Klavier, Süd
    nom, acc, dat    red small 1, the piano           das Klavier, den Sessel, dem Tisch
    door             south-3                          Süd 3
    percent          12%                              12 %
    and, or, commas  several values as a list, each in one of the forms above
    capital          with a capital first letter

A phrase that is a table of `one` and `other` goes by the value `count`.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Literal, cast, get_args

from geisterschreck.errors import check_choice
from geisterschreck.messages import Message, message_of

LanguageCode = Literal["en", "de"]
LANGUAGES: tuple[LanguageCode, ...] = get_args(LanguageCode)

GHOST_NAME = re.compile(r"([a-z]+)-(small|medium|large)-(\d+)")
_JOINTS = ("and", "or", "commas")


class Language:
    """Call it with a phrase's key and values: `say("draws", who="red", steps=7)`."""

    def __init__(self, code: str, players: Mapping[str, str] | None = None) -> None:
        """`players` has the names of the people who play some colours."""
        if code not in LANGUAGES:
            check_choice("language", code, LANGUAGES)
        self.code = cast(LanguageCode, code)
        self._phrases, self._players = _phrases_of(code), players or {}

    def __call__(self, key: str, /, **values: object) -> str:
        return self.fill(key, values)

    def fill(self, key: str, values: Mapping[str, Any]) -> str:
        phrase = self._phrases[key]
        parts = []
        for text, field, words in _parsed(phrase if isinstance(phrase, str) else phrase[_plural(values["count"])]):
            parts += [text] if field is None else [text, self._formatted(values[field], words)]
        return "".join(parts)

    def translate(self, message: str | BaseException) -> str:
        """Give a Message or an error in this language. Any other text stays as it is."""
        message = message_of(message) if isinstance(message, BaseException) else message
        return self.fill(message.key, message.values) if isinstance(message, Message) else message

    def name(self, identifier: str) -> str:
        """Name a piece, a colour, a size or a side. A name that users gave stays as it is."""
        names: dict[str, str] = self._phrases["names"]
        if ghost := GHOST_NAME.fullmatch(identifier):
            return " ".join([names.get(word, word) for word in ghost.groups()])
        return self._players.get(identifier) or names.get(identifier, identifier)

    def label(self, identifier: str) -> str:
        """Give the name with a capital first letter. A person's name stays as it is."""
        return self._players.get(identifier) or capitalised(self.name(identifier))

    def piece(self, identifier: str, case: str = "acc") -> str:
        """Give the name within a sentence, where the standard furniture has an article."""
        forms = self._phrases["articles"].get(identifier)
        return f"{forms[case]} {self.name(identifier)}" if forms else self.name(identifier)

    def door(self, identifier: str) -> str:
        side, _, number = identifier.rpartition("-")
        return self("door-name", side=side, number=number)

    def number(self, value: float, form: str = "g") -> str:
        marks: dict[str, Any] = self._phrases["marks"]
        return format(value, form).translate(str.maketrans(marks))

    def percent(self, share: float) -> str:
        """Write a share as a percentage, which is never rounded to 0 or 100."""
        if share in (0, 1) or 0.01 <= share <= 0.99:
            return self("percentage", value=self.number(100 * share, ".0f"))
        return self("percentage", value=self.number(min(max(100 * share, 0.1), 99.9), ".1f"))

    def listing(self, things: Iterable[str], joint: str = "and") -> str:
        words = list(things)
        if joint == "commas" or len(words) < 2:
            return ", ".join(words)
        return f"{', '.join(words[:-1])} {self._phrases[joint]} {words[-1]}"

    def several(self, values: Iterable[object], form: tuple[str, ...]) -> list[str]:
        """Give the entries of a list, each in this form."""
        return [self._formatted(value, form) for value in values]

    def _formatted(self, value: Any, words: tuple[str, ...]) -> str:
        match words:
            case ("name", "capital"):
                return self.label(value)
            case (*form, "capital"):
                return capitalised(self._formatted(value, tuple(form)))
            case (*form, joint) if joint in _JOINTS:
                return self.listing(self.several(value, tuple(form)), joint)
            case ("nom" | "acc" | "dat" as case,):
                return self.piece(value, case)
            case ("name" | "door" | "percent" as method,):
                return str(getattr(self, method)(value))
            case (form,):
                return self.number(value, form)
        return self.translate(value) if isinstance(value, str | BaseException) else str(value)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _plural(count: int) -> str:
    return "one" if count == 1 else "other"


def phrases_in(code: str, file: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / code / file).read_text(encoding="utf-8"))


@cache
def _phrases_of(code: str) -> dict[str, Any]:
    files = (Path(__file__).parent / code).glob("*.toml")
    return {key: phrase for file in files for key, phrase in phrases_in(code, file.name).items()}


@cache
def _parsed(phrase: str) -> list[tuple[str, str | None, tuple[str, ...]]]:
    return [(text, field, tuple((form or "").split())) for text, field, form, _ in Formatter().parse(phrase)]


ENGLISH = Language("en")
