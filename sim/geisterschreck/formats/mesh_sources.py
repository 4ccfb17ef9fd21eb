"""What a scenario or an edition can draw on: the meshes packed into it, and the files beside it."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath

import numpy as np

from geisterschreck.errors import InputError
from geisterschreck.filesystem import find
from geisterschreck.formats.mesh_keys import MeshKeys
from geisterschreck.formats.packed_mesh import unpacked
from geisterschreck.hall import Shape
from geisterschreck.hall.shape import OwnMesh, check_size
from geisterschreck.meshes.shapes import ExpectedSize, Sizing, check_triangles_in_all, own_shape
from geisterschreck.messages import Message


class MeshSources:
    """Every file that a user's file names is found here. Without a folder, none is."""

    def __init__(self, folder: Path | None, packed: Mapping[str, str]) -> None:
        self._folder, self._packed = folder, packed
        self._unused = set(packed)
        self._shapes: dict[object, Shape] = {}
        self._triangles = 0
        self.files: list[Path] = []

    @property
    def unused(self) -> list[str]:
        """The packed meshes that no piece has asked for."""
        return sorted(self._unused)

    def path(self, name: str) -> Path:
        if self._folder is None:
            raise InputError(Message("upload-names-a-file", name=name[:100]))
        self.files.append(path := find(name, self._folder))
        return path

    def shape(self, keys: MeshKeys, sizing: Sizing | None, expected: ExpectedSize, copies: int = 1) -> Shape:
        assert keys.mesh is not None
        if keys.mesh in self._packed:
            shape = self._unpack(keys.mesh, keys, sizing)
        else:
            recipe = (keys.mesh, keys.unit, keys.up, keys.front, sizing and sizing((1, 2, 3)), expected)
            if recipe not in self._shapes:
                path = self.path(keys.mesh)
                side_files = partial(self._side_file, path.parent)
                self._shapes[recipe] = own_shape(path, side_files, sizing, expected, keys.unit, keys.up, keys.front)
            shape = self._shapes[recipe]
        self._triangles += copies * len(shape.faces)
        check_triangles_in_all(self._triangles)
        return shape

    def _side_file(self, folder: Path, name: str) -> Path:
        """Any bytes pass for vertices, so a downloaded mesh must not reach the user's other files."""
        typed = PureWindowsPath(name.strip())  # which knows both kinds of slash
        if typed.anchor or ":" in name or {"..", "~"} & set(typed.parts):
            raise InputError(Message("side-file-elsewhere"))
        if os.path.isfile(path := find(name, folder)):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            self.files.append(path)
        return path

    def _unpack(self, name: str, keys: MeshKeys, sizing: Sizing | None) -> Shape:
        if keys.unit or keys.up or keys.front:
            raise InputError(Message("packed-mesh-is-upright"))
        self._unused.discard(name)
        shape = unpacked(self._packed[name])
        size = shape.size if sizing is None else sizing(shape.size)
        if np.allclose(size, shape.size, rtol=0, atol=1e-3):
            return shape
        check_size(size)
        error = shape.error_mm * float(np.divide(size, shape.size).max())
        return replace(shape.resized(size), source=OwnMesh(round(error, 2)))
