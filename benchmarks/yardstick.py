"""A baseline mask in CPU seconds."""

import geisterschreck as gs
from baseline import BaselineCamera
from measuring import cpu_seconds


def mask_seconds(full_hall: gs.Hall) -> float:
    """The mean over the hall's ghosts, each from another door."""
    camera = BaselineCamera(full_hall)
    looks = [(door.name, ghost.name) for door, ghost in zip(full_hall.board.doors[4:], full_hall.ghosts, strict=False)]
    camera.mask(*looks[0])  # the first also loads the renderer
    spent = cpu_seconds(lambda: [camera.mask(*look) for look in looks])
    camera.close()
    return spent / len(looks)
