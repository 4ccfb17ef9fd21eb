"""An edition's figures, for the terminal and as JSON."""

from typing import Any

from geisterschreck.cli.common.terminal import say
from geisterschreck.formats.edition.check import kinds
from geisterschreck.hall import Edition


def pieces_as_json(edition: Edition) -> dict[str, Any]:
    return {
        piece.size or piece.name: {
            "size": [round(length, 4) for length in piece.shape.size],
            "own_mesh": not piece.shape.fills_its_parts,
            "triangles": len(piece.shape.faces),
            "parts": len(piece.shape.parts),
            "error_mm": piece.shape.error_mm,
        }
        for piece in kinds(edition).values()
    }


def print_edition(edition: Edition) -> None:
    board, friction, glass = edition.board, edition.friction, edition.piece("mirror").shape.glass
    assert glass is not None
    width, _, height = glass[2] - glass[0]
    rows = {
        "board": f"{board.fields} × {board.fields} fields of {board.field:g} mm",
        "eye": f"{board.eye_outside:g} mm outside, {board.eye_height:g} mm up, shifts by {board.eye_shift:g} mm",
        **{key: "{:.4g} × {:.4g} × {:.4g} mm".format(*piece.shape.size) for key, piece in kinds(edition).items()},
        "glass": f"{width:.4g} × {height:.4g} mm",
        "friction": f"{friction.floor:g} on the floor, {friction.pieces:g} on pieces",
        "deck": f"{len(edition.deck)} cards",
    }
    say(f"Edition: {edition.name}")
    for key, figures in rows.items():
        marks = {mark for figure, mark in edition.provenance if figure.startswith(f"{key}.")}
        source = "assumed" if "measured" not in marks else "partly measured" if "assumed" in marks else "measured"
        has_mesh = key in kinds(edition) and not kinds(edition)[key].shape.fills_its_parts
        say(f"  {key:<20}{figures:<42}  {source}{', own mesh' * has_mesh}")
