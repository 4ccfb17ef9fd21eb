"""From bytes to a TOML document, however an editor saved it and a person typed it."""

import re
import tomllib
from itertools import accumulate
from typing import Any

from geisterschreck.errors import InputError
from geisterschreck.filesystem import check_length, decoded
from geisterschreck.messages import Message

MOST_LETTERS = 1_000_000
"""Not counting packed meshes."""
DEEPEST = 16

# What may follow a string that is never closed is of no interest: the parser refuses it.
_TEXT_OR_COMMENT = re.compile(
    r"""(\"\"\"(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|'''(?:[^']++|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|[„“”][^“”"\n]*+[“”"]?|\#[^\n]*+)""",
    re.DOTALL,
)
_PACKED_MESH = re.compile(r"'[A-Za-z0-9+/=]{200,}+'")
_BEFORE_A_PATH = re.compile(r"\b(?:mesh|edition)[ \t]*=[ \t]*\Z")
_SEPARATOR = re.compile(r"\\\\|\\(?!u[0-9a-fA-F]{4})")
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{DEEPEST}}}")
_NUMBERS = re.compile(r"\[[-+\d., \t]*+\]")
_TWO_WHOLE_NUMBERS = re.compile(r"(?<![\d.])(\d++),(\d++)(?!\.)")
_REMEDIES = {
    r"=\s*[-+]?\d+,\d": "quote-decimal-comma",
    r"[=,\[]\s*[-+]?[\d.]+ ?(?:[mc]?m\b|in\b|°)": "quote-unit",
}


def parse(content: bytes) -> dict[str, Any]:
    """The document's keys are in lower case."""
    text = decoded(content)
    if len(text) > MOST_LETTERS:
        check_length(len(_PACKED_MESH.sub("", text)), MOST_LETTERS)
    tokens = _TEXT_OR_COMMENT.split(text)
    tokens[::2] = [re.sub(r"[^\S\n]|[\u200b\ufeff]", " ", bare.lower()) for bare in tokens[::2]]
    tokens[1::2] = map(_quoted, tokens[::2], tokens[1::2])
    skeleton = "".join(_blanked(token) if index % 2 else token for index, token in enumerate(tokens))
    _check_depth(skeleton)
    try:
        parsed = tomllib.loads("".join(tokens))
    except ValueError as error:
        raise InputError(Message("invalid-toml", cause=error, remedy=_remedy(error, skeleton))) from error
    document: dict[str, Any] = _with_plain_keys(parsed)
    _check_commas(skeleton)
    return document


def _quoted(before: str, token: str) -> str:
    if token[0] in "„“”" and token[-1] in '“”"':
        token = f'"{token[1:-1]}"'
    if token[0] == '"' and _BEFORE_A_PATH.search(before[-200:]):
        return _SEPARATOR.sub("/", token)  # or "meshes\table.stl" would hold a tab
    return token


def _blanked(token: str) -> str:
    return ("" if token[0] == "#" else '""') + "\n" * token.count("\n")


def _check_depth(skeleton: str) -> None:
    """The parser's time grows with the square of a key's depth."""
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", skeleton))
    if _LONG_KEY.search(skeleton) or max(depths, default=0) > DEEPEST:
        raise InputError(Message("nested-too-deep", limit=DEEPEST))


def _check_commas(skeleton: str) -> None:
    """In a list whose numbers are set apart by spaces, a comma without one may be a decimal comma."""
    for numbers in _NUMBERS.finditer(skeleton):
        if re.search(r",[ \t]+[-+\d]", numbers[0]) and (pair := _TWO_WHOLE_NUMBERS.search(numbers[0])):
            line = skeleton.count("\n", 0, numbers.start()) + 1
            raise InputError(Message("ambiguous-comma", line=line, numbers=numbers[0][:60], pair=pair[0][:20]))


def _remedy(error: ValueError, skeleton: str) -> Message:
    place = re.search(r"at line (\d+), column \d+\)$", str(error))
    line = skeleton.rstrip().split("\n")[int(place[1]) - 1 if place else -1 :][:1]
    fitting = (remedy for sign, remedy in _REMEDIES.items() if re.search(sign, "".join(line)[:500]))
    return Message(next(fitting, "toml-basics"))


def _with_plain_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_plain_keys(entry) for entry in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for key, entry in value.items():
        if (plain := re.sub(r"[\s-]+", "_", key.strip().lower())) in table:
            raise InputError(Message("key-in-two-spellings", key=plain[:60]))
        table[plain] = _with_plain_keys(entry)
    return table
