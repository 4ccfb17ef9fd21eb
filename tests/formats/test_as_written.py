"""Files as people write them give what clean ones give, or a message that names the cause."""

import json
import unicodedata

import pytest

import geisterschreck as gs
from geisterschreck.hall.spelling import spelling
from geisterschreck.text.language import Language
from geisterschreck.text.notation import parse
from helpers import ROOT
from sample_meshes import wedge

CLEAN = """title = "Größe"
door = "south-3"
tolerance_mm = 2.5
[[furniture]]
name = "piano"
at = "C3"
turn = 22.5
[[furniture]]
name = "Buch"
box = [50.8, 11, 60]
at = [200, 180]
lie = "back"
[[ghost]]
name = "blue-medium-1"
on = "piano"
[[ghost]]
name = "green-large-1"
at = [135, 20]
[[push]]
piece = "Buch"
toward = "east"
height = 5
distance = 2
[rules]
mirror = false
ghosts_give_cover = true
least_area_mm2 = 50
[expect]
seen = ["green-large-1"]
"""
TYPED = """Title = "Größe"
DOOR\u00a0= " Süd 3 "
"Tolerance MM" = "2,5mm"
[[Furniture]]
name = „Klavier“
at = " c 3"
turn = "22,5°"
[[ FURNITURE ]]
name = " Buch "
box = ["2 in", "1.1 cm", "6 Zentimeter"]
at = ["0,2 m", "180"]
lie = "Rücken"
[[ghost]]
name = "Blau mittel 1"
On = "KLAVIER"
[[ghost]]
name = "GRÜN  GROSS_1"
at = ["13,5 cm", 20]
[[push]]
piece = "buch"
toward = "Osten"
height = "5 MM"
distance = ",2 cm"
[Rules]
mirror = False
ghosts-give-cover = "Ja"
least_area_mm2 = "0,5 cm²"
[expect]
seen = ["gruen gross 1"]
"""
GOLDEN = ROOT / "tests" / "golden" / "format-1.jsonl"
SAVINGS = [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-le", "\n"), ("cp1252", "\r")]


@pytest.mark.parametrize(("encoding", "newline"), SAVINGS)
def test_a_scenario(write, tmp_path, encoding, newline):
    (path := tmp_path / "größe 1.toml").write_text(f"Format = 1\n{TYPED}", encoding=encoding, newline=newline)
    assert gs.load(path) == gs.load(write(CLEAN))


@pytest.mark.parametrize(("encoding", "newline"), SAVINGS)
def test_an_edition_and_its_deck(write, tmp_path, encoding, newline):
    clean = (
        'name = "Größe"\nboard = {fields = 5, field = 47}\nfriction.floor = 0.4\n'
        "furniture.piano.size = [70, 34, 62.5]\n"
        'ghosts = {colours = ["green", "red"], large.width = 25}\ndeck.cards = [{steps = 7, furniture = ["desk"]}]'
    )
    typed = (
        'format = 1\nName = "Größe"\nBoard = {Fields = "5", FIELD = "4,7 cm"}\nfriction.floor = "0,4"\n'
        'Furniture.Klavier.Size = ["7cm", 34, "62,5"]\nghosts = {colours = ["Grün", " ROT"], "Groß".width = "25 mm"}\n'
        '[[deck.cards]]\nSteps = 7.0\nfurniture = ["Schreibtisch "]'
    )
    (path := tmp_path / "typed.toml").write_text(typed, encoding=encoding, newline=newline)
    assert gs.load_edition(path) == gs.load_edition(write(clean))


@pytest.mark.parametrize(("encoding", "newline"), SAVINGS)
def test_a_record(tmp_path, encoding, newline):
    text = GOLDEN.read_text()
    for ours, theirs in {
        '"piano"': '"Klavier"',
        '"red-small-1"': '"Rot klein 1"',
        '"green"': '"Grün"',
        '"door":"south-': '"door":"S',
        '"door":"west-': '"door":"Westen ',
        '"type":"look"': '"Type" : " LOOK"',
        '"C3"': '"c3"',
    }.items():
        assert ours in text or "door" in ours
        text = text.replace(ours, theirs)
    (path := tmp_path / "spiel.jsonl").write_text(text, encoding=encoding, newline=newline)
    typed, clean = gs.load_record(path), gs.load_record(GOLDEN)
    assert (typed.events, typed.opening.state) == (clean.events, clean.opening.state)


def test_a_records_choice_of_several_words(tmp_path):
    action = {"do": "Pick", "option": "Tisch to Ost 2"}
    line = json.dumps({"type": "action", "player": "red", "decision": "clear-out", "action": action})
    (path := tmp_path / "game.jsonl").write_text(f"{GOLDEN.read_text().splitlines()[0]}\n{line}\n")
    assert gs.load_record(path).events[0].action == gs.Pick("table to east-2")


def test_a_records_key_given_twice(tmp_path):
    header = GOLDEN.read_text().partition("\n")[0]
    (path := tmp_path / "game.jsonl").write_text(f'{header}\n{{"type":"round","round":1,"Round":2,"holder":"red"}}\n')
    with pytest.raises(gs.InputError, match="line 2: a key is given twice"):
        gs.load_record(path)


@pytest.mark.parametrize(
    "path",
    [
        r'"Meine Möbel\tisch\neu.stl"',
        r"'Meine Möbel\tisch\neu.stl'",
        json.dumps(r".\Meine Möbel\tisch\neu.stl"),
        unicodedata.normalize("NFD", '" meine möbel/Tisch/NEU.stl "'),
    ],
)
def test_a_path(write, tmp_path, path):
    (folder := tmp_path / "Meine Möbel" / "tisch").mkdir(parents=True)
    wedge().export(folder / "neu.stl")
    scenario = gs.load(write(f'[[furniture]]\nname = "x"\nat = "A1"\nmesh = {path}\n'))
    assert scenario.hall["x"].shape.size == (20, 30, 40)


@pytest.mark.parametrize(
    ("typed", "door"),
    [("S3", "south-3"), ("o 6", "east-6"), ("E1", "east-1"), ("Nord_2", "north-2"), ("WEST4", "west-4")],
)
def test_a_door(empty, typed, door):
    assert empty.board.door(typed).name == door


def test_the_german_names_that_we_print_are_read():
    words = {word for name in gs.load_edition().names for word in name.split("-") if word.isalpha()}
    for word in (*words, "south", "west", "north", "east"):
        assert spelling(Language("de").name(word)) == word


def test_names_typed_in_a_game():
    assert parse("Rot klein 1 c4 in Schreibtisch", gs.Walk, "red") == parse("small-1 C4 in desk", gs.Walk, "red")
    assert parse("Klavier 100, 120 turn -90", gs.Move, "red") == gs.Move("piano", (100, 120), turn=-90)
    assert [parse(text, gs.Pick, "red").option for text in ("Süd", "N2")] == ["south", "north-2"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "box = [13,5, 20]",
            r"line 4: \[13,5, 20\] is ambiguous: 13,5 may be two numbers, or one with a decimal comma",
        ),
        ("box = [13,5,20,30]", "it has 4 numbers.*not a decimal comma"),
        ("turn = 13,5", 'A decimal comma needs quotes, as in "13,5"'),
        ("box = [13 cm, 2, 3]", "A number with a unit needs quotes"),
        ('box = ["1,000", 2, 3]', r'"1,000" is ambiguous\. Write 1000 or 1\.000'),
        ('box = ["1.234,5", 2, 3]', "is no number"),
        ('box = ["3 kg", 2, 3]', "a unit that does not fit here"),
        ('turn = "3 cm"', "a unit that does not fit here"),
        ('turn = 1\n" Turn" = 2', 'the key "turn" is given twice'),
        ('unit = "cm"', "unit, up and front describe a mesh"),
        ("size = [1, 2, 3]", "size is for a mesh"),
    ],
)
def test_what_is_ambiguous_or_would_be_ignored(write, line, message):
    with pytest.raises(gs.InputError, match=message):
        gs.load(write(f'[[furniture]]\nname = "book"\n{line}\nat = "A1"\n'))


def test_commas_in_text_and_comments_are_no_numbers(write):
    scenario = gs.load(write('title = "[13,5, 20] TRUE"  # [1,5, 2]\n[[ghost]]\nname = "red-small-1"\nat = [13,50]'))
    assert (scenario.title, scenario.hall["red-small-1"].pose.centre[:2]) == ("[13,5, 20] TRUE", (13, 50))


def test_one_piece_under_two_names(write):
    with pytest.raises(gs.InputError, match=r"furniture 2 \(Klavier\): furniture 1 \(piano\) has the same name"):
        gs.load(write('furniture = [{name = "piano", at = "A1"}, {name = "Klavier", at = "E5"}]'))
    with pytest.raises(gs.InputError, match="given twice"):
        gs.load_edition(write("furniture = {piano.size = [9, 9, 9], klavier.size = [8, 8, 8]}"))
