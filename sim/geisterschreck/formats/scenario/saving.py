"""Writing a scenario with exact poses. It names no other file, so it can be moved and sent."""

import json
from dataclasses import asdict
from typing import Any

from geisterschreck.errors import InputError, located
from geisterschreck.filesystem import PathLike, check_not_read, check_output, write_whole
from geisterschreck.formats.edition.loading import load_edition
from geisterschreck.formats.packed_mesh import packed, packed_name
from geisterschreck.formats.scenario.scenario import Scenario, fingerprint
from geisterschreck.formats.scenario.schema import FORMAT, ScenarioFile
from geisterschreck.formats.toml_writing import key_lines, packed_section
from geisterschreck.formats.validation import parse_toml, validate
from geisterschreck.hall import Edition, Hall, Piece
from geisterschreck.meshes.shapes import check_triangles_in_all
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
