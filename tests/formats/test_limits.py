"""The limits of docs/limits.md, and seeded properties of saving and of mangled files."""

import base64
import json
import re
import struct
import warnings
import zipfile
import zlib

import numpy as np
import pytest
import trimesh
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

import geisterschreck as gs
from geisterschreck.formats.edition.loading import edition_from
from geisterschreck.formats.record.record import load_record_upload
from geisterschreck.formats.scenario.loading import load_upload
from geisterschreck.formats.scenario.saving import scenario_text
from geisterschreck.meshes import convex_parts
from helpers import ROOT
from sample_meshes import exported, furniture, mesh_xml, wedge

GOLDEN = ROOT / "tests" / "golden" / "format-1.jsonl"


def seeded(examples):
    return settings(derandomize=True, max_examples=examples, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.fixture(autouse=True)
def _quick_and_quiet(monkeypatch):
    monkeypatch.setattr(convex_parts, "decomposed", lambda *_: [])
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", gs.HallWarning)
        warnings.simplefilter("ignore", gs.RecordWarning)
        yield


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[furniture]]\nname = "x"\n' * 201, "furniture: it has 201 entries, and the limit is 200"),
        ("edition.board.fields = 27", "less than or equal to 26"),
        ("edition.board.field = 301", "less than or equal to 300"),
        ("edition.deck.cards = [" + "{steps = 1}," * 501 + "]", "501 entries, and the limit is 500"),
        ("a" + ".a" * 400_000 + " = 1", "nested deeper than the limit of 16"),
        ('"a,".' * 100_000 + "a = 1", "nested deeper than the limit of 16"),
        ("a = " + "{a = " * 17, "nested deeper than the limit of 16"),
        ('a = "' + '\\"' * 400_000, "not valid TOML"),
        ("a = " + "9" * 500_000, "not valid TOML"),
    ],
    ids=lambda value: value[:25],
)
def test_beyond_a_limit(write, text, message):
    with pytest.raises(gs.InputError, match=message):
        gs.load(write(text))


@pytest.mark.parametrize(("name", "read"), [("a.toml", gs.load), ("a.jsonl", gs.load_record)])
def test_a_huge_file_is_refused_unread(tmp_path, name, read):
    with (tmp_path / name).open("wb") as file:
        file.truncate(10**11)
    with pytest.raises(gs.InputError, match="larger than the limit of 100 MB"):
        read(tmp_path / name)


def test_too_many_triangles(write, tmp_path):
    with (tmp_path / "a.stl").open("wb") as file:
        file.write(bytes(80) + struct.pack("<I", 500_001))
        file.truncate(84 + 50 * 500_001)
    with pytest.raises(gs.InputError, match="500,001 triangles, and the limit is 500,000"):
        gs.load(write(furniture("a.stl")))

    scene = trimesh.Scene()
    scene.add_geometry(trimesh.creation.icosphere(5, 10), geom_name="ball")
    for number in range(24):
        scene.graph.update(f"copy {number}", geometry="ball")
    scene.export(tmp_path / "a.glb")
    with pytest.raises(gs.InputError, match="512,000 triangles"):
        gs.load(write(furniture("a.glb")))

    scene.geometry["ball"].export(tmp_path / "ball.ply")
    colours = json.dumps(list("abcdefgh"))
    with pytest.raises(gs.InputError, match="more triangles together than the limit of 3,000,000"):
        gs.load_edition(write(f'ghosts = {{colours = {colours}, small.count = 20, small.mesh = "ball.ply"}}'))


def test_a_3mf_whose_parts_multiply(write, tmp_path):
    mesh = mesh_xml(wedge())
    doubling = "".join(
        f'<object id="{n + 1}"><components><component objectid="{n}"/><component objectid="{n}"/></components></object>'
        for n in range(40)
    )
    objects = f'<resources><object id="0">{mesh}</object>{doubling}</resources>'
    model = f'<model>{objects}<build><item objectid="40"/></build></model>'
    with zipfile.ZipFile(tmp_path / "a.3mf", "w") as archive:
        archive.writestr("3D/3dmodel.model", model)
    with pytest.raises(gs.InputError, match="more than 10,000 copies"):
        gs.load(write(furniture("a.3mf")))


lengths = st.floats(10, 40)
own_names = st.text(min_size=1, max_size=12).map(lambda name: f"<{name}>").filter(str.isprintable)


@st.composite
def editions(draw):
    figures = {
        "board": {"fields": draw(st.integers(4, 9)), "field": draw(st.floats(40, 60))},
        "friction": {"floor": draw(st.floats(0.3, 1))},
        "furniture": {"desk": {"size": {"assumed": draw(st.lists(lengths, min_size=3, max_size=3))}}},
        "ghosts": {"small": {"height": draw(lengths)}},
    }
    chosen = draw(st.sets(st.sampled_from(sorted(figures))))
    return edition_from({"name": draw(st.text(max_size=8))} | {key: figures[key] for key in sorted(chosen)})


@seeded(15)
@given(edition=editions(), title=st.text(max_size=30), names=st.tuples(own_names, own_names), seed=st.integers(0, 999))
@pytest.mark.slow
def test_saving_and_loading_gives_the_same_scenario(write, tmp_path, edition, title, names, seed):
    random = np.random.default_rng(seed)
    trimesh.convex.convex_hull(random.uniform(0, 40, (12, 3))).export(tmp_path / "stone.ply")
    stone = gs.load(write(furniture("stone.ply").replace("at =", "centre = [50, 50, 50]\n#"))).hall["thing"].shape
    pieces = [edition.piece(names[0], stone), gs.box(f"{names[1]}!", *random.uniform(1, 90, 3))]
    pieces += [edition.piece(name) for name in random.choice(edition.names, 5, replace=False).tolist()]
    poses = zip(random.uniform(0, 200, (7, 3)).tolist(), Rotation.random(7, random).as_quat().tolist(), strict=True)
    hall = gs.Hall(edition, tuple(p.at(gs.Pose(tuple(c), tuple(q))) for p, (c, q) in zip(pieces, poses, strict=True)))
    scenario = gs.Scenario(hall, title=title, door="west-2", tolerance_mm=random.uniform(0, 5))
    gs.save(scenario, tmp_path / "saved.toml")
    assert gs.load(tmp_path / "saved.toml") == scenario


SPLICES = [
    b"",
    b"\0",
    b"\xff\xfe",
    b'"',
    b"'''",
    b"[",
    b"]]",
    b"{",
    b",",
    b"\\",
    b"\n",
    b"-",
    b"9",
    b"e99",
    b"nan",
    b".",
]


@st.composite
def mangled(draw, content):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, 10**6)) * 7919 % (len(content) + 1)  # spread, since small numbers are favoured
        gone = draw(st.sampled_from([0, 1, 1, 4, 30, len(content)]))
        content = content[:start] + draw(st.sampled_from(SPLICES) | st.binary(max_size=4)) + content[start + gone :]
    return content


def outcome(read, *arguments):
    """Anything but an InputError fails the test."""
    try:
        return read(*arguments)
    except gs.InputError as error:
        return str(error)


def is_read_or_named(result, kind, name):
    return isinstance(result, kind) or result.startswith(name)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    wedge().export(folder / "wedge.stl")
    text = f'format = 1\nedition.furniture.piano.mesh = "wedge.stl"\n{furniture("wedge.stl")}'
    (folder / "table.toml").write_text(f'{text}[[ghost]]\nname = "red-small-1"\nat = "A1"')
    return scenario_text(gs.load(folder / "table.toml")).encode()


@seeded(150)
@given(data=st.data())
def test_a_mangled_scenario(saved, data):
    assert is_read_or_named(outcome(load_upload, "a.toml", data.draw(mangled(saved))), gs.Scenario, "a.toml")


@seeded(60)
@given(data=st.data())
def test_a_mangled_packed_mesh(saved, data):
    text = re.findall(rb"'(\S{50,})'", saved)[-1]
    damaged = base64.b64encode(zlib.compress(data.draw(mangled(zlib.decompress(base64.b64decode(text))))))
    assert is_read_or_named(outcome(load_upload, "a.toml", saved.replace(text, damaged)), gs.Scenario, "a.toml")


@seeded(100)
@given(content=mangled((ROOT / "models" / "standard.toml").read_bytes()))
def test_a_mangled_edition(tmp_path, content):
    (path := tmp_path / "box.toml").write_bytes(content)
    assert is_read_or_named(outcome(gs.load_edition, path), gs.Edition, str(path))


@seeded(100)
@given(content=mangled(b"".join(GOLDEN.read_bytes().splitlines(keepends=True)[:20])))
def test_a_mangled_record(content):
    assert is_read_or_named(outcome(load_record_upload, "a.jsonl", content), gs.Record, "a.jsonl")


@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "obj", "ply", "glb", "3mf"])
@seeded(25)
@given(data=st.data())
@pytest.mark.slow
def test_a_mangled_mesh(write, tmp_path, kind, data):
    content = exported(wedge(), kind)
    (tmp_path / f"a.{kind[:3]}").write_bytes(data.draw(mangled(content)))
    path = write(furniture(f"a.{kind[:3]}", 'unit = "mm"\nup = "z"'))
    assert is_read_or_named(outcome(gs.load, path), gs.Scenario, str(path))
