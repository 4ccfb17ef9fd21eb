import codecs
import json
import random
import re
import tomllib

import fastjsonschema
import pytest

import bierspassmotor as bm


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "mein Stapel für später.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return bm.load_deck(path)

    return load


def test_only_what_the_rulebook_states_is_unmarked():
    assumed = {card.name: set(card.assumed) for card in bm.load_deck().cards}
    assert assumed.pop("Truzi von Trani") == set()
    assert assumed.pop("Anne Tehke") == assumed.pop("Gruppenzwang") == {"copies"}
    assert assumed.pop("Bierspassmotor") == {"copies", "beers", "shots"}
    assert assumed.pop("Hektor") == {"copies", "when", "beers", "shots"}
    assert list(assumed.values()) == [{"name", "copies", "wins", "needs", "when", "beers", "shots"}] * 5


@pytest.mark.parametrize(
    "written",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.replace("ö", "o\u0308"),
        lambda text: re.sub(r"^\w+ =", lambda key: key[0].upper(), text, flags=re.MULTILINE),
        lambda text: text.replace("[[card]]", "[[Card]]"),
        lambda text: text.replace('"highest"', '" HIGHEST "').replace("each-pasch", "Each Pasch"),
        lambda text: text.replace('"Anne Tehke"', '" Anne  Tehke "'),
        lambda text: text.replace("copies = 5", 'copies = " 5"').replace("needs = 2", "needs = 2.0"),
        lambda text: text.replace('"highest"', '"Höchstes"').replace("left =", "links =").replace("copies", "Anzahl"),
        lambda text: text.replace("[[card]]", "[[Karte]]").replace("game-end", "Spielende").replace("beers", "Bier"),
    ],
)
def test_files_as_people_write_them(load, standard, written):
    clean = standard.replace("Eigentor", "Schönes Eigentor")
    assert load(written(clean)) == load(clean)
    assert load(written(clean))["schoenes eigentor"].german == "Schönes Eigentor"


def test_the_order_of_the_entries_does_not_change_a_seeds_game(load, standard):
    head, *cards = standard.split("[[card]]")
    reversed_deck = load("[[card]]".join([head, *reversed(cards)]))
    assert bm.new_game(3, seed=1, deck=reversed_deck).pile == bm.new_game(3, seed=1).pile


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("copies = 5", "copies = 4", "the copies add up to 47, not 48 (Truzi von Trani 4, Anne Tehke 5,"),
        ("copies = 5", "copys = 5", 'card 1 (Truzi von Trani): unknown key "copys". Did you mean "copies"?'),
        ("copies = 5", "copies = 2.5", "card 1 (Truzi von Trani): copies: 2.5 does not fit."),
        ("copies = 5", "copies = true", "copies: true does not fit."),
        ("copies = 5", "copies = 5\nCopies = 5", 'the key "copies" is given twice'),
        ("copies = 5", "copies = 1", "it needs 2 cards, but has copies = 1"),
        ("copies = 8\n", "", 'card 3 (Bierspassmotor): the key "copies" is missing'),
        ('wins = "lowest"', 'wins = "lowst"', 'card 4 (Gruppenzwang): wins: unknown value "lowst". Did you mean'),
        ('wins = "lowest"', "wins = lowest", 'card 4 (Gruppenzwang): "wins = lowest": not valid TOML'),
        ("format = 1", "format =\xa01", '"format =\\xa01": not valid TOML'),
        ("needs = 2", "needs = 4", "needs: 4 does not fit. Give a whole number from 1 to 3."),
        ("needs = 1", "needs = 2", 'card 4 (Gruppenzwang): when = "each-pasch" makes it a clock card'),
        ("beers = { right = 2 }", "beers = 2", "beers: 2 does not say who drinks"),
        ("{ right = 2 }", "{ right = -2 }", "beers: right: -2 does not fit"),
        ("{ right = 2 }", "{ right = 21 }", "from 0 to 20"),
        ("{ right = 2 }", "{ right = 2, rechts = 1 }", 'the key "right" is given twice'),
        ("beers = { left = 1 }", "", "card 6 (Left Neighbour): it has no effect"),
        ('"Anne Tehke"', '"truzi von trani"', "is taken by card 1"),
        ('"Anne Tehke"', '"Pasch"', "is taken by the drinks for equal bids"),
        ('"Anne Tehke"', '"\\u001b[2J"', 'card 2 (\\x1b[2J): name: "\\x1b[2J" holds a control character'),
        ('"Anne Tehke"', f'"{"a" * 41}"', "longer than 40 characters"),
        ('["copies"]', '["cost"]', 'assumed: unknown key "cost"'),
        ("format = 1", "", "does not say its format"),
        ("format = 1", "format = 2\nnovelty = 1", "format 2 is newer"),
        ("format = 1", "format = 1\ntitle = 1", 'unknown key "title"'),
        ("format = 1", "#" * 1001, "longer than the limit of 1000 characters"),
        ("format = 1", "#\n" * 50_000, "larger than the limit of 100 kB"),
        ("format = 1", "a = " + "[\n" * 5000, "nested too deeply"),
        ("format = 1", "\0", "this is not text"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_names_the_card_and_the_cause(load, standard, old, new, message):
    with pytest.raises(bm.InputError) as error:
        load(standard.replace(old, new, 1))
    assert "später.toml: " in str(error.value)
    assert message in str(error.value)


@pytest.mark.slow
def test_a_mangled_deck_is_refused_or_playable(load, standard):
    chance, refused = random.Random(1), 0
    lines = [line for line in standard.splitlines() if line and not line.startswith("#")]
    values = ["[]", "{}", "[[1]]", "{ a = {} }", "nan", "inf", "1e400", "-0", "1979-05-27", '""', '"²"', "9" * 900]
    for _ in range(400):
        mangled, index = list(lines), chance.randrange(len(lines))
        mangled[index] = chance.choice(
            [
                "",
                chance.choice(lines),
                lines[index].replace("[[card]]", "[card]").replace(" =", ".x ="),
                f"{lines[index].split('=')[0]}= {chance.choice(values)}",
            ]
        )
        content = bytearray("\n".join(mangled).encode())
        if chance.random() < 0.3:
            content[chance.randrange(len(content))] = chance.randrange(256)
        try:
            deck = load(bytes(content))
        except bm.InputError:
            refused += 1
        else:
            assert bm.play(bm.new_game(3, seed=1, deck=deck), ["random"] * 3).over
    assert 200 < refused < 400


def test_the_schema_takes_the_standard_deck_and_marks_faults(run, standard):
    validate = fastjsonschema.compile(json.loads(run("deck schema").out))
    validate(tomllib.loads(standard))
    for old, new in (("copies =", "copys ="), ("needs = 2", "needs = 4"), ("right =", "rigt ="), ('"lowest"', '"low"')):
        with pytest.raises(fastjsonschema.JsonSchemaValueException):
            validate(tomllib.loads(standard.replace(old, new)))


def test_a_new_deck_is_the_standard_one_and_replaces_nothing(run, tmp_path):
    assert run("deck new -o mine.toml").status == 0
    assert run("deck check mine.toml").out == run("deck check").out
    (tmp_path / "mine.toml").write_text("my work")
    assert run("deck new -o mine.toml").status == 2
    assert (tmp_path / "mine.toml").read_text() == "my work"


def test_a_deck_of_ones_own_is_played(run, tmp_path):
    card = 'name = "{0} {x}"\ncopies = 48\nwins = "lowest"\nshots = { owner = 1, others = 1 }'
    (tmp_path / "one.toml").write_text(f"format = 1\n[[card]]\n{card}")
    assert run("simulate --deck one.toml --games 3 --bots counter,random,random --json").tally("shots") == [48] * 3
    assert "wins {0} {x}." in run("play --deck one.toml --bots random").out
