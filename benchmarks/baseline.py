"""The yardstick for sight: what a plain pybullet program pays for one look at one ghost."""

import math

import pybullet

import geisterschreck as gs

PIXELS = 205
PIXEL_MM = 0.25


class BaselineCamera:
    """The hall's meshes in a client of its own, with the renderer's default settings."""

    def __init__(self, hall: gs.Hall, *, with_floor: bool = False) -> None:
        self._hall = hall
        self._client = pybullet.connect(pybullet.DIRECT)
        width = hall.board.width
        floor = gs.box("floor", width, width, 2).shifted(width / 2, width / 2, -1)
        for piece in (*hall.pieces, *[floor] * with_floor):
            looks = pybullet.createVisualShape(
                pybullet.GEOM_MESH,
                vertices=piece.shape.vertices.tolist(),
                indices=piece.shape.faces.ravel().tolist(),
                physicsClientId=self._client,
            )
            pybullet.createMultiBody(
                baseVisualShapeIndex=looks,
                basePosition=piece.pose.centre,
                baseOrientation=piece.pose.quaternion,
                physicsClientId=self._client,
            )

    def mask(self, door: str, ghost: str) -> None:
        """One baseline mask: a 205 × 205 getCameraImage call, aimed at the ghost."""
        eye, centre = self._hall.board.door(door).eye, self._hall[ghost].pose.centre
        degrees = 2 * math.degrees(math.atan(PIXELS * PIXEL_MM / 2 / math.dist(eye, centre)))
        pybullet.getCameraImage(
            PIXELS,
            PIXELS,
            pybullet.computeViewMatrix(eye, centre, (0, 0, 1)),
            pybullet.computeProjectionMatrixFOV(degrees, 1, 1, 1000),
            renderer=pybullet.ER_TINY_RENDERER,
            physicsClientId=self._client,
        )

    def shadowed_frame(self, width: int, height: int) -> None:
        """One picture of the whole hall, as a plain program would take it for a video."""
        span = self._hall.board.width
        pybullet.getCameraImage(
            width,
            height,
            pybullet.computeViewMatrix((span / 2, -1.5 * span, 2 * span), (span / 2, span / 2, 0), (0, 0, 1)),
            pybullet.computeProjectionMatrixFOV(26, width / height, 10, 10 * span),
            shadow=True,
            lightDistance=2 * span,
            flags=pybullet.ER_NO_SEGMENTATION_MASK,
            renderer=pybullet.ER_TINY_RENDERER,
            physicsClientId=self._client,
        )

    def close(self) -> None:
        pybullet.disconnect(self._client)
