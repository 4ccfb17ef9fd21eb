"""The scene of a glTF or GLB file, as a viewer shows it before any animation."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from geisterschreck.errors import InputError
from geisterschreck.hall import Array
from geisterschreck.meshes.readers.gltf_file import GltfFile, Json
from geisterschreck.meshes.readers.gltf_primitives import DRACO, primitive_triangles, triangle_count
from geisterschreck.meshes.readers.raw_mesh import RawMesh, SideFiles, check_copies, check_triangles, unsupported
from geisterschreck.messages import Message

_INSTANCING, _VISIBILITY = "EXT_mesh_gpu_instancing", "KHR_node_visibility"
_SUPPORTED = (DRACO, _INSTANCING, _VISIBILITY, "KHR_mesh_quantization")
_APPEARANCE_ONLY = ("materials", "texture", "lights", "techniques", "animation", "xmp")  # as in KHR_lights_punctual
_TRANSFORM_KEYS = {"translation", "rotation", "scale"}


class _Placed(NamedTuple):
    number: int
    node: Json
    matrix: Array
    is_visible: bool


def read_gltf(content: bytes, side_files: SideFiles) -> RawMesh:
    file = GltfFile(content, side_files)
    for extension in file.json.get("extensionsRequired", ()):
        if extension not in _SUPPORTED and not extension.partition("_")[2].startswith(_APPEARANCE_ONLY):
            raise unsupported(extension)
    nodes = list(_placed_nodes(file))
    shown = [placed for placed in nodes if placed.is_visible and "mesh" in placed.node]
    count = sum(_triangle_count(file, placed.node) for placed in shown)
    check_triangles(count)
    if shown and not count:
        raise InputError(Message("mesh-is-points"))
    matrices = {placed.number: placed.matrix for placed in nodes}
    return RawMesh.joined([part for placed in shown for part in _node_triangles(file, placed, matrices)])


def _placed_nodes(file: GltfFile) -> Iterator[_Placed]:
    nodes = file.json.get("nodes", [])
    if file.json.get("scenes"):
        roots = file.entry("scenes", file.json.get("scene", 0)).get("nodes", [])
    else:
        roots = sorted(set(range(len(nodes))) - {child for node in nodes for child in node.get("children", ())})
    waiting = [(number, np.eye(4), True) for number in roots]
    visits = len(waiting)
    while waiting:
        number, parent, is_visible = waiting.pop()
        node = file.entry("nodes", number)
        if "matrix" in node:
            matrix = parent @ np.reshape(node["matrix"], (4, 4)).T
        elif keys := node.keys() & _TRANSFORM_KEYS:
            matrix = parent @ _matrices(**{key: node[key] for key in keys})[0]
        else:
            matrix = parent
        is_visible = is_visible and node.get("extensions", {}).get(_VISIBILITY, {}).get("visible", True)
        yield _Placed(number, node, matrix, is_visible)
        visits += len(children := node.get("children", []))
        check_copies(visits - len(nodes))  # nodes that share children can multiply without end
        waiting += [(child, matrix, is_visible) for child in children]


def _matrices(translation: ArrayLike = (0, 0, 0), rotation: ArrayLike = (0, 0, 0, 1), scale: ArrayLike = 1) -> Array:
    """Give a matrix for each row of the arguments."""
    linear = Rotation.from_quat(np.atleast_2d(rotation)).as_matrix() * np.atleast_2d(scale)[:, None, :]
    matrices = np.tile(np.eye(4), (max(len(linear), len(np.atleast_2d(translation))), 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = linear, translation
    return matrices


def _instance_accessors(node: Json) -> dict[str, int]:
    attributes = node.get("extensions", {}).get(_INSTANCING, {}).get("attributes", {})
    return {name.lower(): accessor for name, accessor in attributes.items() if name.lower() in _TRANSFORM_KEYS}


def _triangle_count(file: GltfFile, node: Json) -> int:
    counts = [int(file.entry("accessors", accessor)["count"]) for accessor in _instance_accessors(node).values()]
    primitives = file.entry("meshes", node["mesh"])["primitives"]
    return max([1, *counts]) * sum(triangle_count(file, primitive) for primitive in primitives)


def _node_triangles(file: GltfFile, placed: _Placed, matrices: dict[int, Array]) -> Iterator[RawMesh]:
    node, mesh = placed.node, file.entry("meshes", placed.node["mesh"])
    weights = node.get("weights") or mesh.get("weights") or []
    joints = _joints(file, file.entry("skins", node["skin"]), matrices) if "skin" in node else None
    instances = _matrices(**{key: file.values(accessor) for key, accessor in _instance_accessors(node).items()})
    for primitive in mesh["primitives"]:
        if triangle_count(file, primitive):
            triangles = primitive_triangles(file, primitive, weights, joints)
            is_skinned = joints is not None and "JOINTS_0" in primitive["attributes"]  # then only its joints place it
            yield from (triangles.transformed(each if is_skinned else placed.matrix @ each) for each in instances)


def _joints(file: GltfFile, skin: Json, matrices: dict[int, Array]) -> Array:
    joints = np.array([matrices[number] for number in skin["joints"]])
    if "inverseBindMatrices" in skin:
        joints = joints @ file.values(skin["inverseBindMatrices"]).reshape(-1, 4, 4).swapaxes(1, 2)[: len(joints)]
    return joints
