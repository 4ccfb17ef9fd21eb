"""Meshes for the browser."""

from typing import Any

import numpy as np
import trimesh
from matplotlib import colormaps
from trimesh.exchange.gltf import export_glb
from trimesh.visual.material import PBRMaterial

from geisterschreck.hall import Piece
from geisterschreck.hall.glass import GLASS_FACES
from geisterschreck.scene.mesh import Mesh, joined, mesh_of, painted
from geisterschreck.scene.normals import flat_normals
from geisterschreck.strategy.hiding.map import HidingMap

SCALE = 0.01
"""Scene units in a millimetre. At true scale, viser's lights and shadows look washed out."""

HEAT = colormaps["viridis"]

_GLASS = (190, 220, 240)


def glb(mesh: Mesh, *, opacity: float = 1, glows: bool = False) -> bytes:
    paint = PBRMaterial(
        baseColorFactor=(255, 255, 255, round(255 * opacity)),
        alphaMode="OPAQUE" if opacity == 1 else "BLEND",
        metallicFactor=0,
        roughnessFactor=0.8,
    )
    visual = trimesh.visual.TextureVisuals(material=paint)
    linear = np.round(255 * (mesh.colours / 255) ** 2.2).astype(np.uint8)
    visual.vertex_attributes["color"] = trimesh.visual.color.to_rgba(np.repeat(linear, 3, axis=0))
    corners, normals = SCALE * mesh.corners.reshape(-1, 3), mesh.normals.reshape(-1, 3)
    faces = np.arange(len(corners)).reshape(-1, 3)
    surface = trimesh.Trimesh(corners, faces, vertex_normals=normals, visual=visual, process=False)

    def unlit(tree: dict[str, Any]) -> None:
        tree["extensionsUsed"] = ["KHR_materials_unlit"]
        tree["materials"][0]["extensions"] = {"KHR_materials_unlit": {}}

    return bytes(export_glb(surface.scene(), include_normals=True, tree_postprocessor=unlit if glows else None))


def piece_mesh(piece: Piece) -> Mesh:
    """The browser cannot reflect, so the mirror gets a pale pane."""
    if piece.shape.glass is None:
        return mesh_of(piece)
    pane = piece.shape.glass[GLASS_FACES]
    return joined(mesh_of(piece), painted(pane + 0.15 * flat_normals(pane), _GLASS))


def heat_mesh(hiding: HidingMap) -> Mesh:
    """A square on each spot, coloured by its chance."""
    places = np.array([(*spot.at, spot.height + 0.3) for spot in hiding.spots])
    square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])[GLASS_FACES] * hiding.grid / 2
    corners = (places[:, None, None] + square).reshape(-1, 3, 3)
    colours = HEAT(np.array([spot.chance for spot in hiding.spots]), bytes=True)[:, :3]
    return Mesh(corners, flat_normals(corners), np.repeat(colours, 2, axis=0))
