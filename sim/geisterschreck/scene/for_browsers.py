"""The parts of a scene as JSON, for the viewer in web/client/src/viewer/."""

import base64
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from geisterschreck.scene import renderer, shading
from geisterschreck.scene.colours import BACKDROP, GLASS_HAZE, SEEN, Colour
from geisterschreck.scene.lamps import Lamp
from geisterschreck.scene.mesh import Mesh
from geisterschreck.scene.scene import SceneObject


def mesh_json(mesh: Mesh) -> dict[str, str]:
    return {
        "corners": _packed(mesh.corners.astype("<f4")),
        "normals": _packed(np.round(127 * mesh.normals).astype(np.int8)),
        "colours": _packed(np.repeat(mesh.colours, 3, axis=0).astype(np.uint8)),
    }


def model_json(drawn: SceneObject) -> dict[str, Any]:
    return {
        "mesh": mesh_json(drawn.mesh),
        "isGhost": drawn.is_ghost,
        "isSheer": drawn.is_sheer,
        "glows": drawn.glows,
        "glass": None if drawn.glass is None else drawn.glass.tolist(),
    }


def lighting_json(lamps: Iterable[Lamp], backdrop: Colour = BACKDROP, haze: Colour = GLASS_HAZE) -> dict[str, Any]:
    """Give the renderer's own figures, so that the browser and the pictures look alike."""
    return {
        "lamps": [lamp._asdict() | {"lift": shading.SHADOW_LIFT * lamp.texel_mm} for lamp in lamps],
        "backdrop": backdrop,
        "ambient": shading.AMBIENT,
        "fromTheEye": shading.FROM_THE_EYE,
        "glassTint": shading.GLASS_TINT,
        "glassHaze": haze,
        "outline": SEEN,
        "sheerOpacity": renderer.SHEER_OPACITY,
        "coveredOpacity": renderer.COVERED_OPACITY,
    }


def _packed(numbers: NDArray[Any]) -> str:
    return base64.b64encode(numbers.tobytes()).decode()
