import pytest

from geisterschreck.text.spoken import SpokenLanguage

MERGE = {"ghosts": ("red-small-1", "red-small-2"), "into": "red-medium-1"}


@pytest.mark.parametrize(
    ("code", "players", "sentence"),
    [
        ("en", {}, "2 small red ghosts merge into the medium red ghost."),
        ("en", {"red": "{Mia}"}, "2 of {Mia}’s small ghosts merge into {Mia}’s medium ghost."),
        ("de", {}, "2 kleine rote Geister verschmelzen zu dem mittleren roten Geist."),
        ("de", {"red": "Mia"}, "2 kleine Geister von Mia verschmelzen zu dem mittleren Geist von Mia."),
    ],
)
def test_ghosts_go_by_their_looks_or_their_player(code, players, sentence):
    assert SpokenLanguage(code, players)("merges", **MERGE) == sentence


def test_other_pieces_and_colours_keep_their_names():
    say = SpokenLanguage("de")
    assert [say.piece("piano", "dat"), say.name("Hui Buh"), say.piece("violet-large-2")] == [
        "dem Klavier",
        "Hui Buh",
        "den großen Geist von Violet",
    ]
