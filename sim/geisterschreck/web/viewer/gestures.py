"""Clicks and drags in the 3D view, turned into places on the board. These run on viser's thread, so they stay short."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import viser
from numpy.typing import ArrayLike

from geisterschreck.hall import Array, Pose
from geisterschreck.hall.pose import UP
from geisterschreck.web.viewer.content import GestureHandler, Place
from geisterschreck.web.viewer.meshes import SCALE

SendGesture = Callable[[Callable[[GestureHandler], None]], None]
"""Passes a gesture to the screen that is open."""
SetPose = Callable[[Pose], None]

_LIFT_MM = 3


def pose_node(node: Any, pose: Pose) -> None:
    x, y, z, w = pose.quaternion
    node.position, node.wxyz = tuple(SCALE * np.array(pose.centre)), (w, x, y, z)


def on_click(node: Any, send: SendGesture, answer: Callable[[GestureHandler, Place], None]) -> None:
    async def clicked(event: viser.SceneNodePointerEvent[Any]) -> None:
        x, y = _level_point(event.ray_origin, event.ray_direction, 0).tolist()
        send(lambda handler: answer(handler, (x, y)))

    node.on_click(clicked)


def on_slide(
    node: Any, send: SendGesture, name: str, pose_now: Callable[[], Pose | None], move: SetPose, holding: set[str]
) -> None:
    """What is named follows the pointer, level. `pose_now` gives None while it may not be moved."""

    def follow(pose: Pose, grabbed: Array, pointed: Array, is_over: bool) -> None:
        slid = pose.shifted((*(pointed - grabbed), _LIFT_MM))
        move(slid)
        if is_over:
            send(lambda handler: handler.drop(name, slid.centre[:2]))

    _on_drag(node, name, pose_now, holding, follow)


def on_twist(handle: Any, send: SendGesture, name: str, pose: Pose, move: SetPose, holding: set[str]) -> None:
    """Dragging the handle turns it and the piece about the piece's centre."""

    def follow(pose: Pose, grabbed: Array, pointed: Array, is_over: bool) -> None:
        before, after = (math.atan2(*(point - pose.centre[:2])[::-1]) for point in (grabbed, pointed))
        degrees = round(math.degrees(after - before))
        x, y, z, w = Pose().rotated(UP, degrees).quaternion
        handle.wxyz = (w, x, y, z)
        move(pose.rotated(UP, degrees))
        if is_over:
            handle.wxyz = (1, 0, 0, 0)
            send(lambda handler: handler.turn(name, degrees))

    _on_drag(handle, name, lambda: pose, holding, follow)


def _on_drag(
    node: Any,
    name: str,
    pose_now: Callable[[], Pose | None],
    holding: set[str],
    follow: Callable[[Pose, Array, Array, bool], None],
) -> None:
    grips: dict[int, tuple[Pose, Array]] = {}

    async def dragged(event: viser.SceneNodeDragEvent[Any]) -> None:
        if event.phase == "start" and (pose := pose_now()) is not None:
            grips[event.client_id] = pose, np.array(event.start_position) / SCALE
            holding.add(name)
        if event.client_id in grips:
            pose, grabbed = grips[event.client_id]
            if event.phase == "end":
                del grips[event.client_id]
                holding.discard(name)
            # viser reports a point on a plane that faces the camera.
            eye = event.client.camera.position
            follow(pose, grabbed[:2], _level_point(eye, event.end_position - eye, grabbed[2]), event.phase == "end")

    node.on_drag(dragged)


def _level_point(origin: ArrayLike, direction: ArrayLike, height_mm: float) -> Array:
    start, ray = np.divide(origin, SCALE), np.divide(direction, np.linalg.norm(direction))
    return np.asarray((start + ray * (start[2] - height_mm) / max(-ray[2], 0.02))[:2])
