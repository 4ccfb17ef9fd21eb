"""What slicers add to a 3MF: parts that only steer the printer, and parts that are cut out of the others."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal
from xml.etree import ElementTree
from xml.parsers import expat

import numpy as np

from geisterschreck.errors import InputError
from geisterschreck.meshes.readers.raw_mesh import MOST_TRIANGLES, RawMesh, unsupported
from geisterschreck.meshes.readers.three_mf_model import ModelObject
from geisterschreck.messages import Message

Role = Literal["solid", "negative", "unprinted"]

SETTINGS_FILES = ("_model.config", "/model_settings.config")  # the endings: PrusaSlicer's, and Bambu Studio's
_ROLES: dict[str, Role] = {
    "ModelPart": "solid",
    "NegativeVolume": "negative",
    "ParameterModifier": "unprinted",
    "SupportBlocker": "unprinted",
    "SupportEnforcer": "unprinted",
    "normal_part": "solid",
    "negative_part": "negative",
    "modifier_part": "unprinted",
    "support_blocker": "unprinted",
    "support_enforcer": "unprinted",
}
_CURA_UNPRINTED = ("cura:anti_overhang_mesh", "cura:support_mesh", "cura:infill_mesh", "cura:cutting_mesh")


class SlicerSettings:
    """They speak of the objects of the main model file, by id."""

    def __init__(self, files: Iterable[bytes]) -> None:
        self._objects = {each.get("id"): each for content in files for each in _tree(content).findall("object")}

    def triangle_roles(self, object_id: str, count: int) -> list[tuple[range, Role]]:
        """PrusaSlicer keeps all of an object's parts in one mesh, each as a range of triangles."""
        roles = []
        for volume in self._children(object_id, "volume"):
            notes = {note.get("key"): note.get("value", "") for note in volume.findall("metadata")}
            kind = notes.get("volume_type", "ParameterModifier" if notes.get("modifier") == "1" else "ModelPart")
            roles.append((range(int(volume.attrib["firstid"]), int(volume.attrib["lastid"]) + 1), _role(kind)))
        if roles and sum(len(faces) for faces, _ in roles) != count:
            raise ValueError("the settings are those of another mesh")
        return roles or [(range(count), "solid")]

    def component_roles(self, object_id: str, component_ids: Sequence[str]) -> list[Role]:
        """Bambu Studio and OrcaSlicer keep each part as a component. Copies share an id, and go by their order."""
        roles = defaultdict(list)
        for part in self._children(object_id, "part"):
            roles[part.get("id")].append(_role(part.get("subtype", "normal_part")))
        return [
            roles[each].pop(0) if len(roles[each]) > 1 else next(iter(roles[each]), "solid") for each in component_ids
        ]

    def _children(self, object_id: str, tag: str) -> list[ElementTree.Element]:
        return self._objects[object_id].findall(tag) if object_id in self._objects else []


def _tree(content: bytes) -> ElementTree.Element:
    """Parse without namespaces: PrusaSlicer's embossed text has a prefix that it never declares."""
    builder, parser = ElementTree.TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.Parse(content, True)
    return builder.close()


def _role(kind: str) -> Role:
    if kind not in _ROLES:
        raise unsupported(kind)
    return _ROLES[kind]


def is_unprinted_in_cura(model_object: ModelObject) -> bool:
    return any(model_object.metadata.get(name, "").lower() in ("true", "1") for name in _CURA_UNPRINTED)


def cut(solids: Sequence[RawMesh], negatives: Sequence[RawMesh]) -> list[RawMesh]:
    """Take closed meshes out of others. New faces get the colour that most of their solid has."""
    from manifold3d import Manifold, ManifoldError, Mesh64, OpType

    def manifold(triangles: RawMesh, first_id: int) -> Manifold:
        vertices, faces = np.unique(triangles.corners.reshape(-1, 3), axis=0, return_inverse=True)
        faces = faces.reshape(-1, 3)[:, :: 1 if np.linalg.det(triangles.corners).sum() > 0 else -1]
        ids = first_id + np.arange(len(faces), dtype=np.uint64)
        try:
            return Manifold(Mesh64(vertices, np.ascontiguousarray(faces, np.uint64), face_id=ids))
        except ManifoldError:
            raise InputError(Message("negative-part-is-open")) from None

    cutter = Manifold.batch_boolean([manifold(each, MOST_TRIANGLES) for each in negatives], OpType.Add)
    rests = []
    for solid in solids:
        rest = (manifold(solid, 0) - cutter).to_mesh64()
        colours, counts = np.unique(solid.colours, axis=0, return_counts=True)
        palette = np.vstack([solid.colours, colours[counts.argmax()]])
        sources = np.minimum(np.asarray(rest.face_id, np.int64), len(solid.colours))
        rests.append(RawMesh.of(np.asarray(rest.vert_properties), np.asarray(rest.tri_verts, int), palette[sources]))
    return rests
