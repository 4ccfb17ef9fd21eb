import numpy as np
import pytest

import geisterschreck as gs
from browser_user import Person
from geisterschreck.rules.events import Looked, Walked

pytestmark = pytest.mark.slow


@pytest.fixture
def me(browser, table, request):
    person = Person(browser, *table, **getattr(request, "param", {}))
    yield person
    person.context.close()
    assert all(url.startswith((table[0].url, "blob:", "data:")) for url in person.requests)


def test_dragging_leaning_undoing_downloading_and_opening_again(me, tmp_path):
    sandbox = me.app.sandbox
    me.verdict_on("blue-medium-1", "Seen")
    me.drags(sandbox.hall["blue-medium-1"].pose.centre, (137, 152, 16))
    me.verdict_on("blue-medium-1", "Hidden")
    assert sandbox.hall["blue-medium-1"].pose.centre == pytest.approx((137, 152, 16), abs=6)

    me.clicks((25, 160, 64))
    me.until(lambda: me.app.screen.content().selected == "mirror")
    me.unfolds("Lean, stack")
    me.chooses("Other piece", "piano")
    me.presses("Lean against")
    me.until(lambda: 3 < sandbox.hall["mirror"].pose.slant < 60)
    leaning = sandbox.hall
    me.unfolds("Files and photo")
    with me.page.expect_download() as download:
        me.presses("Download the scenario")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert gs.load(path).hall == leaning

    me.presses("Undo")
    me.until(lambda: sandbox.hall["mirror"].pose.slant < 0.1)
    me.presses("Undo")
    me.verdict_on("blue-medium-1", "Seen")
    me.page.locator("input[type=file]").first.set_input_files(path)
    me.until(lambda: sandbox.hall == leaning)

    me.clicks((157.5, 281, 0))
    me.sees("From north-4")
    me.page.reload()
    me.sees("From north-4")
    assert sandbox.hall == leaning


@pytest.mark.parametrize("me", [{"width": 390, "height": 760, "has_touch": True, "is_mobile": True}], indirect=True)
def test_on_a_phone_the_whole_hall_shows_and_a_finger_drags(me):
    panel_top = me.page.get_by_text("Geisterschreck", exact=True).bounding_box()["y"]
    for x, y in map(me.pixel, [(-20, -20, 0), (290, -20, 0), (290, 290, 0), (-20, 290, 0)]):
        assert (0 < x < 390, 0 < y < panel_top) == (True, True)
    me.swipes(me.app.sandbox.hall["blue-medium-1"].pose.centre, (137, 155, 16))
    me.sees("0 of 3 ghosts seen")
    me.presses("Deutsch")
    me.sees("0 von 3 Geistern gesehen")


def test_a_round_against_a_bot(me, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)  # the game's seed
    play = me.app.play
    me.presses("Play", exact=True)
    me.chooses("Blue", "runner")
    me.presses("Start the game")
    me.presses("Set up the rest")
    me.until(lambda: play.game.state.round == 1)
    me.settle()

    with me.camera.client.atomic():
        me.camera.position, me.camera.look_at = (1.1, -0.3, 0.3), (1.1, 2, 0.3)  # at a door
    me.until(lambda: me.camera.position[2] > 4)

    if play.game.decision.kind == "furniture":
        me.presses("Leave the furniture")
    me.presses("red small 1")
    me.sees("click a green field")
    me.settle()
    hall, board = play.game.hall, play.game.hall.board
    field = max(
        board.cells,
        key=lambda f: min(np.hypot(*np.subtract(board.centre_of(f), p.pose.centre[:2])) for p in hall.pieces),
    )
    me.clicks((*board.centre_of(field), 0))
    me.presses("Confirm")
    me.presses("No more steps")
    me.settle()
    if play.game.decision.kind == "side":
        me.presses(next(play.game.candidates()).option, exact=True)
    me.sees("Round 2 of 5")

    walks = [event for event in play.game.history if isinstance(event, Walked)]
    assert (walks[0].ghost, walks[0].path[-1], walks[-1].ghost[:4]) == ("red-small-1", field, "blue")
    [look] = [event for event in play.game.history if isinstance(event, Looked)]
    me.verdict_on("red-small-1", "Seen" if "red-small-1" in look.seen else "Hidden")
