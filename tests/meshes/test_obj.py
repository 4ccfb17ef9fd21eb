import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import geisterschreck as gs
from geisterschreck.hall.shape import PLAIN_COLOUR
from sample_meshes import colours_of, furniture, wedge

CORNERS = "v 0 0 0\nv 4 0 0\nv 0 3 0\n"
OUTLINES = {
    "dart": ([(0, 0), (2, 1), (4, 0), (2, 4)], 6),
    "comb": ([(0, 0), (5, 0), (5, 3), (4, 3), (4, 1), (3, 1), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)], 11),
    "corners in a line": ([(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2), (0, 1)], 3),
    "frame with a seam": ([(0, 0), (4, 0), (4, 4), (0, 4), (0, 0), (1, 1), (1, 3), (3, 3), (3, 1), (1, 1)], 12),
}


@pytest.mark.parametrize("name", OUTLINES)
def test_a_concave_polygon_keeps_its_area_from_any_corner_and_side(read, name):
    outline, area = OUTLINES[name]
    for start in range(len(outline)):
        turn = Rotation.random(random_state=start)
        points = turn.apply(np.roll([(x, y, 0) for x, y in outline], start, axis=0))
        text = "".join(f"v {x} {y} {z}\n" for x, y, z in points)
        mesh = read("a.obj", text + "f " + " ".join(str(number + 1) for number in range(len(points))))
        assert mesh.area == pytest.approx(area)
        assert mesh.triangles_cross.sum(axis=0) == pytest.approx(turn.apply((0, 0, 2 * area)))


@pytest.mark.parametrize(
    "text",
    [
        CORNERS + "vt 0 0\nvn 0 0 1\nf 1/1 2/1/1 3//1",
        CORNERS + "f -3 -2 -1\nv 9 9 9\n",
        "f 1 2 3\n" + CORNERS,
        CORNERS + "f 1 \\\n 2 \\\r\n 3\n",
        CORNERS + "mtllib C:\\models\\\nf 1 2 3 # the only face\n#f 3 2 1 \\\n#v\n",
        CORNERS + "v 9 9 9\nl 1 4\np 4\nf 1 4\nf 1 4 4\ns off\nf 1 2 3\n",
        "\tv\t0 0 0 1\r  v +4.0e0  0 0 1\rv 0 3. -0\r\rf\t1\t2\t3  \r",
        "v 0,0 0,0 0,0\nv 4,0 0,0 0,0\nv 0,0 3,0 0,0\nf 1 2 3\n",
    ],
)
def test_ways_to_write_one_triangle(read, text):
    assert read("a.obj", text).triangles.tolist() == [[[0, 0, 0], [4, 0, 0], [0, 3, 0]]]


@pytest.mark.parametrize("colour", ["1 0.2 0", "255 51 0", "1 0.2 0 1"])
def test_colours_of_vertices(read, colour):
    assert colours_of(read("a.obj", CORNERS.replace("\n", f" {colour}\n") + "f 1 2 3")) == {(255, 51, 0)}


def test_colours_of_materials(read, tmp_path):
    text = f"mtllib my paint.mtl\n{CORNERS}f 1 2 3\n" + "".join(
        f"usemtl {name}\nf 1 2 3\n" for name in ("a #1", "a #2", "d")
    )
    assert colours_of(read("a.obj", text)) == {PLAIN_COLOUR}
    (tmp_path / "my paint.mtl").write_text(
        "newmtl a #1\nKd 1 0.2 0\nnewmtl a #2\nKd 1 1 1\nmap_Kd c.png\nnewmtl d\n Kd 0.2"
    )
    colours = read("a.obj", text).visual.face_colors[:, :3]
    assert list(map(tuple, colours)) == [PLAIN_COLOUR, (255, 51, 0), PLAIN_COLOUR, (51, 51, 51)]


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("f 0 1 2", "names a vertex that the file does not have"),
        ("f 1 2 4", "names a vertex"),
        ("f -1 -2 -4", "names a vertex"),
        ("f 1 2 x", 'line 4 cannot be read: "f 1 2 x"'),
        ("f 1 2 3\nv 1 2", "line 5 cannot be read"),
        ("f 1 2 3\nf3 2 1", "line 5 cannot be read"),
        ("f 1 2 3\ncstype bspline\nsurf 0 1 0 1 1 2 3", "free-form surfaces"),
        ("f 1 2 3\ncall other.obj", 'it uses "call"'),
        ("l 1 2 3", "only points or lines"),
    ],
)
def test_refusals(read, rest, message):
    with pytest.raises(gs.InputError, match=message):
        read("a.obj", CORNERS + rest)


def test_a_material_file_is_an_input_only_if_it_is_read(write, tmp_path):
    (tmp_path / "a.obj").write_text("mtllib A.MTL gone.mtl ../b.mtl\nusemtl red\n" + wedge().export(file_type="obj"))
    (tmp_path / "a.mtl").write_text("newmtl red\nKd 0.8 0 0")
    scenario = gs.load(write(furniture("a.obj")))
    assert (scenario.hall["thing"].shape.colours == (204, 0, 0)).all()
    assert [file.name.lower() for file in scenario.files] == ["table.toml", "a.obj", "a.mtl"]


def test_a_triangle_without_area_adds_nothing_to_the_size(read):
    mesh = read("a.obj", CORNERS + "v 50 0 0\nv 90 0 0\nv 2 0 0\nf 1 2 3\nf 2 4 5\nf 1 6 2\n")
    assert (mesh.extents.tolist(), len(mesh.faces)) == ([4, 3, 0], 2)
