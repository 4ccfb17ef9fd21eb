import numpy as np
import pytest
from PIL import Image

import geisterschreck as gs
from geisterschreck.replay.outputs.layout import layout_of
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.cutting import Segment, cut
from geisterschreck.replay.timeline.from_game import FilmedGame
from geisterschreck.scene.colours import BACKDROP
from replays import GOLDEN, Film, captions_of, showing, timeline_of_a_third

pytestmark = pytest.mark.slow


def still(source, second, **options):
    gs.replay(source, "still.png", still=second, **({"size": (480, 270)} | options))
    return np.asarray(Image.open("still.png")).astype(int)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_cut_shows_at_each_time_what_the_whole_showed():
    whole = timeline_of_a_third(0)
    part = cut(whole, [Segment.of(60.3, 70.1, 0.5), Segment.of(20.2, 31.4, 2)])
    assert part.end == pytest.approx(19.6 + 5.6)
    for time in np.arange(0, part.end, 0.37):
        then = 60.3 + time / 2 if time < 19.6 else 20.2 + 2 * (time - 19.6)
        assert part.overlay_at(time) == whole.overlay_at(then)
        assert part.shot_at(time) == pytest.approx(whole.shot_at(then), abs=1e-3)
        for piece, same in zip(part.pieces_at(time), whole.pieces_at(then), strict=True):
            assert piece.pose.centre == pytest.approx(same.pose.centre, abs=1e-3)


def test_slow_motion_of_a_range_has_the_frames_of_its_stills(cli):
    run = cli(
        "replay",
        "knocked-over",
        "-o",
        "a.mp4",
        "--from",
        4,
        "--to",
        "0:06",
        "--speed",
        0.5,
        "--fps",
        2,
        "--size",
        "480x270",
        "--json",
    )
    film, scenario = Film("a.mp4"), gs.load("knocked-over")
    assert (run.json["seconds"], film.seconds) == (4, 4)
    stills = [still(scenario, 4 + index / 4) for index in (2, 4, 6)]
    for own, index in enumerate((2, 4, 6)):
        assert np.argmin([np.abs(film.frames[index] - picture).mean() for picture in stills]) == own
        assert np.abs(film.frames[index] - stills[own]).mean() < 4


def test_a_camera_of_ones_own_has_its_target_in_the_middle_and_its_lens():
    hall = gs.place(gs.empty_hall(), "red-medium-1", "B5")
    ghost, (left, _, width, height) = hall["red-medium-1"], layout_of((480, 270), 0, has_a_title=True).footage
    x, y, z = ghost.pose.centre
    rows, columns = np.nonzero(showing("red", still(gs.Scenario(hall), 3, camera=(x, y - 200, z, x, y, z, 20))))
    assert ((columns.min() + columns.max()) / 2, (rows.min() + rows.max()) / 2) == pytest.approx(
        (left + width / 2, height / 2), abs=6
    )
    assert np.ptp(rows) / height == pytest.approx(ghost.shape.size[2] / (400 * np.tan(np.radians(10))), rel=0.08)


def test_names_stand_for_the_players_and_their_ghosts():
    timeline = FilmedGame(
        gs.load_record(GOLDEN), Style(title="Friday"), names=["Mia", "Tom", "{Jo}"][: len(gs.load_record(GOLDEN).bots)]
    ).timeline()
    text, last = " ".join(captions_of(timeline)), timeline.overlays.keys[-1]
    assert [seat.name for seat in last.seats][:2] == ["Mia", "Tom"]
    assert {overlay.title for overlay in timeline.overlays.keys} == {"Friday"}
    assert "Mia’s small ghost" in text
    assert not [word for word in ("Red", "red ", "Blue", "blue ", "small 1", "-small-") if f" {word}" in text]


@pytest.mark.parametrize("seats", [0, 2, 3, 4])
@pytest.mark.parametrize(
    "size", [(1280, 720), (720, 1280), (720, 720), (864, 1080), (960, 720), (90, 3840), (3840, 90)]
)
def test_nothing_lies_over_the_footage(size, seats):
    layout = layout_of(size, seats, has_a_title=True)
    left, top, width, height = np.array(layout.footage) / layout.scale
    slack = 1 / layout.scale
    for slot in (layout.heading, *layout.seats, *layout.cards, layout.caption, layout.caption_alone):
        across = min(slot.left + slot.width, left + width) - max(slot.left, left)
        down = min(slot.top + slot.height, top + height) - max(slot.top, top)
        assert min(across, down) <= slack
        assert min(slot.width, slot.height) > 40
        assert (slot.left + slot.width) * layout.scale <= size[0]
        assert (slot.top + slot.height) * layout.scale <= size[1]


@pytest.mark.parametrize("size", [(360, 640), (480, 480)])
def test_the_hotel_fills_most_of_an_upright_or_square_picture(size):
    picture = still(gs.load_record(GOLDEN), 30, size=size, camera="overview")
    left, top, width, height = layout_of(size, len(gs.load_record(GOLDEN).bots), has_a_title=False).footage
    assert width * height > 0.6 * size[0] * size[1]
    assert (picture[top : top + height, left : left + width] == BACKDROP).all(axis=2).mean() < 0.01
