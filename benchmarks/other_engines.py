"""A survey as one would write it with another library: rays from each eye to each corner of each ghost."""

from collections.abc import Callable

import mujoco
import numpy as np
import trimesh
from trimesh.ray.ray_pyembree import RayMeshIntersector

import geisterschreck as gs
from geisterschreck.hall import Array

Survey = dict[str, tuple[str, ...]]
Cast = Callable[[Array, Array], tuple[Array, Array]]
"""It takes an eye and unit directions. It gives the index of the piece that each ray meets or -1, and how far."""


def with_mujoco(hall: gs.Hall) -> Survey:
    cover, spec = _cover(hall), mujoco.MjSpec()
    for piece in cover:
        vertices = piece.pose.apply(piece.shape.vertices).ravel()
        spec.add_mesh(name=piece.name, uservert=vertices.tolist(), userface=piece.shape.faces.ravel().tolist())
        spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=piece.name, contype=0, conaffinity=0)
    model = spec.compile()
    data = mujoco.MjData(model)
    mujoco.mj_kinematics(model, data)

    def cast(eye: Array, directions: Array) -> tuple[Array, Array]:
        met, distances = np.empty(len(directions), np.int32), np.empty(len(directions))
        rays = {"pnt": eye, "vec": directions.ravel(), "nray": len(directions), "cutoff": mujoco.mjMAXVAL}
        mujoco.mj_multiRay(
            model,
            data,
            **rays,
            geomgroup=None,
            flg_static=True,
            bodyexclude=-1,
            geomid=met,
            dist=distances,
            normal=None,
        )
        return met.astype(float), distances

    return _survey(hall, cast)


def with_trimesh(hall: gs.Hall) -> Survey:
    cover = _cover(hall)
    meshes = [trimesh.Trimesh(p.pose.apply(p.shape.vertices), p.shape.faces, process=False) for p in cover]
    scene = RayMeshIntersector(trimesh.util.concatenate(meshes))
    owners = np.repeat(np.arange(len(cover)), [len(mesh.faces) for mesh in meshes])

    def cast(eye: Array, directions: Array) -> tuple[Array, Array]:
        met, distances = np.full(len(directions), -1.0), np.zeros(len(directions))
        places, rays, faces = scene.intersects_location(np.tile(eye, (len(met), 1)), directions, multiple_hits=False)
        met[rays], distances[rays] = owners[faces], np.linalg.norm(places - eye, axis=1)
        return met, distances

    return _survey(hall, cast)


def _cover(hall: gs.Hall) -> list[gs.Piece]:
    return [piece for piece in hall.pieces if piece.size != "large"]


def _survey(hall: gs.Hall, cast: Cast) -> Survey:
    """It knows no mirror."""
    corners = [ghost.pose.apply(ghost.shape.vertices) for ghost in hall.ghosts]
    rows = {piece.name: row for row, piece in enumerate(_cover(hall))}
    owners = np.repeat(np.arange(len(corners)), [len(each) for each in corners])
    targets, found = np.array([rows.get(ghost.name, -1) for ghost in hall.ghosts])[owners], {}
    for door in hall.board.doors:
        ways = np.vstack(corners) - door.eye
        lengths = np.linalg.norm(ways, axis=1)
        met, distances = cast(np.array(door.eye), ways / lengths[:, None])
        seen = set(owners[(met < 0) | (met == targets) | (distances > lengths)].tolist())
        found[door.name] = tuple(ghost.name for row, ghost in enumerate(hall.ghosts) if row in seen)
    return found
