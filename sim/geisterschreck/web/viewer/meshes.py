"""Meshes for the browser."""

from typing import Any

import numpy as np
from trimesh.exchange.gltf import export_glb
from trimesh.visual.material import PBRMaterial

from geisterschreck.hall import Pose
from geisterschreck.hall.glass import GLASS_FACES
from geisterschreck.scene.colours import chance_colours
from geisterschreck.scene.gltf import coloured
from geisterschreck.scene.mesh import Mesh
from geisterschreck.scene.normals import flat_normals
from geisterschreck.strategy.hiding.map import HidingMap

SCALE = 0.01
"""Scene units in a millimetre. At true scale, viser's lights and shadows look washed out."""


def glb(mesh: Mesh, *, opacity: float = 1, glows: bool = False) -> bytes:
    paint = PBRMaterial(
        baseColorFactor=(255, 255, 255, round(255 * opacity)),
        alphaMode="OPAQUE" if opacity == 1 else "BLEND",
        metallicFactor=0,
        roughnessFactor=0.8,
    )
    surface = coloured(mesh.at(Pose(), SCALE), paint)

    def unlit(tree: dict[str, Any]) -> None:
        tree["extensionsUsed"] = ["KHR_materials_unlit"]
        tree["materials"][0]["extensions"] = {"KHR_materials_unlit": {}}

    return bytes(export_glb(surface.scene(), include_normals=True, tree_postprocessor=unlit if glows else None))


def heat_mesh(hiding: HidingMap) -> Mesh:
    """Put a square on each spot, coloured by its chance."""
    places = hiding.heat.places + np.array([0, 0, 0.3])
    square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])[GLASS_FACES] * hiding.grid / 2
    corners = (places[:, None, None] + square).reshape(-1, 3, 3)
    colours = chance_colours(hiding.heat.chance)
    return Mesh(corners, flat_normals(corners), np.repeat(colours, 2, axis=0))
