"""STL, binary or text."""

import re
from array import array

import numpy as np

from geisterschreck.errors import InputError
from geisterschreck.filesystem import decoded
from geisterschreck.meshes.readers.polygons import triangulated
from geisterschreck.meshes.readers.raw_mesh import RawMesh, check_triangles
from geisterschreck.messages import Message

_HEADER_BYTES = 84
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
_PADDING = b"\0\x1a\r\n "

_KEYWORD = re.compile(r"outer\s+loop|endfacet")
_SOLID = re.compile(r"solid.*?(?=facet\s+normal|$)", re.MULTILINE)  # with its name, which may be any word
_VERTEX = re.compile(r"vertex\s+(\S+)\s+(\S+)\s+(\S+)")


def read_stl(content: bytes) -> RawMesh:
    count = int.from_bytes(content[80:_HEADER_BYTES], "little")
    if len(content) != _HEADER_BYTES + count * _FACET.itemsize:
        # Many binary files begin with "solid" too, so that word tells nothing.
        text = decoded(content).lower()
        if b"\0" not in content or _KEYWORD.search(text):
            return _from_text(text)
    return _from_binary(memoryview(content)[_HEADER_BYTES:], count)


def _from_binary(body: memoryview, count: int) -> RawMesh:
    count = count or len(body) // _FACET.itemsize  # a program that writes to a pipe cannot go back to fill it in
    length = count * _FACET.itemsize
    if len(body) < length:
        raise InputError(Message("mesh-cut-off"))
    if len(bytes(body[length:]).rstrip(_PADDING)) > _FACET.itemsize // 2:
        raise InputError(Message("mesh-longer-than-declared"))
    check_triangles(count)
    vertices = np.frombuffer(body, _FACET, count)["corners"].reshape(-1, 3)
    return RawMesh.of(vertices, np.arange(3 * count).reshape(-1, 3))


def _from_text(text: str) -> RawMesh:
    check_triangles(text.count("endfacet"))
    if "facet" in re.split(r"end\s*solid.*", text)[-1]:
        raise InputError(Message("mesh-cut-off"))
    coordinates, sizes = array("d"), []
    for facet in _SOLID.sub("", text).replace(",", ".").split("facet"):
        corners = _VERTEX.findall(facet)
        if len(corners) < 3 and (corners or "loop" in facet):
            raise ValueError("a facet lacks a vertex")
        coordinates.extend(float(number) for corner in corners for number in corner)
        sizes.append(len(corners))
    vertices = np.reshape(coordinates, (-1, 3))
    return RawMesh.of(vertices, triangulated(vertices, np.arange(len(vertices)), sizes)[0])
