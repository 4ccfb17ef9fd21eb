"""The keys with which a scenario or an edition names a mesh of the user's own."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from geisterschreck.formats.validation import TomlTable
from geisterschreck.hall.units import unit_named
from geisterschreck.messages import Message


def _plain(word: Any) -> Any:
    return unit_named(word.strip().lower().removeprefix("+")) if isinstance(word, str) else word


Axis = Annotated[Literal["x", "y", "z", "-x", "-y", "-z"], BeforeValidator(_plain)]
Unit = Annotated[Literal["mm", "cm", "m", "in", "ft", "um"], BeforeValidator(_plain)]
PackedMeshes = Annotated[dict[str, str], Field(description="Meshes that were packed into this file when it was saved")]


class MeshKeys(TomlTable):
    mesh: str | None = Field(None, description="An STL, OBJ, PLY, GLB, glTF or 3MF file, relative to this one")
    unit: Unit | None = Field(None, description="Of the mesh; by default that of its format")
    up: Axis | None = Field(None, description="The mesh's axis that points up; by default z, and in GLB and glTF y")
    front: Axis | None = Field(None, description="The mesh's axis that points to its front")

    @model_validator(mode="after")
    def _belong_to_a_mesh(self) -> Self:
        if self.mesh is None and (self.unit or self.up or self.front):
            raise ValueError(Message("mesh-keys-without-mesh"))
        return self
