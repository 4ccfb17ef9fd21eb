"""What is drawn, as data. The renderer, the glTF files and the replay's web page are views of it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Array, Door, Hall, Piece, Pose
from geisterschreck.scene.colours import BACKDROP, CEILING, GLASS_HAZE, THIN_GLASS_HAZE, Colour
from geisterschreck.scene.lamps import Lamp, lamps_for
from geisterschreck.scene.mesh import Mesh, mesh_of
from geisterschreck.scene.scenery import scenery
from geisterschreck.sight import HouseRules
from geisterschreck.sight.verdict import gives_cover
from geisterschreck.text.language import Language


class Transform(NamedTuple):
    pose: Pose
    scale: float = 1
    """At 0, the object is not there."""


@dataclass(eq=False)
class SceneObject:
    """A piece or a prop, in its own frame."""

    name: str
    mesh: Mesh
    is_ghost: bool = False
    is_sheer: bool = False
    """Whether it is see-through, because it gives no cover."""
    glows: bool = False
    """Whether it has its full colour in any light, and casts no shadow."""
    glass: Array | None = None
    obstructs: bool = False
    """Whether it is a prop that a camera at the keyhole leaves out."""


@dataclass(frozen=True)
class Scene:
    objects: Mapping[SceneObject, Transform]
    lamps: tuple[Lamp, ...]
    scenery: Mesh | None = None
    backdrop: Colour = BACKDROP
    glass_haze: Colour = GLASS_HAZE
    """This is added to all that the mirror shows."""


def scene_of(hall: Hall, rules: HouseRules, say: Language, door: Door | None = None) -> Scene:
    """Put the hall's pieces into the scenery. With a door, the scene is built and lit for the view from there."""
    hotel = scenery(hall.board, say, overhang_of(hall), for_the_keyhole=door is not None)
    scene = Scene(objects_of(hall, rules, door), lamps_for(hall.board, door), hotel)
    return scene if door is None else replace(scene, backdrop=CEILING, glass_haze=THIN_GLASS_HAZE)


def objects_of(hall: Hall, rules: HouseRules, door: Door | None = None) -> dict[SceneObject, Transform]:
    """A piece that may hold the door's eye shows from within too, as it does to the referee."""
    objects = {}
    for piece in hall.pieces:
        drawn = object_of(piece.at(Pose()), rules)
        if door and np.linalg.norm(door.eye - np.clip(door.eye, *piece.bounds)) <= hall.board.eye_shift:
            drawn = replace(drawn, mesh=drawn.mesh.two_sided())
        objects[drawn] = Transform(piece.pose)
    return objects


@lru_cache(maxsize=64)
def object_of(piece: Piece, rules: HouseRules) -> SceneObject:
    is_sheer = not gives_cover(piece, rules)
    return SceneObject(piece.name, mesh_of(piece), piece.is_ghost, is_sheer, glass=piece.shape.glass)


def overhang_of(hall: Hall) -> float:
    """Give the farthest that a piece sticks out over the hall's edge."""
    return max([0, *(hall.board.overhang(piece.bounds) for piece in hall.pieces)])
