"""The tables of a PLY file, from text or from bytes in either order."""

import re
import struct
from array import array
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from geisterschreck.errors import InputError
from geisterschreck.filesystem import decoded
from geisterschreck.meshes.readers.raw_mesh import Integers, check_triangles
from geisterschreck.messages import Message

_BYTE_ORDERS = {"ascii": "=", "binary_little_endian": "<", "binary_big_endian": ">"}
_TYPES = {
    **{"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I", "float": "f", "double": "d"},
    **{"int8": "b", "uint8": "B", "int16": "h", "uint16": "H", "int32": "i", "uint32": "I", "int64": "q"},
    **{"uint64": "Q", "float16": "e", "float32": "f", "float64": "d"},
}
_END_OF_HEADER = re.compile(rb"[\r\n][ \t]*end_header[ \t]*(\r\n|\n|\r)")


class Column(NamedTuple):
    values: NDArray[Any]
    sizes: Integers
    """How many of the values each row has."""


Element = dict[str, Column]


class _Property(NamedTuple):
    name: str
    type: str
    size_type: str | None
    """Only a list has one."""


def read_elements(content: bytes) -> dict[str, Element]:
    if not content.startswith(b"ply"):  # text in another encoding
        content = decoded(content).encode()
    header, _, data = _END_OF_HEADER.split(content, maxsplit=1)
    layout, declared = _header(header.decode("latin-1").lower())
    body = _Body(data, layout)
    elements = {name: body.read(count, properties) for name, count, properties in declared}
    body.check_end()
    return elements


def _header(text: str) -> tuple[str, list[tuple[str, int, list[_Property]]]]:
    layout = ""
    elements: list[tuple[str, int, list[_Property]]] = []
    for line in re.split(r"[\r\n]", text):
        match line.split():
            case ["format", name, *_]:
                layout = name
            case ["element", name, count]:
                elements.append((name, int(count), []))
                if name == "face":
                    check_triangles(int(count))
            case ["property", "list", size_type, value_type, name]:
                elements[-1][2].append(_Property(name, _TYPES[value_type], _TYPES[size_type]))
            case ["property", value_type, name]:
                elements[-1][2].append(_Property(name, _TYPES[value_type], None))
            case ["element" | "property", *_]:
                raise ValueError(line)
    return layout, elements


class _Body:
    """Text is turned into doubles first, so that it is read as bytes are."""

    def __init__(self, data: bytes, layout: str) -> None:
        self._is_text, self._order = layout == "ascii", _BYTE_ORDERS[layout]
        self._data = np.fromstring(data.rstrip(b"\0\x1a"), sep=" ").tobytes() if self._is_text else data
        self._position = 0

    def read(self, count: int, properties: list[_Property]) -> Element:
        if count < 0 or count * len(properties) > len(self._data) - self._position:
            raise InputError(Message("mesh-cut-off"))
        if not properties:
            return {}
        has_lists = any(each.size_type for each in properties)
        places = self._walk_rows(count, properties) if has_lists else self._even_rows(count, properties)
        if self._position > len(self._data):
            raise InputError(Message("mesh-cut-off"))
        return {each.name: self._column(each.type, *place) for each, place in zip(properties, places, strict=True)}

    def check_end(self) -> None:
        rest = self._data[self._position :]
        if rest if self._is_text else rest.strip(b"\0\x1a\r\n "):
            raise InputError(Message("mesh-longer-than-declared"))

    def _stored(self, declared: str) -> struct.Struct:
        return struct.Struct(self._order + ("d" if self._is_text else declared))

    def _even_rows(self, count: int, properties: list[_Property]) -> list[tuple[Integers, Integers]]:
        """Give for each property where it starts in each row, and how many values it has there."""
        *offsets, length = np.cumsum([0, *(self._stored(each.type).size for each in properties)]).tolist()
        rows, sizes = self._position + length * np.arange(count), np.ones(count, np.int64)
        self._position += length * count
        return [(rows + offset, sizes) for offset in offsets]

    def _walk_rows(self, count: int, properties: list[_Property]) -> list[tuple[Integers, Integers]]:
        """Do the same for rows whose lengths may differ."""
        columns = [
            (self._stored(each.size_type) if each.size_type else None, self._stored(each.type).size, array("q"))
            for each in properties
        ]
        data, position = self._data, self._position
        try:
            for _ in range(count):
                for prefix, width, places in columns:
                    size = 1
                    if prefix:
                        size = max(0, int(prefix.unpack_from(data, position)[0]))
                        position += prefix.size
                    places.extend((position, size))
                    position += size * width
        except struct.error:
            raise InputError(Message("mesh-cut-off")) from None
        self._position = position
        return [(np.asarray(places)[::2], np.asarray(places)[1::2]) for _, _, places in columns]

    def _column(self, declared: str, starts: Integers, sizes: Integers) -> Column:
        stored = self._stored(declared)
        within_row = np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        from_each_byte = np.ndarray(max(0, len(self._data) - stored.size + 1), stored.format, self._data, strides=1)
        values = from_each_byte[np.repeat(starts, sizes) + within_row * stored.size]
        if np.dtype(declared).kind != "f" and (values.astype(declared) != values).any():
            return Column(values, sizes)  # text can hold more than its type does
        return Column(values.astype(declared), sizes)
