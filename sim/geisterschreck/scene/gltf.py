"""A hall as binary glTF: metres, y up, one node for each piece."""

import numpy as np
import trimesh
from numpy.typing import ArrayLike
from trimesh.exchange.gltf import export_glb
from trimesh.visual.material import PBRMaterial

from geisterschreck.filesystem import PathLike, check_output, write_whole
from geisterschreck.hall import Array, Board, Hall, Piece, Pose
from geisterschreck.scene.colours import FIELD_COLOURS, face_colours

GLTF_FROM_HALL = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1000]]) / 1000
_ROOT = " hall "  # no piece's name starts with a space
_FLOOR_THICKNESS_MM = 2


def export(hall: Hall, path: PathLike) -> None:
    """Write the hall to a .glb file."""
    output = check_output(path, [".glb"])
    scene = scene_with(_floor(hall.board))
    for piece in hall.pieces:
        add_piece(scene, piece.name, _surface(piece), piece.shape.glass, piece.pose)
    write_whole(output, export_glb(scene, include_normals=False))


def scene_with(board: trimesh.Trimesh) -> trimesh.Scene:
    scene = trimesh.Scene(base_frame=_ROOT)
    add_node(scene, "board", board)
    return scene


def add_piece(
    scene: trimesh.Scene, name: str, surface: trimesh.Trimesh, glass: Array | None, pose: Pose | None = None
) -> None:
    add_node(scene, name, surface, pose)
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


def _surface(piece: Piece) -> trimesh.Trimesh:
    return coloured(piece.shape.vertices[piece.shape.faces], face_colours(piece))


def _floor(board: Board) -> trimesh.Trimesh:
    tile = trimesh.creation.box(bounds=[(0, 0, -_FLOOR_THICKNESS_MM), (board.field, board.field, 0)]).triangles
    places = [(column, row) for column in range(board.fields) for row in range(board.fields)]
    triangles = np.vstack([tile + np.array([column, row, 0]) * board.field for column, row in places])
    colours = np.repeat([FIELD_COLOURS[(column + row) % 2] for column, row in places], len(tile), axis=0)
    return coloured(triangles, colours)


def _pane(corners: Array) -> trimesh.Trimesh:
    silver = PBRMaterial(name="glass", baseColorFactor=(235, 240, 245, 255), metallicFactor=1, roughnessFactor=0)
    visual = trimesh.visual.TextureVisuals(material=silver)
    return trimesh.Trimesh(corners, [[0, 1, 2], [0, 2, 3]], visual=visual, process=False)


def coloured(triangles: Array, colours: ArrayLike) -> trimesh.Trimesh:
    """One mesh with a colour for each triangle, as linear vertex colours on a matt material."""
    linear = np.round(255 * (np.asarray(colours) / 255) ** 2.2).astype(np.uint8)
    matt = PBRMaterial(name="paint", metallicFactor=0, roughnessFactor=0.7)
    visual = trimesh.visual.TextureVisuals(material=matt)
    visual.vertex_attributes["color"] = trimesh.visual.color.to_rgba(np.repeat(linear, 3, axis=0))
    corners = triangles.reshape(-1, 3)
    return trimesh.Trimesh(corners, np.arange(len(corners)).reshape(-1, 3), visual=visual, process=False)
