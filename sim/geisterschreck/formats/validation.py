"""Reading a user's TOML file, so that every fault becomes one message with its place and remedy."""

import re
import typing
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from geisterschreck.errors import InputError, located, suggest
from geisterschreck.filesystem import read_bytes
from geisterschreck.formats import toml_reading
from geisterschreck.messages import Message, message_of

_MOST_FAULTS = 20
_TYPE_FAULT = re.compile("(string|int|float|bool|list|tuple|dict|dataclass)_(type|parsing|from_float)")
_OTHER_FAULTS = ("finite_number", "greater_than_equal", "less_than_equal", "too_short", "too_long", "string_too_long")


class TomlTable(BaseModel):
    """A TOML table in which nothing is ignored and nothing is converted silently."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False, frozen=True, defer_build=True)


T = TypeVar("T", bound=TomlTable)


def read_toml(path: Path, newest_format: int) -> dict[str, Any]:
    with located(path):
        return parse_toml(read_bytes(path), newest_format)


def parse_toml(content: bytes, newest_format: int) -> dict[str, Any]:
    document = toml_reading.parse(content)
    check_format(document.get("format"), newest_format)
    return document


def check_format(version: object, newest: int) -> None:
    if version is None:
        raise InputError(Message("format-missing", newest=newest))
    if type(version) is not int or version < 1:
        raise InputError(Message("format-not-a-number", value=repr(version)[:40], newest=newest))
    if version > newest:
        raise InputError(Message("format-too-new", version=version, newest=newest))


def validate(schema: type[T], document: dict[str, Any], path: Path | None) -> T:
    """The error names the first fault, and has a note for each of the others."""
    try:
        return schema.model_validate(document)
    except ValidationError as error:
        # A misspelt key also leaves one missing; the misspelling is the cause.
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        first, *others = (_message(schema, document, path, fault) for fault in faults[:_MOST_FAULTS])
        refusal = InputError(first)
        for message in others:
            refusal.add_note(message)
        raise refusal from None


def _message(schema: type[TomlTable], document: dict[str, Any], path: Path | None, fault: ErrorDetails) -> str:
    names_a_key = fault["type"] in ("extra_forbidden", "missing")
    place = [*([str(path)] if path else []), *_place(document, fault["loc"][:-1] if names_a_key else fault["loc"])]
    return Message("located", place=place, message=_explain(schema, fault)) if place else _explain(schema, fault)


def entry_label(key: str, index: int, name: object) -> str:
    return f"{key} {index + 1}" + (f" ({name[:60]})" if isinstance(name, str) else "")


def _place(document: Any, location: tuple[int | str, ...]) -> list[str]:
    words: list[str] = []
    for step in location:
        document = document[step] if isinstance(step, int) else document.get(step)
        if isinstance(step, str):
            words.append(step)
        elif isinstance(document, dict):
            words.append(entry_label(words.pop(), step, document.get("name", document.get("piece"))))
    return words


def _explain(schema: type[TomlTable], fault: ErrorDetails) -> str:
    location, given = fault["loc"], fault["input"]
    key = str(location[-1]) if location else ""
    match fault["type"]:
        case "extra_forbidden" if len(location) > 1 and key in fields_at(schema, ()):
            return Message("key-misplaced", key=key)
        case "extra_forbidden":
            return Message("key-unknown", key=key[:60], hint=suggest(key, fields_at(schema, location[:-1])))
        case "missing":
            return Message("key-missing", key=key)
        case "too_long":
            return Message("too-many-entries", count=len(given), limit=fault["ctx"]["max_length"])
        case "value_error":
            return complaint(fault)
        case "list_type" if isinstance(given, dict):
            return Message("needs-double-brackets", key=key)
        case "model_type":
            return Message("not-a-toml-table", value=_shown(given))
    return Message("value-does-not-fit", value=_shown(given), complaint=complaint(fault))


def complaint(fault: ErrorDetails) -> str:
    """Say what pydantic found wrong with a value. A rare complaint keeps pydantic's words."""
    kind, context = fault["type"], fault.get("ctx", {})
    if kind == "value_error":
        return message_of(context["error"])
    if kind == "literal_error":
        return Message("must-be-one-of", choices=re.findall("'[^']*'", context["expected"]))
    if wrong_type := _TYPE_FAULT.fullmatch(kind):
        return Message(f"must-be-{wrong_type[1]}")
    if kind in (*_OTHER_FAULTS, "missing", "unexpected_keyword_argument"):
        return Message(f"fault-{kind.replace('_', '-')}", **context)
    return f"{fault['msg'].rstrip('.')}."


def _shown(value: object) -> str:
    text = f'"{value}"' if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 40 else text[:40] + "…"


def fields_at(schema: Any, location: Sequence[int | str]) -> dict[str, FieldInfo]:
    """Give the fields, by their keys, of the TOML table at this place in a file."""
    fields = {field.alias or name: field for name, field in schema.model_fields.items()}
    if not (keys := [step for step in location if isinstance(step, str)]):
        return fields
    inner = fields[keys[0]].annotation
    return fields_at(next(iter(typing.get_args(inner)), inner), keys[1:])  # list[Entry] holds Entry
