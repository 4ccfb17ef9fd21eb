"""The figures of a whole dispute, in baseline masks. Exits with 1 if the target is missed."""

from functools import partial

import geisterschreck as gs
from baseline import BaselineCamera
from halls import full_hall
from measuring import Report, seconds

HALLS = 4


def main() -> None:
    report, costs = Report(), []
    for seed in range(HALLS):
        hall = full_hall(seed)
        camera = BaselineCamera(hall)
        for index, ghost in enumerate(hall.ghosts[seed::3]):
            door = hall.board.doors[(5 * index + seed) % 24].name
            mask = sum(seconds(partial(camera.mask, door, other.name)) for other in hall.ghosts) / len(hall.ghosts)
            costs.append(seconds(partial(gs.dispute, hall, door, ghost.name, samples=400)) / mask)
        camera.close()
    report.cost("A dispute with 400 samples", costs, limit=400)
    report.finish()


if __name__ == "__main__":
    main()
