import numpy as np
import pytest
import trimesh

import geisterschreck as gs


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    hall, path = gs.load("leaning-mirror").hall, tmp_path_factory.mktemp("gltf") / "hall.glb"
    gs.export(hall, path)
    return hall, trimesh.load_scene(path)


def vertices(scene, node):
    transform, geometry = scene.graph[node]
    return trimesh.transform_points(scene.geometry[geometry].vertices, transform)


def test_each_piece_is_a_node_in_metres_with_y_up(exported):
    hall, scene = exported
    for piece in hall.pieces:
        x, up, south = vertices(scene, piece.name).T * 1000
        points = np.column_stack([x, -south, up])
        assert np.array([points.min(axis=0), points.max(axis=0)]) == pytest.approx(piece.bounds, abs=1e-3)
    assert scene.graph["piano"][0][:3, 3] == pytest.approx((0.1125, 0.030, -0.1125))


def test_the_glass_and_the_board_have_their_nodes(exported):
    hall, scene = exported
    glass = trimesh.Trimesh(vertices(scene, "mirror-glass"), scene.geometry["mirror-glass"].faces)
    x, y, z = hall["mirror"].pose.rotation @ (0, -1, 0)
    assert glass.area == pytest.approx(0.040 * 0.056)
    assert glass.face_normals[0] == pytest.approx((x, z, -y), abs=1e-5)
    assert vertices(scene, "board").max(axis=0) == pytest.approx((0.27, 0, 0), abs=1e-6)


def test_a_red_ghost_is_red(exported):
    red, green, blue, _ = np.median(exported[1].geometry["red-small-1"].visual.vertex_attributes["color"], axis=0)
    assert red > 4 * max(green, blue)
