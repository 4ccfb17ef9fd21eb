"""An edition's figures, for the terminal and as JSON."""

from collections.abc import Iterable
from typing import Any

from geisterschreck.cli.common.terminal import print_line
from geisterschreck.formats.edition.check import pieces_by_key
from geisterschreck.hall import Edition
from geisterschreck.text.language import Language


def pieces_as_json(edition: Edition) -> dict[str, Any]:
    return {
        piece.size or piece.name: {
            "size": [round(length, 4) for length in piece.shape.size],
            "own_mesh": not piece.shape.fills_its_parts,
            "triangles": len(piece.shape.faces),
            "parts": len(piece.shape.parts),
            "error_mm": piece.shape.error_mm,
        }
        for piece in pieces_by_key(edition).values()
    }


def print_edition(edition: Edition, say: Language) -> None:
    board, pieces, glass = edition.board, pieces_by_key(edition), edition.piece("mirror").shape.glass
    assert glass is not None

    def size(lengths: Iterable[float]) -> str:
        return " × ".join(say.number(length, ".4g") for length in lengths) + " mm"

    rows = {
        "board": say("figures-board", fields=board.fields, field=board.field),
        "eye": say("figures-eye", outside=board.eye_outside, height=board.eye_height, shift=board.eye_shift),
        **{key: size(piece.shape.size) for key, piece in pieces.items()},
        "glass": size((glass[2] - glass[0])[::2]),
        "friction": say("figures-friction", floor=edition.friction.floor, pieces=edition.friction.pieces),
        "deck": say("figures-deck", cards=len(edition.deck)),
    }
    print_line(say("figures-heading", name=edition.name))
    for key, figures in rows.items():
        marks = {mark for figure, mark in edition.provenance if figure.startswith(f"{key}.")}
        source = "assumed" if "measured" not in marks else "partly-measured" if "assumed" in marks else "measured"
        mesh = say("figures-own-mesh") if key in pieces and not pieces[key].shape.fills_its_parts else ""
        print_line(f"  {key:<20}{figures:<42}  {say(f'figures-{source}')}{mesh}")
