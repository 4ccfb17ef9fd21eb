"""Wavefront OBJ, with the colours of its material files."""

import io
import re
from array import array
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from geisterschreck.errors import InputError, printable
from geisterschreck.filesystem import decoded, read_bytes
from geisterschreck.hall.shape import PLAIN_COLOUR
from geisterschreck.meshes.readers.polygons import triangulated
from geisterschreck.meshes.readers.raw_mesh import (
    Colours,
    RawMesh,
    SideFiles,
    as_colours,
    check_triangles,
    mean_colours,
    unsupported,
)
from geisterschreck.messages import Message

_MOST_MATERIAL_FILES, _LARGEST_MATERIAL_FILE_BYTES = 20, 1_000_000
_NO_COLOUR = (np.nan,) * 3
_NUMBERS = re.compile(r"\s*(v|f|fo)\s", re.IGNORECASE)
_GARBLED = re.compile(r"[^\w#]*[vf]([^a-z]|$)")  # a vertex or a face, which must not be passed over


def read_obj(content: bytes, side_files: SideFiles) -> RawMesh:
    text = decoded(content)
    check_triangles(text.count("\nf ") + text.count("\nf\t"))
    model = _Model()
    for number, keyword, words in _statements(text):
        try:
            model.add(keyword, words)
        except InputError:
            raise
        except (ValueError, OverflowError):
            line = printable(" ".join([keyword, *words])[:60])
            raise InputError(Message("mesh-line-unreadable", number=number, line=line)) from None
    return model.triangles(side_files)


class _Model:
    def __init__(self) -> None:
        self._coordinates, self._vertex_colours = array("d"), array("d")
        self._indices, self._sizes, self._face_materials = array("q"), array("q"), array("q")
        self._material = ""
        self._materials: dict[str, int] = {}
        self._material_files: list[str] = []

    def add(self, keyword: str, words: list[str]) -> None:
        if keyword == "v":
            x, y, z, *more = [float(word.replace(",", ".")) for word in words]
            self._coordinates.extend((x, y, z))
            self._vertex_colours.extend(more[:3] if len(more) >= 3 else _NO_COLOUR)
        elif keyword in ("f", "fo"):
            count = len(self._coordinates) // 3  # a negative index counts back from the latest vertex
            numbers = [int(word.partition("/")[0]) for word in words]
            self._indices.extend([number + count if number < 0 else number - 1 for number in numbers])
            self._sizes.append(len(numbers))
            self._face_materials.append(self._materials.setdefault(self._material, len(self._materials)))
        elif keyword == "usemtl":
            self._material = " ".join(words)
        elif keyword == "mtllib":
            self._material_files += [" ".join(words), *words]  # one name with spaces, or several names
        elif keyword == "surf":
            raise InputError(Message("mesh-is-free-form"))
        elif keyword == "call":
            raise unsupported(keyword)
        elif _GARBLED.match(keyword):
            raise ValueError

    def triangles(self, side_files: SideFiles) -> RawMesh:
        vertices = np.reshape(self._coordinates, (-1, 3))
        faces, polygons = triangulated(vertices, self._indices, self._sizes)
        if len(vertices) and not len(faces):
            raise InputError(Message("mesh-is-points"))
        if len(set(self._sizes)) > 1:  # trimesh's order, which digests depend on
            order = np.argsort(polygons, kind="stable")
            faces, polygons = faces[order], polygons[order]
        known = _material_colours(self._material_files, side_files)
        palette = np.array([known.get(name, PLAIN_COLOUR) for name in self._materials], np.uint8).reshape(-1, 3)
        colours = palette[np.asarray(self._face_materials)[polygons]]

        channels = np.reshape(self._vertex_colours, (-1, 3))
        painted = np.isfinite(channels).all(axis=1)[faces].all(axis=1)
        full = 255 if (channels > 1.5).any() else 1
        colours[painted] = mean_colours(as_colours(channels / full), faces[painted])
        return RawMesh.of(vertices, faces, colours)


def _material_colours(files: list[str], side_files: SideFiles) -> dict[str, Colours]:
    """Give the colour of each material that has no texture. An OBJ is often passed on without these files."""
    colours: dict[str, Colours] = {}
    textured = set()
    for file in list(dict.fromkeys(files))[:_MOST_MATERIAL_FILES]:
        material = ""
        with suppress(InputError):
            for _, keyword, words in _statements(decoded(read_bytes(side_files(file), _LARGEST_MATERIAL_FILE_BYTES))):
                if keyword == "newmtl":
                    material = " ".join(words)
                elif keyword == "map_kd":
                    textured.add(material)
                elif keyword == "kd":
                    with suppress(ValueError):  # it is a spectrum
                        colours.setdefault(material, np.broadcast_to(as_colours(words[:3]), 3))
    return {material: colour for material, colour in colours.items() if material not in textured}


def _statements(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """Give each statement's line number, keyword and other words."""
    words: list[str] = []
    for number, line in enumerate(io.StringIO(text + "\n\n"), 1):
        if words or _NUMBERS.match(line):  # in a name, # and a backslash are letters
            line = line.partition("#")[0].rstrip()
            if line.endswith("\\"):
                words += line[:-1].split()
                continue
        if words := words + line.split():
            yield number, words[0].lower(), words[1:]
            words = []
