"""Hands convex hulls to Bullet. Only a file can hold more than 16: createCollisionShapeArray drops the rest."""

import os
import tempfile
from pathlib import Path

from geisterschreck.hall import Array
from geisterschreck.physics.bullet.client import Client


def as_obj(hulls: list[Array]) -> str:
    """One object for each hull. Bullet takes the corners that faces name and ignores what they form."""
    lines, first = [], 1
    for number, corners in enumerate(hulls):
        count = len(corners)
        lines.append(f"o hull{number}")
        # No decimal points: Bullet reads numbers with atof, which in a German locale stops at them.
        lines += [f"v {x:.7f}e-7 {y:.7f}e-7 {z:.7f}e-7".replace(".", "") for x, y, z in corners.tolist()]
        lines += ["f " + " ".join(str(first + (i + k) % count) for k in range(3)) for i in range(0, count, 3)]
        first += count
    return "\n".join(lines) + "\n"


def load_obj(client: Client, text: str) -> int:
    handle, name = tempfile.mkstemp(prefix="geisterschreck-", suffix=".obj", dir=_folder())
    try:
        with os.fdopen(handle, "w", encoding="ascii") as file:
            file.write(text)
        return int(client.createCollisionShape(client.GEOM_MESH, fileName=name))
    finally:
        Path(name).unlink()


def _folder() -> str:
    """On Windows, Bullet opens only ASCII paths (bullet3 #3000), and the temporary folder's holds the user's name."""
    usual = tempfile.gettempdir()
    folders = usual, os.environ.get("PUBLIC", ""), os.environ.get("PROGRAMDATA", ""), "/tmp"
    return next((folder for folder in folders if folder.isascii() and os.access(folder, os.W_OK)), usual)
