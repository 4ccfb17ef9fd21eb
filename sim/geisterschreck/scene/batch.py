"""What the compiled drawing code is given, as plain arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from geisterschreck.compiling import inlined
from geisterschreck.hall import Array
from geisterschreck.scene.camera import Rectangle
from geisterschreck.scene.photo import Photo

Bytes = NDArray[np.uint8]
Indices = NDArray[np.int32]
Nearness = NDArray[np.float32]
"""One over the depth; 0 where there is nothing."""

MATT, GHOSTLY, GLOWING, GLASS = range(4)
SOLID, SHEER, COVERED = range(3)
"""How a layer is drawn: as the base, where it is before the base, or where it is behind."""


class Triangles(NamedTuple):
    corners: Array
    normals: Array
    paint: Bytes
    """Red, green, blue, the number of its mark from 1 or else 0, and its material."""


class Layers(NamedTuple):
    starts: Indices
    """Each layer's first triangle, and one past the last."""
    kinds: Indices
    opacities: Array


class Lamps(NamedTuple):
    places: Array
    colours: Array
    projections: Array
    texels: Array
    """The width of one in the hall."""
    sizes: Indices
    shadows: Nearness
    """Each lamp's picture is the top left `size` by `size` of its array."""


class Batch(NamedTuple):
    triangles: Triangles
    layers: Layers
    lamps: Lamps
    reflection: Photo
    """What the glass shows, at the same pixels."""


class Projected(NamedTuple):
    eye: Array
    rays: Array
    planes: Array
    """For each triangle its three weights, and a fourth that is negative where the triangle is cut away."""
    boxes: Indices


class Band(NamedTuple):
    """A part of a photo that is being drawn. Its arrays have `samples` by `samples` entries for each pixel."""

    photo: Photo
    window: Rectangle
    samples: int
    base: Nearness
    """That of the first layer."""
    upper: Nearness
    """That of a later layer, while it is drawn."""
    found: Indices
    """The nearest triangle of the layer that is drawn, or -1."""


@inlined
def weight(planes: Array, plane: int, x: float, y: float) -> float:
    level: float = planes[plane, 0] * x + planes[plane, 1] * y + planes[plane, 2]
    return level


@inlined
def dot(a: Any, b: Any) -> float:
    product: float = a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
    return product
