"""Moving a ghost against its baseline, and the memory of `look`. Exits with 1 if a target is missed."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import geisterschreck as gs
from geisterschreck import physics
from halls import full_hall, set_down_anywhere
from measuring import Report, peak_megabytes, seconds

HALLS = 8


def one_move(report: Report, halls: list[gs.Hall]) -> None:
    """Every fourth move ends on furniture. The baseline is handed the ghost in place, and only settles."""
    random = np.random.default_rng(0)
    all_moves: list[float] = []
    furniture_moves: list[float] = []
    for hall in halls:
        timings = []
        for index, ghost in enumerate(hall.ghosts):
            if index % 4 == 3:  # a small one, which fits on every piece
                move = partial(physics.place, hall, ghost.name, on=hall.furniture[random.integers(6)].name)
            else:
                pose = set_down_anywhere(hall, ghost.name, random)[ghost.name].pose
                move = partial(physics.place, hall, ghost.name, pose.centre[:2], turn=pose.turn)
            moved = move().hall
            timings.append((seconds(partial(physics.settle, moved), times=3), seconds(move, times=3)))
        for ratios, chosen in ((all_moves, timings), (furniture_moves, timings[3::4])):
            all_live, ours = np.sum(chosen, axis=0)
            ratios.append(all_live / ours)
    report.speedup("Moving one ghost", all_moves, target=8)
    report.speedup("  of those, onto furniture", furniture_moves)


def memory(report: Report, hall: gs.Hall) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "full.toml")
        gs.save(gs.Scenario(hall, door="south-3"), scenario)
        look = [sys.executable, "-m", "geisterschreck", "look", str(scenario)]
        report.memory("look --all-doors", peak_megabytes([*look, "--all-doors"]), limit=400)
        report.memory("look -o view.png", peak_megabytes([*look, "-o", f"{folder}/view.png"]), limit=400)


def main() -> None:
    report, halls = Report(), [full_hall(seed) for seed in range(HALLS)]
    one_move(report, halls)
    memory(report, halls[0])
    report.finish()


if __name__ == "__main__":
    main()
