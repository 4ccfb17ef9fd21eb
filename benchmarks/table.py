"""The table's time from releasing a piece to sending the new verdict, in a full hall."""

import statistics
import tempfile
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

import geisterschreck as gs
from baseline import BaselineCamera
from geisterschreck.text.language import Language
from geisterschreck.web.app import App
from geisterschreck.web.panel.widgets import Widget
from geisterschreck.web.server import Server
from geisterschreck.web.viewer.content import GestureHandler, Place
from halls import full_hall
from measuring import Report, seconds

HALLS, DROPS, DOOR = 4, 12, "south-3"


def drop(name: str, at: Place, screen: GestureHandler) -> None:
    screen.drop(name, at)


def costs_in(hall: gs.Hall, random: np.random.Generator) -> list[float]:
    """In baseline masks, for drops of random pieces on random places. Refused ones are left out, as they cost less."""
    camera, costs, shown_at = BaselineCamera(hall), list[float](), list[float]()
    with Server("127.0.0.1", 0) as server, App(server, gs.Scenario(hall, door=DOOR), Language("en")) as app:
        show = app.session.panel.show

        def show_and_note(widgets: Iterable[Widget]) -> None:
            show(widgets)
            shown_at.append(time.perf_counter())

        app.session.panel.show = show_and_note  # type: ignore[method-assign]
        while len(costs) < DROPS:
            app.worker.wait()
            mask = statistics.mean(seconds(partial(camera.mask, DOOR, ghost.name)) for ghost in hall.ghosts)
            x, y = random.uniform(25, hall.board.width - 25, 2).tolist()
            shown_at.clear()
            released = time.perf_counter()
            app.send_gesture(partial(drop, str(random.choice(hall.names)), (x, y)))
            app.worker.wait()
            if app.session.refusal is None:
                costs.append((shown_at[0] - released) / mask)
    camera.close()
    return costs


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, patch("platformdirs.user_state_path", return_value=Path(folder)):
        report, generator = Report(), np.random.default_rng(0)
        all_costs = [cost for seed in range(HALLS) for cost in costs_in(full_hall(seed), generator)]
    report.median_cost("From release to verdict", all_costs, 40)
    report.finish()
