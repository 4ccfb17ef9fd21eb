"""Meshes of known geometry, for the tests of own meshes."""

import numpy as np
import trimesh
from manifold3d import Manifold

ARCH_OPENING = (30, 28)


def arch():
    """One closed shell of 40 × 30 × 34 mm, with a tunnel from front to back."""
    width, height = ARCH_OPENING
    solid = (Manifold.cube((40, 30, 34)) - Manifold.cube((width, 40, height + 1)).translate((5, -5, -1))).to_mesh64()
    return trimesh.Trimesh(np.array(solid.vert_properties), np.array(solid.tri_verts))


def wedge():
    """20 × 30 × 40 mm, with its one upright edge at the front left. No turn or mirroring keeps it the same."""
    return trimesh.convex.convex_hull([(0, 0, 0), (20, 0, 0), (0, 30, 0), (0, 0, 40)])


def furniture(mesh, keys="", name="thing", at='"C3"'):
    return f"[[furniture]]\nname = '{name}'\nmesh = '{mesh}'\nat = {at}\n{keys}\n"
