import numpy as np
import pytest
import trimesh

import geisterschreck as gs
from sample_meshes import archive, colours_of, mesh_xml, model, wedge

CUBE = trimesh.creation.box(bounds=[(0, 0, 0), (10, 10, 10)])
ROD = trimesh.creation.box(bounds=[(4, 4, -5), (6, 6, 15)])  # it passes through the cube
SHIFT = 'transform="1 0 0 0 1 0 0 0 1 20 0 0"'


def solid(number, mesh=CUBE, attributes=""):
    return f'<object id="{number}" {attributes}>{mesh_xml(mesh)}</object>'


def group(number, *components):
    return f'<object id="{number}"><components>{"".join(f"<component {c}/>" for c in components)}</components></object>'


def test_transforms_apply_from_the_inside_out(read):
    resources = solid(1, wedge()) + group(2, f'objectid="1" {SHIFT}')
    mesh = read("a.3mf", archive(model(resources, '<item objectid="2" transform="0 1 0 -1 0 0 0 0 2 0 0 5"/>')))
    assert mesh.bounds.tolist() == [[-30, 20, 5], [0, 40, 85]]


def test_only_what_is_built_counts_whatever_its_name(read):
    resources = solid(1, attributes='name="a" partnumber="7"') + solid(2, wedge(), 'name="a" partnumber="7"')
    resources += solid(3, ROD) + solid(4, ROD, 'type="support"') + solid(5, ROD, 'type="solidsupport"')
    build = f'<item objectid="1" partnumber="7"/><item objectid="2" partnumber="7" {SHIFT}/>'
    build += '<item objectid="3" printable="0"/><item objectid="4"/><item objectid="5"/>'
    assert read("a.3mf", archive(model(resources, build))).volume == pytest.approx(1000 + 4000)


def test_each_file_has_its_own_ids_and_unit(read):
    main = model(
        solid(1, wedge()) + group(2, f'objectid="2" p:path="/3D/M%C3%B6bel.model" {SHIFT}'), '<item objectid="2"/>'
    )
    other = model(solid(1) + group(2, 'objectid="1"'), attributes='unit="centimeter"')
    relationships = '<Relationships><Relationship Type="x/3dmodel" Target="/main.model"/></Relationships>'
    files = {"_rels/.rels": relationships, "Main.model": main, "3D/Möbel.model": other}
    assert read("a.3mf", archive("", files)).bounds.tolist() == [[20, 0, 0], [120, 100, 100]]


def test_colours(read):
    palettes = '<basematerials id="7"><base displaycolor="#000000"/><base displaycolor="#C80000FF"/></basematerials>'
    palettes += '<m:colorgroup id="8"><m:color color="#00005a"/><m:color color="#005a00"/></m:colorgroup>'
    painted = solid(1, attributes='pid="7" pindex="1"').replace("<triangle v", '<triangle pid="8" p1="0" v', 1)
    painted = painted.replace("<triangle v", '<triangle pid="8" p1="0" p2="1" p3="1" v', 1)
    assert colours_of(read("a.3mf", archive(model(palettes + painted)))) == {(200, 0, 0), (0, 0, 90), (0, 60, 30)}


def prusa(kind, rod=ROD, build='<item objectid="1"/>'):
    volumes = '<volume firstid="0" lastid="11"><slic3rpe:text text="Boo"/></volume>'
    volumes += (
        f'<volume firstid="12" lastid="{11 + len(rod.faces)}"><metadata key="volume_type" value="{kind}"/></volume>'
    )
    red = '<basematerials id="7"><base displaycolor="#C80000"/></basematerials>'
    main = model(red + solid(1, CUBE + rod, 'pid="7" pindex="0"'), build)
    return archive(main, {"Metadata/Slic3r_PE_model.config": f'<config><object id="1">{volumes}</object></config>'})


def bambu(kind):
    main = model(group(1, *(f'objectid="{number}" p:path="/3D/parts.model"' for number in (1, 2))))
    parts = model(solid(1) + solid(2, ROD, 'type="model"' if kind == "normal_part" else 'type="other"'), "")
    settings = f'<config><object id="1"><part id="1"/><part id="2" subtype="{kind}"/></object></config>'
    return archive(main, {"3D/parts.model": parts, "Metadata/model_settings.config": settings})


def cura(setting, value):
    note = f'<metadatagroup><metadata name="cura:{setting}">{value}</metadata></metadatagroup><mesh>'
    return archive(model(solid(2) + solid(3, ROD).replace("<mesh>", note) + group(1, 'objectid="2"', 'objectid="3"')))


@pytest.mark.parametrize(
    ("slicer", "arguments", "volume"),
    [
        (prusa, ["ModelPart"], 1080),
        (prusa, ["ParameterModifier"], 1000),
        (prusa, ["SupportEnforcer"], 1000),
        (prusa, ["NegativeVolume"], 960),
        (bambu, ["normal_part"], 1080),
        (bambu, ["modifier_part"], 1000),
        (bambu, ["support_blocker"], 1000),
        (bambu, ["negative_part"], 960),
        (cura, ["anti_overhang_mesh", "False"], 1080),
        (cura, ["anti_overhang_mesh", "True"], 1000),
        (cura, ["infill_mesh", "True"], 1000),
    ],
)
def test_a_slicers_parts(read, slicer, arguments, volume):
    assert read("a.3mf", slicer(*arguments)).volume == pytest.approx(volume)


def test_a_negative_part_cuts_only_its_own_copy_and_keeps_the_colour(read):
    build = '<item objectid="1"/><item objectid="1" transform="-1 0 0 0 1 0 0 0 1 10 2 12"/>'
    mesh = read("a.3mf", prusa("NegativeVolume", build=build))
    assert mesh.volume == pytest.approx(2 * 960)
    assert colours_of(mesh) == {(200, 0, 0)}


def test_one_mesh_as_a_part_and_as_a_negative_part(read):
    main = model(solid(2) + group(1, 'objectid="2"', 'objectid="2" transform="1 0 0 0 1 0 0 0 1 4 0 0"'))
    settings = '<config><object id="1"><part id="2"/><part id="2" subtype="negative_part"/></object></config>'
    assert read("a.3mf", archive(main, {"Metadata/model_settings.config": settings})).extents.tolist() == [4, 10, 10]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (archive(model(solid(1), attributes='requiredextensions="p b"')), "beamlattice/2017/02"),
        (archive(model(solid(1).replace("</mesh>", "<b:beamlattice/></mesh>"))), 'it uses "beamlattice"'),
        (archive(model("", '<item objectid="1" p:path="/gone.model"/>')), "lacks /gone.model"),
        (archive(model(group(1, 'objectid="1"'))), "not a readable"),
        (archive(model(solid(1), attributes='unit="cubit"')), 'unit "cubit" is unknown'),
        (prusa("NewKindOfPart"), 'it uses "NewKindOfPart"'),
        (prusa("NegativeVolume", ROD.submesh([np.arange(11)], append=True)), "negative part cannot be cut out"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(read, content, message):
    with pytest.raises(gs.InputError, match=message):
        read("a.3mf", content)
