import pytest

import geisterschreck as gs
from geisterschreck.text.language import Language
from helpers import ROOT

GERMAN = Language("de")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("titel = 1", ': unbekannter Schlüssel "titel". Ist "title" gemeint?'),
        ("title = 1", "title: 1 passt nicht. Es muss ein Text in Anführungszeichen sein."),
        ("tolerance_mm = 21", "tolerance_mm: 21 passt nicht. Es darf höchstens 20 sein."),
        ("tolerance_mm = nan", "nan passt nicht. Es muss eine endliche Zahl sein."),
        ('tolerance_mm = "viel"', '"viel" ist keine Zahl. Gib eine an wie 135 oder "13,5 cm".'),
        ("tolerance_mm = 1,5", 'Ein Dezimalkomma braucht Anführungszeichen, wie in "13,5". Oder schreib 13.5.'),
        (f'title = "{"x" * 201}"', "Es darf höchstens 200 Zeichen haben."),
        ("rules.mirror = 2", "rules, mirror: 2 passt nicht. Es muss true oder false sein."),
        ('furniture = [{name = "a", box = [1, 2]}]', "Gib [Breite, Tiefe, Höhe] an"),
        ('furniture = [{name = "a", mesh = "a.stl", up = "w"}]', "Erlaubt ist 'x', 'y', 'z', '-x', '-y' oder '-z'."),
        ("edition.ghosts.colours = []", "Es sind zu wenige Einträge, das Minimum ist 1."),
        ('edition.deck.cards = [{steps = 1, furniture = ["desk", "desk"]}]', "Karte 1: der Schreibtisch steht zweimal"),
    ],
)
def test_a_fault_in_a_scenario(write, text, message):
    with pytest.raises(gs.InputError) as refusal:
        gs.load(write(text))
    assert message in GERMAN.translate(refusal.value)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ('"round":"x","holder":"red"', "round: Es muss eine ganze Zahl sein."),
        ('"round":1', "holder: Diese Angabe fehlt."),
        ('"round":1,"holder":"red","x":1', "x: Dieser Schlüssel ist unbekannt."),
    ],
)
def test_a_fault_in_a_record(write, fields, message):
    header = (ROOT / "tests" / "golden" / "format-1.jsonl").read_text().partition("\n")[0]
    with pytest.raises(gs.InputError) as refusal:
        gs.load_record(write(f'\n{{"type":"round",{fields}}}\n', "game.jsonl", head=header))
    assert f"game.jsonl, Zeile 2: {message}" in GERMAN.translate(refusal.value)
