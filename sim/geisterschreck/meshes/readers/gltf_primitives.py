"""The triangles of one glTF primitive, in the pose that the file gives it."""

from collections.abc import Sequence

import numpy as np

from geisterschreck.hall import Array
from geisterschreck.hall.shape import PLAIN_COLOUR
from geisterschreck.meshes.readers.gltf_file import GltfFile, Json
from geisterschreck.meshes.readers.polygons import fan, strip
from geisterschreck.meshes.readers.raw_mesh import Colours, Integers, RawMesh, as_colours, mean_colours

DRACO = "KHR_draco_mesh_compression"
_TRIANGLES, _STRIP, _FAN = 4, 5, 6  # the modes below these are points and lines


def triangle_count(file: GltfFile, primitive: Json) -> int:
    mode = primitive.get("mode", _TRIANGLES)
    if mode < _TRIANGLES or "POSITION" not in primitive["attributes"]:
        return 0
    corners = int(file.entry("accessors", primitive.get("indices", primitive["attributes"]["POSITION"]))["count"])
    return max(0, corners // 3 if mode == _TRIANGLES else corners - 2)


def primitive_triangles(file: GltfFile, primitive: Json, weights: Sequence[float], joints: Array | None) -> RawMesh:
    """`weights` are those of its shape keys, and `joints` the matrices of its skin."""
    attributes, faces = _geometry(file, primitive)
    vertices = attributes["POSITION"]
    for weight, target in zip(weights, primitive.get("targets", ()), strict=False):
        if weight and "POSITION" in target:
            vertices = vertices + weight * file.values(target["POSITION"])
    if joints is not None and "JOINTS_0" in attributes:
        vertices = _skinned(vertices, attributes, joints)
    return RawMesh.of(vertices, faces, _colours(file, primitive, attributes.get("COLOR_0"), faces))


def _geometry(file: GltfFile, primitive: Json) -> tuple[dict[str, Array], Integers]:
    accessors = {
        name: accessor
        for name, accessor in primitive["attributes"].items()
        if name.startswith(("POSITION", "COLOR_0", "JOINTS_", "WEIGHTS_"))
    }
    if draco := primitive.get("extensions", {}).get(DRACO):
        import DracoPy

        mesh = DracoPy.decode(bytes(file.view(draco["bufferView"])))
        rows = {name: mesh.get_attribute_by_unique_id(number)["data"] for name, number in draco["attributes"].items()}
        attributes = {name: file.values(accessor, rows.get(name)) for name, accessor in accessors.items()}
        return attributes, np.asarray(mesh.faces, np.int64).reshape(-1, 3)

    attributes = {name: file.values(accessor) for name, accessor in accessors.items()}
    indices = file.indices(primitive["indices"]) if "indices" in primitive else np.arange(len(attributes["POSITION"]))
    mode = primitive.get("mode", _TRIANGLES)
    return attributes, indices.reshape(-1, 3) if mode == _TRIANGLES else {_STRIP: strip, _FAN: fan}[mode](indices)


def _skinned(vertices: Array, attributes: dict[str, Array], joints: Array) -> Array:
    sets = [name.removeprefix("JOINTS_") for name in attributes if name.startswith("JOINTS_")]
    numbers = np.hstack([attributes[f"JOINTS_{each}"] for each in sets]).astype(int)
    weights = np.hstack([attributes[f"WEIGHTS_{each}"] for each in sets])
    weights /= weights.sum(axis=1, keepdims=True)
    points = np.column_stack([vertices, np.ones(len(vertices))])
    moved = np.zeros_like(vertices)
    for joint, weight in zip(numbers.T, weights.T, strict=True):
        moved += weight[:, None] * np.einsum("vij,vj->vi", joints[joint, :3], points)
    return moved


def _colours(file: GltfFile, primitive: Json, vertex_colours: Array | None, faces: Integers) -> Colours:
    material = file.entry("materials", primitive["material"]) if "material" in primitive else {}
    surface = material.get("pbrMetallicRoughness", {})
    surface = surface | material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness", {})
    factor = surface.get("diffuseFactor", surface.get("baseColorFactor"))
    if vertex_colours is not None:
        return mean_colours(_srgb(vertex_colours[:, :3] * (factor or [1])[:3]), faces)
    if factor is None or "baseColorTexture" in surface or "diffuseTexture" in surface:
        return np.array(PLAIN_COLOUR, np.uint8)
    return _srgb(np.array(factor[:3], float))


def _srgb(linear: Array) -> Colours:
    return as_colours(np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * np.abs(linear) ** (1 / 2.4) - 0.055))
