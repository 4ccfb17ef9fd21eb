"""One model file within a 3MF archive: its objects, and the items to build."""

from array import array
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from xml.parsers import expat

import numpy as np

from geisterschreck.errors import InputError, printable
from geisterschreck.hall import Array
from geisterschreck.hall.shape import PLAIN_COLOUR
from geisterschreck.hall.units import MILLIMETRES, unit_named
from geisterschreck.meshes.readers.raw_mesh import RawMesh, unsupported
from geisterschreck.messages import Message

_SUPPORTED = ("/core/", "/production/", "/material/", "/trianglesets/")  # in the names of required extensions
_OTHER_SHAPES = ("beamlattice", "booleanshape", "displacementmesh", "levelset", "mirrormesh")
_PLAIN = bytes(PLAIN_COLOUR)

_Attributes = dict[str, str]


class Reference(NamedTuple):
    """An item of the build, or a component of an object."""

    file: str | None
    id: str
    matrix: Array


@dataclass
class ModelObject:
    attributes: _Attributes
    metadata: dict[str, str] = field(default_factory=dict)
    components: list[Reference] = field(default_factory=list)
    other_shape: str | None = None
    coordinates: "array[float]" = field(default_factory=lambda: array("d"))
    indices: "array[int]" = field(default_factory=lambda: array("q"))
    corner_colours: bytearray = field(default_factory=bytearray)

    @cached_property
    def triangles(self) -> RawMesh:
        colours = np.frombuffer(self.corner_colours, np.uint8).reshape(-1, 3, 3).mean(axis=1)
        return RawMesh.of(np.reshape(self.coordinates, (-1, 3)), np.reshape(self.indices, (-1, 3)), colours)


class Model:
    """It is parsed as a stream, since a tree of its elements would take ten times the file's size."""

    def __init__(self, content: bytes) -> None:
        self.unit = "mm"
        self.objects: dict[str, ModelObject] = {}
        self.items: list[Reference] = []
        self._namespaces: dict[str | None, str] = {}
        self._core: str | None = None
        self._palettes: dict[str | None, list[bytes]] = {}
        self._palette: list[bytes] = []
        self._object = ModelObject({})
        self._metadata_name: str | None = None

        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartNamespaceDeclHandler = self._namespaces.__setitem__
        parser.StartElementHandler = self._enter
        parser.CharacterDataHandler = self._note_text
        parser.buffer_text = True
        parser.Parse(content, True)

    def _enter(self, name: str, attributes: _Attributes) -> None:
        namespace, _, tag = name.rpartition(" ")
        self._metadata_name = None
        if self._core is None:
            self._core = namespace
            self._begin(attributes)
        elif tag in _OTHER_SHAPES:
            self._object.other_shape = tag
        elif tag in ("basematerials", "colorgroup"):
            self._palette = self._palettes[attributes.get("id")] = []
        elif tag in ("base", "color"):
            self._palette.append(_colour(attributes.get("displaycolor") or attributes.get("color", "")))
        elif namespace == self._core:
            self._enter_core(tag, attributes)

    def _begin(self, attributes: _Attributes) -> None:
        self.unit = unit_named(attributes.get("unit", "mm").lower())
        if self.unit not in MILLIMETRES:
            raise InputError(Message("mesh-unit-unknown", unit=printable(self.unit[:20])))
        for prefix in attributes.get("requiredextensions", "").split():
            extension = self._namespaces.get(prefix, prefix)
            if not any(name in extension for name in _SUPPORTED):
                raise unsupported(extension)

    def _enter_core(self, tag: str, attributes: _Attributes) -> None:
        match tag:
            case "vertex":
                self._object.coordinates.extend([float(attributes[axis]) for axis in "xyz"])
            case "triangle":
                self._object.indices.extend([int(attributes[corner]) for corner in ("v1", "v2", "v3")])
                self._object.corner_colours += self._corner_colours(attributes)
            case "object":
                if attributes["id"] in self.objects:
                    raise ValueError("two objects have one id")
                self._object = self.objects[attributes["id"]] = ModelObject(attributes)
            case "component":
                self._object.components.append(_reference(attributes))
            case "metadata":
                self._metadata_name = attributes.get("name")
            case "build":
                self._object = ModelObject({})  # metadata from here on is no object's
            case "item" if attributes.get("printable") not in ("0", "false"):
                self.items.append(_reference(attributes))

    def _note_text(self, text: str) -> None:
        if self._metadata_name is not None:
            self._object.metadata.setdefault(self._metadata_name, text.strip())

    def _corner_colours(self, triangle: _Attributes) -> bytes:
        default = self._object.attributes
        palette = self._palettes.get(triangle.get("pid", default.get("pid")))
        if not palette:  # it has no material, or a texture or a mixture
            return 3 * _PLAIN
        first = triangle.get("p1", default.get("pindex", "0"))
        numbers = [int(triangle.get(corner, first)) for corner in ("p1", "p2", "p3")]
        return b"".join(palette[number] if 0 <= number < len(palette) else _PLAIN for number in numbers)


def _colour(text: str) -> bytes:
    try:
        return int(text.strip().removeprefix("#")[:6], 16).to_bytes(3)
    except ValueError:
        return _PLAIN


def _reference(attributes: _Attributes) -> Reference:
    matrix = np.eye(4)
    if numbers := attributes.get("transform", "").split():
        matrix[:3] = np.array(numbers, float).reshape(4, 3).T
    file = next((value for name, value in attributes.items() if name.endswith(" path")), None)
    return Reference(file, attributes["objectid"], matrix)
