"""A timeline as binary glTF with one animation. Names, units and axes are those of an exported hall."""

from typing import Any

import numpy as np
from trimesh.exchange.gltf import export_glb

from geisterschreck.hall import Array
from geisterschreck.replay.timeline.timeline import Actor, Timeline
from geisterschreck.scene.gltf import GLTF_FROM_HALL, add_node, add_piece, coloured, gltf_with

_FLOAT, _VERTEX_DATA, _INDEX_DATA = 5126, 34962, 34963


def animated_glb(timeline: Timeline) -> bytes:
    scene, nodes = gltf_with(timeline.scenery), {}
    for number, actor in enumerate(timeline.actors()):
        if actor in timeline.props:
            nodes[name := f" {actor.name} {number}"] = actor  # no piece's name starts with a space
            add_node(scene, name, coloured(actor.mesh), parent="board")
        else:
            nodes[actor.name] = actor
            add_piece(scene, actor.name, actor.mesh, actor.glass)

    def animate(buffers: dict[Any, bytes], tree: dict[str, Any]) -> None:
        channels: list[object] = []
        samplers: list[object] = []
        for index, node in enumerate(tree["nodes"]):
            if node.get("name") in nodes:
                times, values = _keyframes(timeline, nodes[node["name"]])
                clock = _accessor(buffers, tree, times[:, None])
                # The pose without the animation is the last one. An animated node may have no matrix.
                node.pop("matrix", None)
                for path, keys in values.items():
                    node[path] = keys[-1].tolist()
                    channels.append({"sampler": len(samplers), "target": {"node": index, "path": path}})
                    samplers.append({"input": clock, "output": _accessor(buffers, tree, keys)})
        if channels:
            tree["animations"] = [{"name": "replay", "channels": channels, "samplers": samplers}]

    hooks: dict[str, Any] = {"buffer_postprocessor": animate, "tree_postprocessor": _name_the_targets}
    return bytes(export_glb(scene, include_normals=False, **hooks))


def _keyframes(timeline: Timeline, actor: Actor) -> tuple[Array, dict[str, Array]]:
    times, transforms = zip(*timeline.keyframes(actor), strict=True)
    x, y, z, w = np.array([transform.pose.quaternion for transform in transforms]).T
    rotations = np.column_stack([x, z, -y, w]) / np.linalg.norm([x, y, z, w], axis=0)[:, None]
    # Of a rotation's two quaternions take the one nearer to the last, for viewers that mix them naively.
    rotations[1:] *= np.cumprod(np.where((rotations[1:] * rotations[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
    return np.array(times), {
        "translation": np.array([transform.pose.centre for transform in transforms]) @ GLTF_FROM_HALL[:3, :3].T,
        "rotation": rotations,
        "scale": np.array([[transform.scale] * 3 for transform in transforms], dtype=float),
    }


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
