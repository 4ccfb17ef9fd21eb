"""Meshes of known geometry, for the tests of own meshes."""

import io
import zipfile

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


def exported(mesh, kind):
    if kind == "3mf":
        return archive(model(f'<object id="1">{mesh_xml(mesh)}</object>'))
    content = mesh.export(file_type=kind)
    return content.encode() if isinstance(content, str) else content


def mesh_xml(mesh):
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in mesh.vertices)
    triangles = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.faces)
    return f"<mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh>"


def model(resources, build='<item objectid="1"/>', attributes=""):
    """The XML of a 3MF."""
    schemas = "http://schemas.microsoft.com/3dmanufacturing"
    namespaces = f'xmlns="{schemas}/core/2015/02" xmlns:p="{schemas}/production/2015/06"'
    namespaces += f' xmlns:m="{schemas}/material/2015/02" xmlns:b="{schemas}/beamlattice/2017/02"'
    return f"<model {namespaces} {attributes}><resources>{resources}</resources><build>{build}</build></model>"


def archive(main, others=None):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as members:
        for name, text in ({"3D/3dmodel.model": main} | (others or {})).items():
            members.writestr(zipfile.ZipInfo(name), text)
    return file.getvalue()


def furniture(mesh, keys="", name="thing", at='"C3"'):
    return f"[[furniture]]\nname = '{name}'\nmesh = '{mesh}'\nat = {at}\n{keys}\n"


def colours_of(mesh):
    return set(map(tuple, mesh.visual.face_colors[:, :3].tolist()))
