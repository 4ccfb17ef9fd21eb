"""Writing a scenario with exact poses. It names no other file, so it can be moved and sent."""

import json
from dataclasses import asdict
from typing import Any

import tomli_w

from geisterschreck.errors import InputError
from geisterschreck.files.edition import load_edition
from geisterschreck.files.meshes import check_triangles_in_all
from geisterschreck.files.packing import packed, packed_name
from geisterschreck.files.paths import PathLike, check_not_read, check_output, write_whole
from geisterschreck.files.reading import located, parse_toml, validate
from geisterschreck.files.scenario import Scenario, fingerprint
from geisterschreck.files.scenario_schema import FORMAT, ScenarioFile
from geisterschreck.hall import Edition, Hall, Piece
from geisterschreck.sight import HouseRules


def save(subject: Hall | Scenario, path: PathLike) -> None:
    """Write a .toml scenario that loads back to the same Hall."""
    output = check_output(path, [".toml"])
    scenario = subject if isinstance(subject, Scenario) else Scenario(subject)
    check_not_read([output], (*scenario.files, *scenario.hall.edition.files))
    content = scenario_text(scenario).encode(errors="replace")
    with located(output, "it would not load again"):
        validate(ScenarioFile, parse_toml(content, FORMAT), None)
        check_triangles_in_all(sum(len(piece.shape.faces) for piece in _own_pieces(scenario.hall)))
    write_whole(output, content)


def scenario_text(scenario: Scenario) -> str:
    hall = scenario.hall
    head = {
        "format": FORMAT,
        "title": scenario.title,
        "door": scenario.door and hall.board.door(scenario.door).name,
        "tolerance_mm": scenario.tolerance_mm,
        "settled": fingerprint(hall),
    }
    sections = [key_lines(head)]
    for piece in hall.pieces:
        sections.append(f"[[{'ghost' if piece.is_ghost else 'furniture'}]]\n{key_lines(_entry(piece, hall.edition))}")
    if scenario.rules != HouseRules():
        sections.append(f"[rules]\n{key_lines(asdict(scenario.rules))}")
    if scenario.expect:
        sections.append(f"[expect]\n{key_lines(asdict(scenario.expect))}")
    if hall.edition != load_edition():
        sections += _edition_sections(json.loads(hall.edition.figures))
    if shapes := dict.fromkeys(piece.shape for piece in _own_pieces(hall) if not piece.shape.fills_its_parts):
        sections.append(packed_section("meshes", {packed_name(shape): packed(shape) for shape in shapes}))
    return "\n".join(sections)


def _own_pieces(hall: Hall) -> list[Piece]:
    return [piece for piece in hall.pieces if piece.name not in hall.edition]


def _entry(piece: Piece, edition: Edition) -> dict[str, Any]:
    shape, is_own = piece.shape, piece.name not in edition
    if (piece.is_ghost or shape.source is None) if is_own else shape != edition.piece(piece.name).shape:
        raise InputError(f"{piece.name} is not from the hall's edition, so it cannot be saved. Place it by its name.")
    return {
        "name": piece.name,
        "box": shape.source if is_own and shape.fills_its_parts else None,
        "mesh": packed_name(shape) if is_own and not shape.fills_its_parts else None,
        "centre": [float(number) for number in piece.pose.centre],
        "quaternion": [float(number) for number in piece.pose.quaternion],
    }


def _edition_sections(figures: dict[str, Any]) -> list[str]:
    meshes = figures.pop("meshes", {})
    tables = {"edition": {key: figures.pop(key) for key in ("format", "name")}}
    tables |= {f"edition.{key}": table for key, table in figures.items()}
    sections = [f"[{heading}]\n{key_lines(table)}" for heading, table in tables.items()]
    return sections + ([packed_section("edition.meshes", meshes)] if meshes else [])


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
