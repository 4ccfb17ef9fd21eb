"""A timeline as binary glTF with one animation, a camera and lights. Names, units and axes are an exported hall's."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from trimesh.exchange.gltf import export_glb
from trimesh.transformations import quaternion_from_matrix

from geisterschreck.hall import Array
from geisterschreck.hall.board import INWARD
from geisterschreck.replay.timeline.shots import NEAR_THE_KEYHOLE_MM, SPREAD
from geisterschreck.replay.timeline.timeline import Actor, Timeline
from geisterschreck.scene import scenery, shading
from geisterschreck.scene.camera import Shot
from geisterschreck.scene.gltf import GLTF_FROM_HALL, add_node, add_piece, coloured, gltf_with
from geisterschreck.scene.lamps import lamps_for
from geisterschreck.text.language import Language

_FLOAT, _VERTEX_DATA, _INDEX_DATA = 5126, 34962, 34963
_LIGHTS, _POINTER = "KHR_lights_punctual", "KHR_animation_pointer"
_AXES = GLTF_FROM_HALL[:3, :3] * 1000
_CUT_SECONDS = 2e-4  # glTF has no jumps, since its times must rise
_FULL_LUX = 4000  # in Blender, this looks about as bright as a video
_ASPECT = 16 / 9


class _Channel(NamedTuple):
    node: str
    path: str
    times: Sequence[float]
    values: Array
    interpolation: str = "LINEAR"


def animated_glb(timeline: Timeline, say: Language) -> bytes:
    """Props and walls have names that start with a space, which no piece's does."""
    board, reach = timeline.board, scenery.reach_of(timeline.board, timeline.overhang)
    scene = gltf_with(scenery.ground(board, say, reach))
    shots, near = timeline.shots, NEAR_THE_KEYHOLE_MM * scenery.unit_of(board)
    channels = [*_camera(timeline), _shown(" marks", shots.times, [shot.distance >= near for shot in shots.keys])]
    for side, wall in scenery.walls(board, reach).items():
        # A wall is taken away while the camera is behind it, since not every renderer sees through its back.
        add_node(scene, f" {side} wall", coloured(wall), parent="board")
        is_within = [float((shot.eye[:2] - board.width / 2) @ INWARD[side]) > -reach for shot in shots.keys]
        channels.append(_shown(f" {side} wall", shots.times, is_within))
    for name in (" camera", " marks"):
        scene.graph.update(name, "board")
    for number, actor in enumerate(timeline.actors()):
        name = actor.name if actor.piece else f" {actor.name} {number}"
        if actor.piece:
            add_piece(scene, name, actor.mesh, actor.glass)
        else:
            add_node(scene, name, coloured(actor.mesh), parent=" marks" if actor.obstructs and actor.glows else "board")
        channels += _motion(name, actor, timeline.end)

    def complete(buffers: dict[Any, bytes], tree: dict[str, Any]) -> None:
        _add_the_camera_and_lights(tree, timeline)
        _animate(buffers, tree, channels)

    hooks: dict[str, Any] = {"buffer_postprocessor": complete, "tree_postprocessor": _name_the_targets}
    return bytes(export_glb(scene, include_normals=False, **hooks))


def _motion(name: str, actor: Actor, end: float) -> Iterator[_Channel]:
    times, transforms = [*actor.track.times, max(end, actor.track.times[-1])], [*actor.track.keys, actor.track.keys[-1]]
    x, y, z, w = np.array([transform.pose.quaternion for transform in transforms]).T
    yield _Channel(name, "translation", times, np.array([each.pose.centre for each in transforms]) @ _AXES.T / 1000)
    yield _Channel(name, "rotation", times, _continuous(np.column_stack([x, z, -y, w])))
    yield _Channel(name, "scale", times, np.array([[transform.scale] * 3 for transform in transforms], dtype=float))


def _camera(timeline: Timeline) -> Iterator[_Channel]:
    times, shots = timeline.shots.times, timeline.shots.keys
    yield _Channel(" camera", "translation", times, np.array([shot.eye for shot in shots]) @ _AXES.T / 1000)
    yield _Channel(" camera", "rotation", times, _continuous(np.array([_rotation(shot) for shot in shots])))
    yield _Channel(" camera", "pointer", times, np.array([[_angle(shot.spread)] for shot in shots]))


def _shown(name: str, times: Sequence[float], flags: Sequence[bool]) -> _Channel:
    return _Channel(name, "scale", times, np.repeat(np.array(flags, dtype=float)[:, None], 3, axis=1), "STEP")


def _rotation(shot: Shot) -> list[float]:
    """A camera or a light of glTF looks down its negative z."""
    matrix = np.eye(4)
    matrix[:3, :3] = _AXES @ np.column_stack([shot.right, np.cross(shot.right, shot.forward), -shot.forward])
    w, x, y, z = quaternion_from_matrix(matrix).tolist()
    return [x, y, z, w]


def _angle(spread: float) -> float:
    return 2 * math.atan(spread / 2)


def _continuous(quaternions: Array) -> Array:
    """Of a rotation's two quaternions take the one nearer to the last, for viewers that mix them naively."""
    rotations = quaternions / np.linalg.norm(quaternions, axis=1)[:, None]
    rotations[1:] *= np.cumprod(np.where((rotations[1:] * rotations[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
    return np.asarray(rotations)


def _add_the_camera_and_lights(tree: dict[str, Any], timeline: Timeline) -> None:
    """glTF has no ambient light, so lights from around stand in for it."""
    nodes, lamps = tree["nodes"], lamps_for(timeline.board)
    spreads = {shot.spread for shot in timeline.shots.keys}
    lens = {
        "yfov": _angle(spreads.pop() if len(spreads) == 1 else SPREAD),
        "aspectRatio": _ASPECT,
        "znear": 5e-4,
        "zfar": 100,
    }
    tree["cameras"] = [{"name": "camera", "type": "perspective", "perspective": lens}]
    next(node for node in nodes if node["name"] == " camera")["camera"] = 0

    around = [lamps[0].shot._replace(heading=heading, pitch=-50) for heading in (110, 200, 290)]
    lights = [(lamp.shot, np.array(lamp.colour)) for lamp in lamps] + [
        (shot, np.array(shading.AMBIENT) / 3) for shot in around
    ]
    board = next(node for node in nodes if node["name"] == "board")
    for number, (shot, _) in enumerate(lights):
        board["children"].append(len(nodes))
        nodes.append(
            {"name": f" light {number + 1}", "rotation": _rotation(shot), "extensions": {_LIGHTS: {"light": number}}}
        )
    kinds = [
        {"type": "directional", "color": (colour / colour.max()).tolist(), "intensity": _FULL_LUX * colour.max()}
        for _, colour in lights
    ]
    tree["extensions"], tree["extensionsUsed"] = {_LIGHTS: {"lights": kinds}}, [_LIGHTS, _POINTER]


def _animate(buffers: dict[Any, bytes], tree: dict[str, Any], channels: Sequence[_Channel]) -> None:
    indices = {node["name"]: index for index, node in enumerate(tree["nodes"])}
    animation: dict[str, Any] = {"name": "replay", "channels": [], "samplers": []}
    for name, path, times, values, interpolation in channels:
        target: dict[str, Any] = {"path": path}
        if path == "pointer":
            target["extensions"] = {_POINTER: {"pointer": "/cameras/0/perspective/yfov"}}
        else:
            # The pose without the animation is the last one. An animated node may have no matrix.
            target["node"], node = indices[name], tree["nodes"][indices[name]]
            node.pop("matrix", None)
            node[path] = values[-1].tolist()
        steps = _CUT_SECONDS * np.arange(len(times))
        rising = np.maximum.accumulate(np.asarray(times) - steps) + steps
        clock, keys = (_accessor(buffers, tree, rows) for rows in (rising[:, None], values))
        animation["channels"].append({"sampler": len(animation["samplers"]), "target": target})
        animation["samplers"].append({"input": clock, "output": keys, "interpolation": interpolation})
    tree["animations"] = [animation]


def _accessor(buffers: dict[Any, bytes], tree: dict[str, Any], rows: Array) -> int:
    values, key = rows.astype("<f4"), f"keyframes {len(buffers)}"
    tree["accessors"][key] = {
        "bufferView": len(buffers),
        "componentType": _FLOAT,
        "count": len(values),
        "type": "SCALAR" if values.shape[1] == 1 else f"VEC{values.shape[1]}",
        "min": values.min(axis=0).tolist(),
        "max": values.max(axis=0).tolist(),
    }
    buffers[key] = values.tobytes()
    return len(tree["accessors"]) - 1


def _name_the_targets(tree: dict[str, Any]) -> None:
    """trimesh leaves out what each buffer view is for, and the validator asks for it."""
    for primitive in (primitive for mesh in tree["meshes"] for primitive in mesh["primitives"]):
        uses = dict.fromkeys(primitive["attributes"].values(), _VERTEX_DATA) | {primitive["indices"]: _INDEX_DATA}
        for accessor, target in uses.items():
            tree["bufferViews"][tree["accessors"][accessor]["bufferView"]]["target"] = target
