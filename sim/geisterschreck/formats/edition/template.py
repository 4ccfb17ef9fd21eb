"""A new edition file: each figure explained, and commented out unless it differs from the standard."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit

from geisterschreck.errors import InputError, located
from geisterschreck.formats.edition.loading import edition_from, load_edition
from geisterschreck.formats.edition.schema import FORMAT, EditionFile, figures_in, split_mark
from geisterschreck.formats.toml_reading import parse
from geisterschreck.formats.toml_writing import packed_table, toml_value
from geisterschreck.formats.validation import fields_at
from geisterschreck.hall import Edition
from geisterschreck.hall.spelling import spelling
from geisterschreck.messages import Message

_HEAD = """\
# What is in your own box of Hotel Geisterschreck. It holds only what differs from the standard.
#
# Each line that starts with # and a key shows the standard figure. Take away the # and put in your own.
# Lengths are millimetres, or quoted with a unit: 135, 13.5 or "13,5 cm".
# `geisterschreck edition check` draws what each figure means, and says what is wrong.
"""
_SECTIONS = {
    "board": "",
    "eye": "With the keyhole standing on a door's mark",
    "ghosts": 'For a shape of your own: small.mesh = "ghost.stl"',
    "furniture": 'Upright, over everything. For a shape of your own: piano.mesh = "piano.stl"',
    "glass": "Centred on the mirror's front",
    "friction": "Tilt slowly until the piece slides",
    "deck": "For your own cards, take the # off every line below",
}
_NOTES_COLUMN = 34


def template(base: Edition, name: str, settings: Sequence[str] = ()) -> str:
    """`settings` are texts such as "board.field=47", which go on top of the base."""
    document = json.loads(base.figures) | {"name": name[:200]}
    done: list[list[str]] = []
    for setting in settings:
        keys = [spelling(word) for word in setting.partition("=")[0].split(".")]
        with located(f"--set {setting[:60]}"):
            if any(keys[: len(other)] == other[: len(keys)] for other in done):
                raise InputError(Message("setting-given-twice"))
            _apply(setting, document)
        done.append(keys)
    figures = json.loads(edition_from(document, Path("--set") if settings else None).figures)
    standard = dict(figures_in(json.loads(load_edition().figures)))

    sections = [f"{_HEAD}\nformat = {FORMAT}\nname = {toml_value(figures['name']).as_string()}\n"]
    for heading, note in _SECTIONS.items():
        lines = [f"[{heading}]" + (f"  # {note}" if note else "")]
        for path, figure in figures_in(figures[heading], heading):
            lines += _lines(path, *figure, differs=figure != standard.get(path))
        sections.append("\n".join(lines) + "\n")
    if "meshes" in figures:
        sections.append(tomlkit.dumps({"meshes": packed_table(figures["meshes"])}))
    return "\n".join(sections)


def _apply(setting: str, document: dict[str, Any]) -> None:
    key, equals, text = setting.partition("=")
    *tables, last = (spelling(word) for word in key.split("."))
    if not (equals and tables) or last == "mesh":
        raise InputError(Message("setting-is-no-figure"))
    is_list = text.strip().startswith("[")
    table = document
    for step in tables:
        if not isinstance(table := table.setdefault(step, {}), dict) or split_mark(table)[0]:
            raise InputError(Message("setting-too-deep"))
    table[last] = parse(f"value = {text}".encode(errors="replace"))["value"] if is_list else text


def _lines(keys: tuple[str, ...], mark: str | None, value: Any, *, differs: bool) -> list[str]:
    suffix = f".{mark}" if differs and mark not in (None, "measured") else ""
    text = f"{'.'.join(keys[1:])}{suffix} = {toml_value(_without_points(value)).as_string()}"
    first, *rest = (line if differs else f"# {line}" for line in text.split("\n"))
    note = "packed at the end" if keys[-1] == "mesh" else fields_at(EditionFile, keys[:-1])[keys[-1]].description
    return [f"{first:<{_NOTES_COLUMN}}  # {note}" if note else first, *rest]


def _without_points(value: Any) -> Any:
    if isinstance(value, list):
        return [_without_points(entry) for entry in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
