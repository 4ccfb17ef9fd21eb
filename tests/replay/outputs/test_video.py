import io
import signal
import subprocess
import sys
from itertools import combinations

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

import geisterschreck as gs
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.rules.events import RoundEnded
from replays import GOLDEN, Film, showing

pytestmark = pytest.mark.slow

FPS, SIZE = 5, (640, 360)


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    """The golden game's last two rounds: the record, the timeline for its timing, the file, and its frames."""
    record, path = gs.load_record(GOLDEN), tmp_path_factory.mktemp("film") / "game.mp4"
    gs.replay(record, path, size=SIZE, fps=FPS, rounds=(4, 5))
    return record, game_timeline(record, Style(), (4, 5)), path, Film(path, 2, has_a_title=False)


def test_the_mp4_is_what_browsers_and_phones_play(filmed):
    _, timeline, path, _ = filmed
    with av.open(path) as container:
        [stream] = container.streams
        assert (stream.codec_context.name, stream.format.name) == ("h264", "yuv420p")
        assert ((stream.width, stream.height), stream.average_rate) == (SIZE, FPS)
        assert container.duration / 1e6 == pytest.approx(timeline.end, abs=1 / FPS)
    content = path.read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


def test_each_seen_ghost_shows_marked_in_the_keyhole(filmed):
    record, timeline, _, film = filmed
    seen = [name for look in record.looks.values() if look.round >= 4 for name in look.seen]
    closeups = [closeup for look in timeline.looks for closeup in look.closeups]
    assert sorted(closeup.ghost for closeup in closeups) == sorted(seen) != []
    for closeup in closeups:
        middle = film.in_the_keyhole(film.index_at(closeup.time))
        assert showing(closeup.ghost.split("-")[0], middle).sum() > 5, closeup.ghost
        assert showing("yellow", middle).sum() > 20, closeup.ghost


def test_two_scores_look_the_same_just_when_the_record_has_them_equal(filmed):
    record, timeline, _, film = filmed
    ends = [event.players for event in record.events if isinstance(event, RoundEnded)][2:]
    times = [
        0,
        *(look.scored + 0.5 for look in timeline.looks if "After" in timeline.overlay_at(look.scored).caption),
    ]
    digits = [
        (player.score, film.frames[film.index_at(time)][32 + 52 * seat : 48 + 52 * seat, 120:145].mean(axis=2))
        for time, players in zip(times, ends, strict=True)
        for seat, player in enumerate(players)
    ]
    assert len({score for score, _ in digits}) > 1
    for (score, picture), (other, other_picture) in combinations(digits, 2):
        assert (np.abs(picture - other_picture).mean() < 6) == (score == other)


def test_it_ends_on_the_result_beside_the_hall(filmed):
    _, timeline, _, film = filmed
    before, left = film.index_at(timeline.result_time - 0.3), film.layout.footage[0]
    assert (
        showing("yellow", film.frames[before][:, :left]).sum()
        < 100
        < showing("yellow", film.frames[-1][:, :left]).sum()
    )
    assert np.abs(film.footage(before).astype(int) - film.footage(-1)).mean() < 2


@pytest.mark.parametrize("size", ["320x180", "180x320"])
def test_a_gif_of_a_scenario_loops_and_shows_the_hidden_ghost_only_from_above(cli, size):
    scenario = gs.load("behind-the-piano")
    assert "red-small-1" in scenario.expect.hidden
    counts = {}
    for camera in ("top", "keyhole"):
        run = cli("replay", "behind-the-piano", "-o", "a.gif", "--camera", camera, "--size", size, "--fps", 2, "--json")
        gif = Image.open("a.gif")
        frames = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
        assert ("{}x{}".format(*gif.size), gif.info["loop"]) == (size, 0)
        assert sum(duration for _, duration in frames) / 1000 == pytest.approx(run.json["seconds"], abs=0.5)
        counts[camera] = showing("red", frames[-1][0]).sum()
    assert counts["keyhole"] == 0 < counts["top"]


def test_the_storyboard_has_a_row_for_each_look_with_its_seen_ghosts(cli):
    looks = list(gs.load_record(GOLDEN).looks.values())
    assert cli("replay", GOLDEN, "-o", "looks.png", "--size", "800", "--lang", "de").status == 0
    page = np.asarray(Image.open("looks.png"))
    assert page.shape == (56 + 210 * len(looks) + 24, 800, 3)
    for row, look in enumerate(looks):
        keyholes = page[56 + 210 * row + 50 : 56 + 210 * row + 160, 306:]
        colours = {colour for colour in ("red", "blue", "green") if showing(colour, keyholes).any()}
        assert colours >= {name.split("-")[0] for name in look.seen} - {"orange"}
        assert look.seen or not colours


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((GOLDEN, "-o", "a.avi"), "End its name in .mp4, .gif, .html, .glb or .png"),
        ((GOLDEN, "-o", "nowhere/a.mp4"), "the folder nowhere does not exist"),
        (("nothing.jsonl", "-o", "a.mp4"), "nothing.jsonl"),
        ((GOLDEN, "-o", "a.mp4", "--rounds", "4-9"), "no rounds 4 to 9. Give rounds from 1 to 5"),
        ((GOLDEN, "-o", "a.mp4", "--round", "last"), '"last" cannot be read'),
        ((GOLDEN, "-o", "a.mp4", "--size", "641x360"), "Give 642x360"),
        ((GOLDEN, "-o", "a.mp4", "--size", "64000x360"), "Give 90 to 3840 pixels"),
        ((GOLDEN, "-o", "a.gif", "--fps", "60"), "from 1 to 50"),
        ((GOLDEN, "-o", "a.mp4", "--camera", "keyhol"), 'Did you mean "keyhole"?'),
        ((GOLDEN, "-o", "a.mp4", "--quality", "x"), "draft, normal or best"),
        ((GOLDEN, "-o", "a.mp4", "--lang", "fr"), "en or de"),
        ((GOLDEN, "-o", "a.mp4", "--size", "640"), "needs a height"),
        ((GOLDEN, "-o", "a.mp4", "--round", "1", "--line", "9"), "only one of them"),
        (("stacked", "-o", "a.mp4", "--round", "1"), "a scenario has no rounds"),
        (("stacked", "-o", "a.mp4", "--highlights"), "only a game has highlights"),
        (("stacked", "-o", "a.mp4", "--names", "A,B"), "only a game has names"),
        (("stacked", "-o", "a.mp4", "--from", "500"), "from: 500 is not within the replay"),
        (("stacked", "-o", "a.mp4", "--from", "5", "--to", "0:02"), "from 5 s to 2 s is empty"),
        (("stacked", "-o", "a.mp4", "--to", "soon"), "such as 12.5 or 1:05"),
        (("stacked", "-o", "a.mp4", "--to", "1:75"), "such as 12.5 or 1:05"),
        (("stacked", "-o", "a.mp4", "--speed", "0"), "Give 0.05 to 20"),
        (("stacked", "-o", "a.mp4", "--speed", "nan"), "Give 0.05 to 20"),
        (("stacked", "-o", "a.mp4", "--still", "1"), "End its name in .png"),
        (("stacked", "-o", "a.png", "--still", "1", "--to", "2"), "has no range"),
        (("stacked", "-o", "a.png", "--still", "500"), "still: 500 is not within"),
        (("stacked", "-o", "a.mp4", "--camera", "1,2,3"), "Give the eye and its target"),
        (("stacked", "-o", "a.mp4", "--camera", "1,2,3,1,2,3"), "are one point"),
        (("stacked", "-o", "a.mp4", "--camera", "1,2,3,4,5,6,180"), "1 to 150 degrees"),
        (("stacked", "-o", "a.mp4", "--title", "a\nb"), "printable"),
        ((GOLDEN, "-o", "a.mp4", "--names", "Mia"), "names, not 1"),
    ],
)
def test_bad_input_is_reported_before_rendering(cli, tmp_path, arguments, message):
    run = cli("replay", *arguments)
    assert (run.status, run.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in run.err
    assert "Rendering" not in run.err


@pytest.mark.parametrize("ending", [".mp4", ".gif"])
def test_a_failed_render_spoils_nothing(tmp_path, ending):
    def fail(share):
        if share > 0.5:
            raise KeyboardInterrupt

    path = tmp_path / f"a{ending}"
    path.write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        gs.replay(gs.load("stacked"), path, size=(160, 90), fps=2, progress=fail)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "earlier")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_killed_render_leaves_nothing(tmp_path):
    program = """
import os, signal, geisterschreck as gs
gs.replay(gs.load("stacked"), "a.mp4", size=(160, 90), progress=lambda share: share > 0.5 and os.kill(os.getpid(), 9))
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == -signal.SIGKILL
    assert list(tmp_path.iterdir()) == []


def test_halls_verdicts_and_games_draw_themselves():
    hall = gs.load("behind-the-piano").hall
    for thing in (hall, gs.look(hall, "south-3"), gs.new_game(2, seed=1), gs.load_record(GOLDEN)):
        assert showing("blue", Image.open(io.BytesIO(thing._repr_png_()))).sum() > 50


@pytest.mark.filterwarnings("default")
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("a.png", "--camera", "top", "--fps", "5", "--size", "200"), "no effect on a .png file: camera, fps."),
        (("a.png", "--size", "200x100"), "the height has no effect"),
        (("a.html", "--camera", "top", "--size", "200x100", "--quality", "best"), ".html file: size, quality."),
        (("a.glb", "--title", "Look", "--fps", "5"), ".glb file: fps, title."),
        (("a.png", "--still", "1", "--speed", "2", "--size", "200x100"), ".png file: speed."),
        (("a.png", "--still", "1", "--size", "200x100", "--title", "Zoë 李"), "the font has no 李,"),
        (("a.glb", "--to", "500"), "the replay ends at"),
    ],
)
def test_options_without_effect_are_named(cli, arguments, message):
    run = cli("replay", "behind-the-piano", "-o", *arguments)
    assert (run.status, run.err.count("\n"), message in run.err) == (0, 1, True)
