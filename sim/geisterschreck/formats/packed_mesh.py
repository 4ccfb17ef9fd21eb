"""A shape as text, for a scenario or a record to carry. docs/meshes.md gives the layout.

The convex parts go with it, so that it collides alike on every machine.
"""

import base64
import struct
import zlib
from functools import lru_cache

import numpy as np

from geisterschreck.errors import InputError
from geisterschreck.formats.validation import check_format
from geisterschreck.hall import Shape
from geisterschreck.hall.shape import LARGEST_MM, OwnMesh, check_size
from geisterschreck.meshes.readers.raw_mesh import MOST_TRIANGLES
from geisterschreck.messages import Message

FORMAT = 1
_HEAD = struct.Struct("<5Id")  # format; counts of vertices, faces, parts and their corners; error
_CUT_CORNERS = 200_000  # that splitting may add to the mesh's own
_MOST_BYTES = 200 * MOST_TRIANGLES


def packed_name(shape: Shape) -> str:
    return f"mesh_{shape.digest[:12]}"


def packed(shape: Shape) -> str:
    sizes = [len(part) for part in shape.parts]
    head = _HEAD.pack(FORMAT, len(shape.vertices), len(shape.faces), len(sizes), sum(sizes), shape.error_mm)
    points = np.vstack([shape.vertices, *shape.parts]).astype("<f8")
    indices = np.concatenate([shape.faces.ravel(), sizes]).astype("<i4")
    content = head + points.tobytes() + indices.tobytes() + shape.colours.tobytes()
    return base64.b64encode(zlib.compress(content)).decode()


@lru_cache(maxsize=16)
def unpacked(text: str) -> Shape:
    from scipy.spatial import QhullError

    try:
        stream = zlib.decompressobj()
        content = stream.decompress(base64.b64decode(text), _MOST_BYTES)
        if not stream.eof:  # only there is its checksum
            raise ValueError
        return _shape(content)
    except InputError:
        raise
    except (ValueError, zlib.error, struct.error, QhullError):
        raise InputError(Message("packed-mesh-damaged")) from None


def _shape(content: bytes) -> Shape:
    from scipy.spatial import ConvexHull

    from geisterschreck.meshes.convex_parts import MOST_PARTS

    version, vertex_count, face_count, part_count, corner_count, error = _HEAD.unpack_from(content)
    check_format(version, FORMAT)
    if not (0 < face_count <= MOST_TRIANGLES and 0 < part_count <= MOST_PARTS and 0 <= error <= LARGEST_MM):
        raise ValueError
    if max(vertex_count, corner_count - _CUT_CORNERS) > 3 * face_count:
        raise ValueError
    points = np.frombuffer(content, "<f8", 3 * (vertex_count + corner_count), _HEAD.size).reshape(-1, 3)
    indices = np.frombuffer(content, "<i4", 3 * face_count + part_count, _HEAD.size + points.nbytes)
    colours = np.frombuffer(content, np.uint8, offset=_HEAD.size + points.nbytes + indices.nbytes)
    faces, sizes = indices[:-part_count].reshape(-1, 3), indices[-part_count:]
    vertices, *parts = np.split(points.astype(float), np.cumsum([vertex_count, *sizes[:-1]]))
    is_sound = (
        (np.abs(points) <= LARGEST_MM).all()
        and 0 <= faces.min() <= faces.max() < vertex_count
        and all(ConvexHull(corners).volume > 0 for corners in (vertices[np.unique(faces)], *parts))
    )
    if not is_sound:
        raise ValueError
    shape = Shape(vertices, faces.astype(np.int32), colours.reshape(face_count, 3), tuple(parts), source=OwnMesh(error))
    check_size(shape.size)
    return shape
