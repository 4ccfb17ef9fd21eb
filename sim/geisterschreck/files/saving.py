"""Writing a scenario with exact poses."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomli_w

from geisterschreck.errors import InputError
from geisterschreck.files.edition import load_edition
from geisterschreck.files.paths import PathLike, check_output, write_whole
from geisterschreck.files.scenario import Scenario, fingerprint
from geisterschreck.files.scenario_schema import FORMAT
from geisterschreck.hall import Hall, Piece
from geisterschreck.sight import HouseRules


def save(subject: Hall | Scenario, path: PathLike) -> None:
    """Write a .toml scenario that loads back to the same Hall."""
    output = check_output(path, [".toml"])
    scenario = subject if isinstance(subject, Scenario) else Scenario(subject)
    write_whole(output, scenario_text(scenario, output.parent).encode())


def scenario_text(scenario: Scenario, folder: Path | None = None) -> str:
    """For a file in `folder`. Without one it names no path: its edition is in it, and its meshes beside it."""
    hall = scenario.hall
    edition_file = hall.edition.path if folder else None
    head = {
        "format": FORMAT,
        "title": scenario.title,
        "door": scenario.door and hall.board.door(scenario.door).name,
        "tolerance_mm": scenario.tolerance_mm,
        "edition": edition_file and _relative(edition_file, folder),
        "settled": fingerprint(hall),
    }
    sections = [_keys(head)]
    for piece in hall.pieces:
        sections.append(f"[[{'ghost' if piece.is_ghost else 'furniture'}]]\n{_keys(_entry(piece, hall, folder))}")
    if scenario.rules != HouseRules():
        sections.append(f"[rules]\n{_keys(asdict(scenario.rules))}")
    if scenario.expect:
        sections.append(f"[expect]\n{_keys(asdict(scenario.expect))}")
    if edition_file is None and hall.edition != load_edition():
        sections.append(tomli_w.dumps({"edition": json.loads(hall.edition.figures)}))
    return "\n".join(sections)


def _entry(piece: Piece, hall: Hall, folder: Path | None) -> dict[str, Any]:
    source = piece.shape.source
    if source is None and piece.shape != hall.edition.piece(piece.name).shape:
        raise InputError(f"{piece.name} is not from the hall's edition, so it cannot be saved. Place it by its name.")
    return {
        "name": piece.name,
        "box": source if isinstance(source, tuple) else None,
        "mesh": _relative(source, folder) if isinstance(source, Path) else None,
        "centre": [float(number) for number in piece.pose.centre],
        "quaternion": [float(number) for number in piece.pose.quaternion],
    }


def _keys(table: dict[str, Any]) -> str:
    return "".join(f"{key} = {_value(value)}\n" for key, value in table.items() if value is not None)


def _value(value: Any) -> str:
    if isinstance(value, list | tuple):  # on one line, where tomli_w would give each number its own
        return f"[{', '.join(map(_value, value))}]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").rstrip("\n")


def _relative(path: Path, folder: Path | None) -> str:
    if folder is None:
        return path.name
    try:
        return Path(os.path.relpath(path, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()
