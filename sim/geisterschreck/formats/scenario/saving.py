"""Writing a scenario with exact poses. It names no other file, so it can be moved and sent."""

import json
from dataclasses import asdict
from typing import Any

import tomlkit

from geisterschreck.errors import InputError, located
from geisterschreck.filesystem import PathLike, check_not_read, check_output, write_whole
from geisterschreck.formats.edition.loading import load_edition
from geisterschreck.formats.edition.schema import figures_in
from geisterschreck.formats.packed_mesh import packed, packed_name
from geisterschreck.formats.scenario.scenario import Scenario, fingerprint
from geisterschreck.formats.scenario.schema import FORMAT, ScenarioFile
from geisterschreck.formats.toml_writing import packed_table, toml_value
from geisterschreck.formats.validation import parse_toml, validate
from geisterschreck.hall import Edition, Hall, Piece
from geisterschreck.meshes.shapes import check_triangles_in_all
from geisterschreck.messages import Message
from geisterschreck.sight import HouseRules


def save(subject: Hall | Scenario, path: PathLike) -> None:
    """Write a .toml scenario that loads back to the same Hall."""
    output = check_output(path, [".toml"])
    scenario = subject if isinstance(subject, Scenario) else Scenario(subject)
    check_not_read([output], (*scenario.files, *scenario.hall.edition.files))
    content = scenario_text(scenario).encode(errors="replace")
    with located(output, Message("would-not-load-again")):
        validate(ScenarioFile, parse_toml(content, FORMAT), None)
        check_triangles_in_all(sum(len(piece.shape.faces) for piece in _own_pieces(scenario.hall)))
    write_whole(output, content)


def scenario_text(scenario: Scenario) -> str:
    hall = scenario.hall
    shapes = [piece.shape for piece in _own_pieces(hall) if not piece.shape.fills_its_parts]
    document = _given(
        format=_lowest_format(scenario),
        title=scenario.title,
        door=scenario.door and hall.board.door(scenario.door).name,
        tolerance_mm=scenario.tolerance_mm,
        settled=fingerprint(hall),
        furniture=[_entry(piece, scenario) for piece in hall.pieces if not piece.is_ghost] or None,
        ghost=[_entry(piece, scenario) for piece in hall.ghosts] or None,
        rules=None if scenario.rules == HouseRules() else scenario.rules.to_json(),
        expect=_given(**asdict(scenario.expect)) or None,
        edition=None if hall.edition == load_edition() else _edition_table(hall.edition),
        photo=[photo.to_toml() for photo in scenario.photos] or None,
        meshes=packed_table({packed_name(shape): packed(shape) for shape in dict.fromkeys(shapes)}) or None,
    )
    return tomlkit.dumps(document)


def _lowest_format(scenario: Scenario) -> int:
    pieces = scenario.hall.pieces
    marks = {(piece.as_measured or piece.in_doubt, piece.tolerance_mm, piece.tolerance_degrees) for piece in pieces}
    return 1 if scenario.rules.eye == "middle" and marks <= {(False, None, None)} and not scenario.photos else 2


def _given(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value is not None}


def _own_pieces(hall: Hall) -> list[Piece]:
    return [piece for piece in hall.pieces if piece.name not in hall.edition]


def _entry(piece: Piece, scenario: Scenario) -> dict[str, Any]:
    edition = scenario.hall.edition
    shape, is_own = piece.shape, piece.name not in edition
    if (piece.is_ghost or shape.source is None) if is_own else shape != edition.piece(piece.name).shape:
        raise InputError(Message("piece-not-of-the-edition", piece=piece.name))
    return _given(
        name=piece.name,
        box=shape.source if is_own and shape.fills_its_parts else None,
        mesh=packed_name(shape) if is_own and not shape.fills_its_parts else None,
        centre=[float(number) for number in piece.pose.centre],
        quaternion=[float(number) for number in piece.pose.quaternion],
        as_measured=piece.as_measured or None,
        tolerance_mm=piece.tolerance_mm,
        tolerance_degrees=piece.tolerance_degrees,
        in_doubt=piece.in_doubt or None,
    )


def _edition_table(edition: Edition) -> dict[str, Any]:
    """Write each figure on one line, under a dotted key that ends in its mark."""
    document: dict[str, Any] = json.loads(edition.figures)
    for heading in document.keys() - {"format", "name", "meshes"}:
        section = tomlkit.table(is_super_table=False)
        for keys, (mark, value) in figures_in(document[heading]):
            section.add(tomlkit.key([*keys, mark] if mark else keys), toml_value(value))
        document[heading] = section
    return document | _given(meshes=packed_table(document.get("meshes", {})) or None)
