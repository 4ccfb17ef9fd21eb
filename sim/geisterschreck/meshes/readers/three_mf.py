"""What a 3MF file builds: its items with their components, as a slicer would print them."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np

from geisterschreck.errors import InputError, printable
from geisterschreck.filesystem import LARGEST_FILE_BYTES
from geisterschreck.hall import Array
from geisterschreck.hall.units import MILLIMETRES
from geisterschreck.meshes.readers.raw_mesh import RawMesh, check_copies, check_triangles, unsupported
from geisterschreck.meshes.readers.slicers import SETTINGS_FILES, Role, SlicerSettings, cut, is_unprinted_in_cura
from geisterschreck.meshes.readers.three_mf_model import Model, ModelObject, Reference
from geisterschreck.messages import Message

_UNPRINTED_TYPES = ("support", "solidsupport", "other")


class _Part(NamedTuple):
    source: ModelObject
    faces: range
    matrix: Array
    role: Role

    def triangles(self) -> RawMesh:
        return self.source.triangles.only(np.array(self.faces)).transformed(self.matrix)


def read_3mf(content: bytes) -> tuple[RawMesh, str]:
    """Give the triangles, and their unit."""
    archive = _Archive(content)
    model = archive.model(archive.main)
    items = [list(archive.parts(item, archive.main, np.eye(4), "solid")) for item in model.items]
    check_triangles(sum(len(part.faces) for parts in items for part in parts))
    printed = []
    for parts in items:
        solids = [part.triangles() for part in parts if part.role == "solid"]
        negatives = [part.triangles() for part in parts if part.role == "negative"]
        printed += cut(solids, negatives) if negatives else solids
    return RawMesh.joined(printed), model.unit


class _Archive:
    def __init__(self, content: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in self._zip.infolist()) > LARGEST_FILE_BYTES:
            raise InputError(Message("unzipped-too-large", megabytes=LARGEST_FILE_BYTES // 10**6))
        self._members = {_normalised(name): name for name in self._zip.namelist()}
        self._models: dict[str, Model] = {}
        self._settings = SlicerSettings(self._read(name) for name in self._members if name.endswith(SETTINGS_FILES))
        self._copies = 0
        self.main = self._main_file()

    def model(self, file: str) -> Model:
        if file not in self._models:
            self._models[file] = Model(self._read(file))
        return self._models[file]

    def parts(self, reference: Reference, holder: str, parent: Array, role: Role) -> Iterator[_Part]:
        """Unfold an item or a component that stands in the file `holder`."""
        file = _normalised(reference.file) if reference.file else holder
        source = self.model(file).objects[reference.id]
        scale = MILLIMETRES[self.model(file).unit] / MILLIMETRES[self.model(holder).unit]
        matrix = parent @ reference.matrix @ np.diag([scale, scale, scale, 1])
        known_as = reference.id if file == self.main else ""
        ranges = self._settings.triangle_roles(known_as, len(source.indices) // 3) if source.indices else []
        is_support = not source.components and source.attributes.get("type") in _UNPRINTED_TYPES
        is_left_out = role == "unprinted" or is_unprinted_in_cura(source) or (is_support and role == "solid")
        self._copies += len(ranges) or is_left_out or not source.components
        check_copies(self._copies)
        if is_left_out:
            return
        if source.other_shape:
            raise unsupported(source.other_shape)

        for faces, own_role in ranges:
            if faces and own_role != "unprinted":
                yield _Part(source, faces, matrix, own_role if role == "solid" else role)
        roles = self._settings.component_roles(known_as, [component.id for component in source.components])
        for component, own_role in zip(source.components, roles, strict=True):
            yield from self.parts(component, file, matrix, own_role if role == "solid" else role)

    def _main_file(self) -> str:
        if "/_rels/.rels" in self._members:
            for relationship in ElementTree.fromstring(self._read("/_rels/.rels")):
                if relationship.get("Type", "").endswith("/3dmodel"):
                    return _normalised(relationship.attrib["Target"])
        return "/3d/3dmodel.model"

    def _read(self, file: str) -> bytes:
        if file not in self._members:
            raise InputError(Message("mesh-lacks-a-file", name=printable(file[:100])))
        return self._zip.read(self._members[file])


def _normalised(name: str) -> str:
    return posixpath.normpath("/" + unquote(name).replace("\\", "/").lstrip("/")).lower()
