"""Build the standard meshes at the sizes in standard.toml: `python models/build.py`.

For each piece it writes the surface that is drawn and seen (NAME.ply) and the convex parts that
collide (NAME.obj). The first is the union of the second. Both are in millimetres with z up.
"""

import tomllib
from pathlib import Path
from typing import Any

import trimesh

import furniture
import prepare
from ghosts import ghost
from joinery import Design

FOLDER = Path(__file__).parent


def designs() -> dict[str, Design]:
    edition = tomllib.loads((FOLDER / "standard.toml").read_text(encoding="utf-8"))
    built = {}
    for name, piece in edition["furniture"].items():
        glass = [_figures(edition["glass"], "width", "height", "bottom")] if name == "mirror" else []
        (size,) = _figures(piece, "size")
        built[name] = getattr(furniture, name)(*size, *glass)
    for size in ("small", "medium", "large"):
        built[f"ghost-{size}"] = ghost(*_figures(edition["ghosts"][size], "width", "height"))
    return built


def _figures(table: dict[str, Any], *keys: str) -> tuple[Any, ...]:
    return tuple(value for key in keys for value in table[key].values())


def main() -> None:
    for name, design in designs().items():
        surface, parts = design.surface(), design.convex_parts()
        if not surface.is_volume:
            raise SystemExit(f"{name}: the surface is not closed. Do two brushes touch?")
        surface.export(FOLDER / "meshes" / f"{name}.ply")
        scene = trimesh.Scene()
        for index, part in enumerate(parts):
            scene.add_geometry(part, geom_name=f"part-{index:02}")
        scene.export(FOLDER / "meshes" / f"{name}.obj", digits=4, header=None, include_normals=False)
        print(f"{name}: {len(surface.faces)} triangles, {len(parts)} convex parts")
    prepare.main()


if __name__ == "__main__":
    main()
