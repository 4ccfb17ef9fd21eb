"""Reading the values in a file as people write them. What does not fit is an error, and nothing is ignored."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from bierspassmotor.errors import InputError, located, shown, suggest
from bierspassmotor.text import folded, harmless, tidy

LONGEST_NAME = 40

Readers = Mapping[str, Callable[[Any], Any]]


def read_table(
    value: object, readers: Readers, aliases: Mapping[str, str] = {}, defaults: Mapping[str, object] = {}
) -> dict[str, Any]:
    """Each key in its clean spelling, with what its reader gives. None is unknown, missing or given twice."""
    table = dict(defaults)
    given = set()
    for written, entry in _pairs(value):
        if (key := read_choice(written, readers, aliases, "key")) in given:
            raise InputError(f'the key "{key}" is given twice. Remove one.')
        given.add(key)
        with located(key):
            table[key] = readers[key](entry)
    for key in (key for key in readers if key not in table):
        raise InputError(f'the key "{key}" is missing. Add it.')
    return table


def _pairs(value: object) -> list[tuple[str, object]]:
    if not isinstance(value, dict):
        raise InputError(f"{shown(value)} is not a table of keys and values.")
    return list(value.items())


def read_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{shown(value)} does not fit. Give true or false, without quotes.")
    return value


def read_choice(value: object, options: Collection[str], aliases: Mapping[str, str] = {}, what: str = "value") -> str:
    word = folded(value) if isinstance(value, str) else ""
    if found := ({folded(option): option for option in options} | dict(aliases)).get(word):
        return found
    raise InputError(f"unknown {what} {shown(value)}. {suggest(word, options)}")


def read_number(value: object, least: int, most: int) -> int:
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 40:
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int or not least <= value <= most:
        raise InputError(f"{shown(value)} does not fit. Give a whole number from {least} to {most}.")
    return value


def read_list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise InputError(f"{shown(value)} is not a list. Put its entries in [brackets].")
    return value


def read_name(value: object) -> str:
    name = tidy(value) if isinstance(value, str) else ""
    if not name or name.isdecimal():
        raise InputError(f"{shown(value)} is no name. Give text that is more than a number.")
    if harmless(name) != name:
        raise InputError(f"{shown(name)} holds a control character. Remove it.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"{shown(name)} is longer than {LONGEST_NAME} characters. Shorten it.")
    return name


def read_format(document: object, newest: int) -> int:
    """The format is checked before all else, because a newer one may have keys that this release does not know."""
    version = next((value for key, value in _pairs(document) if folded(key) == "format"), None)
    if version is None:
        raise InputError(f'it does not say its format. Put "format" at the top, with the value {newest}.')
    try:
        number = read_number(version, 1, 10**9)
    except InputError:
        raise InputError(f"format: {shown(version)} is no format's number. Give {newest}.") from None
    if number > newest:
        raise InputError(f"its format {number} is newer than format {newest}, which this release reads. Upgrade.")
    return number
