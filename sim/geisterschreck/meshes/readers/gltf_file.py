"""The container of glTF and GLB: its JSON, and the arrays in its buffers."""

import base64
import json
import struct
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from geisterschreck.errors import InputError, located, printable
from geisterschreck.filesystem import LARGEST_FILE_BYTES, check_length, decoded, read_bytes
from geisterschreck.hall import Array
from geisterschreck.meshes.readers.raw_mesh import MOST_TRIANGLES, Integers, SideFiles, unsupported
from geisterschreck.messages import Message

Json = dict[str, Any]

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


class GltfFile:
    def __init__(self, content: bytes, side_files: SideFiles) -> None:
        text, self._binary = _chunks(content) if content.startswith(b"glTF") else (content, b"")
        self.json: Json = json.loads(decoded(text).rstrip("\0"))
        if not (version := str(self.json.get("asset", {}).get("version", "2.0"))).startswith("2"):
            raise unsupported(f"glTF {version}")
        self._side_files = side_files
        self._buffers: dict[int, bytes] = {}

    def entry(self, table: str, number: int) -> Json:
        if number < 0:
            raise IndexError(number)
        entry: Json = self.json[table][number]
        return entry

    def view(self, number: int) -> memoryview:
        view = self.entry("bufferViews", number)
        start, buffer = view.get("byteOffset", 0), self._buffer(view["buffer"])
        if start + view["byteLength"] > len(buffer):
            raise InputError(Message("mesh-cut-off"))
        return memoryview(buffer)[start : start + view["byteLength"]]

    def indices(self, accessor: int) -> Integers:
        return self._stored(accessor).astype(np.int64).ravel()

    def values(self, accessor: int, decompressed: NDArray[Any] | None = None) -> Array:
        """Give an accessor's rows. Normalised integers stand for shares of their largest value."""
        values = self._stored(accessor) if decompressed is None else decompressed
        entry = self.entry("accessors", accessor)
        if entry.get("normalized") and values.dtype.kind in "iu":
            largest = np.iinfo(_COMPONENTS[entry["componentType"]]).max  # DracoPy gives wider integers than that
            return np.asarray(np.maximum(values / largest, -1))
        return values.astype(float)

    def _stored(self, number: int) -> NDArray[Any]:
        accessor = self.entry("accessors", number)
        count, width, component = accessor["count"], _WIDTHS[accessor["type"]], accessor["componentType"]
        if "bufferView" in accessor:
            rows = self._rows(accessor, count, width, component)
        elif count <= 3 * MOST_TRIANGLES:
            rows = np.zeros((count, width), _COMPONENTS[component])
        else:
            raise ValueError("more rows than any mesh needs")
        if sparse := accessor.get("sparse"):
            changed = self._rows(sparse["indices"], sparse["count"], 1, sparse["indices"]["componentType"])
            rows = rows.copy()
            rows[changed.ravel()] = self._rows(sparse["values"], sparse["count"], width, component)
        return rows

    def _rows(self, place: Json, count: int, width: int, component: int) -> NDArray[Any]:
        dtype = np.dtype(_COMPONENTS[component])
        stride = max(self.entry("bufferViews", place["bufferView"]).get("byteStride", 0), width * dtype.itemsize)
        view = self.view(place["bufferView"])
        return np.ndarray((count, width), dtype, view, place.get("byteOffset", 0), (stride, dtype.itemsize))

    def _buffer(self, number: int) -> bytes:
        if number not in self._buffers:
            uri = self.entry("buffers", number).get("uri")
            if uri is None:
                self._buffers[number] = self._binary
            elif uri.startswith("data:"):
                self._buffers[number] = base64.b64decode(uri.partition(",")[2])
            else:
                with located(printable(unquote(uri)[:100])):
                    path = self._side_files(unquote(uri))
                    self._buffers[number] = read_bytes(path)
                check_length(sum(map(len, self._buffers.values())), LARGEST_FILE_BYTES)
        return self._buffers[number]


def _chunks(content: bytes) -> tuple[bytes, bytes]:
    """Give the JSON and the binary data of a GLB."""
    version, end = struct.unpack_from("<2I", content, 4)
    if version == 1:
        raise unsupported("glTF 1.0")
    chunks: dict[bytes, bytes] = {}
    position = 12
    while position + 8 <= min(end, len(content)):
        length, kind = struct.unpack_from("<I4s", content, position)
        position += 8 + length
        if position > len(content):
            raise InputError(Message("mesh-cut-off"))
        chunks.setdefault(kind, content[position - length : position])
    return chunks[b"JSON"], chunks.get(b"BIN\0", b"")
