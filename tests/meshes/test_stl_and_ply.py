import struct

import pytest

import geisterschreck as gs
from sample_meshes import colours_of, exported, wedge

BINARY, TEXT = exported(wedge(), "stl"), exported(wedge(), "stl_ascii")


@pytest.mark.parametrize(
    "content",
    [
        b"solid with vertex colours".ljust(80) + BINARY[80:] + b"\r\n",
        BINARY[:80] + bytes(4) + BINARY[84:],
        TEXT.upper(),
        TEXT.replace(b"\n", b" "),
        TEXT.replace(b".", b","),
        TEXT.replace(b"solid", b"solid facet vertex 1 2 3 "),
        TEXT.replace(b"endfacet", b"endfacet\nendsolid one\nsolid two", 1),
    ],
    ids=["solid in the header", "no count", "capitals", "one line", "commas", "odd name", "two solids"],
)
def test_ways_to_write_an_stl(read, content):
    assert read("a.stl", content).triangles.tolist() == wedge().triangles.tolist()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BINARY[:-50], "ends too soon"),
        (TEXT[: TEXT.rindex(b"facet normal")], "ends too soon"),
        (BINARY[:80] + struct.pack("<I", 3) + BINARY[84:], "more than its header says"),
        (TEXT.replace(b"vertex", b"vertx", 1), "not a readable"),
    ],
    ids=["cut", "cut text", "low count", "lost vertex"],
)
def test_an_stl_that_would_lose_triangles(read, content, message):
    with pytest.raises(gs.InputError, match=message):
        read("a.stl", content)


LAYOUTS = {"ascii": None, "binary_little_endian": "<", "binary_big_endian": ">"}
POINTS = [(0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 4, 0), (0, 0, 3), (4, 0, 3)]
VERTICES = "element vertex 6\nproperty float x\nproperty double y\nproperty short z\n"
VERTEX_ROWS = [("fdh", point) for point in POINTS]
FACES = "element face 2\nproperty list uchar int vertex_indices\n"
FACE_ROWS = [("B4i", (4, 0, 1, 2, 3)), ("B3i", (3, 0, 2, 4))]  # a dart of area 6, and a triangle of area 6


def ply(layout, header, rows, newline="\n"):
    head = f"ply\nformat {layout} 1.0\ncomment Möbel, end_header\n{header}end_header\n".replace("\n", newline).encode()
    if layout == "ascii":
        return head + "".join(" ".join(map(str, values)) + newline for _, values in rows).encode()
    return head + b"".join(struct.pack(LAYOUTS[layout] + types, *values) for types, values in rows)


@pytest.mark.parametrize("layout", LAYOUTS)
class TestPly:
    @pytest.mark.parametrize("newline", ["\n", "\r\n"])
    def test_mixed_and_concave_faces(self, read, layout, newline):
        assert read("a.ply", ply(layout, VERTICES + FACES, VERTEX_ROWS + FACE_ROWS, newline)).area == pytest.approx(12)

    def test_faces_first_with_colours_and_other_data(self, read, layout):
        faces = "element face 2\nproperty list uint8 float32 texcoord\nproperty list int ushort vertex_index\n"
        faces += "property uchar red\nproperty uchar green\nproperty uchar blue\nelement edge 1\nproperty int a\n"
        rows = [("B2fi4H3B", (2, 0.5, 0.5, 4, 0, 1, 2, 3, 9, 8, 7)), ("Bi3H3B", (0, 3, 0, 2, 4, 1, 2, 3)), ("i", (5,))]
        mesh = read("a.ply", ply(layout, faces + VERTICES, rows + VERTEX_ROWS))
        assert mesh.area_faces[mesh.visual.face_colors[:, 0] == 9].tolist() == pytest.approx([3, 3])
        assert colours_of(mesh) == {(9, 8, 7), (1, 2, 3)}

    @pytest.mark.parametrize(("kind", "code", "red"), [("uchar", "B", 51), ("ushort", "H", 13107), ("float", "f", 0.2)])
    def test_colours_of_vertices(self, read, layout, kind, code, red):
        channels = "".join(f"property {kind} {name}\n" for name in ("red", "green", "blue"))
        rows = [(f"fdh3{code}", (*point, red, 0, 0)) for point in POINTS]
        assert colours_of(read("a.ply", ply(layout, VERTICES + channels + FACES, rows + FACE_ROWS))) == {(51, 0, 0)}

    def test_strips(self, read, layout):
        header = VERTICES + "element tristrips 2\nproperty list int int vertex_indices\n"
        rows = [("9i", (8, 0, 2, 4, 5, -1, 0, 1, 3)), ("4i", (3, 1, 2, 3))]
        assert read("a.ply", ply(layout, header, VERTEX_ROWS + rows)).area_faces.tolist() == [6, 6, 3, 3]

    @pytest.mark.parametrize(
        ("faces", "rows", "message"),
        [
            (FACES, FACE_ROWS[:1], "ends too soon"),
            (FACES, FACE_ROWS * 2, "more than its header says"),
            (FACES, [("B3i", (3, 0, 1, -1))] * 2, "names a vertex"),
            ("", [], "point cloud"),
            (FACES.replace("2", "0"), [], "point cloud"),
        ],
    )
    def test_refusals(self, read, layout, faces, rows, message):
        with pytest.raises(gs.InputError, match=message):
            read("a.ply", ply(layout, VERTICES + faces, VERTEX_ROWS + rows))
