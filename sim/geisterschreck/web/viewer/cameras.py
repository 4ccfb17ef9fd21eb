"""Each browser's camera: fitted to its window, and during a game kept too high to try out a view."""

import math

import numpy as np
import viser

from geisterschreck.hall import Array, Board
from geisterschreck.scene import camera
from geisterschreck.web.viewer.meshes import SCALE

LOWEST_DEGREES = 35
"""In a game, the camera stays this high as seen from every corner of the hall."""


def side_view(board: Board) -> camera.Shot:
    return camera.overview(board)._replace(pitch=-54)


class Cameras:
    def __init__(self, server: viser.ViserServer, board: Board) -> None:
        self._server, self._board = server, board
        self._from_above = self._must_stay_high = False
        self._aspects: dict[int, float] = {}

        async def connected(client: viser.ClientHandle) -> None:
            client.camera.on_update(self._moved)

        server.on_client_connect(connected)

    def follow(self, board: Board, *, must_stay_high: bool) -> None:
        if (board, must_stay_high) != (self._board, self._must_stay_high):
            self._board, self._must_stay_high = board, must_stay_high
            self.reset(from_above=False)

    def reset(self, *, from_above: bool) -> None:
        self._from_above = from_above
        for client in self._server.get_clients().values():
            self._fit(client.camera)

    async def _moved(self, view: viser.CameraHandle) -> None:
        is_reshaped = abs(self._aspects.get(view.client.client_id, 0) - view.aspect) > 0.05
        if is_reshaped or (self._must_stay_high and _elevation(self._board, view.position) < LOWEST_DEGREES):
            self._fit(view)

    def _fit(self, view: viser.CameraHandle) -> None:
        if not view.aspect > 0:  # while a window is being resized
            return
        self._aspects[view.client.client_id] = view.aspect
        shot = side_view(self._board)._replace(pitch=-89.9) if self._from_above else side_view(self._board)
        spread = shot.spread * max(
            1.12 if self._from_above else 1.05, (1.12 if self._from_above else 1.2) / view.aspect
        )
        with view.client.atomic():
            view.fov, view.near = 2 * math.atan(spread / 2), SCALE * self._board.width / 8
            view.position, view.look_at = SCALE * shot.eye, SCALE * np.array(shot[:3])
            view.up_direction = (0, 0, 1)


def _elevation(board: Board, position: Array) -> float:
    x, y, z = position / SCALE
    return math.degrees(math.atan2(z, math.hypot(max(x, board.width - x), max(y, board.width - y))))
