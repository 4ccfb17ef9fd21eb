"""Where the browser client's source and its bundles are, and whether the bundles are up to date."""

import zlib
from pathlib import Path

SOURCE = Path("sim/geisterschreck/web/client")
STATIC = Path("sim/geisterschreck/web/static")
STAMP = STATIC / "version"
BUNDLES = (STATIC / "table.js", STATIC / "table.css", Path("sim/geisterschreck/replay/outputs/web_player/player.js"))


def version(root: Path) -> str:
    """Give a checksum of all that goes into the bundles."""
    folder, checksum = root / SOURCE, 0
    for file in sorted([*folder.glob("src/**/*.*"), *folder.glob("*.mjs"), *folder.glob("*.json")]):
        checksum = zlib.crc32(file.read_bytes(), checksum)
    return f"{checksum:08x}"


def is_bundled(root: Path) -> bool:
    stamp = root / STAMP
    return all((root / file).exists() for file in (STAMP, *BUNDLES)) and stamp.read_text("ascii") == version(root)
