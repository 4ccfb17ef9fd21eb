import numpy as np
import pytest
from manifold3d import Manifold

import geisterschreck as gs
from helpers import solid


def test_an_edition_holds_only_what_differs(write):
    edition = gs.load_edition(write("board.field = 50\nfurniture.piano.size = [80, 40, 70]\n[eye]\nheight = 35\n"))
    hall = gs.place(gs.empty_hall(edition), "piano", "C3")
    assert hall["piano"].bounds.ravel() == pytest.approx([85, 105, 0, 165, 145, 70])
    assert hall.board.door("north-1").eye == (25, 325, 35)
    marks = dict(edition.provenance)
    assert (marks["board.field"], marks["eye.outside"]) == ("measured", "assumed")


def test_the_frame_fits_a_measured_glass(write):
    edition = gs.load_edition(write("[glass]\nwidth = 45\nheight = 60\nbottom = 5\n"))
    mirror, standard = edition.piece("mirror"), gs.load_edition().piece("mirror")
    assert mirror.shape.size == standard.shape.size
    assert mirror.shape.glass[:, 1] == pytest.approx(standard.shape.glass[:, 1])
    in_front = Manifold.hull_points(
        [corner + np.array([0, y, 0]) for corner in mirror.shape.glass * 0.999 for y in (0, -0.5)]
    )
    assert (solid(mirror) ^ in_front).is_empty()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("board.feild = 50", 'board: unknown key "feild". Did you mean "field"'),
        ("furniture.pinao.size = [1, 1, 1]", 'Did you mean "piano"'),
        ("board.field = -4", "board, field: -4 does not fit"),
        ("board = 4", "board: 4 is not a table"),
        ("board.field.a = 4", "board, field"),
        ("glass.width = 50", "glass: it leaves no room"),
        ('deck.cards = [{steps = 3, furniture = ["sofa"]}]', 'card 1: there is no furniture "sofa"'),
    ],
)
def test_a_faulty_edition_is_refused(write, text, message):
    with pytest.raises(gs.InputError, match=message):
        gs.load_edition(write(text))
