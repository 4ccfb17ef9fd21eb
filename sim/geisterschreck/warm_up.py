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


def _fit_a_photo() -> None:
    """No photo is shipped, so a drawing of one ghost stands in."""
    import numpy as np

    import geisterschreck as gs
    from geisterschreck.formats.table_photo import TablePhoto
    from geisterschreck.hall.pose import as_point
    from geisterschreck.photo.snapping import tapped_in
    from geisterschreck.scene.camera import Camera, overview
    from geisterschreck.scene.renderer import Renderer
    from geisterschreck.scene.scene import scene_of
    from geisterschreck.text.language import ENGLISH

    hall = gs.place(gs.place(gs.empty_hall(), "table", "A1"), "red-large-1", "C3")
    camera, ghost = Camera.of(overview(hall.board), 800, 600), hall["red-large-1"]
    Renderer(scene_of(hall, gs.HouseRules(), ENGLISH)).render(camera).image().save(jpeg := io.BytesIO(), "JPEG")
    photo = TablePhoto("", jpeg.getvalue(), as_point(camera.eye), tuple(camera.rays.ravel()), 0)
    tapped_in(gs.Scenario(hall, photos=(photo,)), ghost, 0, np.asarray(camera.pixels(ghost.pose.centre)))


def warm_up() -> None:
    import geisterschreck as gs
    from geisterschreck.cli import app

    hall = gs.load("dispute-at-the-corner").hall
    gs.survey(hall)
    gs.look(hall, "south-3", rules=gs.HouseRules(eye="any", least_area_mm2=500))  # this asks for a bound on an area
    _fit_a_photo()
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        for command, output in _COMMANDS:
            app([*command.split(), "--output", str(Path(folder) / output)], standalone_mode=False)


if __name__ == "__main__":
    sys.dont_write_bytecode = False  # uv installs no bytecode, and without any a look takes five times as long
    compileall.compile_dir(Path(__file__).parent, quiet=2)
    warm_up()
