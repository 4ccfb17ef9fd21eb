"""`python -m geisterschreck.warm_up` runs a small command of each kind, so that no later one waits for a compiler."""

import compileall
import io
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

_COMMANDS = (
    ("look in-the-mirror --door south-3", "view.png"),
    ("dispute dispute-in-the-mirror --samples 20", "report.html"),
    ("hide in-the-mirror --grid 5 --top 1", "map.png"),
)


def warm_up() -> None:
    import geisterschreck as gs
    from geisterschreck.cli import app

    hall = gs.load("dispute-at-the-corner").hall
    gs.survey(hall)
    gs.look(hall, "south-3", rules=gs.HouseRules(eye="any", least_area_mm2=500))  # this asks for a bound on an area
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        for command, output in _COMMANDS:
            app([*command.split(), "--output", str(Path(folder) / output)], standalone_mode=False)


if __name__ == "__main__":
    sys.dont_write_bytecode = False  # uv installs no bytecode, and without any a look takes five times as long
    compileall.compile_dir(Path(__file__).parent, quiet=2)
    warm_up()
