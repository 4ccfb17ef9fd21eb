"""A hall as binary glTF: metres, y up, one node for each piece."""

import numpy as np
import trimesh
from trimesh.exchange.gltf import export_glb
from trimesh.visual.material import PBRMaterial

from geisterschreck.filesystem import PathLike, check_output, write_whole
from geisterschreck.hall import Array, Hall, Pose
from geisterschreck.hall.glass import GLASS_FACES
from geisterschreck.scene.mesh import Mesh, outside_of
from geisterschreck.scene.scenery import tiles

GLTF_FROM_HALL = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1000]]) / 1000
_ROOT = " hall "  # no piece's name starts with a space
_FLOOR_THICKNESS_MM = 2


def export(hall: Hall, path: PathLike) -> None:
    """Write the hall to a .glb file."""
    output = check_output(path, [".glb"])
    scene = gltf_with(tiles(hall.board, 0, thickness=_FLOOR_THICKNESS_MM))
    for piece in hall.pieces:
        add_piece(scene, piece.name, outside_of(piece), piece.shape.glass, piece.pose)
    write_whole(output, export_glb(scene, include_normals=False))


def gltf_with(board: Mesh) -> trimesh.Scene:
    scene = trimesh.Scene(base_frame=_ROOT)
    add_node(scene, "board", coloured(board))
    return scene


def add_piece(scene: trimesh.Scene, name: str, mesh: Mesh, glass: Array | None, pose: Pose | None = None) -> None:
    add_node(scene, name, coloured(mesh), pose)
    if glass is not None:
        add_node(scene, "mirror-glass", _pane(glass), parent=name)


def add_node(
    scene: trimesh.Scene, name: str, mesh: trimesh.Trimesh, pose: Pose | None = None, parent: str = _ROOT
) -> None:
    placed = np.eye(4)
    if pose is not None:
        placed[:3, :3], placed[:3, 3] = pose.rotation, pose.centre
    scene.add_geometry(
        mesh.apply_transform(GLTF_FROM_HALL),
        node_name=name,
        geom_name=name,
        parent_node_name=parent,
        transform=GLTF_FROM_HALL @ placed @ np.linalg.inv(GLTF_FROM_HALL),
    )


def _pane(corners: Array) -> trimesh.Trimesh:
    silver = PBRMaterial(name="glass", baseColorFactor=(235, 240, 245, 255), metallicFactor=1, roughnessFactor=0)
    visual = trimesh.visual.TextureVisuals(material=silver)
    return trimesh.Trimesh(corners, GLASS_FACES, visual=visual, process=False)


def coloured(mesh: Mesh, material: PBRMaterial | None = None) -> trimesh.Trimesh:
    """The triangles' colours become linear vertex colours, by default on a matt material."""
    linear = np.round(255 * (mesh.colours / 255) ** 2.2).astype(np.uint8)
    material = material or PBRMaterial(name="paint", metallicFactor=0, roughnessFactor=0.7)
    visual = trimesh.visual.TextureVisuals(material=material)
    visual.vertex_attributes["color"] = trimesh.visual.color.to_rgba(np.repeat(linear, 3, axis=0))
    corners = mesh.corners.reshape(-1, 3)
    faces, normals = np.arange(len(corners)).reshape(-1, 3), mesh.normals.reshape(-1, 3)
    return trimesh.Trimesh(corners, faces, vertex_normals=normals, visual=visual, process=False)
