"""`python -m geisterschreck.warm_up` does a small job of each kind, so that no command has to wait for the compiler."""

import tempfile
from pathlib import Path

import geisterschreck as gs


def warm_up() -> None:
    scenario = gs.load("behind-the-piano")
    hall, door = scenario.hall, scenario.door
    assert door is not None
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        gs.draw(gs.look_all(hall, door), folder / "view.png")
        gs.survey(hall)
        gs.report(gs.dispute(hall, door, hall.ghosts[0].name, samples=20), folder / "dispute.png")
        gs.draw_map(gs.hiding_map(hall, "small", door=door), folder / "map.png")


if __name__ == "__main__":
    warm_up()
