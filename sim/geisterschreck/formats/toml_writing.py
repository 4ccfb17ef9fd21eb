"""How tomlkit lays out the values in the files that we write."""

from typing import Any

import tomlkit
from tomlkit.items import Array, Item


def packed_table(meshes: dict[str, str]) -> dict[str, Item]:
    """Put packed meshes in single quotes, which the parser reads many times as fast."""
    return {name: tomlkit.string(text, literal=True) for name, text in meshes.items()}


def toml_value(value: Any) -> Item:
    """Keep a value on one line, except that the tables in a list get a line each."""
    (holder := tomlkit.array()).append(value)  # within an array, tomlkit writes tables inline
    item: Item = holder.item(0)
    return item.multiline(any(isinstance(entry, dict) for entry in value)) if isinstance(item, Array) else item
