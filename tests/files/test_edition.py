import pytest

import geisterschreck as gs


def test_an_edition_holds_only_what_differs(write):
    edition = gs.load_edition(write("board.field = 50\nfurniture.piano.size = [80, 40, 70]\n[eye]\nheight = 35\n"))
    hall = gs.place(gs.empty_hall(edition), "piano", "C3")
    assert hall["piano"].bounds.ravel() == pytest.approx([85, 105, 0, 165, 145, 70])
    assert hall.board.door("north-1").eye == (25, 325, 35)
    marks = dict(edition.provenance)
    assert (marks["board.field"], marks["eye.outside"]) == ("measured", "assumed")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("board.feild = 50", 'board: unknown key "feild". Did you mean "field"'),
        ("furniture.pinao.size = [1, 1, 1]", 'Did you mean "piano"'),
        ("board.field = -4", "board, field: -4 does not fit"),
        ("board = 4", "board: 4 is not a table"),
        ("board.field.a = 4", "board, field"),
        ("glass.width = 50", "glass: it reaches beyond the mirror"),
        ('deck.cards = [{steps = 3, furniture = ["sofa"]}]', 'card 1: there is no furniture "sofa"'),
    ],
)
def test_a_faulty_edition_is_refused(write, text, message):
    with pytest.raises(gs.InputError, match=message):
        gs.load_edition(write(text))
