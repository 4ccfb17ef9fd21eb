"""No game gets stuck on an edition that passes its check."""

import pytest

import geisterschreck as gs
from games import until
from geisterschreck.formats.edition.check import problems
from geisterschreck.physics.contact import at_height
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.faults import all_faults
from geisterschreck.sight.engines.selection import fastest_engine
from helpers import ROOT, hall_of

TWO_BY_TWO = "board.fields = 2\nboard.field = 130\n"
# Half of the floor is furnished, and three pieces are as long as the hall is wide.
CRAMPED = """
board.field = 30
furniture.piano.size = [178, 20, 60]
furniture.desk.size = [178, 20, 42]
furniture.trolley.size = [178, 20, 44]
furniture.table.size = [50, 50, 34]
furniture.armchair.size = [46, 44, 52]
"""
TALLER_THAN_THE_HALL_IS_WIDE = "board.field = 30\nfurniture.piano.size = [72, 36, 200]\n"
FAT_GHOSTS_ON_ICE = """
board.fields = 4
ghosts.small.width = 40
ghosts.medium.width = 43
ghosts.large.width = 44.9
friction.floor = 0.05
friction.pieces = 0.05
"""


@pytest.fixture
def hall_from(write):
    def empty(figures):
        edition = gs.load_edition(write(figures))
        assert problems(edition) == []
        return gs.empty_hall(edition)

    return empty


@pytest.mark.slow
@pytest.mark.parametrize(
    ("figures", "seed"), [(TWO_BY_TWO, 7014), (CRAMPED, 1), (FAT_GHOSTS_ON_ICE, 2)], ids=["2x2", "cramped", "fat"]
)
@pytest.mark.slow
def test_a_game_reaches_its_end(hall_from, figures, seed, tmp_path):
    game = gs.new_game(seed=seed, hall=hall_from(figures), midnight=True, merge=True, engine=fastest_engine())
    assert gs.play(game, ["random", "random"], record=tmp_path / "game.jsonl").winners
    assert gs.verify(tmp_path / "game.jsonl") is None


def test_a_piece_without_free_floor_may_shift_others_in_the_set_up(hall_from):
    # The piano and the armchair leave no strip of 178 × 20 mm, lengthwise or crosswise.
    game = gs.new_game(hall=hall_from(CRAMPED), manual=True)
    for move in (gs.Move("piano", (90, 25)), gs.Move("armchair", (40, 75)), gs.Move("table", (120, 138))):
        game = game.apply(move)
    desks = game.candidates(unless=lambda move: move.piece != "desk")
    game = until(game.apply(next(desks)), "keyhole")
    assert (len(game.hall.furniture), all_faults(game.hall)) == (6, [])


def test_a_piece_that_is_too_tall_to_lie_down_stays_standing(hall_from, tmp_path):
    game = gs.new_game(hall=hall_from(TALLER_THAN_THE_HALL_IS_WIDE), manual=True, midnight=True)
    game = until(game, "midnight").apply(gs.Pick("topple")).apply(gs.Topple())
    assert (game.hall["piano"].pose.slant, all_faults(game.hall)) == (0, [])
    assert game.hall["mirror"].pose.slant == pytest.approx(90)
    gs.save_record(game, tmp_path / "game.jsonl")
    assert gs.verify(tmp_path / "game.jsonl") is None


@pytest.mark.slow
def test_a_record_that_stopped_for_want_of_free_floor_is_played_to_its_end(tmp_path):
    game = gs.resume(ROOT / "tests" / "golden" / "small-hall.jsonl")
    assert gs.play(game, ["random"] * 4, record=tmp_path / "game.jsonl").winners
    assert gs.verify(tmp_path / "game.jsonl") is None


def test_a_piece_that_stays_nowhere_is_frozen_in_the_halls_middle():
    # A beam stands on its edge between two walls, so the crate can stand neither beside it nor on it.
    hall = hall_of(beam={"at": (135, 135), "box": (260, 150, 150)})
    ridge = at_height(hall["beam"].at(hall["beam"].pose.rotated((1, 0, 0), 30)), 0)
    walls = [gs.box(f"wall-{n}", 260, 20, 280).at(gs.Pose((135, y, 140))) for n, y in enumerate((12, 258))]
    editor = HallEditor(hall.with_pieces(ridge, *walls))
    editor.lay_on_the_floor(gs.box("crate", 200, 200, 200))
    assert editor.still_moving == ["crate"]
    assert editor.hall["crate"].pose.centre == pytest.approx((135, 135, 75 * (1 + 3**0.5) + 100), abs=0.1)


def test_a_piece_that_sank_into_the_floor_and_sticks_out_is_slid_in():
    editor = HallEditor(gs.empty_hall())
    editor.hall = editor.hall.with_pieces(gs.box("crate", 40, 40, 40).at(gs.Pose((10, 100, 19.94))))
    editor.tidy()
    assert editor.hall["crate"].pose.centre == pytest.approx((20, 100, 20))
