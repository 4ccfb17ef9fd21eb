"""Reading a user's TOML file, so that every fault becomes one message with its place and remedy."""

import typing
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from geisterschreck.errors import InputError, located, suggest
from geisterschreck.filesystem import check_length, read_bytes
from geisterschreck.formats import toml_reading

LARGEST_FILE_BYTES = 100_000_000
_MOST_FAULTS = 20


class TomlTable(BaseModel):
    """A TOML table in which nothing is ignored and nothing is converted silently."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False, frozen=True)


T = TypeVar("T", bound=TomlTable)


def read_toml(path: Path, newest_format: int) -> dict[str, Any]:
    with located(path):
        return parse_toml(read_bytes(path, LARGEST_FILE_BYTES), newest_format)


def parse_toml(content: bytes, newest_format: int) -> dict[str, Any]:
    check_length(len(content), LARGEST_FILE_BYTES)
    document = toml_reading.parse(content)
    check_format(document.get("format"), newest_format)
    return document


def check_format(version: object, newest: int) -> None:
    if version is None:
        raise InputError(f'it does not say its format. Make "format = {newest}" its first line.')
    if type(version) is not int or version < 1:
        raise InputError(f'format: {repr(version)[:40]} is no format\'s number. Write "format = {newest}".')
    if version > newest:
        raise InputError(
            f"its format {version} is newer than format {newest}, which this release reads. Upgrade geisterschreck."
        )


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
    return ": ".join(filter(None, [", ".join(place), _explain(schema, fault)]))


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
    kind, location, given = fault["type"], fault["loc"], fault["input"]
    if kind == "extra_forbidden" and len(location) > 1 and location[-1] in _fields(schema):
        return f'the key "{location[-1]}" does not belong here. Move it above the first heading in brackets.'
    if kind == "extra_forbidden":
        return f'unknown key "{str(location[-1])[:60]}". {suggest(str(location[-1]), _keys_at(schema, location[:-1]))}'
    if kind == "missing":
        return f'the key "{location[-1]}" is missing. Add it.'
    if kind == "too_long":
        return f"it has {len(given)} entries, and the limit is {fault['ctx']['max_length']}. Leave some out."
    if kind == "value_error":
        return str(fault["ctx"]["error"])
    if kind == "list_type" and isinstance(given, dict):
        return f"this is a list of tables. Write [[{location[-1]}]], with double brackets, above each."
    if kind == "model_type":
        return f"{_shown(given)} is not a table. Give keys and values under a heading in brackets."
    return f"{_shown(given)} does not fit. {fault['msg'].replace('Input should be', 'It must be')}."


def _shown(value: object) -> str:
    text = f'"{value}"' if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 40 else text[:40] + "…"


def _keys_at(schema: Any, location: tuple[int | str, ...]) -> list[str]:
    for step in location:
        if isinstance(step, str):
            schema = _fields(schema)[step]
            schema = next(iter(typing.get_args(schema)), schema)  # list[Entry] holds Entry
    return list(_fields(schema))


def _fields(schema: type[TomlTable]) -> dict[str, Any]:
    return {field.alias or name: field.annotation for name, field in schema.model_fields.items()}
