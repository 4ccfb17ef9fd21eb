"""Values and tables as TOML text."""

from typing import Any

import tomli_w


def packed_section(heading: str, meshes: dict[str, str]) -> str:
    """In single quotes, which the parser reads many times as fast."""
    return f"[{heading}]\n" + "".join(f"{name} = '{text}'\n" for name, text in meshes.items())


def key_lines(table: dict[str, Any], prefix: str = "") -> str:
    return "".join(
        key_lines(value, f"{prefix}{key}.") if isinstance(value, dict) else f"{prefix}{key} = {toml_value(value)}\n"
        for key, value in table.items()
        if value is not None
    )


def toml_value(value: Any) -> str:
    """On one line, where tomli_w would give each number its own; only tables in a list get a line each."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml_value(entry)}" for key, entry in value.items()) + " }"
    if isinstance(value, list | tuple):
        if any(isinstance(entry, dict) for entry in value):
            return "[\n" + "".join(f"    {toml_value(entry)},\n" for entry in value) + "]"
        return f"[{', '.join(map(toml_value, value))}]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").rstrip("\n")
