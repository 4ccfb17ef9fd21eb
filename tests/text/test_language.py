import ast
import copy
import json
import pickle
import re
import tomllib
from fnmatch import fnmatchcase
from string import Formatter

import pytest

import geisterschreck as gs
from geisterschreck.errors import located
from geisterschreck.messages import Message
from geisterschreck.text.language import ENGLISH, LANGUAGES, Language
from geisterschreck.text.verdicts import area, share_of_outline
from helpers import ROOT

SOURCE = ROOT / "sim" / "geisterschreck"
GERMAN = Language("de")


def entries(code):
    files = sorted((SOURCE / "text" / code).glob("*.toml"))
    return [(file.name, *entry) for file in files for entry in tomllib.loads(file.read_text("utf-8")).items()]


def fields(phrase):
    forms = [phrase] if isinstance(phrase, str) else [phrase["one"], phrase["other"]]
    return {field for form in forms for _, field, _, _ in Formatter().parse(form) if field}


def phrases(code):
    tables = ("marks", "names", "articles", "adjectives", "ghost-of-a-colour", "ghost-of-a-player")
    return {(file, key): fields(phrase) for file, key, phrase in entries(code) if key not in tables}


def calls():
    """Each use of a phrase whose key is written out."""
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            is_call = isinstance(node, ast.Call) and re.search(r"(\bMessage|\b_?say)$", ast.unparse(node.func))
            if is_call and node.args and isinstance(node.args[0], ast.Constant):
                yield path.name, node.args[0].value, {keyword.arg for keyword in node.keywords}


def test_both_languages_have_the_same_phrases_with_the_same_fields():
    assert phrases("de") == phrases("en")


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_key_is_in_two_files(code):
    keys = [key for _, key, _ in entries(code)]
    assert [key for key in keys if keys.count(key) > 1] == []


def test_each_use_of_a_phrase_gives_all_its_fields():
    needed = {key: needs for (_, key), needs in phrases("en").items()}
    uses = list(calls())
    assert len(uses) > 100
    assert [use for use in uses if use[1] not in needed or not (None in use[2] or needed[use[1]] <= use[2])] == []


def client_source():
    return " ".join(path.read_text("utf-8") for path in (SOURCE / "web" / "client" / "src" / "table").rglob("*.ts*"))


def test_the_table_page_has_each_phrase_that_it_uses():
    used = set(re.findall(r'say\("([\w-]+)"', client_source()))
    assert len(used) > 100
    assert used - {key for file, key in phrases("en") if file == "table_page.toml"} == set()


def test_each_example_has_its_title():
    titles = {
        f"example-{file.stem}": tomllib.loads(file.read_text("utf-8"))["title"] for file in ROOT.glob("scenarios/*")
    }
    assert titles == {key: phrase for file, key, phrase in entries("en") if file == "examples.toml"}


def test_no_phrase_is_unused():
    """A key counts as used if a template or any string in the code has it, or an f-string with words could make it."""
    templates = " ".join(path.read_text("utf-8") for path in SOURCE.rglob("*.html"))
    strings, patterns = set(re.findall(r'say\("([\w-]+)"', templates)), set()
    strings |= set(re.findall(r'"([\w-]+)"', client_source()))
    patterns |= {f"{start}*" for start in re.findall(r"`([a-z-]+-)\$\{", client_source())}
    for node in (node for path in SOURCE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))):
        if isinstance(node, ast.Constant):
            strings.add(node.value)
        elif isinstance(node, ast.JoinedStr):
            patterns.add("".join(part.value if isinstance(part, ast.Constant) else "*" for part in node.values))
    patterns = [pattern for pattern in patterns if re.fullmatch(r"[a-z*-]*[a-z][a-z*-]*", pattern) and "-" in pattern]
    unwritten = [key for _, key in phrases("en") if key not in strings]
    assert [key for key in unwritten if not any(fnmatchcase(key, pattern) for pattern in patterns)] == []


def test_people_read_names_and_not_identifiers():
    assert (ENGLISH.name("red-small-1"), GERMAN.name("red-small-1")) == ("red small 1", "Rot klein 1")
    assert [GERMAN.piece("table", case) for case in ("nom", "acc", "dat")] == ["der Tisch", "den Tisch", "dem Tisch"]
    assert (ENGLISH.piece("my-red-box"), GERMAN.door("south-3")) == ("my-red-box", "Süd 3")


def test_numbers_are_written_as_the_language_has_it():
    assert (ENGLISH.number(1234.5, ",.1f"), GERMAN.number(1234.5, ",.1f")) == ("1,234.5", "1.234,5")
    assert [GERMAN.percent(share) for share in (0, 0.00001, 0.5, 0.99999)] == ["0 %", "0,1 %", "50 %", "99,9 %"]


def test_an_error_is_translated_with_its_place_and_its_hint(empty):
    with pytest.raises(gs.InputError) as refusal, located("{a}.toml"):
        gs.look(empty, "south-1", engine="embre")
    assert str(refusal.value) == '{a}.toml: there is no engine "embre". Did you mean "embree"?'
    for error in (refusal.value, pickle.loads(pickle.dumps(refusal.value)), copy.deepcopy(refusal.value)):
        assert GERMAN.translate(error) == '{a}.toml: die Engine "embre" gibt es nicht. Ist "embree" gemeint?'


def test_a_message_is_plain_english_text_to_programs():
    assert json.dumps(Message("choose-from", names=iter("abc"))) == '"Choose from a, b or c."'


def test_a_speck_is_neither_rounded_to_nothing_nor_blown_up():
    assert [area(mm2, GERMAN) for mm2 in (0.003, 0.06)] == ["unter 0,01", "0,06"]
    assert [share_of_outline(share, ENGLISH) for share in (0.0002, 0.002)] == ["under 0.1%", "0.2%"]
