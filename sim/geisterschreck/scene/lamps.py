"""The lights. Each is a camera too: what it does not see lies in its shadow."""

from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Board, Door
from geisterschreck.scene.camera import Camera, Shot, at_the_keyhole
from geisterschreck.scene.scenery import span_of


class Lamp(NamedTuple):
    shot: Shot
    colour: tuple[float, float, float]
    texels: int
    """The pixels along each side of its shadow map."""

    @property
    def camera(self) -> Camera:
        return Camera.of(self.shot, self.texels, self.texels)

    @property
    def texel_mm(self) -> float:
        """The width of a texel at the lamp's target."""
        return float(np.linalg.norm(self.camera.rays[:, 0])) * self.shot.distance


def lamps_for(board: Board, door: Door | None = None) -> tuple[Lamp, ...]:
    """One lamp is at a slant, with crisp shadows. A soft one overhead shows how high a piece is held."""
    middle, span = board.width / 2, span_of(board)
    slanted = Lamp(Shot(middle, middle, 0.05 * span, 2.2 * span, 38, -54, 0.5), (0.36, 0.33, 0.26), 1280)
    soft = Lamp(Shot(middle, middle, 0, 2.2 * span, 90, -90, 0.39), (0.14, 0.135, 0.12), 160)
    if door is None:
        return slanted, soft
    # From the viewer's left for the sides that the keyhole sees, and from the far end for those in the mirror.
    heading = at_the_keyhole(door).heading
    return (
        Lamp(slanted.shot._replace(heading=heading - 42, pitch=-42), (0.46, 0.42, 0.33), slanted.texels),
        soft._replace(shot=soft.shot._replace(heading=heading + 180, pitch=-66, spread=0.45)),
    )
