import base64
import json

import DracoPy
import numpy as np
import pytest

import geisterschreck as gs
from geisterschreck.hall.shape import PLAIN_COLOUR
from sample_meshes import colours_of, furniture, wedge

COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}
TRIANGLE = [[0, 0, 0], [4, 0, 0], [0, 3, 0]]
QUARTER_TURN = [0, 0, 0.5**0.5, 0.5**0.5]  # about z


class Gltf:
    """A file with one node and one primitive, for a test to change."""

    def __init__(self, points=TRIANGLE):
        self.data, self.node, self.primitive = b"", {"mesh": 0}, {}
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [self.node]}
        self.json |= {"meshes": [{"primitives": [self.primitive]}], "accessors": [], "bufferViews": []}
        self.attributes = self.primitive["attributes"] = {"POSITION": self.accessor(points)}

    def view(self, content, **keys):
        self.json["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(content), **keys})
        self.data += content + bytes(-len(content) % 4)
        return len(self.json["bufferViews"]) - 1

    def accessor(self, rows, dtype="float32", **keys):
        rows = np.array(rows, dtype).reshape(len(rows), -1)
        kind = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[rows.shape[1]]
        entry = {"count": len(rows), "type": kind, "componentType": COMPONENTS[dtype]}
        self.json["accessors"].append(entry | {"bufferView": self.view(rows.tobytes())} | keys)
        return len(self.json["accessors"]) - 1

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps(self.json | {"buffers": [{"uri": uri, "byteLength": len(self.data)}]})


@pytest.fixture
def corners(read):
    return lambda file: read("a.gltf", file.text()).triangles.round(5).reshape(-1, 3).tolist()


@pytest.mark.parametrize(
    ("mode", "indices"), [(4, [0, 1, 2, 0, 2, 3]), (5, [0, 1, 3, 2]), (6, [0, 1, 2, 3]), (6, None)]
)
def test_triangles_strips_and_fans(read, mode, indices):
    file = Gltf([(0, 0, 0), (4, 0, 0), (4, 3, 0), (0, 3, 0)])
    file.primitive |= {"mode": mode} | ({"indices": file.accessor(indices, "uint8")} if indices else {})
    file.json["meshes"][0]["primitives"].append({"mode": 1, "attributes": {"POSITION": file.accessor([(9, 9, 9)] * 2)}})
    mesh = read("a.gltf", file.text())
    assert mesh.triangles_cross.tolist() == [[0, 0, 12]] * 2
    assert mesh.centroid.tolist() == pytest.approx([2, 1.5, 0])


def test_interleaved_normalised_positions(corners):
    file = Gltf()
    view = file.view(np.array([(9, 0, 0, 0), (9, 127, 0, 0), (9, 0, -128, 0)], "int8").tobytes(), byteStride=4)
    file.json["accessors"][0] |= {"bufferView": view, "byteOffset": 1, "componentType": 5120, "normalized": True}
    assert corners(file) == [[0, 0, 0], [1, 0, 0], [0, -1, 0]]


@pytest.mark.parametrize("has_base", [True, False])
def test_sparse_positions(corners, has_base):
    file = Gltf([(0, 0, 0), (7, 7, 7), (8, 8, 8)])
    indices = {"bufferView": file.view(bytes([1, 2])), "componentType": 5121}
    values = {"bufferView": file.view(np.array(TRIANGLE[1:], "float32").tobytes())}
    file.json["accessors"][0]["sparse"] = {"count": 2, "indices": indices, "values": values}
    if not has_base:
        del file.json["accessors"][0]["bufferView"]
    assert corners(file) == TRIANGLE


def test_only_the_visible_nodes_of_the_chosen_scene(corners):
    file = Gltf()
    file.node |= {"translation": [10, 0, 0], "rotation": QUARTER_TURN, "scale": [2, 1, 1]}
    hidden = {"children": [3], "extensions": {"KHR_node_visibility": {"visible": False}}}
    lift = {"matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1], "children": [0, 2]}
    file.json["nodes"] += [lift, hidden, {"mesh": 0}, {"mesh": 0}]
    file.json |= {"scenes": [{"nodes": [4]}, {"nodes": [1]}], "scene": 1}
    assert corners(file) == [[10, 0, 5], [10, 8, 5], [7, 0, 5]]


def test_instances_are_placed_within_their_node(corners):
    file = Gltf()
    rows = {
        "ROTATION": [[0, 0, 0, 1], QUARTER_TURN],
        "TRANSLATION": [(0, 0, 1), (0, 0, 2)],
        "SCALE": [(1, 1, 1), (2, 1, 1)],
    }
    instancing = {"attributes": {name: file.accessor(values) for name, values in rows.items()}}
    file.node |= {"scale": [1, 1, 10], "extensions": {"EXT_mesh_gpu_instancing": instancing}}
    assert corners(file) == [[0, 0, 10], [4, 0, 10], [0, 3, 10], [0, 0, 20], [0, 8, 20], [-3, 0, 20]]


def test_a_nodes_shape_keys_go_before_its_meshs(corners):
    file = Gltf()
    file.primitive["targets"] = [{"POSITION": file.accessor([(0, 0, 8), (0, 0, 0), (0, 0, 0)])}]
    assert corners(file) == TRIANGLE
    file.json["meshes"][0]["weights"], file.node["weights"] = [1], [0.25]
    assert corners(file) == [[0, 0, 2], *TRIANGLE[1:]]


def test_a_skin_follows_its_joints_and_not_its_node(corners):
    file = Gltf()
    file.attributes["JOINTS_0"] = file.accessor([(0, 1, 0, 0)] * 3, "uint8")
    file.attributes["WEIGHTS_0"] = file.accessor([(1, 0, 0, 0), (0.5, 0.5, 0, 0), (0, 1, 0, 0)])
    bound_at_2 = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -2, 1]
    file.json["skins"] = [{"joints": [1, 2], "inverseBindMatrices": file.accessor([bound_at_2] * 2)}]
    file.node |= {"skin": 0, "translation": [99, 0, 0]}
    file.json["nodes"] += [{"translation": [0, 0, 2], "children": [2]}, {"translation": [0, 0, 6]}]
    file.json["scenes"][0]["nodes"].append(1)
    assert corners(file) == [[0, 0, 0], [4, 0, 3], [0, 3, 6]]


def test_draco(read):
    file, paint = Gltf(wedge().vertices), np.array([(255, 55, 0)] * 4, "uint8")
    compressed = DracoPy.encode(wedge().vertices, wedge().faces, colors=paint)
    ids = {
        {0: "POSITION", 2: "COLOR_0"}[a["attribute_type"]]: a["unique_id"]
        for a in DracoPy.decode(compressed).attributes
    }
    file.attributes["COLOR_0"] = file.accessor(paint, "uint8", normalized=True)
    file.primitive["indices"] = file.accessor(wedge().faces.ravel(), "uint8")
    for accessor in file.json["accessors"]:
        del accessor["bufferView"]
    file.json["extensionsRequired"] = [name := "KHR_draco_mesh_compression"]
    file.primitive["extensions"] = {name: {"bufferView": file.view(compressed), "attributes": ids}}
    mesh = read("a.gltf", file.text())
    assert mesh.volume == pytest.approx(4000, rel=1e-3)
    assert colours_of(mesh) == {(255, 128, 0)}


def test_colours_are_linear_and_a_texture_is_left_out(read):
    file, surface = Gltf(), {"baseColorFactor": [1, 0.216, 0, 1], "baseColorTexture": {"index": 0}}
    file.json |= {"materials": [{"pbrMetallicRoughness": surface}], "extensionsRequired": ["KHR_texture_basisu"]}
    file.primitive["material"] = 0
    assert colours_of(read("a.gltf", file.text())) == {PLAIN_COLOUR}
    file.attributes["COLOR_0"] = file.accessor([(39321, 65535, 65535, 65535)] * 3, "uint16", normalized=True)
    assert colours_of(read("a.gltf", file.text())) == {(203, 128, 0)}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"extensionsRequired": ["EXT_meshopt_compression"]}, 'it uses "EXT_meshopt_compression"'),
        ({"asset": {"version": "1.0"}}, 'it uses "glTF 1.0"'),
        ({"meshes": [{"primitives": [{"mode": 0, "attributes": {"POSITION": 0}}]}]}, "point cloud"),
        ({"bufferViews": [{"buffer": 0, "byteLength": 999}]}, "ends too soon"),
        ({"bufferViews": [{"buffer": 0, "byteLength": 35}]}, "not a readable .gltf mesh"),
        ({"nodes": [{"mesh": 0, "children": [0]}]}, "more than 10,000 copies"),
    ],
)
def test_refusals(read, change, message):
    file = Gltf()
    file.json |= change
    with pytest.raises(gs.InputError, match=message):
        read("a.gltf", file.text())


@pytest.fixture
def scan(write, tmp_path):
    """Gives a scenario whose mesh is in scans/, and names its buffer as the test says."""

    def scan(uri):
        file = Gltf(wedge().triangles.reshape(-1, 3) / 1000)
        (tmp_path / "scans" / "data").mkdir(parents=True)
        for buffer in ("scans/data/my scan.bin", "outside.bin"):
            (tmp_path / buffer).write_bytes(file.data)
        (tmp_path / "scans" / "a.gltf").write_text(file.text(uri))
        return write(furniture("scans/a.gltf"))

    return scan


@pytest.mark.parametrize("uri", ["data/my%20scan.bin", "./data/my scan.bin", "Data\\My Scan.BIN"])
def test_a_side_file_is_found_beside_the_mesh_and_counts_as_an_input(scan, tmp_path, uri):
    scenario = gs.load(scan(uri))
    assert scenario.hall["thing"].shape.size == pytest.approx((20, 40, 30))
    assert scenario.files[-1].samefile(tmp_path / "scans/data/my scan.bin")


@pytest.mark.parametrize("uri", ["../outside.bin", "..%5Coutside.bin", "{}/outside.bin", "file:outside.bin"])
def test_a_side_file_elsewhere_is_refused(scan, tmp_path, uri):
    with pytest.raises(gs.InputError, match="only files in its own folder"):
        gs.load(scan(uri.format(tmp_path)))


def test_a_missing_side_file_is_named(scan):
    with pytest.raises(gs.InputError, match=r"a\.gltf.*gone\.bin"):
        gs.load(scan("gone.bin"))
