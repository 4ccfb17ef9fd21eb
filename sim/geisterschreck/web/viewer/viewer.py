"""The 3D view. It is given a `ViewerContent`, and changes only what differs from the last."""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any

import numpy as np
import viser

from geisterschreck.hall import Board, Hall, Piece, Pose
from geisterschreck.physics import Motion
from geisterschreck.replay.timeline.piece_moves import SLOW_MOTION
from geisterschreck.replay.timeline.timeline import between, eased
from geisterschreck.scene import props, scenery
from geisterschreck.scene.colours import BACKDROP
from geisterschreck.scene.mesh import Mesh, mesh_with_pane
from geisterschreck.sight.verdict import gives_cover
from geisterschreck.text.language import Language
from geisterschreck.web.photo import shown_size
from geisterschreck.web.viewer import gestures, marks
from geisterschreck.web.viewer.content import Picture, Place, ViewerContent
from geisterschreck.web.viewer.meshes import SCALE, glb, heat_mesh

_FRAME_SECONDS, _LONGEST_FALL_SECONDS = 1 / 30, 2.5


class Viewer:
    def __init__(self, server: viser.ViserServer, send: gestures.SendGesture, should_stop: Callable[[], bool]) -> None:
        self._server, self._scene, self._send, self._should_stop = server, server.scene, send, should_stop
        self._layers: dict[Hashable, tuple[object, list[Any]]] = {}
        self._names = (f"/{number}" for number in count())  # a piece's own name could hold a slash
        self._holding: set[str] = set()
        self._content: ViewerContent | None = None
        self._scene.configure_environment_map(None)
        self._scene.configure_default_lights(False)
        self._scene.set_background_image(np.full((2, 2, 3), BACKDROP, dtype=np.uint8), "png")
        self._scene.add_light_hemisphere(
            "/sky", sky_color=(255, 250, 244), ground_color=(150, 130, 130), intensity=2, position=(0, 0, 1)
        )
        self._scene.add_light_directional(
            "/lamp", color=(255, 240, 215), intensity=1.7, cast_shadow=True, position=(-2.3, -1.8, 4)
        )

    def show(self, content: ViewerContent, say: Language) -> None:
        self._content, self._say = content, say
        wanted = {key: (value, build) for key, value, build in self._wanted(content) if value is not None}
        with self._server.atomic():
            for key, (value, nodes) in list(self._layers.items()):
                if key not in wanted or wanted[key][0] != value:
                    del self._layers[key]
                    for node in nodes:
                        node.remove()
            for key, (value, build) in wanted.items():
                if key not in self._layers:
                    self._layers[key] = value, list(build())
            self._pose({piece.name: piece.pose for piece in content.hall.pieces})

    def animate(self, hall: Hall, motions: Sequence[Motion], seconds: float) -> None:
        """The pieces that are shown glide to where they are let go, or end up, and then fall as recorded."""
        starts = {piece.name: piece.pose for piece in hall.pieces}
        starts |= {name: track[0] for motion in motions[::-1] for name, track in motion.poses.items()}
        shown = {piece.name: piece.pose for piece in self._content.hall.pieces} if self._content else {}
        ways = {name: (shown[name], pose) for name, pose in starts.items() if shown.get(name, pose) != pose}
        for done in self._frames(seconds if ways else 0):
            self._pose({name: between(*way, eased(done)) for name, way in ways.items()})
        for motion in motions:
            for done in self._frames(min(SLOW_MOTION * motion.times[-1], _LONGEST_FALL_SECONDS)):
                index = int(np.searchsorted(motion.times[:-1], done * motion.times[-1]))
                self._pose({name: track[index] for name, track in motion.poses.items()})

    def pause(self, seconds: float) -> None:
        for _ in self._frames(seconds):
            pass

    def _frames(self, seconds: float) -> Iterator[float]:
        """The share of the time that has passed, for each frame. It is cut short when the user acts."""
        start = time.monotonic()
        while (passed := time.monotonic() - start) < seconds and not self._should_stop():
            yield passed / seconds
            time.sleep(_FRAME_SECONDS)

    def _pose(self, poses: dict[str, Pose]) -> None:
        for name, pose in poses.items():
            if name not in self._holding:
                self._move(name, pose)

    def _move(self, name: str, pose: Pose) -> None:
        for kind in ("piece", "pin", "corner"):
            for node in self._layers.get((kind, name), (None, []))[1][:1]:
                gestures.pose_node(node, pose)

    def _wanted(self, shown: ViewerContent) -> Iterator[tuple[Hashable, object, Callable[[], Iterable[Any]]]]:
        """For each layer: its key, all that it depends on (None if it is not shown), and how to make its nodes."""
        hall, board, say = shown.hall, shown.hall.board, self._say
        if shown.photo is not None:
            yield "photo", shown.photo, partial(self._photo, shown.photo, board)
            for label, at in shown.corners:
                yield ("corner", label), at, partial(self._corner, label, at, board)
            return
        yield "scenery", (board, say.code), lambda: [self._add(scenery.scenery(board, say), casts=False)]
        for piece in hall.pieces:
            opacity = 0.4 if shown.see_through else 1 if gives_cover(piece, shown.rules) else 0.66
            yield ("piece", piece.name), (piece.shape, opacity), partial(self._piece, piece, opacity)
        for ghost in marks.out_of_sight(hall):
            yield ("pin", ghost.name), ghost, partial(self._pin, ghost, hall)
        if shown.selected in hall:
            piece = hall[shown.selected or ""]
            yield "selected", (piece, shown.can_turn), partial(self._ring, piece, shown.can_turn)
        for door in board.doors if shown.doors_can_be_picked else ():
            sees = None if shown.doors_seeing is None else door.name in shown.doors_seeing
            pad = partial(marks.door_pad, board, door, sees)
            yield ("door", door.name), (board, sees), partial(self._door, door.name, pad)
        yield "keyhole", shown.keyhole and (board, shown.keyhole), partial(self._keyhole, board, shown.keyhole or "")
        yield "sight", shown.sight_lines or None, lambda: [self._glow(marks.sight_lines(board, shown.sight_lines))]
        yield "homes", shown.homes or None, lambda: [self._glow(marks.homes(hall, shown.homes))]
        yield "reachable", shown.reachable or None, partial(self._fields, board, shown.reachable)
        yield "hiding", shown.hiding, partial(self._heat, shown)
        if shown.floor is not None:
            yield "floor", shown.floor, partial(self._picture, shown.floor, board, board.width, board.width)

    def _add(self, mesh: Mesh, *, casts: bool = True, **look: Any) -> viser.GlbHandle:
        return self._scene.add_glb(next(self._names), glb(mesh, **look), cast_shadow=casts)

    def _glow(self, mesh: Mesh, opacity: float = 1) -> viser.GlbHandle:
        return self._add(mesh, casts=False, glows=True, opacity=opacity)

    def _label(self, text: str, at: Sequence[float]) -> Iterator[Any]:
        yield self._scene.add_label(next(self._names), text, position=SCALE * np.array(at), anchor="center-center")

    def _piece(self, piece: Piece, opacity: float) -> Iterator[Any]:
        node = self._add(mesh_with_pane(piece), opacity=opacity, casts=opacity > 0.5)
        self._grip(node, piece.name)
        yield node

    def _pin(self, ghost: Piece, hall: Hall) -> Iterator[Any]:
        pin = self._add(marks.pin(ghost, hall).at(Pose(quaternion=ghost.pose.quaternion).inverse()), casts=False)
        gestures.pose_node(pin, ghost.pose)
        self._grip(pin, ghost.name)
        yield pin

    def _grip(self, node: Any, name: str) -> None:
        def pose_now() -> Pose | None:
            shown = self._content
            return shown.hall[name].pose if shown and name in shown.movable and name in shown.hall else None

        gestures.on_click(node, self._send, lambda handler, _: handler.pick_piece(name))
        gestures.on_slide(node, self._send, name, pose_now, partial(self._move, name), self._holding)

    def _ring(self, piece: Piece, can_turn: bool) -> Iterator[Any]:
        ring = self._glow(marks.selection(piece, can_turn))
        gestures.pose_node(ring, Pose((*piece.pose.centre[:2], piece.bounds[0, 2] + 0.5)))
        if can_turn:
            gestures.on_twist(ring, self._send, piece.name, piece.pose, partial(self._move, piece.name), self._holding)
        yield ring

    def _door(self, name: str, pad: Callable[[], Mesh]) -> Iterator[Any]:
        node = self._glow(pad())
        gestures.on_click(node, self._send, lambda handler, _: handler.pick_door(name))
        yield node

    def _keyhole(self, board: Board, door: str) -> Iterator[Any]:
        yield self._add(props.keyhole_stand(board).at(props.at_door(board.door(door))))

    def _fields(self, board: Board, fields: frozenset[str]) -> Iterator[Any]:
        node = self._glow(marks.fields(board, fields), 0.5)
        gestures.on_click(node, self._send, lambda handler, at: handler.pick_place(at))
        yield node

    def _heat(self, shown: ViewerContent) -> Iterator[Any]:
        if shown.hiding is not None and len(shown.hiding.heat.places):
            yield self._glow(heat_mesh(shown.hiding))
            for number, spot in enumerate(shown.hiding.best, start=1):
                yield from self._label(str(number), (*spot.at, spot.height))

    def _picture(self, picture: Picture, board: Board, width: float, height: float) -> Iterator[Any]:
        middle = SCALE * board.width / 2
        # An image's top is toward -y, so it is turned over.
        pose: dict[str, Any] = {"wxyz": (0, 1, 0, 0), "position": (middle, middle, 0)}
        look: dict[str, Any] = {"format": "jpeg", "jpeg_quality": 85, "cast_shadow": False, "receive_shadow": False}
        name, pixels = next(self._names), np.asarray(picture.image)
        yield self._scene.add_image(name, pixels, SCALE * width, SCALE * height, **look | pose)

    def _photo(self, photo: Picture, board: Board) -> Iterator[Any]:
        [node] = self._picture(photo, board, *shown_size(photo.image, board))
        gestures.on_click(node, self._send, lambda handler, at: handler.pick_place(at))
        yield node

    def _corner(self, label: str, at: Place, board: Board) -> Iterator[Any]:
        node, pose = self._glow(marks.crosshair(board), 0.8), Pose((*at, 0.3))
        gestures.pose_node(node, pose)
        gestures.on_slide(node, self._send, label, lambda: pose, partial(self._move, label), self._holding)
        yield node
        yield from self._label(label, (at[0], at[1] + 0.07 * board.width, 1))
