import numpy as np
import pytest
import trimesh

from geisterschreck.meshes.reading import read_mesh_file


@pytest.fixture
def read(tmp_path):
    """Writes a mesh file, and gives what is read from it as a Trimesh in the file's unit and axes."""

    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        corners, colours, _, _ = read_mesh_file(tmp_path / name, tmp_path.joinpath)
        faces = np.arange(3 * len(corners)).reshape(-1, 3)
        return trimesh.Trimesh(corners.reshape(-1, 3), faces, face_colors=colours)

    return read
