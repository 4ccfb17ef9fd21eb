import json
import struct

import numpy as np
import pytest
import trimesh

import geisterschreck as gs
from replays import third_of_the_cards, timeline_of_a_third

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def animated(tmp_path_factory):
    """The file's tree, and for each node and property its times and values."""
    path = tmp_path_factory.mktemp("glb") / "game.glb"
    gs.replay(third_of_the_cards(1), path)
    content = path.read_bytes()
    [length] = struct.unpack_from("<I", content, 12)
    tree, binary = json.loads(content[20 : 20 + length]), content[28 + length :]

    def rows(index):
        accessor = tree["accessors"][index]
        view = tree["bufferViews"][accessor["bufferView"]]
        return np.frombuffer(binary, "<f4", view["byteLength"] // 4, view["byteOffset"]).reshape(accessor["count"], -1)

    [animation] = tree["animations"]
    tracks = {}
    for channel in animation["channels"]:
        sampler, target = animation["samplers"][channel["sampler"]], channel["target"]
        name = tree["nodes"][target["node"]]["name"] if "node" in target else " lens"
        tracks[name, target["path"]] = (
            rows(sampler["input"])[:, 0],
            rows(sampler["output"]),
        )
    return path, tree, tracks


def test_at_each_look_the_nodes_are_where_the_record_has_the_pieces(animated):
    record, (_, _, tracks) = third_of_the_cards(1), animated
    for line, look in zip(record.looks, timeline_of_a_third(1).looks, strict=True):
        hall = record.scenario(line=line).hall
        now = {
            key: np.array([np.interp(look.time, times, each) for each in values.T])
            for key, (times, values) in tracks.items()
        }
        present = {name for name, path in now if path == "scale" and now[name, path].any() and not name.startswith(" ")}
        assert present == set(hall.names)
        for piece in hall.pieces:
            (x, y, z), (a, b, c, w) = piece.pose.centre, piece.pose.quaternion
            assert now[piece.name, "translation"] * 1000 == pytest.approx((x, z, -y), abs=1e-3)
            assert abs(now[piece.name, "rotation"] @ (a, c, -b, w)) == pytest.approx(1, abs=1e-6)


def test_it_keeps_gltfs_rules_for_animations(animated):
    _, tree, tracks = animated
    for (_, path), (times, values) in tracks.items():
        assert times[0] == 0
        assert (np.diff(times) > 0).all()
        assert path != "rotation" or np.linalg.norm(values, axis=1) == pytest.approx(1, abs=1e-6)
    assert not any("matrix" in node for node in tree["nodes"] if (node["name"], "scale") in tracks)


def test_its_nodes_are_named_as_in_an_export(animated):
    parents = trimesh.load_scene(animated[0]).graph.transforms.parents
    assert parents["mirror-glass"] == "mirror"
    assert parents["piano"] == parents["board"]
    assert {parent for name, parent in parents.items() if "keyhole" in name} == {"board"}


def test_the_camera_looks_from_the_records_door_at_each_seen_ghost(animated):
    record, (_, tree, tracks) = third_of_the_cards(1), animated
    assert [node["name"] for node in tree["nodes"] if "camera" in node] == [" camera"]
    for (line, stored), look in zip(record.looks.items(), timeline_of_a_third(1).looks, strict=True):
        hall = record.scenario(line=line).hall
        for closeup in (each for each in look.closeups if "mirror" not in each.label):
            place, (x, y, z, w), marks = (
                np.array([np.interp(closeup.time, tracks[key][0], each) for each in tracks[key][1].T])
                for key in ((" camera", "translation"), (" camera", "rotation"), (" marks", "scale"))
            )
            eye, ghost = hall.board.door(stored.door).eye, hall[closeup.ghost]
            assert place * 1000 == pytest.approx((eye[0], eye[2], -eye[1]), abs=0.01)
            east, up, south = -gs.Pose(quaternion=(x, y, z, w)).rotation[:, 2]
            aside = np.cross((east, -south, up), np.subtract(ghost.pose.centre, eye))
            assert np.linalg.norm(aside) < ghost.shape.radius
            assert not marks.any()


def test_its_lights_shine_downward(animated):
    tree = animated[1]
    lamps = [node for node in tree["nodes"] if "KHR_lights_punctual" in node.get("extensions", {})]
    assert len(lamps) == len(tree["extensions"]["KHR_lights_punctual"]["lights"]) > 1
    assert all(gs.Pose(quaternion=tuple(lamp["rotation"])).rotation[1, 2] > 0.7 for lamp in lamps)
