"""The things that are drawn in the scenery: pieces and props."""

from dataclasses import dataclass
from typing import NamedTuple

from geisterschreck.hall import Array, Pose
from geisterschreck.scene.mesh import Mesh


class Transform(NamedTuple):
    pose: Pose
    scale: float = 1
    """At 0, the actor is not there."""


@dataclass(eq=False)
class SceneObject:
    name: str
    mesh: Mesh
    is_ghost: bool = False
    is_sheer: bool = False
    """See-through, because it gives no cover."""
    glows: bool = False
    glass: Array | None = None
    obstructs: bool = False
    """A prop that a camera at the keyhole leaves out."""

    @property
    def casts_shadow(self) -> bool:
        return not self.glows
