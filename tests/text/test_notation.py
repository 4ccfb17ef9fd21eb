import pytest

import geisterschreck as gs
from geisterschreck.text.language import LANGUAGES, Language
from geisterschreck.text.notation import keyword, parse, parse_correction, parse_overruling, spell, spell_for_people


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("piano C3 turn 90 lie back", gs.Move("piano", "C3", turn=90, lie="back")),
        ("mirror 100,78.5 lean red-large-1", gs.Move("mirror", (100.0, 78.5), lean="red-large-1")),
        ("table on desk", gs.Move("table", on="desk")),
        ("mirror lie back on desk,trolley", gs.Move("mirror", lie="back", on=("desk", "trolley"))),
        ("piano in table", gs.Move("piano", inside="table")),
        ("desk 20,30 anchor south-west", gs.Move("desk", (20.0, 30.0), anchor="south-west")),
        ("desk gap west:30,north:5:piano", gs.Move("desk", gap={"west": 30.0, "north": {"piano": 5.0}})),
        ("desk C3 slide west", gs.Move("desk", "C3", slide="west")),
        ("desk knock north", gs.Move("desk", knock_over="north")),
        ("red-small-1 out", gs.Walk("red-small-1", "out")),
        (
            "red-small-1 C4 at 100,150 in desk via A1,A4 merge red-small-2",
            gs.Walk("red-small-1", "C4", gs.Spot((100.0, 150.0), inside="desk"), via=("A1", "A4"), merge="red-small-2"),
        ),
        ("B1 under table", gs.Put("B1", gs.Spot(under="table"))),
        ("blue-small-1", gs.Replace("blue-small-1")),
        ("piano 40,30 anchor south-west slide north", gs.Move("piano", (40, 30), anchor="south-west", slide="north")),
        ("piano gap west:30,south:5:desk", gs.Move("piano", gap={"west": 30, "south": {"desk": 5}})),
        ("mirror on desk,table", gs.Move("mirror", on=("desk", "table"))),
        ("pass", gs.Pass()),
        ("south-3", gs.Pick("south-3")),
        ("floor-is-lava", gs.Pick("floor-is-lava")),
        ("none", gs.Topple()),
        ("piano desk", gs.Topple(("piano", "desk"))),
        ("piano to south-2", gs.Pick("piano to south-2")),
        ("south", gs.Pick("south")),
        ("4", gs.Roll(4)),
        ("8 piano desk", gs.Draw(8, ("piano", "desk"))),
    ],
)
def test_an_action_reads_as_it_is_typed(text, action):
    assert (parse(text, type(action), "red"), spell(action)) == (action, text)
    for say in map(Language, LANGUAGES):
        assert parse(spell_for_people(action, say), type(action), "red") == action


def test_names_are_read_as_german_prose_has_them():
    assert spell_for_people(gs.Move("trolley", "C3", lean="green-large-1"), Language("de")) == (
        "Servierwagen C3 an Grün groß 1"
    )
    assert parse("Süd 3", gs.Pick, "red") == gs.Pick("south-3")
    assert parse("groß 1 C4", gs.Walk, "green") == gs.Walk("green-large-1", "C4")


def test_german_numbers_and_corners():
    typed = "Klavier 40,5; 30 gedreht 22,5 Ecke Südwest"
    assert parse(typed, gs.Move, "red") == gs.Move("piano", (40.5, 30), turn=22.5, anchor="south-west")


@pytest.mark.parametrize("kind", [gs.Move, gs.Walk, gs.Put, gs.Replace, gs.Draw])
def test_the_examples_of_the_help_mean_the_same_in_both_languages(kind):
    def examples(code):
        lines = Language(code)(f"help-{kind.__name__.lower()}").splitlines()
        return [parse(line.partition(" | ")[0], kind, "red") for line in lines]

    assert examples("de") == examples("en")


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_examples_for_a_real_table(code):
    lines = [line.partition(" | ")[0].partition(" ") for line in Language(code)("help-manual").splitlines()]
    assert [keyword(first) for first, _, _ in lines] == ["undo", "correct", "correct", "correct", "seen", "hidden"]
    assert [parse_correction(rest) for _, _, rest in lines[1:4]] == [
        (gs.Move("piano", "C3", turn=90), False),
        (gs.Move("mirror", (90, 70), tilt=20), True),
        (gs.Walk("red-small-1", "B2", gs.Spot((60, 70))), False),
    ]
    assert [parse_overruling(rest) for _, _, rest in lines[4:]] == [("red-small-1", None), ("red-small-1", "south-3")]


def test_case_spaces_and_ones_own_colour_are_free():
    assert parse(" Small-1  c4 AT 100, 150", gs.Walk, "blue") == gs.Walk("blue-small-1", "C4", gs.Spot((100, 150)))


@pytest.mark.parametrize(
    "text", ["", "small-1", "small-1 C4 at", "small-1 C4 behind piano", "small-1 C4 turn left", "small-1 C4 at C4"]
)
def test_what_cannot_be_read_gets_the_usage(text):
    with pytest.raises(gs.InputError, match="Type GHOST FIELD"):
        parse(text, gs.Walk, "red")
