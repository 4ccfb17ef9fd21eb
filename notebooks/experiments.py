"""What the notebooks on hiding share: boxes that differ from the assumed one, random halls, and tables."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import trimesh
from scipy import stats

import geisterschreck as gs

IS_SMALL = os.environ.get("NOTEBOOK_SIZE") == "small"  # the tests' quick run
SIZES = ("small", "medium", "large")
FOLDER = Path(mkdtemp())


def editions() -> dict[str, gs.Edition]:
    """Give the assumed box, each of three things 10% smaller and larger, and furniture of plain blocks."""
    standard = gs.load_edition()
    if IS_SMALL:
        return {"as assumed": standard}
    changes = {
        f"{change.__name__[1:]} {factor - 1:+.0%}": change(standard, factor)
        for change in (_furniture, _ghosts, _eye)
        for factor in (0.9, 1.1)
    }
    changes["blocks"] = _blocks(standard)
    return {"as assumed": standard} | {name: _edition(lines) for name, lines in changes.items()}


def _furniture(edition: gs.Edition, factor: float) -> list[str]:
    """The mirror keeps its size, since its frame must fit its glass."""
    sizes = {piece.name: [round(factor * mm, 1) for mm in piece.shape.size] for piece in edition.furniture}
    return [f"furniture.{name}.size = {size}" for name, size in sizes.items() if name != "mirror"]


def _ghosts(edition: gs.Edition, factor: float) -> list[str]:
    sizes = {size: factor * np.array(edition.piece(f"red-{size}-1").shape.size) for size in SIZES}
    return [f"ghosts.{size} = {{ width = {mm[0]:.1f}, height = {mm[2]:.1f} }}" for size, mm in sizes.items()]


def _eye(edition: gs.Edition, factor: float) -> list[str]:
    keys = ("height", "outside", "shift")
    return [f"eye.{key} = {factor * getattr(edition.board, f'eye_{key}'):.1f}" for key in keys]


def _blocks(edition: gs.Edition) -> list[str]:
    """Each piece but the mirror becomes a solid block of its size, which owes nothing to our designs."""
    pieces = [piece for piece in edition.furniture if piece.name != "mirror"]
    for piece in pieces:
        trimesh.creation.box(piece.shape.size).export(FOLDER / f"{piece.name}.stl")
    return [f'furniture.{piece.name}.mesh = "{piece.name}.stl"' for piece in pieces]


def _edition(lines: list[str]) -> gs.Edition:
    (FOLDER / "edition.toml").write_text("\n".join(["format = 1", *lines]))
    return gs.load_edition(FOLDER / "edition.toml")


def furnished(edition: gs.Edition, seed: int) -> gs.Hall:
    """Give a hall with all pieces upright, anywhere and turned anyhow."""
    hall, random = gs.empty_hall(edition), np.random.default_rng(seed)
    for piece in edition.furniture:
        while piece.name not in hall:
            x, y = random.uniform(0, edition.board.width, 2).tolist()
            with suppress(gs.PlacementError):
                placed = gs.place(hall, piece.name, (x, y), turn=random.uniform(0, 360))
                hall = placed if placed.board.overhang(placed[piece.name].bounds) <= 0 else hall
    return hall


def with_error(samples: Sequence[float]) -> tuple[float, float]:
    """Give the mean, and half the width of Student's 95% interval."""
    return float(np.mean(samples)), float(stats.t.ppf(0.975, len(samples) - 1) * stats.sem(samples))


def table(rows: Mapping[str, Mapping[str, str]]) -> str:
    """Give Markdown. Each row has its cells by their columns' headings."""
    columns = [*next(iter(rows.values()))]
    lines = [["", *columns], ["---"] * (len(columns) + 1), *([name, *row.values()] for name, row in rows.items())]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
